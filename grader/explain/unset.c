#include "explain/unset.h"

#include "compile/tokens.h"
#include "compile/toolchain.h"
#include "explain/explain.h"

#include <string.h>

#define PLACE "^([^/:\\n]+):(\\d{1,9}):\\d+: warning: "

char *unset_warnings(const workspace *space)
{
    GString *warnings = g_string_new(NULL);
    EACH (char, source, space->sources) {
        g_autoptr(GPtrArray) command = workspace_command(space);
        command_add_words(command, "-O1 -S -Wuninitialized -Wmaybe-uninitialized -Wreturn-type "
                                   "-fkeep-static-functions -fno-diagnostics-show-caret");
        command_add(command, toolchain_fill_option("uninitialized"), NULL);
        command_add(command, source, NULL);
        sandbox_outcome_free(workspace_build(space, command, "warned.s", warnings));
    }
    return g_string_free(warnings, FALSE);
}

static finding *found_at(const workspace *space, char **where, finding *found)
{
    found->file = g_strdup(where[1]);
    found->line = (int)g_ascii_strtoll(where[2], NULL, 10);
    workspace_quote(space, found);
    return found;
}

static finding *used_at(const workspace *space, char **where, const char *name, bool is_sure)
{
    return found_at(
        space, where,
        is_sure ? finding_new(CAUSE_UNINITIALISED,
                              "`%s` is used on line %s before it is given a value.", name, where[2])
                : finding_new(
                      CAUSE_UNINITIALISED,
                      "Your program uses a variable before it is given a value. It may be `%s`.",
                      name));
}

/* The first that names something on the line that is `seen`, or any if that is NULL. */
static finding *from_warning(const workspace *space, const char *warnings, const char *certainty,
                             const finding *seen)
{
    g_autofree char *expression =
        g_strdup_printf(PLACE "'[*(]*([A-Za-z_]\\w{0,80})[^']*' %s used uninit", certainty);
    g_auto(GStrv) lines = text_lines(warnings);
    for (char **each = lines; *each; each++) {
        g_auto(GStrv) warned = text_match(expression, *each);
        const char *source = warned ? workspace_source(space, warned[1]) : NULL;
        if (!source || !tokens_contain(seen ? seen->code : source, warned[3]))
            continue;
        if (!seen)
            return used_at(space, warned, warned[3], strcmp(certainty, "is") == 0);
        finding *found = finding_copy(seen);
        g_string_printf(found->message, "`%s` is used on line %d before it is given a value.",
                        warned[3], seen->line);
        return found;
    }
    return NULL;
}

/* It is, unless each call of it is a statement to itself. A driver may be what calls it. */
static bool is_result_used(const char *source, const char *name)
{
    g_autoptr(GArray) tokens = tokens_scan(source);
    int mentions = 0;
    int statements = 0;
    for (guint at = 1; at < tokens->len; at++) {
        const token *before = &g_array_index(tokens, token, at - 1);
        bool is_named = tokens_at(tokens, at, name);
        mentions += is_named;
        statements +=
            is_named && ((before->kind == TOKEN_SYMBOL && strchr(";{})", *before->start)) ||
                         tokens_at(tokens, at - 1, "else"));
    }
    return statements == 0 || mentions > statements + 1;
}

static finding *from_missing_return(const workspace *space, const char *warnings)
{
    g_auto(GStrv) parts = g_strsplit(warnings, "In function '", -1);
    for (char **part = parts; *part; part++) {
        g_auto(GStrv) warned =
            text_match("(?ms)\\A(\\w{1,80})':.*?" PLACE
                       "(?:control reaches end|no return statement|'return' with no value)",
                       *part);
        const char *source = warned ? workspace_source(space, warned[2]) : NULL;
        if (source && strcmp(warned[1], "main") != 0 && is_result_used(source, warned[1]))
            return found_at(space, warned + 1,
                            finding_new(CAUSE_UNINITIALISED,
                                        "`%s` can end without returning a value, and its result is "
                                        "used. Each way through it needs a return.",
                                        warned[1]));
    }
    return NULL;
}

/* The one name on a line that is declared without a value, or NULL. */
static char *only_unset_name(const workspace *space, const char *code)
{
    g_autoptr(GArray) tokens = tokens_scan(code);
    g_autofree char *only = NULL;
    for (guint at = 0; at < tokens->len; at++) {
        const token *next = &g_array_index(tokens, token, at);
        g_autofree char *name =
            next->kind == TOKEN_WORD ? g_strndup(next->start, next->length) : NULL;
        g_autofree char *bare =
            name ? g_strdup_printf("(?m)^[ "
                                   "\\t]+(int|char|double|float|long|short|unsigned|size_t)\\b([^;("
                                   "){}]*,)?[\\s*]*\\b%s\\s*(\\[\\w*\\])*\\s*[,;]",
                                   name)
                 : NULL;
        if (!name || g_strcmp0(name, only) == 0 || !text_matches(bare, space->work->source->str))
            continue;
        if (only)
            return NULL;
        only = g_steal_pointer(&name);
    }
    return g_steal_pointer(&only);
}

finding *unset_explain(const workspace *space, const char *warnings, const char *program,
                       const char *lead, const finding *symptom)
{
    bool is_heap = (lead && text_matches("^\\n@unset \\w+ heap", lead)) ||
                   (symptom && text_matches(HEAP_FILL_AS_PRINTED, symptom->message->str));
    /* Only the grader's own words, since the rest of a message may quote a hidden case. */
    g_auto(GStrv) overrun =
        symptom ? text_match("^Memory error.*\\nThe variable is (\\w+)", symptom->message->str)
                : NULL;
    g_autoptr(finding) seen = finding_new(CAUSE_UNINITIALISED, "%s", "");
    if (lead)
        explain_place(space, program, lead, seen);
    if (!seen->line && symptom) {
        seen->file = g_strdup(symptom->file);
        seen->code = g_strdup(symptom->code);
        seen->line = symptom->line;
    }
    finding *named =
        seen->code && !is_heap ? from_warning(space, warnings, "(?:is|may be)", seen) : NULL;
    named = named || is_heap ? named : from_warning(space, warnings, "is", NULL);
    named = named || is_heap ? named : from_missing_return(space, warnings);
    named = named || is_heap ? named : from_warning(space, warnings, "may be", NULL);
    if (named)
        return named;
    g_autofree char *only =
        seen->code && !is_heap && !overrun ? only_unset_name(space, seen->code) : NULL;
    if (only) {
        g_string_printf(seen->message, "`%s` is used on line %d before it is given a value.", only,
                        seen->line);
        return g_steal_pointer(&seen);
    }
    g_auto(GStrv) element =
        seen->code ? text_match("\\b[A-Za-z_]\\w*((?:->|\\.)\\w+|(?=\\[))", seen->code) : NULL;
    if (overrun)
        g_string_printf(seen->message,
                        "`%s` is used before it is given a value. A string needs a '\\0' at its "
                        "end, even while it is empty.",
                        overrun[1]);
    else
        g_string_printf(seen->message, "Your program uses %s before it is given a value.",
                        is_heap ? "memory from malloc" : "a variable");
    if (element && !overrun)
        g_string_append_printf(seen->message, " It may be `%s`.", element[0]);
    if (is_heap)
        g_string_append(seen->message, " malloc does not set memory to 0, but calloc does.");
    return g_steal_pointer(&seen);
}
