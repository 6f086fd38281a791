/* The sanitizer knows a struct or a two-dimensional array only as a whole, and a function that
 * lacks a return gives whatever was at hand. So such code is built with a little added. */
#include "compile/rewrite.h"

#include "base/text.h"

#include <string.h>

#define TOKEN(index) (&g_array_index(text->tokens, token, index))
#define IS(index, sequence) tokens_at(text->tokens, index, sequence)

static const char prelude[] =
    "#ifdef RPSKIT_CHECKED\n"
    "void *__rpskit_room(const void *, unsigned long);\n"
    "long __rpskit_row(const void *, long, unsigned long);\n"
    "#define RPSKIT_SIZE(x) __builtin_choose_expr(__builtin_constant_p(sizeof(x)), sizeof(x), 0)\n"
    "#define RPSKIT_CHARS(x) __builtin_types_compatible_p(__typeof__(x), char[]) * RPSKIT_SIZE(x)\n"
    "#define RPSKIT_ROOM(x) __rpskit_room(x, RPSKIT_CHARS(x))\n"
    "#define RPSKIT_ROOM_AT(x) __rpskit_room(x, RPSKIT_CHARS(*(x)))\n"
    "#define RPSKIT_ROW(a, ...) __rpskit_row(a, (__VA_ARGS__), sizeof *a)\n"
    "#define RPSKIT_CALL(f) ({ extern __typeof__(__builtin_##f) __rpskit_##f; __rpskit_##f; })\n"
    "char *__rpskit_fgets(char *, int, void *), *__rpskit_gets(char *);\n"
    "#define RPSKIT_READ(f) __rpskit_##f\n"
    "#else\n"
    "#define RPSKIT_ROOM(x) x\n"
    "#define RPSKIT_ROOM_AT(x) x\n"
    "#define RPSKIT_ROW(a, ...) __VA_ARGS__\n"
    "#define RPSKIT_CALL(f) f\n"
    "#define RPSKIT_READ(f) f\n"
    "#endif\n";

static const char *const writers[] = {"scanf",   "fscanf",  "sscanf",   "fgets",
                                      "gets",    "strcpy",  "strncpy",  "strcat",
                                      "strncat", "sprintf", "snprintf", NULL};
enum { SCANNERS = 3, READERS = 5 };

static bool defines(const rewrite *text, const char *name)
{
    for (guint i = 0; i < text->functions->len; i++)
        if (IS(g_array_index(text->functions, function_span, i).name, name))
            return true;
    return false;
}

/* Such as person.name, next->name or names[i]. */
static bool is_part_of_whole(const rewrite *text, guint first, guint last)
{
    return last > first && (TOKEN(first)->kind == TOKEN_WORD || IS(first, "( *")) &&
           (IS(last, "]") || IS(last - 1, ".") || IS(last - 1, "->"));
}

static void guard_call(rewrite *text, guint name, int which)
{
    guint close = tokens_closing(text->tokens, name + 1);
    bool any = false;
    int index = 0;
    g_autofree char *call = rewrite_slice(text, name, close);
    bool reads_word = which < SCANNERS && text_matches("%\\d*[s[]", call);
    for (guint first = name + 2; first < close; index++) {
        guint end = tokens_find(text->tokens, first, close, ",");
        bool is_written = which < SCANNERS ? index > (which > 0) : index == 0;
        if (is_written && is_part_of_whole(text, first, end - 1)) {
            rewrite_wrap(text, first, end - 1, "RPSKIT_ROOM(", ")");
            any = true;
        }
        if (is_written && reads_word && IS(first, "&") && !IS(end - 1, "]") &&
            is_part_of_whole(text, first + 1, end - 1))
            rewrite_wrap(text, first, end - 1, "RPSKIT_ROOM_AT(", ")");
        first = end + 1;
    }
    if (any && which >= SCANNERS)
        rewrite_wrap(text, name, name, which < READERS ? "RPSKIT_READ(" : "RPSKIT_CALL(", ")");
}

static void guard_calls(rewrite *text, function_span function)
{
    for (guint at = function.open; at < function.close; at++)
        for (int which = 0; IS(at + 1, "(") && writers[which]; which++)
            if (IS(at, writers[which]) && !defines(text, writers[which]))
                guard_call(text, at, which);
}

static void guard_rows(rewrite *text, function_span function)
{
    for (guint parameter = function.name + 2; parameter < function.open; parameter++) {
        if (TOKEN(parameter)->kind != TOKEN_WORD || !IS(parameter + 1, "[") ||
            !IS(tokens_closing(text->tokens, parameter + 1) + 1, "["))
            continue;
        g_autofree char *name = rewrite_slice(text, parameter, parameter);
        g_autofree char *start = g_strdup_printf("RPSKIT_ROW(%s, ", name);
        /* As far as anything else of that name is declared. */
        for (guint at = function.open;
             at < function.close && !(IS(at + 1, name) && TOKEN(at)->kind == TOKEN_WORD &&
                                      !IS(at, "return") && !IS(at, "else"));
             at++)
            if (IS(at, name) && IS(at + 1, "[") && !IS(at + 2, "]") && !IS(at - 1, ".") &&
                !IS(at - 1, "->"))
                rewrite_wrap(text, at + 2, tokens_closing(text->tokens, at + 1) - 1, start, ")");
    }
}

/* It then returns a variable that was never set, and is judged as one. */
static void guard_result(rewrite *text, function_span function)
{
    g_autoptr(GString) result = g_string_new("{ ");
    for (guint at = function.first; at < function.name; at++)
        if (!IS(at, "static") && !IS(at, "inline") && !IS(at, "extern"))
            g_string_append_printf(result, "%.*s ", (int)TOKEN(at)->length, TOKEN(at)->start);
    if (IS(function.name, "main") || IS(function.name - 1, "void"))
        return;
    g_string_append_printf(result, "%s __rpskit_result%s; return __rpskit_result; }",
                           result->len > 2 ? "" : "int",
                           text_matches("[bB]ool $", result->str) ? " = " UNSET_MARK : "");
    g_autofree char *early =
        g_strdup_printf(" (%.*s __rpskit_result; })",
                        (int)(strstr(result->str, "return __rpskit") - result->str), result->str);
    for (guint at = function.open; at < function.close; at++)
        if (IS(at, "return ;"))
            rewrite_wrap(text, at, at, "", early);
    rewrite_wrap(text, function.close, function.close, result->str, "");
}

/* Whether the next that is seen of a variable reads it, as `total += x` and `m = max(m, x)` do. */
static bool is_read_first(const rewrite *text, guint declared, guint end)
{
    g_autofree char *name = rewrite_slice(text, declared, declared);
    guint at = declared + 1;
    while (at < end && (!IS(at, name) || IS(at - 1, ".") || IS(at - 1, "->")))
        at++;
    if (at == end || IS(at - 1, "&") || !IS(at + 1, "="))
        return at < end && !IS(at - 1, "&");
    for (guint stop = tokens_find(text->tokens, at, end, ";"); ++at < stop;)
        if (IS(at, name))
            return true;
    return false;
}

/* The compiler's pattern is false as a bool, and as a number is even and below any maximum. So a
 * variable that may well be read unset gets a fill of our own, and a second build. */
static void guard_variables(rewrite *text, function_span function)
{
    static const char *const types[] = {"bool",     "_Bool",  "int",   "long",
                                        "unsigned", "double", "float", NULL};
    for (guint at = function.open + 1; at < function.close; at++) {
        int type = 0;
        bool starts_statement = IS(at - 1, ";") || IS(at - 1, "{") || IS(at - 1, "}");
        while (starts_statement && types[type] && !IS(at, types[type]))
            type++;
        guint end = starts_statement && types[type]
                        ? tokens_find(text->tokens, at, function.close, ";")
                        : at;
        for (guint from = at, stop = 0; from < end; from = stop + 1) {
            stop = tokens_find(text->tokens, from, end, ",");
            bool is_bare = stop > from;
            for (guint word = from; word < stop; word++)
                is_bare = is_bare && TOKEN(word)->kind == TOKEN_WORD && !IS(word, "char") &&
                          !IS(word, "static");
            if (is_bare && (type < 2 || is_read_first(text, stop - 1, function.close)))
                rewrite_wrap(text, stop - 1, stop - 1, "", " = " UNSET_MARK);
        }
    }
}

/* A macro may print its argument as it was written. */
static void spare_macro_arguments(rewrite *text)
{
    g_autoptr(GPtrArray) macros = strings_new();
    for (guint at = 0; at < text->tokens->len; at++) {
        if (TOKEN(at)->kind == TOKEN_DIRECTIVE) {
            g_autofree char *line = rewrite_slice(text, at, at);
            g_auto(GStrv) parts = text_match("^#\\s*define\\s+(\\w+)\\(", line);
            if (parts)
                strings_add(macros, "%s (", parts[1]);
        }
        EACH (char, call, macros)
            if (IS(at, call))
                rewrite_undo(text, at + 2, tokens_closing(text->tokens, at + 1) - 1);
    }
}

char *rewrite_with_guards(const char *name, const char *source, const char *warnings)
{
    g_autoptr(rewrite) text = rewrite_new(name, source);
    bool lacks_return = strstr(warnings, "[-Wreturn-");
    for (guint i = 0; i < text->functions->len; i++) {
        function_span function = g_array_index(text->functions, function_span, i);
        guard_calls(text, function);
        guard_rows(text, function);
        guard_variables(text, function);
        if (lacks_return)
            guard_result(text, function);
    }
    spare_macro_arguments(text);
    return text->changed ? rewrite_finish(text, prelude) : NULL;
}
