#include "report/trace.h"

#include "course/kinds.h"
#include "explain/value_display.h"
#include "report/standalone_page.h"

#include <stdlib.h>

enum { MOST_BLOCKS = 40, MOST_TEXT = 20000, MOST_PIECE = 2000, MOST_NODES_BYTES = 3000000 };

/* Values, calls and steps are mostly what they were a step ago. So each is stored once, as a node,
 * and is known by its index. */
typedef struct {
    const workspace *space;
    const recording *run;
    json_t *nodes, *files;
    size_t bytes;
    GHashTable *indexes, *blocks;
    const moment *now;
    GArray *pending; /* of value_place: the memory that the present step's pointers reach */
    bool has_more_blocks;
} tracing;

static guint number_for(GHashTable *numbers, guint64 key)
{
    if (!g_hash_table_contains(numbers, GSIZE_TO_POINTER(key)))
        g_hash_table_insert(numbers, GSIZE_TO_POINTER(key),
                            GUINT_TO_POINTER(g_hash_table_size(numbers) + 1));
    return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GSIZE_TO_POINTER(key)));
}

/* Returns the index of the node that equals `made`, adding one if it is new. Takes `made`. */
static json_t *stored(tracing *work, json_t *made)
{
    char *key = json_dumps(made, JSON_COMPACT);
    void *index = NULL;
    if (!g_hash_table_lookup_extended(work->indexes, key, NULL, &index)) {
        index = GSIZE_TO_POINTER(json_array_size(work->nodes));
        g_hash_table_insert(work->indexes, g_strdup(key), index);
        json_array_append(work->nodes, made);
        work->bytes += strlen(key);
    }
    free(key);
    json_decref(made);
    return json_integer((json_int_t)GPOINTER_TO_SIZE(index));
}

static char *block_name(const tracing *work, guint64 start)
{
    const memory_region *region = moment_region(work->now, start);
    if (region->kind == REGION_ARGUMENTS)
        return g_strdup("the arguments");
    bool is_block = region->kind == REGION_BLOCK || region->freed_in;
    return g_strdup_printf("%s %u", is_block ? "block" : "object",
                           number_for(work->blocks, region->start));
}

/* NULL for a string that is neither in a variable nor from malloc. */
static char *target_name(tracing *work, const shown_value *pointer)
{
    value_place target = pointer->target.form ? pointer->target : pointer->former;
    target.start = pointer->address;
    const memory_region *region = moment_region(work->now, target.start);
    char *name = place_name(work->now, target);
    if (name || !region || (region->kind != REGION_BLOCK && *pointer->text == '"'))
        return name;
    if (!target.form)
        return region->kind == REGION_BLOCK ? block_name(work, target.start) : NULL;
    value_place all = place_of_region(work->now, target);
    bool is_new = work->pending->len < MOST_BLOCKS;
    for (guint i = 0; i < work->pending->len; i++) {
        value_place *known = &g_array_index(work->pending, value_place, i);
        bool is_same = moment_region(work->now, known->start) == region;
        is_new &= !is_same;
        /* One pointer may be to a struct, and another to a member of it. */
        if (is_same && all.form->members && !known->form->members)
            *known = all;
    }
    if (is_new)
        g_array_append_val(work->pending, all);
    work->has_more_blocks |= work->pending->len == MOST_BLOCKS;
    g_autofree char *block = block_name(work, all.start);
    guint64 index = all.count ? (target.start - all.start) / (region->size / all.count) : 0;
    return index ? g_strdup_printf("%s, at [%" G_GUINT64_FORMAT "]", block, index)
                 : g_steal_pointer(&block);
}

static json_t *value_to_json(tracing *work, const shown_value *value)
{
    json_t *parts = value->parts ? json_array() : NULL;
    for (guint i = 0; parts && i < value->parts->len; i++)
        json_array_append_new(parts, value_to_json(work, value->parts->pdata[i]));
    g_autofree char *label = text_brief(value->label, 80);
    g_autofree char *target = value->address ? target_name(work, value) : NULL;
    g_autofree char *to = target ? text_brief(target, 200) : NULL;
    bool has_own_text = !to || *value->text == '"' || value->former.form;
    const traced_step *set = recording_site(work->run, value->writer);
    return stored(work,
                  json_pack("{ss ss* ss* so* so* so* so* so*}", "label", label, "text",
                            has_own_text ? value->text : NULL, "to", to, "parts", parts, "set",
                            set ? json_pack("[ii]", (int)value->writer, set->place->line) : NULL,
                            "count", value->parts ? json_integer((json_int_t)value->count) : NULL,
                            "is_array", value->is_array ? json_true() : NULL, "unset",
                            value->is_unset ? json_true() : NULL));
}

static void add_value(tracing *work, json_t *list, value_place place, const char *label)
{
    g_autoptr(shown_value) value =
        place.form && work->bytes < MOST_NODES_BYTES ? value_read(work->now, place, label) : NULL;
    if (value)
        json_array_append_new(list, value_to_json(work, value));
}

static json_t *call_to_json(tracing *work, const live_call *call)
{
    json_t *values = json_array();
    for (guint i = 0; i < call->variables->len; i++) {
        const symbol *named = VARIABLE(call, i)->is->named;
        if (!named)
            continue;
        g_autofree char *name = value_label(named);
        g_autofree char *label =
            g_strconcat(name, named->kind == SYMBOL_FUNCTION ? "() returned" : "", NULL);
        add_value(work, values, place_of_variable(VARIABLE(call, i)), label);
    }
    if (!call->at)
        return stored(work, json_pack("{so}", "values", values));
    const token *place = call->at->place;
    const char *source = workspace_source(work->space, place->file);
    g_autofree char *file = workspace_shown_name(work->space, place->file);
    g_autofree char *name = value_label(call->at->function->symbol);
    g_autofree char *function = text_brief(name, 80);
    if (source && !json_object_get(work->files, file)) {
        g_autofree char *valid = g_utf8_make_valid(source, -1);
        json_object_set_new(work->files, file, json_string(valid));
    }
    return stored(work, json_pack("{so ss ss si si}", "values", values, "name", function, "file",
                                  file, "line", place->line, "level", (int)call->level));
}

static json_t *memory_to_json(tracing *work, const moment *now)
{
    json_t *calls = json_array();
    json_t *blocks = json_array();
    json_t *freed_blocks = json_array();
    work->now = now;
    g_array_set_size(work->pending, 0);
    work->has_more_blocks = false;
    for (guint i = 0; i < now->calls->len; i++)
        json_array_append_new(calls, call_to_json(work, CALL(now, i)));
    for (guint i = 0; i < work->pending->len; i++) {
        value_place block = g_array_index(work->pending, value_place, i);
        g_autofree char *name = block_name(work, block.start);
        const traced_step *freed =
            recording_site(work->run, moment_region(now, block.start)->freed_in);
        g_autofree char *label =
            freed ? g_strdup_printf("%s, freed on line %d", name, freed->place->line) : NULL;
        add_value(work, freed ? freed_blocks : blocks, block, label ? label : name);
    }
    return stored(work, json_pack("{so so so sb}", "calls", calls, "blocks", blocks, "freed",
                                  freed_blocks, "partial",
                                  work->bytes >= MOST_NODES_BYTES || work->has_more_blocks));
}

static void append_lines(GString *out, const char *bytes, size_t size)
{
    for (const char *end; size > 0; size -= (size_t)(end - bytes), bytes = end) {
        const char *newline = memchr(bytes, '\n', size);
        end = newline ? newline + 1 : bytes + size;
        text_append_safe(out, bytes, (size_t)((newline ? newline : end) - bytes));
        g_string_append(out, newline ? "\n" : "");
    }
}

/* A text of more than `most` bytes loses its middle. */
static json_t *text_to_json(const char *bytes, size_t size, size_t most)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_lines(text, bytes, size <= most ? size : most / 2);
    if (size > most) {
        g_string_append(text, "\n…\n");
        append_lines(text, bytes + size - most / 2, most / 2);
    }
    return json_string(text->str);
}

/* A text that grows as the run goes on, in the pieces that it grows by. */
typedef struct {
    const GString *text;
    GArray *typed; /* of span; or NULL */
    size_t done;
    guint lines;
    json_t *pieces;
} stream;

static void add_piece(stream *flow, size_t end, bool is_typed)
{
    end = MIN(end, flow->text->len);
    /* A UTF-8 character is never split: it goes in the piece that has its last byte. */
    for (int i = 0; i < 3 && end > 0 && (flow->text->str[end] & 0xc0) == 0x80; i++)
        end--;
    if (end > flow->done)
        json_array_append_new(flow->pieces, json_pack("[ob]",
                                                      text_to_json(flow->text->str + flow->done,
                                                                   end - flow->done, MOST_PIECE),
                                                      is_typed));
    flow->done = MAX(flow->done, end);
}

/* Returns the number of pieces so far. `bytes` does not count the `lines` that were typed. */
static int advance(stream *flow, guint64 bytes, guint64 lines)
{
    bytes = MIN(bytes, flow->text->len);
    for (guint i = 0; flow->typed && i < MIN(lines, flow->typed->len); i++) {
        span typed = g_array_index(flow->typed, span, i);
        bytes += typed.end - typed.start;
        add_piece(flow, typed.start, false);
        add_piece(flow, typed.end, true);
    }
    add_piece(flow, bytes, false);
    return (int)json_array_size(flow->pieces);
}

static json_t *text_or_none(const GString *text)
{
    return text && text->len > 0 ? text_to_json(text->str, text->len, MOST_TEXT) : NULL;
}

char *trace_page(const workspace *space, const test_case *trial, const traced_run *seen,
                 const char *problem)
{
    json_t *expected =
        seen->expected ? text_to_json(seen->expected->str, seen->expected->len, MOST_TEXT) : NULL;
    g_autoptr(GHashTable) indexes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) blocks = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(value_place));
    g_autoptr(GString) nothing = g_string_new(NULL);
    tracing work = {space,   seen->run, json_array(), json_object(), 0,
                    indexes, blocks,    NULL,         pending};
    stream output = {seen->session->text, seen->session->typed, .pieces = json_array()};
    stream input = {trial->input ? trial->input : nothing, .pieces = json_array()};
    /* Number the blocks now, in the order in which they appear in the run. */
    EACH (moment, now, seen->run->moments)
        for (guint i = 0; i < now->regions->len; i++)
            if (g_array_index(now->regions, memory_region, i).kind == REGION_BLOCK)
                number_for(blocks, g_array_index(now->regions, memory_region, i).start);
    /* The step in focus is stored first, so that it has its values even if the page fills up. */
    json_t *at_focus = memory_to_json(&work, seen->run->moments->pdata[seen->focus]);
    json_t *steps = json_array();
    EACH (moment, now, seen->run->moments)
        json_array_append_new(steps, json_pack("[Ioii]", (json_int_t)now->number,
                                               now == seen->run->moments->pdata[seen->focus]
                                                   ? at_focus
                                                   : memory_to_json(&work, now),
                                               advance(&output, now->printed, now->input),
                                               advance(&input, now->input, 0)));
    advance(&output, G_MAXUINT64, G_MAXUINT64);
    advance(&input, G_MAXUINT64, 0);
    g_autofree char *name = text_safe(trial->name);
    json_auto_t *data = json_pack(
        "{so* so* sb ss ss ss* so* so so so so so si}", "errors", text_or_none(seen->errors),
        "expected_errors", text_or_none(trial->errors), "is_placed", problem && seen->is_placed,
        "assignment", space->work->task->id, "case", name, "problem", problem, "expected", expected,
        "nodes", work.nodes, "files", work.files, "steps", steps, "output", output.pieces, "input",
        input.pieces, "focus", problem ? seen->focus : 0);
    return page_with_data("report/pages/trace.html", data);
}
