#include "compile/edits.h"

#include "compile/rewrite.h"
#include "compile/toolchain.h"

#include <string.h>

#define TOKEN(index) (&g_array_index(work->text->tokens, token, index))
#define IS(index, sequence) tokens_at(work->text->tokens, index, sequence)
#define FIND(from, to, symbol) tokens_find(work->text->tokens, from, to, symbol)

enum {
    MOST_SITES = 2000,
    MOST_EDITS = 700,
    MOST_TOKENS = 80,
    MOST_TRIES = 3,
    LINES_EACH = 100,
    MOST_OTHER_NAMES = 4
};

typedef enum { AS_CONDITION, AS_VALUE, AS_STATEMENT } expression_use;

static const char prelude[] =
    "#ifdef RPSKIT_CHECKED\nextern int rpskit_edit;\nint rpskit_way(int, int);\n"
    "#else\n#define rpskit_edit 0\n#define rpskit_way(site, ...) (__VA_ARGS__)\n#endif\n";

/* A symbol, and then what it may have been meant for. */
static const char *const slips[][6] = {
    {"<", "<=", ">"},
    {"<=", "<", ">=", "=="},
    {">", ">=", "<"},
    {">=", ">", "<=", "=="},
    {"==", "!=", "<=", ">="},
    {"!=", "==", "<", ">"},
    {"&&", "||"},
    {"||", "&&"},
    {"&", "&&"},
    {"|", "||"},
    {"!", ""},
    {"+", "-"},
    {"-", "+"},
    {"*", "/", "+"},
    {"/", "%", "*", "* 1.0 /"},
    {"%", "/"},
    {"++", "--"},
    {"--", "++"},
    {"=", "+=", "=="},
    {"+=", "=", "-="},
    {"-=", "+="},
    {"*=", "="},
    {"true", "false"},
    {"false", "true"},
};

typedef struct {
    edit_list *list;
    guint next_site, next_edit; /* the same file gives the same numbers each time */
    rewrite *text;
    GPtrArray *names, *types; /* the function's plain variables so far */
    GArray *ends;             /* and the token at which each goes out of scope */
    guint scope_end;          /* for the next to be declared */
    GString *choices;         /* for the present expression */
    expression_use use;
    guint first, last;
} editing;

static bool matches(const editing *work, guint at, const char *expression)
{
    g_autofree char *word = rewrite_slice(work->text, at, at);
    return text_matches(expression, word);
}

/* Returns its number, or 0 if it is not to be built. */
static guint add_edit(editing *work, int line, int rank)
{
    GArray *edits = work->list->edits;
    if (work->next_edit >= (rank > 1 ? 2U * MOST_EDITS / 3 : MOST_EDITS))
        return 0;
    if (++work->next_edit == edits->len)
        g_array_append_vals(edits, &(single_edit){work->next_site - 1, line, rank}, 1);
    return g_array_index(edits, single_edit, work->next_edit).dropped ? 0 : work->next_edit;
}

static const char *cast_for(expression_use use)
{
    return use == AS_CONDITION ? "!!" : use == AS_STATEMENT ? "(void)" : "";
}

static void offer(editing *work, int line, int rank, const char *expression)
{
    guint number = add_edit(work, line, rank);
    /* An error's line number then says which edit it is in. */
    if (number)
        g_string_append_printf(work->choices, "\n#line %u \"edit\"\nrpskit_edit == %u ? %s(%s) :",
                               number * LINES_EACH, number, cast_for(work->use), expression);
}

static void offer_tokens(editing *work, guint at, guint last, int rank, const char *instead)
{
    g_autofree char *before = rewrite_slice(work->text, work->first, at - 1);
    g_autofree char *after = rewrite_slice(work->text, last + 1, work->last);
    g_autofree char *whole = g_strjoin(" ", before, instead, after, NULL);
    offer(work, TOKEN(at)->line, rank, whole);
}

static void offer_token(editing *work, guint at, int rank, const char *instead)
{
    offer_tokens(work, at, at, rank, instead);
}

/* The same slip, made each time that the symbol comes in one condition. */
static void offer_everywhere(editing *work, guint first, const char *symbol, const char *instead)
{
    g_autoptr(GString) whole = g_string_new(NULL);
    int count = 0;
    for (guint at = work->first; at <= work->last; at++) {
        if (IS(at, symbol) && count++ == 0 && at != first)
            return;
        bool is_apart =
            at > work->first && TOKEN(at - 1)->start + TOKEN(at - 1)->length != TOKEN(at)->start;
        g_autofree char *word = rewrite_slice(work->text, at, at);
        g_string_append_printf(whole, "%s%s", is_apart ? " " : "", IS(at, symbol) ? instead : word);
    }
    if (count > 1)
        offer(work, TOKEN(first)->line, 1, whole->str);
}

static void offer_other_names(editing *work, guint at, const char *word)
{
    guint own = 0;
    if (!g_ptr_array_find_with_equal_func(work->names, word, g_str_equal, &own))
        return;
    int offered = 0;
    for (guint i = work->names->len; i-- > 0 && offered < MOST_OTHER_NAMES;)
        if (at < g_array_index(work->ends, guint, i) && strcmp(work->names->pdata[i], word) != 0 &&
            strcmp(work->types->pdata[i], work->types->pdata[own]) == 0) {
            offer_token(work, at, 3, work->names->pdata[i]);
            offered++;
        }
}

static void offer_for_token(editing *work, guint at)
{
    g_autofree char *word = rewrite_slice(work->text, at, at);
    bool follows_value = at > work->first && (TOKEN(at - 1)->kind != TOKEN_SYMBOL ||
                                              IS(at - 1, ")") || IS(at - 1, "]"));
    bool is_in_number = IS(at - 1, ".") || IS(at + 1, ".");
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++)
        for (int j = 1; strcmp(slips[i][0], word) == 0 && slips[i][j]; j++)
            if ((follows_value || !strstr("&*-", word)) &&
                (strcmp(word, "=") != 0 || (j == 2) == (work->use == AS_CONDITION)))
                offer_token(work, at, j > 1, slips[i][j]);
    for (size_t i = 0; work->use == AS_CONDITION && i < G_N_ELEMENTS(slips); i++)
        if (strcmp(slips[i][0], word) == 0)
            offer_everywhere(work, at, word, slips[i][1]);
    if (g_ascii_isdigit(*word) && !is_in_number && text_matches("^\\d{1,9}$", word)) {
        for (int step = -1; step <= 1; step += 2) {
            g_autofree char *near = g_strdup_printf("(%s + %d)", word, step);
            offer_token(work, at, 1, near);
        }
    } else if (TOKEN(at)->kind == TOKEN_LITERAL && g_ascii_isalpha(word[1]) &&
               work->use == AS_CONDITION) {
        word[1] ^= 'a' ^ 'A';
        offer_token(work, at, 1, word);
    } else if (TOKEN(at)->kind == TOKEN_WORD && !is_in_number && !IS(at - 1, "->")) {
        offer_other_names(work, at, word);
        if (IS(at - 1, "[") && IS(at + 1, "]"))
            offer_token(work, at, 2, "0");
    }
    if (work->use == AS_CONDITION && TOKEN(at)->kind == TOKEN_WORD && IS(at + 1, "-") &&
        at + 2 <= work->last && TOKEN(at + 2)->kind == TOKEN_WORD) {
        g_autofree char *difference = rewrite_slice(work->text, at, at + 2);
        g_autofree char *distance = g_strdup_printf("__builtin_abs(%s)", difference);
        offer_tokens(work, at, at + 2, 1, distance);
    }
}

static guint add_site(editing *work, edit_site site)
{
    site.file = work->text->name;
    if (work->next_site == work->list->sites->len)
        g_array_append_val(work->list->sites, site);
    return work->next_site++;
}

/* The tokens from `first` up to `end`. */
static void edit_expression(editing *work, guint first, guint end, expression_use use)
{
    if (first >= end || end - first > MOST_TOKENS || work->next_site >= MOST_SITES)
        return;
    g_autofree char *whole = rewrite_slice(work->text, first, end - 1);
    int line = TOKEN(first)->line;
    guint site = add_site(
        work,
        (edit_site){.line = line,
                    .is_condition = use == AS_CONDITION,
                    .is_telling =
                        text_matches("[\"']|\\b\\d|\\b[A-Z_]{2,}\\b", whole) &&
                        !text_matches("^(\\d|true)$|^! *\\w+$|scanf|gets|NULL|EOF|alloc|argc|fopen",
                                      whole)});
    g_autoptr(GString) choices = work->choices = g_string_new(NULL);
    g_string_printf(choices, use == AS_CONDITION ? " rpskit_way(%u, (" : " (rpskit_way(%u, 0), (",
                    site);
    work->use = use;
    work->first = first;
    work->last = end - 1;
    for (guint at = first; at < end; at++)
        offer_for_token(work, at);
    g_autofree char *opposite = g_strdup_printf("!(%s)", whole);
    if (use != AS_VALUE)
        offer(work, line, 2, use == AS_CONDITION ? opposite : "0");
    g_string_append_printf(choices, "\n#line %d \"%s\"\n%s(", line, work->text->name,
                           cast_for(use));
    rewrite_wrap(work->text, first, end - 1, choices->str, ")))");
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
            edit_expression(work, equals + 1, stop, AS_VALUE);
        from = stop + 1;
    }
}

static void edit_simple_statement(editing *work, guint first, guint end)
{
    if (starts_declaration(work, first))
        read_declaration(work, first, end);
    else
        edit_expression(work, first, end, AS_STATEMENT);
}

static void offer_break(editing *work, guint label)
{
    guint site = add_site(work, (edit_site){.line = TOKEN(label - 1)->line});
    guint number = add_edit(work, TOKEN(label - 1)->line, 0);
    g_autofree char *text = g_strdup_printf("if (rpskit_way(%u, 0), rpskit_edit == %d) break; ",
                                            site, number ? (int)number : -1);
    rewrite_wrap(work->text, label, label, text, "");
}

/* Returns where the next statement, or the body of this one, starts. */
static guint edit_statement(editing *work, guint at, guint limit)
{
    if (TOKEN(at)->kind == TOKEN_DIRECTIVE || matches(work, at, "^([{};]|else|do)$"))
        return at + 1;
    if (IS(at, "case") || IS(at + 1, ":")) {
        if (IS(at - 1, ";") && !IS(at - 2, "break") && (IS(at, "case") || IS(at, "default")))
            offer_break(work, at);
        return FIND(at, limit, ":") + 1;
    }
    guint close = IS(at + 1, "(") ? MIN(tokens_closing(work->text->tokens, at + 1), limit) : at;
    if (IS(at, "for (")) {
        guint one = FIND(at + 2, close, ";");
        guint two = FIND(MIN(one + 1, close), close, ";");
        guint semicolon = FIND(close + 1, limit, ";");
        work->scope_end = tokens_closing(work->text->tokens, FIND(close + 1, semicolon, "{"));
        edit_simple_statement(work, at + 2, one);
        edit_expression(work, one + 1, two, AS_CONDITION);
        edit_expression(work, two + 1, close, AS_STATEMENT);
    } else if (IS(at, "if (") || IS(at, "while (")) {
        edit_expression(work, at + 2, close, AS_CONDITION);
    }
    /* That includes a switch, and a macro that stands for a loop. */
    if (close > at && (matches(work, at, "^(for|if|while|switch)$") || IS(close + 1, "{")))
        return close + 1;
    guint end = FIND(at, limit, ";");
    work->scope_end = starts_declaration(work, at) ? FIND(at, limit, "}") : limit;
    if (IS(at, "return"))
        edit_expression(work, at + 1, end, AS_VALUE);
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

static bool compile_file(workspace *space, editing *work, const char *name)
{
    g_autofree char *path = g_strconcat("edited-", name, NULL);
    g_autofree char *object = g_strconcat(path, ".o", NULL);
    const editing start = *work;
    for (int try = 0; try < MOST_TRIES; try++) {
        *work = start;
        g_autofree char *text = edit_file(work, name, workspace_source(space, name));
        workspace_put(space, path, text, -1);
        g_autoptr(GPtrArray) command = workspace_checked_command(space);
        command_add_words(command, "-w -ftrack-macro-expansion=0 -fno-diagnostics-show-caret -c");
        command_add(command, path, NULL);
        g_autoptr(sandbox_outcome) failure = workspace_build(space, command, object, NULL);
        if (!failure) {
            command_add(space->built, path, NULL);
            command_add(space->objects, object, NULL);
            return true;
        }
        drop_edits(work->list->edits, failure->report->str);
    }
    return false;
}

edit_list *edits_compile(workspace *space, GPtrArray *sources)
{
    g_autoptr(edit_list) list = g_new(edit_list, 1);
    *list = (edit_list){g_array_new(FALSE, FALSE, sizeof(edit_site)),
                        g_array_new(FALSE, FALSE, sizeof(single_edit))};
    g_array_append_vals(list->edits, &(single_edit){.dropped = true}, 1);
    editing work = {list};
    EACH (char, name, sources)
        if (!compile_file(space, &work, name))
            return NULL;
    g_autoptr(sandbox_outcome) failure = workspace_compile_provided(space);
    return failure ? NULL : g_steal_pointer(&list);
}

void edits_free(edit_list *list)
{
    g_array_unref(list->sites);
    g_array_unref(list->edits);
    g_free(list);
}
