#include "explain/memory_places.h"

#include "base/text.h"

#include <stdlib.h>

/* The preprocessor spells a letter such as ö as \U000000f6. */
char *place_name_as_typed(const char *name)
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
    return place_name_as_typed(named->name);
}

guint64 place_measure(value_place place, int which)
{
    gint64 number = 0;
    size_t at = (place.form->slot * MEASURES + (guint)which) * sizeof number;
    if (place.measures && place.measures->bytes && at + sizeof number <= place.measures->length)
        memcpy(&number, place.measures->bytes + at, sizeof number);
    return (guint64)number;
}

guint64 place_size(value_place place)
{
    if (place.form->is_bit_field)
        return (place_measure(place, MEASURE_OFFSET) % 8 +
                MIN(place_measure(place, MEASURE_SIZE), 64) + 7) /
               8;
    return place_measure(place, MEASURE_SIZE) * MAX(place.count, 1);
}

bool place_is_array(value_place place)
{
    return place.count > 0 || place.form->type->kind == TYPE_ARRAY;
}

value_place place_of_element(value_place array, gint64 index)
{
    value_place element = {array.count ? array.form : array.form->inner, array.measures};
    element.start = element.form ? array.start + (guint64)index * place_size(element) : 0;
    return element;
}

guint64 place_count(value_place array)
{
    value_place first = place_of_element(array, 0);
    return first.form && place_size(first) ? place_size(array) / place_size(first) : 0;
}

value_place place_of_member(value_place record, const layout *member)
{
    value_place place = {member, record.measures};
    place.start =
        record.start + place_measure(place, MEASURE_OFFSET) / (member->is_bit_field ? 8 : 1);
    return place;
}

static bool ends_flexibly(value_place record)
{
    GPtrArray *members = record.form->members;
    return members && members->len > 0 && ((layout *)members->pdata[members->len - 1])->is_flexible;
}

value_place place_with_rest_of_block(const moment *now, value_place flexible)
{
    const memory_region *block = moment_region(now, flexible.start);
    value_place all = place_of_element(flexible, 0);
    if (block && block->kind == REGION_BLOCK && all.form && place_size(all) > 0)
        all.count = (block->start + block->size - flexible.start) / place_size(all);
    return all.count > 0 ? all : flexible;
}

static bool read_bits(const moment *now, value_place place, gint64 *number)
{
    guint64 first = place_measure(place, MEASURE_OFFSET);
    guint64 count = MIN(place_measure(place, MEASURE_SIZE), 64);
    const guchar *bytes = moment_bytes(now, place.start, place_size(place));
    guint64 bits = 0;
    for (guint64 i = 0; bytes && i < count; i++)
        bits |= (guint64)(bytes[(first % 8 + i) / 8] >> (first + i) % 8 & 1) << i;
    bool is_negative = place_measure(place, MEASURE_IS_SIGNED) && count > 0 && bits >> (count - 1);
    *number = (gint64)(is_negative ? bits | G_MAXUINT64 << (count - 1) : bits);
    return bytes;
}

/* Reads a whole number or a pointer. Returns whether the place has a value. */
bool place_read_number(const moment *now, value_place place, gint64 *number)
{
    guint64 size = place.form ? place_size(place) : 0;
    if (size == 0 || place_is_array(place) || moment_is_unset(now, place.start, size))
        return false;
    if (place.form->is_bit_field)
        return read_bits(now, place, number);
    const guchar *bytes = size <= sizeof *number ? moment_bytes(now, place.start, size) : NULL;
    if (!bytes)
        return false;
    *number = place_measure(place, MEASURE_IS_SIGNED) && bytes[size - 1] >= 0x80 ? -1 : 0;
    memcpy(number, bytes, size);
    return true;
}

value_place place_of_target(const moment *now, value_place pointer)
{
    gint64 address = 0;
    if (!pointer.form || place_is_array(pointer))
        return pointer.form ? place_of_element(pointer, 0) : pointer;
    bool has_one =
        pointer.form->type->kind == TYPE_POINTER && place_read_number(now, pointer, &address);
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
               place_read_number(now, place_of_expression(now, bare), number);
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
    place = token_is(bare->sign, ".") ? place : place_of_target(now, place);
    gint64 index = 0;
    if (!place.form || (bare->kind == NODE_INDEX && !work_out(now, bare->part[1], &index)))
        return (value_place){0};
    place.start += (guint64)index * place_size(place);
    for (guint i = 0;
         bare->kind == NODE_MEMBER && place.form->members && i < place.form->members->len; i++)
        if (token_is(bare->last, ((layout *)place.form->members->pdata[i])->member))
            return place_of_member(place, place.form->members->pdata[i]);
    return bare->kind == NODE_MEMBER ? (value_place){0} : place;
}

value_place place_of_region(const moment *now, value_place target)
{
    const memory_region *region = moment_region(now, target.start);
    guint64 size = place_size(target);
    gint64 next = 1;
    /* The arguments end with NULL, and their region only somewhere after that. */
    while (region && region->kind == REGION_ARGUMENTS && target.form->type->kind == TYPE_POINTER &&
           next &&
           place_read_number(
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
    guint64 size = target.form ? place_size(target) : 0;
    if (target.form ? place_size(outer) <= size && !place_is_array(outer)
                    : outer.start == target.start)
        return;
    guint64 each = place_is_array(outer) && place_count(outer) > 0
                       ? place_size(place_of_element(outer, 0))
                       : 0;
    if (each > 0 && each >= size) {
        guint64 index = (target.start - outer.start) / each;
        g_string_append_printf(name, "[%" G_GUINT64_FORMAT "]", index);
        if (index < place_count(outer))
            append_name_within(name, place_of_element(outer, (gint64)index), target);
    }
    for (guint i = 0; outer.form->members && i < outer.form->members->len; i++) {
        value_place member = place_of_member(outer, outer.form->members->pdata[i]);
        if (target.start - member.start < place_size(member) &&
            place_size(member) <= place_size(outer)) {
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
