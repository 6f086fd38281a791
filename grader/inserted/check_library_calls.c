/* What the library's functions do with the strings and arrays that they are given. */
#include "inserted/inserting.h"

#include "base/text.h"
#include "sandbox/protocol.h"

/* A letter for each argument:
 *   t  a string that is read       l  the same, as far as the argument n
 *   w  a string that is written    a  both
 *   b  bytes, read or written      f, s  a format of printf's or scanf's, for those that follow
 * Those with a w, an a or a b have a stand-in in runtime/member_bounds.c. A function that `stops`
 * may leave the rest of its first string unread, and one that compares that of its second too. */
static const struct library_function {
    const char *names, *arguments;
    text_stop stops;
} functions[] = {
    {"strlen strrchr strdup puts fputs perror remove", "t"},
    {"atoi atol atoll atof strtol strtoll strtoul strtoull strtod strtof", "t", STOP_AFTER_DIGITS},
    {"strchr", "t", STOP_AT_CHARACTER},
    {"strcoll fopen rename", "tt"},
    {"strcmp", "tt", STOP_AT_DIFFERENCE},
    {"strcasecmp", "tt", STOP_AT_OTHER_LETTER},
    {"strncmp", "lln", STOP_AT_DIFFERENCE},
    {"strncasecmp", "lln", STOP_AT_OTHER_LETTER},
    {"strstr", "tt", STOP_AFTER_TEXT},
    {"strspn", "tt", STOP_OUTSIDE_SET},
    {"strcspn strpbrk strtok", "tt", STOP_IN_SET},
    {"strnlen strndup", "ln"},
    {"strcpy", "wt"},
    {"strcat", "at"},
    {"strncpy", "wln"},
    {"strncat", "aln"},
    {"fgets gets", "w"},
    {"memcpy memmove memcmp", "bb"},
    {"memset fread fwrite", "b"},
    {"read write", "-b"},
    {"printf", "f"},
    {"fprintf dprintf asprintf", "-f"},
    {"sprintf", "wf"},
    {"snprintf", "w-f"},
    {"scanf", "s"},
    {"fscanf", "-s"},
    {"sscanf", "ts"},
};

typedef struct {
    const node *value;
    char use;    /* a letter as in `functions`, or r for what scanf stores to */
    char *limit; /* for l, if it can be told */
    text_stop stops;
    const node *other; /* the argument that decides where reading stops; or NULL */
} argument;

static void clear_argument(void *item)
{
    g_free(((argument *)item)->limit);
}

static char *spell_limit(const node *limit)
{
    return !limit->has_effects && can_be_repeated(limit) ? SPELL(limit) : NULL;
}

/* Finds each %s of a format that is written out in the call. */
static void read_format(GArray *arguments, guint at)
{
    const node *format = node_bare(g_array_index(arguments, argument, at).value);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const token *piece = format->first; format->kind == NODE_STRING && piece <= format->last;
         piece++)
        g_string_append_len(text, piece->text + 1, MAX((gssize)piece->length - 2, 0));
    for (const char *rest = text->str; (rest = strchr(rest, '%'));) {
        g_auto(GStrv) parts =
            text_match("^%[-+ #0']*(\\*|\\d*)(\\.(?:\\*|\\d{0,9}))?([hljztLq]*[a-zA-Z%])", rest);
        if (!parts)
            return;
        rest += strlen(parts[0]);
        at += (*parts[1] == '*') + !strcmp(parts[2], ".*") + !strchr("%m", *parts[3]);
        if (at >= arguments->len || strcmp(parts[3], "s") != 0)
            continue;
        argument *string = &g_array_index(arguments, argument, at);
        string->use = *parts[2] ? 'l' : 't';
        string->limit = !strcmp(parts[2], ".*") ? spell_limit(string[-1].value)
                        : *parts[2]
                            ? g_strdup_printf("%d", (int)g_ascii_strtoll(parts[2] + 1, NULL, 10))
                            : NULL;
    }
}

static void note_stops(GArray *arguments, text_stop stops)
{
    argument *first = (argument *)arguments->data;
    for (guint i = 0; i < MIN(arguments->len, stops >= STOP_AT_DIFFERENCE ? 2 : 1); i++) {
        first[i].stops = stops;
        first[i].other = stops > STOP_AFTER_DIGITS && arguments->len > 1 ? first[!i].value : NULL;
    }
}

static GArray *read_arguments(const node *call, const struct library_function *called)
{
    const char *letters = called->arguments;
    GArray *arguments = g_array_new(FALSE, FALSE, sizeof(argument));
    g_array_set_clear_func(arguments, clear_argument);
    const char *letter = letters;
    EACH_NODE (value, call->part[1]) {
        const char *role = *letter ? letter : strchr(letters, 's') ? "r" : "-";
        g_array_append_vals(arguments, &(argument){value, *role}, 1);
        letter += *letter != '\0';
    }
    const char *limit = strchr(letters, 'n');
    for (guint i = 0; i < arguments->len && letters[i]; i++) {
        argument *each = &g_array_index(arguments, argument, i);
        if (letters[i] == 'l' && (guint)(limit - letters) < arguments->len)
            each->limit = spell_limit(g_array_index(arguments, argument, limit - letters).value);
        if (letters[i] == 'f')
            read_format(arguments, i);
    }
    note_stops(arguments, called->stops);
    return arguments;
}

/* Whether the string is complete when it is checked. Another argument may be worked out later, and
 * may be what fills the string. */
static bool is_filled_already(const node *call, const node *string)
{
    bool stores = false;
    EACH_NODE (other, call->part[1])
        stores |= other != string && may_store(other);
    return !stores;
}

static void check_text(inserting *work, const node *call, const argument *string)
{
    const node *value = string->value;
    if (!strchr("tlafs", string->use) || (string->use == 'l' && !string->limit) ||
        !type_has_elements(value->type) || node_bare(value)->kind == NODE_STRING ||
        !is_filled_already(call, value))
        return;
    /* The sanitizer takes %.0s for %s. */
    if (g_strcmp0(string->limit, "0") == 0) {
        rewrite_before(work->text, value->first, "((void)(");
        rewrite_after(work->text, value->last, "),\"\")");
        return;
    }
    g_autofree char *other = string->other ? spell_limit(string->other) : g_strdup("0");
    if (!other)
        return;
    /* With a limit, the function may stop before the array's end, so no bounds are passed. */
    g_autofree char *part = string->limit ? NULL : bounds_of_argument(work, value, AS_TEXT);
    rewrite_before(
        work->text, value->first, "__rpskit_text(%u,(long)(%s),%d,(long)(%s),%s,(void *)(",
        reads_add_site(work, READ_TEXT, value, NULL), string->limit ? string->limit : "-1",
        string->stops, other, part ? part : "(struct __rpskit_part){0}");
    rewrite_after(work->text, value->last, "))");
}

/* Tells the runtime the bounds of an argument that points into a member or a row. Returns whether
 * the argument does. */
static bool give_room(inserting *work, const argument *array)
{
    argument_use use = array->use == 'b' ? AS_BYTES : array->use == 'r' ? AS_SCANNED : AS_TEXT;
    g_autofree char *part =
        strchr("wabr", array->use) ? bounds_of_argument(work, array->value, use) : NULL;
    if (!part)
        return false;
    rewrite_before(work->text, array->value->first, "__rpskit_room(%s,(void *)(", part);
    rewrite_after(work->text, array->value->last, "))");
    return true;
}

void library_check_call(inserting *work, const node *call)
{
    const token *name = node_bare(call->part[0])->first;
    const struct library_function *called = &(struct library_function){"", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        called = token_is_any(name, functions[i].names) ? &functions[i] : called;
    bool allocates =
        token_is_any(name, "malloc calloc realloc reallocarray aligned_alloc strdup strndup");
    g_autoptr(GArray) arguments = read_arguments(call, called);
    bool has_room = false;
    for (guint i = 0; i < arguments->len; i++) {
        const argument *each = &g_array_index(arguments, argument, i);
        has_room |= give_room(work, each) && each->use != 'r';
        has_room |= work->is_traced && strchr("wab", each->use);
        check_text(work, call, each);
        insert_in(work, each->value, (context){FOR_USE, .is_in_scanf = each->use == 'r'});
    }
    if (!has_room && !(allocates && work->may_deny))
        return;
    rewrite_before(work->text, name, "__rpskit_%s", name->text);
    rewrite_drop(work->text, name);
}
