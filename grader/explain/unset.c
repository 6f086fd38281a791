#include "explain/unset.h"

#include "compile/tokens.h"
#include "compile/toolchain.h"
#include "explain/explain.h"

#include <string.h>

enum { MOST_MEMBERS = 50 };

#define PLACE "^([^/:\\n]+):(\\d{1,9}):\\d+: warning: "

/* How the pattern looks when it is printed. */
#define HEAP_FILL_AS_PRINTED "-33686\\d{3}|\\xfd\\xfd"
#define FILL_AS_PRINTED "-1684\\d{4}|4278124\\d{3}|104426\\d{4}|\\xfe\\xfe|" HEAP_FILL_AS_PRINTED

bool unset_shows_in(const finding *found)
{
    return found->symptom && text_matches(FILL_AS_PRINTED, found->symptom);
}

bool unset_is_fill(char byte)
{
    return byte == '\xfe' || byte == '\xfd';
}

char *unset_warnings(const build *made)
{
    GString *warnings = g_string_new(NULL);
    EACH (char, source, made->sources) {
        g_autoptr(GPtrArray) command = build_command(made);
        command_add_words(command, "-O1 -S -Wuninitialized -Wmaybe-uninitialized -Wreturn-type "
                                   "-fkeep-static-functions -fno-diagnostics-show-caret");
        command_add(command, toolchain_fill_option("uninitialized"), NULL);
        command_add(command, source, NULL);
        sandbox_outcome_free(workspace_make(made->space, command, "warned.s", warnings));
    }
    return g_string_free(warnings, FALSE);
}

static finding *found_at(const build *made, char **where, finding *found)
{
    found->file = g_strdup(where[1]);
    found->line = (int)g_ascii_strtoll(where[2], NULL, 10);
    workspace_quote(made->space, found);
    return found;
}

static bool is_followed(const char *code, const char *name, const char *symbol)
{
    g_autofree char *both = g_strconcat(name, " ", symbol, NULL);
    return code && tokens_contain(code, both);
}

static void say_used(finding *found, const char *name)
{
    g_string_printf(found->message, "%s`%s` is used on line %d before it is given a value.",
                    is_followed(found->code, name, "[")   ? "An element of "
                    : is_followed(found->code, name, ".") ? "A member of "
                                                          : "",
                    name, found->line);
    if (found->code && text_matches(SCANF_WITHOUT_ADDRESS, found->code))
        g_string_append(found->message, " Is a & missing in this scanf?");
}

static finding *used_at(const build *made, char **where, const char *name, bool is_sure)
{
    return found_at(
        made, where,
        is_sure ? finding_new(CAUSE_UNINITIALISED,
                              "`%s` is used on line %s before it is given a value.", name, where[2])
                : finding_new(
                      CAUSE_UNINITIALISED,
                      "Your program uses a variable before it is given a value. It may be `%s`.",
                      name));
}

/* The first that names a variable on the line that is `seen`, or any if that is NULL. One about *p
 * is not about p. */
static finding *from_warning(const build *made, const char *warnings, const char *certainty,
                             const finding *seen)
{
    g_autofree char *expression =
        g_strdup_printf(PLACE "'\\(*([A-Za-z_]\\w{0,80})[^']*' %s used uninit", certainty);
    g_auto(GStrv) lines = text_lines(warnings);
    for (char **each = lines; *each; each++) {
        g_auto(GStrv) warned = text_match(expression, *each);
        const char *source = warned ? workspace_source(made->space, warned[1]) : NULL;
        if (!source || !tokens_contain(seen ? seen->code : source, warned[3]))
            continue;
        if (!seen)
            return used_at(made, warned, warned[3], strcmp(certainty, "is") == 0);
        finding *found = finding_copy(seen);
        say_used(found, warned[3]);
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

static finding *from_missing_return(const build *made, const char *warnings)
{
    g_auto(GStrv) parts = g_strsplit(warnings, "In function '", -1);
    for (char **part = parts; *part; part++) {
        g_auto(GStrv) warned =
            text_match("(?ms)\\A(\\w{1,80})':.*?" PLACE
                       "(?:control reaches end|no return statement|'return' with no value)",
                       *part);
        const char *source = warned ? workspace_source(made->space, warned[2]) : NULL;
        if (source && strcmp(warned[1], "main") != 0 && is_result_used(source, warned[1]))
            return found_at(made, warned + 1,
                            finding_new(CAUSE_UNINITIALISED,
                                        "`%s` can end without returning a value, and its result is "
                                        "used. Each way through it needs a return.",
                                        warned[1]));
    }
    return NULL;
}

/* The one variable on a line that is declared without a value, or NULL. Unless the line
 * `is_exact`, one that is read into is taken to be set. */
static char *only_unset_name(const build *made, const char *code, bool is_exact)
{
    g_autoptr(GArray) tokens = tokens_scan(code);
    g_autofree char *only = NULL;
    for (guint at = 0; at < tokens->len; at++) {
        const token *next = &g_array_index(tokens, token, at);
        bool is_member = tokens_at(tokens, at - 1, ".") || tokens_at(tokens, at - 1, "->");
        g_autofree char *name =
            next->kind == TOKEN_WORD && !is_member ? g_strndup(next->start, next->length) : NULL;
        g_autofree char *bare =
            name ? g_strdup_printf("(?m)^[ "
                                   "\\t]+(int|char|double|float|long|short|unsigned|size_t)\\b([^;("
                                   "){}]*,)?[\\s*]*\\b%s\\s*(\\[\\w*\\])*\\s*[,;]",
                                   name)
                 : NULL;
        if (!name || g_strcmp0(name, only) == 0 ||
            !text_matches(bare, made->space->work->source->str))
            continue;
        g_autofree char *read_into = g_strconcat("& ", name, NULL);
        if (!is_exact && tokens_contain(made->space->work->source->str, read_into) &&
            !is_followed(code, name, "["))
            continue;
        if (only)
            return NULL;
        only = g_steal_pointer(&name);
    }
    return g_steal_pointer(&only);
}

/* The first member that is added to, though nothing gives it a value to start from; or NULL. */
static finding *from_member(const build *made)
{
    const char *source = made->space->work->source->str;
    g_autoptr(GArray) tokens = tokens_scan(source);
    for (guint at = 1, tries = 0; at < tokens->len && tries < MOST_MEMBERS; at++) {
        if (!(tokens_at(tokens, at - 1, ".") || tokens_at(tokens, at - 1, "->")) ||
            !(tokens_at(tokens, at + 1, "+=") || tokens_at(tokens, at + 1, "++")))
            continue;
        const token *member = &g_array_index(tokens, token, at);
        g_autofree char *name = g_strndup(member->start, member->length);
        g_autofree char *start = g_strdup_printf(
            "(\\.|->)\\s*\\Q%s\\E\\s*=[^=]|&[\\w.>\\[\\]-]*\\b\\Q%s\\E\\b", name, name);
        tries++;
        if (member->kind != TOKEN_WORD || member->length > 80 || text_matches(start, source))
            continue;
        finding *found = finding_new(
            CAUSE_UNINITIALISED,
            "Your program uses a variable before it is given a value. It may be the member `%s`.",
            name);
        found->file = g_strdup(SOURCE_NAME);
        found->line = member->line;
        workspace_quote(made->space, found);
        return found;
    }
    return NULL;
}

/* The one member or array that a line names, or NULL. */
static char *only_element(const char *code)
{
    g_autofree char *only = NULL;
    for (const char *rest = code ? code : "";;) {
        g_auto(GStrv) found =
            text_match("^.*?\\b([A-Za-z_]\\w*(?:(?:(?:->|\\.)\\w+)+|(?=\\[)))", rest);
        if (!found)
            return g_steal_pointer(&only);
        if (only && !g_str_has_prefix(found[1], only))
            return NULL;
        only = only ? only : g_strdup(found[1]);
        rest += strlen(found[0]);
    }
}

finding *unset_explain(const build *made, const char *warnings, const char *program,
                       const run_event *lead, const finding *symptom)
{
    bool is_heap =
        (lead && lead->kind == EVENT_UNSET && lead->other) ||
        (symptom && symptom->symptom && text_matches(HEAP_FILL_AS_PRINTED, symptom->symptom));
    const char *overrun = symptom && symptom->why == CAUSE_MEMORY_ERROR ? symptom->name : NULL;
    g_autoptr(finding) seen = finding_new(CAUSE_UNINITIALISED, "%s", "");
    if (lead)
        explain_place(made, program, lead, seen);
    if (!seen->line && symptom) {
        seen->file = g_strdup(symptom->file);
        seen->code = g_strdup(symptom->code);
        seen->line = symptom->line;
    }
    finding *named =
        seen->code && !is_heap ? from_warning(made, warnings, "(?:is|may be)", seen) : NULL;
    named = named || is_heap ? named : from_warning(made, warnings, "is", NULL);
    named = named || is_heap ? named : from_missing_return(made, warnings);
    named = named || is_heap ? named : from_warning(made, warnings, "may be", NULL);
    named = named || lead ? named : from_member(made);
    if (named)
        return named;
    g_autofree char *only =
        seen->code && !is_heap && !overrun ? only_unset_name(made, seen->code, lead) : NULL;
    if (only && (lead || !tokens_define(made->space->work->source->str, only))) {
        say_used(seen, only);
        return g_steal_pointer(&seen);
    }
    g_autofree char *element = only_element(seen->code);
    if (overrun)
        g_string_printf(seen->message,
                        "`%s` is used before it is given a value. A string needs a '\\0' at its "
                        "end, even while it is empty.",
                        overrun);
    else
        g_string_printf(seen->message, "Your program uses %s before it is given a value.",
                        is_heap ? "memory from malloc" : "a variable");
    if (element && !overrun)
        g_string_append_printf(seen->message, " It may be `%s`.", element);
    if (!element && !overrun && !lead && seen->code)
        g_string_append(seen->message, " What the line below does depends on it.");
    if (is_heap)
        g_string_append(seen->message, " malloc does not set memory to 0, but calloc does.");
    return g_steal_pointer(&seen);
}
