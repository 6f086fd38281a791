#include "compile/edits.h"

#include "compile/slips.h"
#include "compile/toolchain.h"

#include <string.h>

enum { MOST_TRIES = 3, FARTHEST = 2000, MOST_NAMES = 24 };

static const char prelude[] =
    "static char __rpskit_taken[4096];\n"
    "#ifdef RPSKIT_CHECKED\nextern int __rpskit_edit;\nint __rpskit_way(int, int);\n"
    "#else\n#define __rpskit_edit 0\n#define __rpskit_way(site, ...) (__VA_ARGS__)\n#endif\n";

static bool matches(const editing *work, guint at, const char *expression)
{
    g_autofree char *word = rewrite_slice(work->text, at, at);
    return text_matches(expression, word);
}

static bool starts_declaration(const editing *work, guint at)
{
    guint next = at + 1;
    while (IS(next, "*"))
        next++;
    return next < work->text->tokens->len && TOKEN(at)->kind == TOKEN_WORD &&
           (TOKEN(next)->kind == TOKEN_WORD ||
            matches(work, at, "^(struct|enum|union|int|char|void|double|float|long)$"));
}

static void read_declaration(editing *work, guint first, guint end)
{
    bool is_static = IS(first, "static") || IS(first, "typedef") || IS(first + 1, "static");
    g_autofree char *type = rewrite_slice(work->text, first, first);
    for (guint from = first; from < end;) {
        guint stop = FIND(from, end, ",");
        guint equals = FIND(from, stop, "=");
        guint bracket = FIND(from, equals, "[");
        if (TOKEN(bracket - 1)->kind == TOKEN_WORD) {
            g_ptr_array_add(work->names, rewrite_slice(work->text, bracket - 1, bracket - 1));
            g_array_append_val(work->ends, work->scope_end);
            strings_add(work->types, "%s %d %d", type, bracket < equals, IS(bracket - 2, "*"));
        }
        if (!is_static && bracket == equals && !IS(equals + 1, "{"))
            slips_edit_expression(work, equals + 1, stop, AS_VALUE);
        from = stop + 1;
    }
}

static void edit_simple_statement(editing *work, guint first, guint end)
{
    if (starts_declaration(work, first))
        read_declaration(work, first, end);
    else
        slips_edit_expression(work, first, end, AS_STATEMENT);
}

/* Puts `if (this edit is chosen) THEN` before a token. Returns the edit's number, or 0. */
static guint offer_step(editing *work, guint at, int line, int rank, const char *then)
{
    guint site = slips_add_site(work, (edit_site){.line = line, .is_added = true});
    guint number = slips_add_edit(work, line, rank);
    g_autofree char *text = g_strdup_printf(
        "\n#line %u \"edit\"\nif (__rpskit_way(%u, 0), __rpskit_edit == %u) %s\n#line %d \"%s\"\n",
        number * LINES_EACH, site, number, then, TOKEN(at)->line, work->text->name);
    if (number)
        rewrite_wrap(work->text, at, at, text, "");
    return number;
}

/* The token after the statement. */
static guint statement_end(const editing *work, guint at, guint limit)
{
    limit = MIN(limit, at + FARTHEST);
    if (at >= limit || IS(at, "{"))
        return at >= limit ? limit : MIN(tokens_closing(work->text->tokens, at) + 1, limit);
    if (IS(at, "if (") || IS(at, "for (") || IS(at, "while (") || IS(at, "switch (")) {
        guint end = statement_end(work, tokens_closing(work->text->tokens, at + 1) + 1, limit);
        return IS(at, "if") && IS(end, "else") ? statement_end(work, end + 1, limit) : end;
    }
    return MIN(FIND(at, limit, ";") + 1, limit);
}

/* Several ifs in a row may have been meant as one chain, with else between them. */
static void offer_elses(editing *work, guint first, guint limit)
{
    guint second = statement_end(work, first, limit);
    bool is_in_chain = work->text->before[first + 2];
    if (is_in_chain || !IS(second, "if ("))
        return;
    guint site = slips_add_site(work, (edit_site){.line = TOKEN(second)->line, .is_added = true});
    guint number = slips_add_edit(work, TOKEN(second)->line, 1);
    g_autofree char *skip = g_strdup_printf(
        "if (__rpskit_way(%u, 0), __rpskit_edit == %u && __rpskit_taken[%u]); else ", site, number,
        site);
    g_autofree char *note = g_strdup_printf("(__rpskit_taken[%u] = !!(", site);
    for (guint at = first; number && at < limit && IS(at, "if (");) {
        guint close = tokens_closing(work->text->tokens, at + 1);
        if (at != first && !IS(at - 1, "else"))
            rewrite_wrap(work->text, at, at, skip, "");
        rewrite_wrap(work->text, at + 2, close - 1, note, "))");
        at = statement_end(work, close + 1, limit);
        at += IS(at, "else");
    }
}

static bool is_changed(const editing *work, guint at)
{
    return TOKEN(at)->kind == TOKEN_WORD && !IS(at - 1, ".") && !IS(at - 1, "->") &&
           (IS(at + 1, "=") || IS(at + 1, "+=") || IS(at + 1, "*=") || IS(at + 1, "++"));
}

/* Where the variable was last given a constant, above `from`; or 0. */
static guint find_start(const editing *work, const char *name, guint from)
{
    for (guint at = from; at > work->body && at + FARTHEST > from; at--)
        if (IS(at, name) && is_changed(work, at))
            return IS(at + 1, "=") && matches(work, at + 2, "^(\\d|true$|false$)") ? at : 0;
    return 0;
}

/* A total or a flag that is set once, above a loop, may be needed afresh in each turn. */
static void offer_resets(editing *work, guint loop, guint open, guint end)
{
    g_autoptr(GPtrArray) tried = strings_new();
    for (guint at = loop; at < end && tried->len < MOST_NAMES; at++) {
        g_autofree char *name = is_changed(work, at) ? rewrite_slice(work->text, at, at) : NULL;
        if (!name || strings_contain(tried, name))
            continue;
        strings_add(tried, "%s", name);
        guint start = at > open ? find_start(work, name, loop) : 0;
        g_autofree char *value = start ? rewrite_slice(work->text, start + 2, start + 2) : NULL;
        g_autofree char *reset = start ? g_strdup_printf("%s = %s;", name, value) : NULL;
        guint number = start ? offer_step(work, open + 1, TOKEN(start)->line, 1, reset) : 0;
        if (number)
            g_strlcpy(g_array_index(work->list->edits, single_edit, number).reset, name,
                      sizeof(single_edit){0}.reset);
    }
}

static void edit_flow(editing *work, guint at, guint limit)
{
    if (IS(at, "if ("))
        offer_elses(work, at, limit);
    if (IS(at, "for (") || IS(at, "while (") || IS(at, "do {")) {
        guint open = IS(at, "do") ? at + 1 : tokens_closing(work->text->tokens, at + 1) + 1;
        guint end = statement_end(work, open, limit);
        work->loop_end = MAX(work->loop_end, end);
        if (IS(open, "{"))
            offer_resets(work, at, open, end);
    }
    if (at < work->loop_end && (IS(at, "return") || IS(at, "break") || IS(at, "continue")))
        offer_step(work, at, TOKEN(at)->line, 2, "; else");
}

/* Returns where the next statement, or the body of this one, starts. */
static guint edit_statement(editing *work, guint at, guint limit)
{
    edit_flow(work, at, limit);
    if (TOKEN(at)->kind == TOKEN_DIRECTIVE || matches(work, at, "^([{};]|else|do)$"))
        return at + 1;
    if (IS(at, "case") || IS(at + 1, ":")) {
        if (IS(at - 1, ";") && !IS(at - 2, "break") && (IS(at, "case") || IS(at, "default")))
            offer_step(work, at, TOKEN(at - 1)->line, 0, "break;");
        return FIND(at, limit, ":") + 1;
    }
    guint close = IS(at + 1, "(") ? MIN(tokens_closing(work->text->tokens, at + 1), limit) : at;
    if (IS(at, "for (")) {
        guint one = FIND(at + 2, close, ";");
        guint two = FIND(MIN(one + 1, close), close, ";");
        guint semicolon = FIND(close + 1, limit, ";");
        work->scope_end = tokens_closing(work->text->tokens, FIND(close + 1, semicolon, "{"));
        edit_simple_statement(work, at + 2, one);
        slips_edit_expression(work, one + 1, two, AS_CONDITION);
        slips_edit_expression(work, two + 1, close, AS_STATEMENT);
    } else if (IS(at, "if (") || IS(at, "while (")) {
        slips_edit_expression(work, at + 2, close, AS_CONDITION);
    }
    /* That includes a switch, and a macro that stands for a loop. */
    if (close > at && (matches(work, at, "^(for|if|while|switch)$") || IS(close + 1, "{")))
        return close + 1;
    guint end = FIND(at, limit, ";");
    work->scope_end = starts_declaration(work, at) ? FIND(at, limit, "}") : limit;
    if (IS(at, "return"))
        slips_edit_expression(work, at + 1, end, AS_VALUE);
    else if (!matches(work, at, "^(break|continue|goto)$"))
        edit_simple_statement(work, at, end);
    return end + 1;
}

static char *edit_file(editing *work, const char *name, const char *source)
{
    g_autoptr(rewrite) text = work->text = rewrite_new(name, source);
    for (guint i = 0; i < text->functions->len; i++) {
        function_span function = g_array_index(text->functions, function_span, i);
        G_GNUC_UNUSED g_autoptr(GPtrArray) names = work->names = strings_new();
        G_GNUC_UNUSED g_autoptr(GPtrArray) types = work->types = strings_new();
        G_GNUC_UNUSED g_autoptr(GArray) ends = work->ends =
            g_array_new(FALSE, FALSE, sizeof(guint));
        work->scope_end = function.close;
        work->body = work->loop_end = function.open;
        for (guint from = function.name + 2, end = 0; from < function.open - 1; from = end + 1) {
            end = FIND(from, function.open - 1, ",");
            if (end > from + 1)
                read_declaration(work, from, end);
        }
        for (guint at = function.open; at < function.close;)
            at = edit_statement(work, at, function.close);
    }
    return rewrite_finish(text, prelude);
}

static void drop_edits(GArray *edits, const char *messages)
{
    g_auto(GStrv) lines = text_lines(messages);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) where = text_match("^edit:(\\d{1,9}):.* error: ", *line);
        guint number = where ? (guint)g_ascii_strtoull(where[1], NULL, 10) / LINES_EACH : 0;
        if (number < edits->len)
            g_array_index(edits, single_edit, number).dropped = true;
    }
}

static bool compile_file(build *made, editing *work, const char *name)
{
    g_autofree char *path = g_strconcat("edited-", name, NULL);
    g_autofree char *object = g_strdup_printf("own-%u.o", made->objects->len);
    const editing start = *work;
    for (int try = 0; try < MOST_TRIES; try++) {
        *work = start;
        g_autofree char *text = edit_file(work, name, workspace_source(made->space, name));
        workspace_put(made->space, path, text, -1);
        g_autoptr(GPtrArray) command = build_checked_command(made);
        command_add_words(command, "-w -fno-wrapv -fsanitize=signed-integer-overflow "
                                   "-ftrack-macro-expansion=0 -fno-diagnostics-show-caret -c");
        command_add(command, path, NULL);
        g_autoptr(sandbox_outcome) failure = workspace_make(made->space, command, object, NULL);
        if (!failure) {
            command_add(made->sources, name, NULL);
            command_add(made->compiled, path, NULL);
            command_add(made->objects, object, NULL);
            return true;
        }
        drop_edits(work->list->edits, failure->errors->str);
    }
    return false;
}

edit_list *edits_compile(build *made, GPtrArray *sources)
{
    g_autoptr(edit_list) list = g_new(edit_list, 1);
    *list = (edit_list){g_array_new(FALSE, FALSE, sizeof(edit_site)),
                        g_array_new(FALSE, FALSE, sizeof(single_edit))};
    g_array_append_vals(list->edits, &(single_edit){.dropped = true}, 1);
    editing work = {list};
    EACH (char, name, sources)
        if (!compile_file(made, &work, name))
            return NULL;
    g_autoptr(sandbox_outcome) failure = build_provided(made);
    return failure ? NULL : g_steal_pointer(&list);
}

void edits_free(edit_list *list)
{
    g_array_unref(list->sites);
    g_array_unref(list->edits);
    g_free(list);
}
