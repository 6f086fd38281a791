#include "compile/slips.h"

#include <string.h>

enum { MOST_SITES = 2000, MOST_EDITS = 700, MOST_TOKENS = 80, MOST_OTHER_NAMES = 4 };

/* A symbol, and then what it may have been meant for. */
static const char *const slips[][6] = {
    {"<", "<=", ">", "+ 1 <"},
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

guint slips_add_edit(editing *work, int line, int rank)
{
    GArray *edits = work->list->edits;
    if (work->next_site > MOST_SITES ||
        work->next_edit >= (rank > 1 ? 2U * MOST_EDITS / 3 : MOST_EDITS))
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
    guint number = slips_add_edit(work, line, rank);
    /* An error's line number then says which edit it is in. */
    if (number)
        g_string_append_printf(work->choices, "\n#line %u \"edit\"\n__rpskit_edit == %u ? %s(%s) :",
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

/* a + b / 2 may have been meant for (a + b) / 2. */
static void offer_brackets(editing *work, guint at)
{
    guint start = at;
    bool has_sum = false;
    for (int depth = 0; start > work->first; start--) {
        const token *before = TOKEN(start - 1);
        depth += IS(start - 1, ")") + IS(start - 1, "]") - IS(start - 1, "(") - IS(start - 1, "[");
        if (depth < 0 || (depth == 0 && before->kind == TOKEN_SYMBOL && !IS(start - 1, "->") &&
                          (before->length > 1 || !strchr("+-*/%.([", *before->start))))
            break;
        has_sum |= depth == 0 && (IS(start - 1, "+") || IS(start - 1, "-"));
    }
    g_autofree char *sum = rewrite_slice(work->text, start, at - 1);
    g_autofree char *bracketed = g_strconcat("(", sum, ")", NULL);
    if (has_sum)
        offer_tokens(work, start, at - 1, 1, bracketed);
}

static bool is_whole_number(const editing *work, const char *name)
{
    guint own = 0;
    return g_ptr_array_find_with_equal_func(work->names, name, g_str_equal, &own) &&
           text_matches("^(int|long|size_t) 0 0$", work->types->pdata[own]);
}

/* For a token that is the whole of a variable's new value. */
static void offer_other_starts(editing *work, guint at, const char *word)
{
    if (IS(at, "0")) {
        offer_token(work, at, 3, "-1000000000");
        offer_token(work, at, 3, "1000000000");
    }
    for (int step = -1; step <= 1 && is_whole_number(work, word); step += 2) {
        g_autofree char *near = g_strdup_printf("%s + %d", word, step);
        offer_token(work, at, 2, near);
    }
}

static void offer_swapped_indexes(editing *work, guint at)
{
    g_autofree char *row = rewrite_slice(work->text, at + 1, at + 1);
    g_autofree char *column = rewrite_slice(work->text, at + 4, at + 4);
    g_autofree char *swapped = g_strdup_printf("[%s][%s]", column, row);
    offer_tokens(work, at, at + 5, 1, swapped);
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
    if (follows_value && (IS(at, "*") || IS(at, "/") || IS(at, "%")))
        offer_brackets(work, at);
    if (at == work->last && IS(at - 1, "="))
        offer_other_starts(work, at, word);
    if (IS(at, "[") && IS(at + 2, "] [") && IS(at + 5, "]") && at + 5 <= work->last)
        offer_swapped_indexes(work, at);
    if (work->use == AS_CONDITION && TOKEN(at)->kind == TOKEN_WORD && IS(at + 1, "-") &&
        at + 2 <= work->last && TOKEN(at + 2)->kind == TOKEN_WORD) {
        g_autofree char *difference = rewrite_slice(work->text, at, at + 2);
        g_autofree char *distance = g_strdup_printf("__builtin_abs(%s)", difference);
        offer_tokens(work, at, at + 2, 1, distance);
    }
}

guint slips_add_site(editing *work, edit_site site)
{
    site.file = work->text->name;
    if (work->next_site == work->list->sites->len)
        g_array_append_val(work->list->sites, site);
    return work->next_site++;
}

void slips_edit_expression(editing *work, guint first, guint end, expression_use use)
{
    if (first >= end || end - first > MOST_TOKENS || work->next_site >= MOST_SITES)
        return;
    g_autofree char *whole = rewrite_slice(work->text, first, end - 1);
    int line = TOKEN(first)->line;
    guint site = slips_add_site(
        work,
        (edit_site){.line = line,
                    .is_condition = use == AS_CONDITION,
                    .is_telling =
                        text_matches("[\"']|\\b\\d|\\b[A-Z_]{2,}\\b", whole) &&
                        !text_matches("^(\\d|true)$|^! *\\w+$|scanf|gets|NULL|EOF|alloc|argc|fopen",
                                      whole)});
    g_autoptr(GString) choices = work->choices = g_string_new(NULL);
    g_string_printf(choices,
                    use == AS_CONDITION ? " __rpskit_way(%u, (" : " (__rpskit_way(%u, 0), (", site);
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
