#include "explain/make_failure.h"

#include "base/files.h"
#include "explain/diagnostics.h"
#include "submission/source_validity.h"

#include <string.h>

/* What make says, and what to tell the student. $1 is the pattern's group, and $T the target. */
static const char *const slips[][2] = {
    {"missing separator",
     "make cannot read this line. A command must start with a tab, and not with spaces, which some "
     "editors put in. A rule needs a colon after its target."},
    {"recipe commences before first target",
     "This line starts with a tab, which makes it a command, but there is no rule above it."},
    {"No rule to make target '([^'\\n]*)', needed by",
     "Your Makefile needs $1, which was not handed in, and which no rule makes. Check its "
     "spelling: "
     "capitals count here."},
    {"No rule to make target '([^'\\n]*)'",
     "Your Makefile has no rule for $1. This assignment is built with: make $T"},
    {"(?m)(?:make: |sh: \\d+: )([^:\\s]+): (?:not found|No such file or directory|Command not "
     "found)$",
     "Your Makefile runs $1, and there is no such command here."},
    {"Recursive variable '([^'\\n]*)'",
     "The variable $1 is defined by itself. To add to it, write +=."},
    {"(?:error: |cannot find )([^:\\s]+\\.[co]): No such file",
     "A command in your Makefile needs $1, which is not there. It must be handed in, or be listed "
     "after the rule's colon so that it is made first."},
    {"undefined reference to `main'",
     "A command in your Makefile links files that have no main. To compile one file by itself, it "
     "needs -c."},
    {"undefined reference to "
     "`((?:sqrt|pow|floor|ceil|round|fmod|exp|log|log10|log2|a?sin|a?cos|a?tan2?)[fl]?)'",
     "$1 is in the maths library. Put -lm at the end of the command that links."},
    {"undefined reference to `(\\w+)'",
     "The command that links finds no $1. Is it spelt so, and is its file among those that are "
     "linked?"},
    {"([^:\\s]+)'?: (?:Permission denied|Function not implemented)",
     "A command in your Makefile was refused $1. It may use only its own folder."},
};

static const char *limit_passed(sandbox_end end)
{
    return end == SANDBOX_OUT_OF_TIME || end == SANDBOX_BLOCKED  ? "time"
           : end == SANDBOX_OUT_OF_MEMORY                        ? "memory"
           : end == SANDBOX_OVERCROWDED                          ? "processes"
           : end == SANDBOX_FLOODED || end == SANDBOX_OVERFILLED ? "size"
                                                                 : NULL;
}

/* The workspace's name for a file that make's compiler names, or NULL. */
static const char *name_in_workspace(const submission *work, const char *path)
{
    if (submitted_is_at(work->file, path) || g_strcmp0(files_base(path), work->name) == 0)
        return SOURCE_NAME;
    const submitted_file *file = submitted_find_include(work->files, work->makefile, path);
    return file ? submission_name_of(work, file) : NULL;
}

static char *with_workspace_names(const submission *work, const char *messages)
{
    GString *renamed = g_string_new(NULL);
    g_auto(GStrv) lines = text_lines(messages);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = text_match("^(?![/ ])([^:]+\\.[ch])(:.*)", *line);
        const char *name = parts ? name_in_workspace(work, parts[1]) : NULL;
        g_string_append_printf(renamed, "%s%s\n", name ? name : *line, name ? parts[2] : "");
    }
    return g_string_free(renamed, FALSE);
}

static finding *compiler_error(const workspace *space, const char *messages)
{
    g_autofree char *renamed = with_workspace_names(space->work, messages);
    if (!text_matches("(?m)^[^:\\s]+:\\d+:\\d+: (fatal )?error: ", renamed))
        return NULL;
    finding *found = diagnostics_first_error(renamed);
    const char *source = found && found->file ? workspace_source(space, found->file) : NULL;
    if (!found)
        return NULL;
    if (!diagnostics_advise(found, renamed, source) || strstr(renamed, "No such file"))
        diagnostics_missing_header(space, found, renamed);
    g_string_replace(found->message, "In this course, a warning",
                     "With your Makefile's -Werror, a warning", 0);
    workspace_quote(space, found);
    return found;
}

static finding *own_slip(const submission *work, const char *messages)
{
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_auto(GStrv) said = text_match(slips[i][0], messages);
        if (!said)
            continue;
        g_autofree char *name = text_brief(said[1] ? said[1] : "", 100);
        bool lacks_source = strstr(said[0], "needed by") && text_matches("\\.[ch]$", name);
        finding *found =
            finding_new(lacks_source ? CAUSE_MISSING_FILE : CAUSE_COMPILE_ERROR, "%s", slips[i][1]);
        g_string_replace(found->message, "$T", work->task->target, 0);
        g_string_replace(found->message, "$1", name, 0);
        return found;
    }
    g_auto(GStrv) first = text_match("(?m)^(?!.*warning).*\\S.*", messages);
    g_autofree char *words = text_brief(first ? first[0] : "", 200);
    return finding_new(CAUSE_COMPILE_ERROR, "make %s fails.\n%s", work->task->target, words);
}

static void place_in_makefile(const submission *work, finding *found, const char *messages)
{
    g_auto(GStrv) where = text_match("(?m)(?:^|\\[)Makefile:(\\d{1,9}): (?!warning)", messages);
    g_autoptr(GString) text = source_read(work->makefile);
    found->file = g_strdup(work->makefile->shown);
    found->line = where ? (int)g_ascii_strtoll(where[1], NULL, 10) : 0;
    g_autofree char *line = text_line(text->str, found->line);
    if (where)
        found->code = text_brief(g_strstrip(g_strdelimit(line, "\t", ' ')), 120);
    if (strstr(text->str, "\r\n") && strstr(messages, "\r"))
        g_string_append(found->message, "\nIt has Windows line ends. Save it with Unix ones (LF).");
}

finding *explain_make(const workspace *space)
{
    const submission *work = space->work;
    const sandbox_outcome *made = work->made;
    const char *messages = made->errors->str;
    const char *limit = limit_passed(made->end);
    /* A Makefile can print anything, so only a test of the machine can tell whose fault this is. */
    if (diagnostics_blame_machine(messages))
        machine_trouble_note(space->trouble, false, "make failed");
    finding *found = limit || made->code == 0 ? NULL : compiler_error(space, messages);
    bool is_in_code = found;
    if (limit)
        found = finding_new(CAUSE_COMPILE_ERROR,
                            "Your Makefile went past its limit of %s. Does it run itself, or a "
                            "program that never ends?",
                            limit);
    else if (made->code == 0)
        found = finding_new(
            CAUSE_COMPILE_ERROR,
            "make %s ends without leaving a file named %s that gcc built from your "
            ".c files.\nLook at the name, and at the list of files, in the command that makes it.",
            work->task->target, work->task->target);
    found = found ? found : own_slip(work, messages);
    if (!is_in_code)
        place_in_makefile(work, found, messages);
    finding_set_raw(found, messages);
    return found;
}
