#include "explain/value_display.h"

#include "base/text.h"

#include <float.h>
#include <stdlib.h>

enum { LONGEST_STRING = 60, LONGEST_BRIEF = 100, BRIEF_ELEMENTS = 10, MOST_PARTS = 800 };

#define NOT_KEPT "not kept"

static void append_letter(GString *out, guchar letter, char quote)
{
    const char *special = letter ? strchr("\n\t\r\\", letter) : NULL;
    if (special || letter == (guchar)quote || !letter)
        g_string_append_printf(out, "\\%c",
                               !letter          ? '0'
                               : letter == '\n' ? 'n'
                               : letter == '\t' ? 't'
                               : letter == '\r' ? 'r'
                                                : letter);
    else
        g_string_append_c(out, (char)letter);
}

/* The string at `start`, in quotes. NULL if its characters are more likely small numbers. */
static char *read_string(const moment *now, guint64 start, guint64 room)
{
    g_autoptr(GString) text = g_string_new("\"");
    const guchar *next = NULL;
    guint64 length = 0;
    for (; length < MIN(room, LONGEST_STRING) && (next = moment_bytes(now, start + length, 1)) &&
           *next && !moment_is_unset(now, start + length, 1);
         length++) {
        if (g_ascii_iscntrl(*next) && !g_ascii_isspace(*next))
            return NULL;
        append_letter(text, *next, '"');
    }
    bool is_ended = length < room && next && !*next;
    g_string_append(text, is_ended ? "\""
                          : length == LONGEST_STRING || (!next && length < room)
                              ? "…\""
                              : "\", with no '\\0' after it");
    return length > 0 || is_ended ? text_safe(text->str) : NULL;
}

static bool is_letter(value_place place)
{
    return place.form && g_strcmp0(place.form->type->word, "char") == 0;
}

/* With the fewest digits that read back as the same number. */
static char *read_real(const guchar *bytes, guint64 size)
{
    union {
        float single;
        double plain;
        long double wide;
    } real = {0};
    memcpy(&real, bytes, MIN(size, sizeof real));
    bool is_single = size == sizeof(float);
    double number = is_single                ? real.single
                    : size == sizeof(double) ? real.plain
                                             : (double)real.wide;
    char *text = NULL;
    for (int digits = is_single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        g_free(text);
        text = g_strdup_printf("%.*g", digits, number);
        if (is_single ? strtof(text, NULL) == real.single : strtod(text, NULL) == number)
            break;
    }
    return text;
}

static char *read_pointer(const moment *now, value_place pointer, guint64 address,
                          shown_value *value)
{
    const memory_region *region = moment_region(now, address);
    value_place target = place_of_target(now, pointer);
    if (!address)
        return g_strdup("NULL");
    value->address = region ? address : 0;
    if (region && region->kind == REGION_GONE) {
        value->former = region->bytes ? target : value->former;
        return g_strdup("a pointer to memory that has been freed or has gone");
    }
    if (!region || !target.form)
        return g_strdup(pointer.form->type->of->kind == TYPE_FUNCTION ? "a function" : "a pointer");
    value->target = target;
    char *string = is_letter(target)
                       ? read_string(now, address, region->start + region->size - address)
                       : NULL;
    return string ? string : g_strdup("a pointer");
}

static char *read_scalar(const moment *now, value_place place, shown_value *value)
{
    const guchar *bytes = moment_bytes(now, place.start, value->size);
    gint64 number = 0;
    value->is_unset = moment_is_unset(now, place.start, value->size);
    /* Another field may have been the last to write the same byte. */
    value->writer = place.form->is_bit_field ? 0 : moment_writer(now, place.start, value->size);
    if (!bytes || value->is_unset)
        return g_strdup(bytes ? "not set" : NOT_KEPT);
    if (place.form->type->kind == TYPE_FLOATING)
        return read_real(bytes, value->size);
    place_read_number(now, place, &number);
    if (place.form->type->kind == TYPE_POINTER)
        return read_pointer(now, place, (guint64)number, value);
    if (strcmp(place.form->type->word, "_Bool") == 0)
        return g_strdup(number ? "true" : "false");
    if (!is_letter(place) || !(!number || g_ascii_isprint(number) || g_ascii_isspace(number)) ||
        number > 127 || number < 0 || number == '\f')
        return g_strdup_printf(place_measure(place, MEASURE_IS_SIGNED) ? "%" G_GINT64_FORMAT
                                                                       : "%" G_GUINT64_FORMAT,
                               number);
    GString *letter = g_string_new("'");
    append_letter(letter, (guchar)number, '\'');
    return g_string_free(g_string_append_c(letter, '\''), FALSE);
}

/* `*room` is how many more parts may be read. */
static shown_value *read_within(const moment *now, value_place place, const char *label, int *room)
{
    place = place.form->is_flexible ? place_with_rest_of_block(now, place) : place;
    shown_value *value = g_new(shown_value, 1);
    *value = (shown_value){g_strdup(label), .start = place.start, .size = place_size(place),
                           .is_array = place_is_array(place)};
    --*room;
    if (!value->is_array && !place.form->members) {
        value->text = read_scalar(now, place, value);
        return value;
    }
    value->count = value->is_array ? place_count(place) : place.form->member_count;
    value->text = value->is_array && is_letter(place_of_element(place, 0))
                      ? read_string(now, place.start, value->count)
                      : NULL;
    value->parts = g_ptr_array_new_with_free_func((GDestroyNotify)value_free);
    value->is_unset = value->count > 0;
    guint64 most =
        value->is_array ? MIN(value->count, MOST_SHOWN_ELEMENTS) : place.form->members->len;
    const guchar *letters = value->text ? moment_bytes(now, place.start, most) : NULL;
    const guchar *end = letters ? memchr(letters, 0, most) : NULL;
    /* Among many strings, there is no room for what follows the end of each. */
    most = end && *room < MOST_PARTS - 1 ? (guint64)(end - letters) + 1 : most;
    value->writer =
        letters ? moment_writer(now, place.start, end ? (guint64)(end - letters) + 1 : most) : 0;
    for (guint i = 0; i<most && * room> 0; i++) {
        value_place part = value->is_array ? place_of_element(place, i)
                                           : place_of_member(place, place.form->members->pdata[i]);
        g_autofree char *index = g_strdup_printf("%u", i);
        g_autofree char *member = value->is_array ? NULL : place_name_as_typed(part.form->member);
        g_ptr_array_add(value->parts, read_within(now, part, member ? member : index, room));
        value->is_unset &= ((shown_value *)value->parts->pdata[i])->is_unset;
    }
    value->is_unset &= value->parts->len == value->count || value->is_array;
    return value;
}

shown_value *value_read(const moment *now, value_place place, const char *label)
{
    return read_within(now, place, label, &(int){MOST_PARTS});
}

void value_free(shown_value *value)
{
    g_free(value->label);
    g_free(value->text);
    g_clear_pointer(&value->parts, g_ptr_array_unref);
    g_free(value);
}

static void append_brief(GString *out, const shown_value *value)
{
    if (value->text || value->is_unset || !value->parts) {
        g_string_append(out, value->text ? value->text : "not set");
        return;
    }
    guint shown = MIN(value->parts->len, BRIEF_ELEMENTS);
    /* An array that is filled in part ends in many unset elements, so that tail is cut short. */
    while (value->is_array && shown > 2 &&
           ((shown_value *)value->parts->pdata[shown - 1])->is_unset &&
           ((shown_value *)value->parts->pdata[shown - 2])->is_unset)
        shown--;
    g_string_append_c(out, '{');
    for (guint i = 0; i < shown; i++) {
        const shown_value *part = value->parts->pdata[i];
        g_string_append_printf(out, "%s%s%s", i ? ", " : "", value->is_array ? "" : part->label,
                               value->is_array ? "" : ": ");
        append_brief(out, part);
    }
    g_string_append(out, shown < value->count ? ", …}" : "}");
}

static char *brief_of(const shown_value *value)
{
    g_autoptr(GString) whole = g_string_new(NULL);
    append_brief(whole, value);
    g_autofree char *brief = text_brief(whole->str, LONGEST_BRIEF);
    return value->is_array ? g_strdup_printf("%s (%" G_GUINT64_FORMAT " element%s)", brief,
                                             value->count, plural((double)value->count))
                           : g_steal_pointer(&brief);
}

char *value_in_brief(const moment *now, value_place place)
{
    g_autoptr(shown_value) value = value_read(now, place, NULL);
    if (!value->target.form || *value->text == '"')
        return brief_of(value);
    value_place all = place_of_region(now, value->target);
    bool is_of_array =
        all.count > 0 && all.start == value->target.start && all.form->type->kind != TYPE_POINTER;
    g_autoptr(shown_value) target = value_read(now, is_of_array ? all : value->target, NULL);
    g_autofree char *name = place_name(now, value->target);
    g_autofree char *brief = brief_of(target);
    if (!name && strcmp(brief, NOT_KEPT) == 0)
        return g_strdup("a pointer");
    if (name && !moment_bytes(now, target->start, 1))
        return g_strdup_printf("a pointer to %s, which is past the end", name);
    return name && !is_of_array ? g_strdup_printf("a pointer to %s, which is %s", name, brief)
           : target->is_unset   ? g_strdup("a pointer to memory that is not set")
                                : g_strconcat("a pointer to ", brief, NULL);
}
