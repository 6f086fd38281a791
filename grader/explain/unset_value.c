#include "explain/unset_value.h"

#include <string.h>

static void say_origin(GString *out, const read_site *use, const read_site *origin)
{
    if (origin->kind == READ_NO_RESULT) {
        g_string_append_printf(
            out, "`%.*s` can end on line %d without returning a value, and its result is used",
            (int)strcspn(origin->name, "("), origin->name, origin->line);
        if (use->name)
            g_string_append_printf(out, " on line %d", use->line);
        g_string_append(out, ". Each way through it needs a return.");
        return;
    }
    g_string_append_printf(out, "`%s` is %s on line %d before it is given a value.", origin->name,
                           origin == use ? "used"
                           : g_str_has_suffix(origin->into ? origin->into : "", "()") ? "returned"
                                                                                      : "copied",
                           origin->line);
    if (origin != use && use->name)
        g_string_append_printf(out, " That is then used on line %d, as `%s`.", use->line,
                               use->name);
    if (origin->declared && origin->declared != origin->line && use->kind != READ_IN_SCANF)
        g_string_append_printf(out, " Line %d declares `%.*s` without one.", origin->declared,
                               (int)strcspn(origin->name, "["), origin->name);
}

finding *unset_explain(const build *made, const read_site *use, const read_site *origin,
                       bool is_in_heap)
{
    finding *found = finding_new(CAUSE_UNINITIALISED, "%s", "");
    if (!origin->name)
        g_string_append(
            found->message,
            "What your program does depends on memory that was never given a value. Look for a "
            "member or an element that is handed on without one.");
    else if (use->kind == READ_TEXT)
        g_string_append_printf(
            found->message,
            "`%s` is used as a string on line %d before it has a '\\0' at its end. A string "
            "needs one, even while it is empty.",
            use->name, use->line);
    else
        say_origin(found->message, use, origin);
    if (use->kind == READ_IN_SCANF)
        g_string_append(found->message, " Is a & missing in this scanf?");
    if (is_in_heap)
        g_string_append(found->message, " It is in memory from malloc or realloc, which holds no "
                                        "value until one is stored there.");
    const read_site *place = use->name && origin->kind != READ_NO_RESULT ? use : origin;
    found->file = g_strdup(place->file);
    found->line = place->line;
    workspace_quote(made->space, found);
    return found;
}
