/* A program is taken as a set of phrases, which are short runs of tokens without the student's
 * names. Two successive uses of a name, however far apart, make a further phrase: these follow the
 * data, and so outlast reordering and padding. A phrase weighs less the more programs hold it, and
 * nothing if the starter does. A pair is scored by the weight that it shares. */
#include "book/grades/similar_programs.h"

#include "syntax/tokens.h"

#include <math.h>
#include <string.h>

enum {
    PHRASE_TOKENS = 5,
    LEAST_OWN_PHRASES = 25, /* with fewer, a program is essentially the starter */
    CHANCE_WEIGHT = 10,     /* keeps short or commonplace programs from scoring high */
};

typedef struct {
    guint64 hash;
    GArray *holders; /* of guint, ascending; none for a phrase of the starter's */
    bool is_given;
} phrase;

typedef struct {
    phrase *said;
    int line;
} occurrence;

typedef struct {
    const char *source;
    GArray *occurrences; /* in order of line */
    GPtrArray *phrases;  /* each once, and none of the starter's */
    double weight;
} program;

/* A token as it is compared. */
typedef struct {
    guint hash;
    bool is_name; /* one that a student could change */
    int line;
} term;

static guint64 hash_with(guint64 hash, guint64 next)
{
    hash = (hash ^ next) * 0x9e3779b97f4a7c15;
    return hash ^ (hash >> 32);
}

/* Braces and preprocessor lines are left out, as they are the easiest things to add. */
static GArray *terms_scan(const char *source)
{
    g_autoptr(token_list) tokens = tokens_scan(source);
    GArray *terms = g_array_sized_new(FALSE, FALSE, sizeof(term), tokens->count);
    for (const token *next = tokens->at; next->kind; next++) {
        bool is_name =
            next->kind == TOKEN_NAME && !token_is_any(next, "bool false NULL size_t true");
        if (next->kind != TOKEN_DIRECTIVE && !token_is_any(next, "{ }"))
            g_array_append_vals(terms, &(term){g_str_hash(next->text), is_name, next->line}, 1);
    }
    return terms;
}

/* A name counts as the place of its first use in the phrase: `a = a + b` is `x = x + y`. */
static guint64 hash_phrase(const term *terms)
{
    guint64 hash = 1;
    for (guint at = 0; at < PHRASE_TOKENS; at++) {
        guint first_use = 0;
        while (terms[at].is_name && terms[first_use].hash != terms[at].hash)
            first_use++;
        hash = hash_with(hash, terms[at].is_name ? first_use : terms[at].hash);
    }
    return hash;
}

static void phrase_free(gpointer data)
{
    phrase *said = data;
    g_array_unref(said->holders);
    g_free(said);
}

static phrase *phrase_for(GHashTable *phrases, guint64 hash)
{
    phrase *said = g_hash_table_lookup(phrases, &hash);
    if (!said) {
        said = g_new(phrase, 1);
        *said = (phrase){.hash = hash, .holders = g_array_new(FALSE, FALSE, sizeof(guint))};
        g_hash_table_insert(phrases, &said->hash, said);
    }
    return said;
}

static GArray *occurrences_scan(const char *source, GHashTable *phrases)
{
    g_autoptr(GArray) terms = terms_scan(source);
    g_autoptr(GHashTable) last_uses = g_hash_table_new(NULL, NULL);
    GArray *occurrences = g_array_sized_new(FALSE, FALSE, sizeof(occurrence), terms->len);
    for (guint at = 0; at + PHRASE_TOKENS <= terms->len; at++) {
        const term *run = &g_array_index(terms, term, at);
        const term *subject = &run[1]; /* a use is known mostly by what follows it */
        occurrence found = {phrase_for(phrases, hash_phrase(run)), subject->line};
        g_array_append_val(occurrences, found);
        if (!subject->is_name)
            continue;
        const phrase *last_use = g_hash_table_lookup(last_uses, GUINT_TO_POINTER(subject->hash));
        g_hash_table_insert(last_uses, GUINT_TO_POINTER(subject->hash), found.said);
        if (last_use) {
            found.said =
                phrase_for(phrases, hash_with(hash_with(1, last_use->hash), found.said->hash));
            g_array_append_val(occurrences, found);
        }
    }
    return occurrences;
}

static void program_hold_phrases(program *own, guint index)
{
    own->phrases = g_ptr_array_new();
    for (guint at = 0; at < own->occurrences->len; at++) {
        phrase *said = g_array_index(own->occurrences, occurrence, at).said;
        guint count = said->holders->len;
        if (said->is_given || (count && g_array_index(said->holders, guint, count - 1) == index))
            continue;
        g_array_append_val(said->holders, index);
        g_ptr_array_add(own->phrases, said);
    }
}

static void program_free(gpointer data)
{
    program *own = data;
    g_array_unref(own->occurrences);
    g_ptr_array_unref(own->phrases);
    g_free(own);
}

/* A phrase that no other program has may be a disguise, so it counts only half against a
 * likeness. */
static double phrase_weight(const phrase *said)
{
    guint others = said->holders->len - 1;
    return others ? 1.0 / others : 0.5;
}

/* The shared weight is measured mostly against the lighter program, since padding makes a copy
 * heavier. */
static double pair_score(const program *one, const program *other, double shared)
{
    if (strcmp(one->source, other->source) == 0)
        return 1;
    double lighter = MIN(one->weight, other->weight), heavier = MAX(one->weight, other->weight);
    return shared / (lighter * pow(heavier / lighter, 0.1) + CHANCE_WEIGHT);
}

/* Ties stay in the order they came. */
static void keep_if_among_best(GArray *best, similar_pair pair, guint most)
{
    guint place = best->len;
    while (place > 0 && g_array_index(best, similar_pair, place - 1).score < pair.score)
        place--;
    if (place < most) {
        g_array_insert_val(best, place, pair);
        g_array_set_size(best, MIN(best->len, most));
    }
}

static void compare_with_earlier(GPtrArray *programs, guint second, GArray *best, guint most)
{
    const program *own = programs->pdata[second];
    if (own->phrases->len < LEAST_OWN_PHRASES)
        return;
    g_autofree double *shared = g_new0(double, second + 1);
    for (guint at = 0; at < own->phrases->len; at++) {
        const phrase *said = own->phrases->pdata[at];
        double weight = phrase_weight(said);
        for (const guint *holder = (guint *)said->holders->data; *holder < second; holder++)
            shared[*holder] += weight;
    }
    for (guint first = 0; first < second; first++) {
        const program *earlier = programs->pdata[first];
        if (shared[first] == 0 || earlier->phrases->len < LEAST_OWN_PHRASES)
            continue;
        double score = pair_score(earlier, own, shared[first]);
        keep_if_among_best(best, (similar_pair){first, second, score}, most);
    }
}

/* The lines of `own` on which most phrases are shared. Nearly every line has some shared phrase, so
 * a single phrase is not enough. */
static GArray *shared_lines(const program *own, const program *other)
{
    g_autoptr(GHashTable) others = g_hash_table_new(NULL, NULL);
    for (guint at = 0; at < other->phrases->len; at++)
        g_hash_table_add(others, other->phrases->pdata[at]);
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(int));
    const occurrence *found = (occurrence *)own->occurrences->data;
    for (guint at = 0; at < own->occurrences->len;) {
        int line = found[at].line, majority = 0;
        for (; at < own->occurrences->len && found[at].line == line; at++)
            majority += g_hash_table_contains(others, found[at].said) ? 1 : -1;
        if (majority > 0)
            g_array_append_val(lines, line);
    }
    return lines;
}

static void pair_free(gpointer data)
{
    similar_pair *pair = data;
    g_array_unref(pair->lines[0]);
    g_array_unref(pair->lines[1]);
    g_free(pair);
}

GPtrArray *similar_find(GPtrArray *sources, GPtrArray *given, guint most)
{
    g_autoptr(GHashTable) phrases =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, phrase_free);
    for (guint index = 0; index < given->len; index++) {
        g_autoptr(GArray) found = occurrences_scan(given->pdata[index], phrases);
        for (guint at = 0; at < found->len; at++)
            g_array_index(found, occurrence, at).said->is_given = true;
    }

    g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func(program_free);
    for (guint index = 0; index < sources->len; index++) {
        program *own = g_new0(program, 1);
        own->source = sources->pdata[index];
        own->occurrences = occurrences_scan(own->source, phrases);
        program_hold_phrases(own, index);
        g_ptr_array_add(programs, own);
    }
    g_autoptr(GArray) best = g_array_new(FALSE, FALSE, sizeof(similar_pair));
    for (guint index = 0; index < programs->len; index++) {
        program *own = programs->pdata[index];
        for (guint at = 0; at < own->phrases->len; at++)
            own->weight += phrase_weight(own->phrases->pdata[at]);
        compare_with_earlier(programs, index, best, most);
    }

    GPtrArray *pairs = g_ptr_array_new_with_free_func(pair_free);
    for (guint at = 0; at < best->len; at++) {
        similar_pair *pair = g_memdup2(&g_array_index(best, similar_pair, at), sizeof *pair);
        pair->lines[0] = shared_lines(programs->pdata[pair->first], programs->pdata[pair->second]);
        pair->lines[1] = shared_lines(programs->pdata[pair->second], programs->pdata[pair->first]);
        g_ptr_array_add(pairs, pair);
    }
    return pairs;
}
