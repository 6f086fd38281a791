#include "book/people/matching.h"

#include "base/fatal.h"
#include "book/people/identity_of_delivery.h"
#include "book/store/decisions_in_force.h"
#include "intake/person_names.h"

#include <string.h>

#define TWIN "Another id in the download differs from this only in letter case"
#define KEPT_APART(why)                                                                            \
    why ", so this work is kept apart. Say whose it is with same-as, or dismiss this."
/* For work that an older rpskit joined to a student without asking, and has graded. */
#define JOINED_BEFORE(why)                                                                         \
    why ", so this may be the work of two people. It has been graded as one's. Check that, and "   \
        "dismiss this."

typedef struct node node;
struct node {
    char *key;
    guint order;
    node *parent;
    const delivery *first;     /* the first delivery under this key, or NULL */
    const owner_entry *was;    /* its last record, or NULL */
    const enrolment *enrolled; /* the newest row with this id, or NULL */
    node *row;                 /* the roster row that matched by id or name, or NULL */
    const char *doubt;
    bool is_on_this_roster;
    bool on_a_roster, has_work, decided; /* of a root: true if true of any of its keys */
    bool is_placed, on_a_worksheet;      /* matched by any worksheet; by one with names */
    bool has_twin;      /* an id beside it in a download differs only in letter case */
    bool is_superseded; /* a worksheet came with it or later, so no earlier one is about it */
};

typedef struct {
    term *state;
    GPtrArray *nodes;
    GHashTable *by_key;
    /* Each maps an id or a name to its node, or to NULL if two people have it. */
    GHashTable *by_first_id, *by_other_id, *by_name;
} linking;

static GHashTable *index_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void free_node(void *item)
{
    g_free(((node *)item)->key);
    g_free(item);
}

static node *node_for(linking *links, const char *key)
{
    node *found = g_hash_table_lookup(links->by_key, key);
    if (found)
        return found;
    found = g_new(node, 1);
    *found = (node){.key = g_strdup(key), .order = links->nodes->len};
    g_ptr_array_add(links->nodes, found);
    g_hash_table_insert(links->by_key, g_strdup(key), found);
    return found;
}

static node *root_of(node *member)
{
    while (member->parent)
        member = member->parent;
    return member;
}

static void join(node *one, node *other)
{
    node *first = root_of(one)->order < root_of(other)->order ? root_of(one) : root_of(other);
    node *second = first == root_of(one) ? root_of(other) : root_of(one);
    if (first == second)
        return;
    second->parent = first;
    first->on_a_roster |= second->on_a_roster;
    first->is_on_this_roster |= second->is_on_this_roster;
    first->has_work |= second->has_work;
    first->decided |= second->decided;
}

static bool are_joined(void *links, const char *one, const char *other)
{
    return root_of(node_for(links, one)) == root_of(node_for(links, other));
}

/* Takes `word`. */
static void index_node(GHashTable *index, char *word, node *owner)
{
    node *known = NULL;
    bool taken = g_hash_table_lookup_extended(index, word, NULL, (void **)&known) &&
                 (!known || root_of(known) != root_of(owner));
    g_hash_table_insert(index, word, taken ? NULL : owner);
}

static void add_deliveries(linking *links)
{
    g_autoptr(GHashTable) side_by_side = index_new();
    EACH (delivery, handed, book_log(links->state->book, LOG_DELIVERIES)) {
        g_autofree char *id = text_composed(handed->student);
        if (!*id)
            continue;
        node_for(links, id);
        node *own = node_for(links, identity_key_of(links->state, handed));
        own->first = own->first ? own->first : handed;
        own->has_work = true;
        if (handed->via == SERVICE_CANVAS && strcmp(own->key, id) != 0)
            own->doubt = KEPT_APART("This id came under another name before");
        if (handed->is_namesakes)
            own->doubt = KEPT_APART("Two students have this name");
        g_autofree char *folded = g_utf8_casefold(id, -1);
        char *place = g_strdup_printf("%d %s %s", handed->stamp.run, handed->origin, folded);
        node *twin = g_hash_table_lookup(side_by_side, place);
        g_hash_table_insert(side_by_side, place, own);
        if (twin && twin != own && !handed->participant)
            own->has_twin = twin->has_twin = true;
    }
}

static void add_enrolments(linking *links)
{
    GPtrArray *enrolments = book_log(links->state->book, LOG_ENROLMENTS);
    g_autoptr(GHashTable) last_holder = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (enrolment, enrolled, enrolments) {
        node *own = node_for(links, enrolled->id);
        root_of(own)->on_a_roster = true;
        own->enrolled = enrolled;
        /* The same person may be in one roster by login, and in the next by number. */
        EACH (char, id, enrolled->ids) {
            const enrolment *before = g_hash_table_lookup(last_holder, id);
            if (before && before->stamp.run != enrolled->stamp.run &&
                names_agree(before->name, enrolled->name))
                join(own, node_for(links, before->id));
            g_hash_table_insert(last_holder, id, enrolled);
        }
    }
    EACH (enrolment, enrolled, enrolments) {
        node *own = node_for(links, enrolled->id);
        EACH (char, id, enrolled->ids)
            index_node(id == enrolled->ids->pdata[0] ? links->by_first_id : links->by_other_id,
                       g_strdup(id), own);
        g_autoptr(GPtrArray) spellings = name_keys(enrolled->name);
        EACH (char, spelling, spellings)
            index_node(links->by_name, g_strdup(spelling), own);
    }
    const roster *list = links->state->roster;
    for (guint i = 0; list && i < list->enrolments->len; i++)
        root_of(node_for(links, ((enrolment *)list->enrolments->pdata[i])->id))->is_on_this_roster =
            true;
}

static void join_by_decision(linking *links)
{
    g_autoptr(GPtrArray) joins = decisions_same_as(links->state->book);
    EACH (decision, made, joins) {
        join(node_for(links, made->student), node_for(links, made->other));
        root_of(node_for(links, made->student))->decided = true;
    }
}

/* Several assignments' work may have the same Moodle number. Picks the work that a worksheet's row
 * is about: the last to have come by the worksheet's run, or else the next. */
static node *numbered_in_turn(GPtrArray *numbered, const enrolment *enrolled)
{
    node *last = NULL;
    EACH (node, own, numbered) {
        bool is_later = own->first->stamp.run > enrolled->stamp.run;
        if (is_later && last && !last->on_a_worksheet)
            break;
        last = own;
        if (is_later)
            return own->is_superseded ? NULL : own;
    }
    return last && !last->on_a_worksheet ? last : NULL;
}

/* Moodle's worksheet has the number that its download has, and so tells namesakes apart. Under
 * blind marking the download gives everyone the same name. */
static void join_by_worksheet(linking *links)
{
    g_autoptr(GHashTable) by_number =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (node, own, links->nodes) {
        const delivery *first = own->first;
        if (!first || first->via != SERVICE_MOODLE || first->group || !first->name)
            continue;
        if (!g_hash_table_contains(by_number, &first->participant))
            g_hash_table_insert(by_number, (void *)&first->participant, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_number, &first->participant), own);
        g_hash_table_insert(uses, first->name,
                            g_hash_table_contains(uses, first->name) ? own : NULL);
    }
    for (int joins = 0; joins < 2; joins++)
        EACH (enrolment, enrolled, book_log(links->state->book, LOG_ENROLMENTS)) {
            GPtrArray *numbered = enrolled->participant
                                      ? g_hash_table_lookup(by_number, &enrolled->participant)
                                      : NULL;
            for (guint i = 0; numbered && !joins && i < numbered->len; i++) {
                node *own = numbered->pdata[i];
                own->is_superseded |= own->first->stamp.run <= enrolled->stamp.run;
            }
            node *own = numbered && joins ? numbered_in_turn(numbered, enrolled) : NULL;
            const char *name = own ? own->first->name : "";
            bool is_blind = !strchr(name, ' ') &&
                            (g_hash_table_lookup(uses, name) || strcmp(name, "Participant") == 0);
            if (!own || !(is_blind || names_agree(name, enrolled->name)))
                continue;
            join(own, node_for(links, enrolled->id));
            /* A blind worksheet leaves the work to be named by a later one. */
            own->on_a_worksheet = !is_blind || strcmp(name, enrolled->name) != 0;
            own->is_placed = true;
            g_autofree char *spelling = name_key(name);
            if (!is_blind && g_hash_table_lookup(links->by_name, spelling))
                join(own, node_for(links, own->first->student));
        }
}

static bool came_together(const delivery *one, const delivery *other)
{
    return one->stamp.run == other->stamp.run && g_strcmp0(one->origin, other->origin) == 0;
}

/* A name that is shared stays with its first holder, if they had it to themselves at the time. */
static void join_moodle_names(linking *links)
{
    g_autoptr(GHashTable) shared = identity_shared_names(links->state, are_joined, links);
    g_autoptr(GHashTable) holders = index_new();
    g_autoptr(GHashTable) contested = index_new();
    EACH (node, own, links->nodes) {
        if (!own->first || !own->first->participant || own->first->group || own->is_placed)
            continue;
        g_autofree char *name = text_composed(own->first->student);
        g_autofree char *spelling = name_key(name);
        const node *holder = g_hash_table_lookup(holders, name);
        bool twice_on_roster = g_hash_table_contains(links->by_name, spelling) &&
                               !g_hash_table_lookup(links->by_name, spelling);
        name_sharing sharing = GPOINTER_TO_INT(g_hash_table_lookup(shared, name));
        if (holder && sharing == NAME_WAS_JOINED)
            own->doubt = JOINED_BEFORE("This name has two numbers in one assignment");
        if (!holder)
            g_hash_table_insert(holders, g_strdup(name), own);
        else if (!twice_on_roster && sharing != NAME_IS_SHARED)
            join(own, g_hash_table_lookup(links->by_key, name));
        else if (came_together(holder->first, own->first) && !own->first->inherited)
            g_hash_table_add(contested, g_strdup(name));
        else
            own->doubt = KEPT_APART("Two students have this name");
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, holders);
    for (void *name, *holder; g_hash_table_iter_next(&each, &name, &holder);)
        if (!g_hash_table_contains(contested, name))
            join(holder, g_hash_table_lookup(links->by_key, name));
}

static void match(node *own, node *row)
{
    own->row = own->first ? row : NULL;
    join(own, row);
}

static void join_by_id(linking *links)
{
    EACH (node, own, links->nodes) {
        g_autofree char *id = g_utf8_casefold(own->key, -1);
        node *row = g_hash_table_lookup(links->by_first_id, id);
        row = row || !own->first ? row : g_hash_table_lookup(links->by_other_id, id);
        /* A spreadsheet may have dropped the zeros at the start of the roster's id. */
        const char *bare = id + strspn(id, "0");
        if (!row && own->first && text_matches("^0+\\d+$", id) &&
            !g_hash_table_contains(links->by_key, bare))
            row = g_hash_table_lookup(links->by_other_id, bare);
        node *stripped = !row && own->first && text_matches("^0+\\d+$", id)
                             ? g_hash_table_lookup(links->by_first_id, bare)
                             : NULL;
        row = stripped && !stripped->first ? stripped : row;
        bool is_doubtful = row && row != own && own->has_twin;
        if (is_doubtful)
            own->doubt = own->first->is_on_trust ? JOINED_BEFORE(TWIN) : KEPT_APART(TWIN);
        if (row && (!is_doubtful || own->first->is_on_trust))
            match(own, row);
    }
}

/* A name is weaker than an id. It takes a row only if no one else has that row or that name. */
static void join_by_name(linking *links)
{
    g_autoptr(GHashTable) service_names = index_new();
    bool roster_has_canvas_ids = links->state->roster && links->state->roster->is_export &&
                                 links->state->roster->system == SERVICE_CANVAS;
    EACH (node, own, links->nodes)
        if (own->first && own->first->name) {
            index_node(service_names, name_key(own->first->name), own);
            roster_has_canvas_ids |= own->first->via == SERVICE_CANVAS && root_of(own)->on_a_roster;
        }
    EACH (node, own, links->nodes) {
        const delivery *first = own->first;
        if (!first || root_of(own)->on_a_roster || own->doubt ||
            (roster_has_canvas_ids && text_matches("^\\d+$", own->key)))
            continue;
        g_autofree char *spelling = name_key(first->name ? first->name : own->key);
        /* A namesake who comes later does not unsettle the work that is there. */
        node *settled =
            own->was && own->was->row ? g_hash_table_lookup(links->by_key, own->was->row) : NULL;
        settled = settled && root_of(settled)->is_on_this_roster ? settled : NULL;
        node *row = settled ? settled : g_hash_table_lookup(links->by_name, spelling);
        bool has_namesake =
            !settled && first->name && !g_hash_table_lookup(service_names, spelling);
        bool has_other_id = row && first->via == SERVICE_CANVAS &&
                            text_matches("^\\d+$", row->key) &&
                            strlen(row->key) == strlen(own->key);
        /* Work that came first under the name keeps the row when more comes under an id. */
        if (!row || has_namesake || (has_other_id && !own->first->is_on_trust) ||
            (root_of(row)->has_work && root_of(own)->order >= root_of(row)->order))
            continue;
        own->doubt =
            has_other_id ? JOINED_BEFORE("The roster has this name with another id") : NULL;
        match(own, row);
    }
}

/* An id is firmer than a name, but work never passes to someone of another name unasked. */
static void require_same_owner(linking *links, const node *own)
{
    const node *before = own->was && own->was->row ? node_for(links, own->was->row) : NULL;
    if (before && before->enrolled && own->row && !root_of((node *)own)->decided &&
        !names_agree(before->enrolled->name, own->row->enrolled->name))
        fatal("the work under %s has been %s's, and the roster now gives that id to %s. If it is "
              "theirs, add the decision %s,,same-as,%s. Otherwise mend the roster",
              own->key, before->enrolled->name, own->row->enrolled->name, own->key, own->row->key);
}

static void record(class_book *book, const owner_entry *was, const owner_entry *now)
{
    g_autofree char *before = was ? record_to_text(&owner_shape, was) : NULL;
    g_autofree char *after = record_to_text(&owner_shape, now);
    if (g_strcmp0(before, after) != 0)
        book_append(book, LOG_OWNERS, record_copy(&owner_shape, now));
}

static void record_owners(linking *links, GPtrArray *recorded)
{
    class_book *book = links->state->book;
    EACH (node, own, links->nodes) {
        const node *root = root_of(own);
        require_same_owner(links, own);
        record(book, own->was,
               &(owner_entry){.key = own->key,
                              .person = root->key,
                              .row = own->row ? own->row->key : NULL,
                              .doubt = root->decided ? NULL : (char *)own->doubt,
                              .is_on_a_roster = root->on_a_roster});
    }
    EACH (owner_entry, was, recorded)
        if (!g_hash_table_contains(links->by_key, was->key))
            record(book, was, &(owner_entry){.key = was->key});
}

void matching_record(term *state, GPtrArray *recorded)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(free_node);
    g_autoptr(GHashTable) by_key = index_new();
    g_autoptr(GHashTable) by_first_id = index_new();
    g_autoptr(GHashTable) by_other_id = index_new();
    g_autoptr(GHashTable) by_name = index_new();
    linking links = {state, nodes, by_key, by_first_id, by_other_id, by_name};
    add_deliveries(&links);
    add_enrolments(&links);
    EACH (decision, made, book_log(state->book, LOG_DECISIONS))
        if (*made->student && !term_is_set(made->student))
            node_for(&links, made->student);
    EACH (owner_entry, was, recorded)
        if (g_hash_table_contains(by_key, was->key))
            node_for(&links, was->key)->was = was;
    join_by_decision(&links);
    join_by_worksheet(&links);
    join_moodle_names(&links);
    join_by_id(&links);
    join_by_name(&links);
    record_owners(&links, recorded);
}
