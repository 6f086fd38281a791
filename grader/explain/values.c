#include "explain/values.h"

#include "base/text.h"

#include <float.h>
#include <stdlib.h>

enum { LONGEST_STRING = 60, LONGEST_BRIEF = 100, BRIEF_ELEMENTS = 10, MOST_PARTS = 800 };

#define NOT_KEPT "not kept"

/* The preprocessor spells a letter such as ö as \U000000f6. */
static char *with_own_letters(const char *name)
{
    GString *plain = g_string_new(NULL);
    for (const char *next = name; *next; next++) {
        g_autofree char *digits = g_str_has_prefix(next, "\\U") ? g_strndup(next + 2, 8) : NULL;
        if (digits)
            g_string_append_unichar(plain, (gunichar)strtoul(digits, NULL, 16));
        else
            g_string_append_c(plain, *next);
        next += digits ? 1 + strlen(digits) : 0;
    }
    return g_string_free(plain, FALSE);
}

char *value_label(const symbol *named)
{
    return with_own_letters(named->name);
}

static guint64 measure(value_place place, int which)
{
    gint64 number = 0;
    size_t at = (place.form->slot * MEASURES + (guint)which) * sizeof number;
    if (place.measures && place.measures->bytes && at + sizeof number <= place.measures->length)
        memcpy(&number, place.measures->bytes + at, sizeof number);
    return (guint64)number;
}

static guint64 size_of(value_place place)
{
    if (place.form->is_bit_field)
        return (measure(place, MEASURE_OFFSET) % 8 + MIN(measure(place, MEASURE_SIZE), 64) + 7) / 8;
    return measure(place, MEASURE_SIZE) * MAX(place.count, 1);
}

static bool is_array(value_place place)
{
    return place.count > 0 || place.form->type->kind == TYPE_ARRAY;
}

static value_place element_of(value_place array, gint64 index)
{
    value_place element = {array.count ? array.form : array.form->inner, array.measures};
    element.start = element.form ? array.start + (guint64)index * size_of(element) : 0;
    return element;
}

static guint64 count_of(value_place array)
{
    value_place first = element_of(array, 0);
    return first.form && size_of(first) ? size_of(array) / size_of(first) : 0;
}

static value_place member_of(value_place record, const layout *member)
{
    value_place place = {member, record.measures};
    place.start = record.start + measure(place, MEASURE_OFFSET) / (member->is_bit_field ? 8 : 1);
    return place;
}

static bool ends_flexibly(value_place record)
{
    GPtrArray *members = record.form->members;
    return members && members->len > 0 && ((layout *)members->pdata[members->len - 1])->is_flexible;
}

static value_place with_rest_of_block(const moment *now, value_place flexible)
{
    const memory_region *block = moment_region(now, flexible.start);
    value_place all = element_of(flexible, 0);
    if (block && block->kind == REGION_BLOCK && all.form && size_of(all) > 0)
        all.count = (block->start + block->size - flexible.start) / size_of(all);
    return all.count > 0 ? all : flexible;
}

static bool read_bits(const moment *now, value_place place, gint64 *number)
{
    guint64 first = measure(place, MEASURE_OFFSET);
    guint64 count = MIN(measure(place, MEASURE_SIZE), 64);
    const guchar *bytes = moment_bytes(now, place.start, size_of(place));
    guint64 bits = 0;
    for (guint64 i = 0; bytes && i < count; i++)
        bits |= (guint64)(bytes[(first % 8 + i) / 8] >> (first + i) % 8 & 1) << i;
    bool is_negative = measure(place, MEASURE_IS_SIGNED) && count > 0 && bits >> (count - 1);
    *number = (gint64)(is_negative ? bits | G_MAXUINT64 << (count - 1) : bits);
    return bytes;
}

/* Of a whole number or a pointer. Returns whether it has a value. */
static bool read_number(const moment *now, value_place place, gint64 *number)
{
    guint64 size = place.form ? size_of(place) : 0;
    if (size == 0 || is_array(place) || moment_is_unset(now, place.start, size))
        return false;
    if (place.form->is_bit_field)
        return read_bits(now, place, number);
    const guchar *bytes = size <= sizeof *number ? moment_bytes(now, place.start, size) : NULL;
    if (!bytes)
        return false;
    *number = measure(place, MEASURE_IS_SIGNED) && bytes[size - 1] >= 0x80 ? -1 : 0;
    memcpy(number, bytes, size);
    return true;
}

static value_place target_of(const moment *now, value_place pointer)
{
    gint64 address = 0;
    if (!pointer.form || is_array(pointer))
        return pointer.form ? element_of(pointer, 0) : pointer;
    bool has_one = pointer.form->type->kind == TYPE_POINTER && read_number(now, pointer, &address);
    return (value_place){has_one ? pointer.form->inner : NULL, pointer.measures, (guint64)address};
}

value_place place_of_variable(const live_variable *variable)
{
    return variable && variable->measures
               ? (value_place){variable->is->whole, variable->measures, variable->start}
               : (value_place){0};
}

static bool work_out(const moment *now, const node *expression, gint64 *number)
{
    const node *bare = node_uncast(expression);
    gint64 left = 0;
    gint64 right = 0;
    if (bare->kind == NODE_CONSTANT) {
        bool is_letter = bare->first->kind == TOKEN_CHARACTER;
        *number = is_letter ? bare->first->text[1] : g_ascii_strtoll(bare->first->text, NULL, 0);
        return bare->type->kind == TYPE_INTEGER && (!is_letter || bare->first->length == 3);
    }
    if (bare->kind != NODE_BINARY)
        return bare->type->kind == TYPE_INTEGER &&
               read_number(now, place_of_expression(now, bare), number);
    return token_is_any(bare->sign, "+ -") && work_out(now, bare->part[0], &left) &&
           work_out(now, bare->part[1], &right) &&
           !(token_is(bare->sign, "+") ? __builtin_add_overflow(left, right, number)
                                       : __builtin_sub_overflow(left, right, number));
}

value_place place_of_expression(const moment *now, const node *expression)
{
    const node *bare = node_bare(expression);
    if (bare->kind == NODE_NAME)
        return place_of_variable(moment_variable(now, bare->symbol));
    if (bare->kind != NODE_INDEX && bare->kind != NODE_MEMBER && !node_is(bare, NODE_UNARY, "*"))
        return (value_place){0};
    value_place place = place_of_expression(now, bare->part[0]);
    place = token_is(bare->sign, ".") ? place : target_of(now, place);
    gint64 index = 0;
    if (!place.form || (bare->kind == NODE_INDEX && !work_out(now, bare->part[1], &index)))
        return (value_place){0};
    place.start += (guint64)index * size_of(place);
    for (guint i = 0;
         bare->kind == NODE_MEMBER && place.form->members && i < place.form->members->len; i++)
        if (token_is(bare->last, ((layout *)place.form->members->pdata[i])->member))
            return member_of(place, place.form->members->pdata[i]);
    return bare->kind == NODE_MEMBER ? (value_place){0} : place;
}

value_place place_of_region(const moment *now, value_place target)
{
    const memory_region *region = moment_region(now, target.start);
    guint64 size = size_of(target);
    gint64 next = 1;
    /* The arguments end with NULL, and their region only somewhere after that. */
    while (region && region->kind == REGION_ARGUMENTS && target.form->type->kind == TYPE_POINTER &&
           next &&
           read_number(
               now, (value_place){target.form, target.measures, target.start + target.count * size},
               &next))
        target.count++;
    if (target.count || !region || size == 0 || ends_flexibly(target) || region->size < 2 * size ||
        (target.start - region->start) % size != 0)
        return target;
    return (value_place){target.form, target.measures, region->start, region->size / size};
}

static void append_name_within(GString *name, value_place outer, value_place target)
{
    /* A void * is taken to point to the largest thing that starts there. */
    guint64 size = target.form ? size_of(target) : 0;
    if (target.form ? size_of(outer) <= size && !is_array(outer) : outer.start == target.start)
        return;
    guint64 each = is_array(outer) && count_of(outer) > 0 ? size_of(element_of(outer, 0)) : 0;
    if (each > 0 && each >= size) {
        guint64 index = (target.start - outer.start) / each;
        g_string_append_printf(name, "[%" G_GUINT64_FORMAT "]", index);
        if (index < count_of(outer))
            append_name_within(name, element_of(outer, (gint64)index), target);
    }
    for (guint i = 0; outer.form->members && i < outer.form->members->len; i++) {
        value_place member = member_of(outer, outer.form->members->pdata[i]);
        if (target.start - member.start < size_of(member) && size_of(member) <= size_of(outer)) {
            g_string_append_printf(name, ".%s", member.form->member);
            append_name_within(name, member, target);
            return;
        }
    }
}

char *place_name(const moment *now, value_place target)
{
    const memory_region *region = moment_region(now, target.start);
    for (guint i = 0; region && i < now->calls->len; i++)
        for (guint j = 0; j < CALL(now, i)->variables->len; j++) {
            const live_variable *each = VARIABLE(CALL(now, i), j);
            value_place whole = place_of_variable(each);
            if (!whole.form || whole.start != region->start)
                continue;
            g_autofree char *own = value_label(each->is->named);
            GString *name = g_string_new(own);
            append_name_within(name, whole, target);
            if (i > 0 && i + 1 < now->calls->len)
                g_string_append_printf(name, " in %s", CALL(now, i)->at->function->sign->text);
            return g_string_free(name, FALSE);
        }
    return NULL;
}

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

/* NULL if its characters are more likely small numbers. */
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
    value_place target = target_of(now, pointer);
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
    read_number(now, place, &number);
    if (place.form->type->kind == TYPE_POINTER)
        return read_pointer(now, place, (guint64)number, value);
    if (strcmp(place.form->type->word, "_Bool") == 0)
        return g_strdup(number ? "true" : "false");
    if (!is_letter(place) || !(!number || g_ascii_isprint(number) || g_ascii_isspace(number)) ||
        number > 127 || number < 0 || number == '\f')
        return g_strdup_printf(
            measure(place, MEASURE_IS_SIGNED) ? "%" G_GINT64_FORMAT : "%" G_GUINT64_FORMAT, number);
    GString *letter = g_string_new("'");
    append_letter(letter, (guchar)number, '\'');
    return g_string_free(g_string_append_c(letter, '\''), FALSE);
}

/* `*room` is how many more parts may be read. */
static shown_value *read_within(const moment *now, value_place place, const char *label, int *room)
{
    place = place.form->is_flexible ? with_rest_of_block(now, place) : place;
    shown_value *value = g_new(shown_value, 1);
    *value = (shown_value){g_strdup(label), .start = place.start, .size = size_of(place),
                           .is_array = is_array(place)};
    --*room;
    if (!value->is_array && !place.form->members) {
        value->text = read_scalar(now, place, value);
        return value;
    }
    value->count = value->is_array ? count_of(place) : place.form->member_count;
    value->text = value->is_array && is_letter(element_of(place, 0))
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
        value_place part = value->is_array ? element_of(place, i)
                                           : member_of(place, place.form->members->pdata[i]);
        g_autofree char *index = g_strdup_printf("%u", i);
        g_autofree char *member = value->is_array ? NULL : with_own_letters(part.form->member);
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
    /* An array that is filled in part has a long tail of these. */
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
