#include "explain/unset.h"

#include "compile/tokens.h"
#include "compile/toolchain.h"
#include "explain/explain.h"

#include <string.h>

#define PLACE "^([^/:]+):(\\d{1,9}):\\d+: warning: "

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

/* The first that is at `line`, or anywhere if that is 0. */
static finding *from_warning(const workspace *space, const char *warnings, const char *certainty,
                             int line)
{
    g_autofree char *expression =
        g_strdup_printf(PLACE "'[*(]*([A-Za-z_]\\w{0,80})[^']*' %s used uninit", certainty);
    g_auto(GStrv) lines = text_lines(warnings);
    for (char **each = lines; *each; each++) {
        g_auto(GStrv) warned = text_match(expression, *each);
        const char *source = warned ? workspace_source(space, warned[1]) : NULL;
        if (source && tokens_contain(source, warned[3]) &&
            (!line || g_ascii_strtoll(warned[2], NULL, 10) == line))
            return found_at(space, warned,
                            finding_new(CAUSE_UNINITIALISED,
                                        "`%s` is used on line %s before it is given a value.",
                                        warned[3], warned[2]));
    }
    return NULL;
}

static finding *from_missing_return(const workspace *space, const char *warnings)
{
    g_auto(GStrv) warned =
        text_match("(?m)In function '(\\w{1,80})':\\n(?:(?!.*In function).*\\n)*?" PLACE
                   "(?:control reaches end|no return statement|'return' with no value)",
                   warnings);
    if (!warned)
        return NULL;
    return found_at(space, warned + 1,
                    finding_new(CAUSE_UNINITIALISED,
                                "`%s` can end without returning a value, and its result is used. "
                                "Each way through it needs a return.",
                                warned[1]));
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
                   (symptom && text_matches("-109479\\d{4}|\\\\xbe", symptom->message->str));
    g_auto(GStrv) overrun =
        symptom ? text_match("The variable is (\\w+)", symptom->message->str) : NULL;
    g_autoptr(finding) seen = finding_new(CAUSE_UNINITIALISED, "%s", "");
    if (lead)
        explain_place(space, program, lead, seen);
    if (!seen->line && symptom) {
        seen->file = g_strdup(symptom->file);
        seen->code = g_strdup(symptom->code);
        seen->line = symptom->line;
    }
    finding *named =
        seen->line && !is_heap ? from_warning(space, warnings, "(?:is|may be)", seen->line) : NULL;
    named = named || is_heap ? named : from_warning(space, warnings, "is", 0);
    named = named || is_heap ? named : from_missing_return(space, warnings);
    named = named || is_heap ? named : from_warning(space, warnings, "may be", 0);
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
        g_string_printf(
            seen->message,
            "`%s` is used before it is given a value. A string must start out with a '\\0'.",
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

finding *unset_find_bool(const workspace *space)
{
    const char *source = space->work->source->str;
    if (!text_matches("\\b(bool|_Bool)\\s+([^;()]*,\\s*)?\\w+\\s*(;|,[^;()]*;)", source))
        return NULL;
    g_autofree char *warnings = unset_warnings(space);
    g_autoptr(finding) found = from_warning(space, warnings, "is", 0);
    g_auto(GStrv) name = found ? text_match("`(\\w+)`", found->message->str) : NULL;
    g_autofree char *declared = name ? g_strdup_printf("[bB]ool\\s[^;()]*\\b%s\\b", name[1]) : NULL;
    g_autofree char *tested =
        name ? g_strdup_printf("\\b(if|while)\\s*\\(\\W*%s\\b", name[1]) : NULL;
    return name && found->code && text_matches(declared, source) &&
                   text_matches(tested, found->code)
               ? g_steal_pointer(&found)
               : NULL;
}
