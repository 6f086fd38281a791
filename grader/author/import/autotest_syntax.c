#include "author/import/autotest_syntax.h"

#include <string.h>

enum { MOST_NESTING = 20, MOST_TESTS = 5000, MOST_PARAMETERS = 200, LONGEST_VALUE = 16 << 20 };

typedef struct {
    test_import *tests;
    const char *at;
    int line;
    json_t *globals;
} scanner;

static char take(scanner *in)
{
    in->line += *in->at == '\n';
    return (char)(*in->at ? *in->at++ : '\0');
}

static void skip_space(scanner *in, bool and_lines)
{
    while (*in->at == '#' || *in->at == ' ' || *in->at == '\t' || (and_lines && *in->at == '\n') ||
           strncmp(in->at, "\\\n", 2) == 0) {
        if (*in->at == '#')
            in->at += strcspn(in->at, "\n");
        else if (take(in) == '\\')
            take(in);
    }
}

static gunichar take_digits(scanner *in, int most, int base)
{
    gunichar value = 0;
    for (; most > 0 && g_ascii_isxdigit(*in->at) && g_ascii_xdigit_value(*in->at) < base; most--)
        value = value * (gunichar)base + (gunichar)g_ascii_xdigit_value(take(in));
    return value;
}

static void take_escape(scanner *in, GString *text, bool is_bytes)
{
    static const char letters[] = "abfnrtv\\'\"", meanings[] = "\a\b\f\n\r\t\v\\'\"";
    bool is_octal = *in->at >= '0' && *in->at <= '7';
    char letter = (char)(is_octal ? '0' : take(in));
    const char *known = letter ? strchr(letters, letter) : NULL;
    if (known) {
        g_string_append_c(text, meanings[known - letters]);
    } else if (is_octal || letter == 'x' || letter == 'u') {
        gunichar value = take_digits(in, is_octal ? 3 : letter == 'x' ? 2 : 4, is_octal ? 8 : 16);
        if (is_bytes)
            g_string_append_c(text, (char)value);
        else
            g_string_append_unichar(text, value);
    } else if (letter != '\n') {
        g_string_append_printf(text, "\\%c", letter);
    }
}

/* Of an f-string's fields, only a parameter's name can be worked out without Python. */
static void take_field(scanner *in, GString *text)
{
    g_autofree char *name = g_strndup(in->at, strcspn(in->at, "}\n"));
    const char *value = json_string_value(json_object_get(in->globals, name));
    if (!value || text->len > LONGEST_VALUE)
        import_reject(in->tests, in->line, "{%s} needs Python: write its value in its place", name);
    g_string_append(text, value ? value : "");
    in->at += strlen(name) + (in->at[strlen(name)] == '}');
}

static void take_string(scanner *in, GString *text, const char *prefix)
{
    int line = in->line;
    char quotes[] = {*in->at, *in->at, *in->at, '\0'};
    size_t length = strncmp(in->at, quotes, 3) == 0 ? 3 : 1;
    for (in->at += length; strncmp(in->at, quotes, length) != 0 && !in->tests->problem;) {
        char next = take(in);
        bool is_brace = strchr(prefix, 'f') && (next == '{' || next == '}');
        if (!next || (next == '\n' && length == 1))
            import_reject(in->tests, line, "a quotation mark is not closed");
        else if (next == '\\' && strchr(prefix, 'r'))
            g_string_append_c(g_string_append_c(text, next), take(in));
        else if (next == '\\')
            take_escape(in, text, strchr(prefix, 'b'));
        else if (is_brace && *in->at != next)
            take_field(in, text);
        else
            g_string_append_c(text, is_brace ? take(in) : next);
    }
    in->at += in->tests->problem ? 0 : length;
}

/* As in a shell, pieces with no space between them are one word. */
static json_t *take_word(scanner *in, const char *enders)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *start = in->at;
    while (!strchr(enders, *in->at) && !in->tests->problem) {
        size_t letters = in->at == start ? MIN(strspn(in->at, "rbf"), 2) : 0;
        g_autofree char *prefix = g_strndup(in->at, letters);
        if (in->at[letters] == '"' || in->at[letters] == '\'') {
            in->at += letters;
            take_string(in, text, prefix);
        } else {
            g_string_append_c(text, take(in));
        }
    }
    if (in->at == start)
        import_reject(in->tests, in->line, "a value is missing, or a bracket is not closed");
    return json_stringn_nocheck(text->str, text->len);
}

static json_t *take_literal(scanner *in, int depth)
{
    skip_space(in, true);
    if (!*in->at || !strchr("[({", *in->at) || depth > MOST_NESTING)
        return take_word(in, " \t\n#,:[](){}");
    json_t *whole = take(in) == '{' ? json_object() : json_array();
    for (skip_space(in, true); !(*in->at && strchr("])}", *in->at)) && !in->tests->problem;
         skip_space(in, true)) {
        json_t *item = take_literal(in, depth + 1);
        skip_space(in, true);
        if (json_is_array(whole))
            json_array_append(whole, item);
        else if (take(in) == ':' && json_is_string(item))
            json_object_set_new_nocheck(whole, json_string_value(item),
                                        take_literal(in, depth + 1));
        else
            import_reject(in->tests, in->line, "a dict needs a name, a colon and a value");
        json_decref(item);
        skip_space(in, true);
        in->at += *in->at == ',';
    }
    take(in);
    return whole;
}

static bool is_at_assignment(const scanner *in)
{
    size_t name = strspn(in->at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    return name > 0 && in->at[name + strspn(in->at + name, " \t")] == '=';
}

/* Several words make a list. */
static json_t *take_value(scanner *in, const char *name)
{
    const char *enders = strcmp(name, "compiler_args") == 0 ? " \t\n#" : " \t\n#=";
    json_t *values = json_array();
    skip_space(in, false);
    do {
        bool is_literal = json_array_size(values) == 0 && (*in->at == '[' || *in->at == '{');
        json_array_append_new(values, is_literal ? take_literal(in, 0) : take_word(in, enders));
        skip_space(in, false);
    } while (*in->at && *in->at != '\n' && !is_at_assignment(in) && !in->tests->problem);
    json_t *value = json_incref(json_array_size(values) == 1 ? json_array_get(values, 0) : values);
    json_decref(values);
    return value;
}

static void take_line(scanner *in, json_t *all)
{
    int line = in->line;
    json_t *own = json_object();
    if (!is_at_assignment(in))
        json_object_set_new(own, "label", take_word(in, " \t\n#="));
    for (skip_space(in, false); *in->at && *in->at != '\n' && !in->tests->problem;) {
        g_autofree char *name = g_strndup(in->at, strcspn(in->at, " \t=\n"));
        if (!is_at_assignment(in)) {
            import_reject(in->tests, in->line, "write a test's label, and then name=value");
            break;
        }
        in->at = strchr(in->at, '=') + 1;
        json_object_set_new(own, name, take_value(in, name));
    }
    const char *label = json_string_value(json_object_get(own, "label"));
    json_t *target = label ? json_object_get(all, label) : in->globals;
    if (!target) {
        json_object_set_new_nocheck(all, label, target = json_copy(in->globals));
        json_object_set_new(target, "_lines", json_copy(json_object_get(in->globals, "_lines")));
    }
    json_object_del(own, "_lines");
    json_object_update(target, own);
    json_t *lines = json_object_get(target, "_lines");
    for (void *at = json_object_iter(own); at; at = json_object_iter_next(own, at))
        if (strcmp(json_object_iter_key(at), "label") != 0 || !json_object_get(lines, "label"))
            json_object_set_new(lines, json_object_iter_key(at), json_integer(line));
    if (json_object_size(all) > MOST_TESTS || json_object_size(target) > MOST_PARAMETERS)
        import_reject(in->tests, line, "this is past the limit of %d tests, of %d parameters each",
                      MOST_TESTS, MOST_PARAMETERS);
    json_decref(own);
}

json_t *autotest_syntax_read(test_import *tests, const char *text)
{
    json_t *all = json_object();
    scanner in = {tests, text, 1, json_pack("{s{}}", "_lines")};
    for (skip_space(&in, true); *in.at && !tests->problem; skip_space(&in, true))
        take_line(&in, all);
    json_decref(in.globals);
    return all;
}
