#include "explain/build_failure.h"

#include "explain/diagnostics.h"
#include "explain/make_failure.h"
#include "syntax/tokens.h"

#include <string.h>

/* The name of the limit that the compiler went past, or NULL. If it was the machine's own limit,
 * that is noted in `so_far`. */
static const char *limit_passed(machine_trouble *so_far, const sandbox_outcome *failure)
{
    const char *messages = failure->errors->str;
    bool too_large = failure->end == SANDBOX_FLOODED ||
                     text_matches("File size limit exceeded|File too large", messages);
    if (too_large && sandbox_shortfall(LIMIT_FILE_SIZE))
        machine_trouble_note(so_far, true, "the compiler could not write a file, since %s",
                             sandbox_shortfall(LIMIT_FILE_SIZE));
    if (failure->end == SANDBOX_OUT_OF_TIME || failure->end == SANDBOX_BLOCKED)
        return "time";
    if (text_matches("out of memory allocating|memory exhausted", messages))
        return "memory";
    return too_large ? "size" : NULL;
}

static finding *judge(machine_trouble *so_far, const sandbox_outcome *failure, const char *source)
{
    const char *messages = failure->errors->str;
    const char *limit = limit_passed(so_far, failure);
    if (limit && strcmp(limit, "memory") == 0)
        machine_trouble_note(so_far, false, "the compiler ran out of memory");
    if (limit)
        return finding_new(CAUSE_COMPILE_ERROR,
                           "The compiler went past its limit of %s on this file.\nLook for a huge "
                           "array or a file that includes itself.",
                           limit);

    g_autofree char *line_pattern = g_strdup_printf(".*?(%s).*", diagnostics_of_machine);
    g_auto(GStrv) machine = text_match(line_pattern, messages);
    finding *found = diagnostics_first_error(messages);
    /* The student's own #error may say anything. */
    if (machine)
        machine_trouble_note(so_far, !strstr(source, machine[1]), "%.200s%s%s", machine[0],
                             sandbox_shortfall(LIMIT_CPU) ? ", and " : "",
                             sandbox_shortfall(LIMIT_CPU) ? sandbox_shortfall(LIMIT_CPU) : "");
    else if (diagnostics_blame_machine(messages))
        machine_trouble_note(so_far, false, "the compiler crashed");
    else if (!found || text_matches("(stdio|stddef|stdc-predef)\\.h: ", messages))
        machine_trouble_note(so_far, !text_matches("(?i)error:", messages),
                             "the compiler cannot build it: %.200s",
                             *messages ? messages : "it stopped without a word");
    return found ? found
                 : finding_new(CAUSE_COMPILE_ERROR,
                               "The compiler gave up on this file.\nLook for a huge array, or a "
                               "name that the C library already uses.");
}

/* A function that a header of the student's own declares may be in a file that was not asked for.
 */
static void mention_other_file(const workspace *space, finding *found)
{
    const char *call = found->why == CAUSE_COMPILE_ERROR ? found->name : NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, space->work->includes);
    for (void *name, *text; call && g_hash_table_iter_next(&each, &name, &text);)
        if (!strings_contain(space->work->other_files, name) &&
            !space->work->task->has_free_names &&
            tokens_contain(((GString *)text)->str, call, "(")) {
            g_string_append(found->message, "\nIf it is in another .c file of yours, move it: only "
                                            "the files that the handout names are compiled.");
            return;
        }
}

/* gcc emits no code for an inline function, unless it is also static or extern. */
static bool is_only_inline(const workspace *space, const finding *found)
{
    g_autofree char *name = pattern_quote(found->name ? found->name : "");
    g_autofree char *definition = g_strdup_printf("\\binline\\b[\\w\\s*]*\\b%s\\s*\\(", name);
    return found->name && found->why == CAUSE_COMPILE_ERROR &&
           text_matches(definition, space->work->source->str);
}

/* With free names, a second main is most likely an old copy, or a test. */
static void mention_second_main(const workspace *space, finding *found, const char *messages)
{
    if (!space->work->task->has_free_names || !strstr(messages, "multiple definition of `main'"))
        return;
    found->why = CAUSE_AMBIGUOUS_FILE;
    g_string_assign(found->message,
                    "More than one of your files has a main, and all are compiled "
                    "together.\nKeep only one, or tell your instructor which to grade.");
}

finding *explain_build(const workspace *space, sandbox_outcome *failure)
{
    if (!failure)
        return NULL;
    finding *found = judge(space->trouble, failure, space->work->source->str);
    if (found->name && found->file && !workspace_source(space, found->file)) {
        g_autoptr(finding) in_courses_code = found;
        found = diagnostics_undefined(in_courses_code->name);
    }
    finding_set_raw(found, failure->errors->str);
    if (is_only_inline(space, found))
        g_string_append(found->message,
                        "\nWith inline alone, gcc makes no such function. Write static inline.");
    else
        diagnostics_advise(found, failure->errors->str,
                           found->file ? workspace_source(space, found->file) : NULL);
    diagnostics_missing_header(space, found, failure->errors->str);
    mention_second_main(space, found, failure->errors->str);
    mention_other_file(space, found);
    workspace_quote(space, found);
    sandbox_outcome_free(failure);
    return found;
}

finding *explain_course_file(const workspace *space, sandbox_outcome *failure, const char *subject)
{
    g_auto(GStrv) error = failure ? text_match("error: (.*)", failure->errors->str) : NULL;
    finding *found = explain_build(space, failure);
    if (!found || !error || found->why == CAUSE_MISSING_FILE)
        return found;
    g_autofree char *words = text_brief(error[1], 200);
    found->why = CAUSE_INTERFACE;
    g_string_printf(found->message,
                    "%s not compile with your files: %s\nYour code must have the names and types "
                    "that the handout gives.",
                    subject, words);
    return found;
}

static finding *explain_nesting(const workspace *space, const token *place)
{
    finding *found =
        finding_new(CAUSE_COMPILE_ERROR,
                    "Blocks or brackets are nested more than %d deep here, which is past the "
                    "limit.\nMove the inner ones into functions of their own.",
                    MOST_NESTING);
    found->file = g_strdup(place->file);
    found->line = place->line;
    workspace_quote(space, found);
    return found;
}

finding *explain_compile(const build *made)
{
    const workspace *space = made->space;
    if (space->work->made)
        return explain_make(space);
    if (build_too_deep(made))
        return explain_nesting(space, build_too_deep(made));
    sandbox_outcome *failure = sandbox_outcome_share(made->failure);
    return strstr(failure->errors->str, COURSE_FILE_NAME)
               ? explain_course_file(space, failure, "The course's own code does")
               : explain_build(space, failure);
}
