#include "rps/league/league_state.h"

#include "base/fatal.h"
#include "book/grades/attempts.h"
#include "book/store/book_settings.h"
#include "course/course.h"
#include "rps/league/entrant_labels.h"
#include "rps/league/upgrade_format_1.h"
#include "rps/league/write_results.h"
#include "rps/player_build.h"
#include "rps/player_process.h"

#include <string.h>

static const field withdrawal_fields[] = {
    {MEMBER(withdrawal, cause), FIELD_TEXT},    {MEMBER(withdrawal, message), FIELD_TEXT},
    {MEMBER(withdrawal, opponent), FIELD_TEXT}, {MEMBER(withdrawal, round), FIELD_COUNT},
    {MEMBER(withdrawal, repeat), FIELD_COUNT},  {0},
};
static const shape withdrawal_shape = {sizeof(withdrawal), withdrawal_fields};

static const field placing_fields[] = {
    {MEMBER(placing, rank), FIELD_COUNT},
    {MEMBER(placing, tied), FIELD_FLAG},
    {MEMBER(placing, label), FIELD_TEXT},
    {0},
};
static const shape placing_shape = {sizeof(placing), placing_fields};

static const field entry_fields[] = {
    {MEMBER(entry_record, id), FIELD_TEXT},
    {MEMBER(entry_record, digest), FIELD_TEXT},
    {MEMBER(entry_record, withdrawn), FIELD_RECORD, false, &withdrawal_shape},
    {MEMBER(entry_record, placed), FIELD_RECORD, false, &placing_shape},
    {0},
};
static const shape entry_shape = {sizeof(entry_record), entry_fields};

static const field game_fields[] = {
    {MEMBER(game_record, settings), FIELD_RECORD, false, &settings_shape},
    {MEMBER(game_record, entries), FIELD_RECORDS, false, &entry_shape},
    {MEMBER(game_record, table), FIELD_TEXT},
    {MEMBER(game_record, ranked), FIELD_COUNT},
    {0},
};
static const shape game_shape = {sizeof(game_record), game_fields};

const contest league_contest = {"tournament", "strategy", &strategy_suite};

league *league_open(term *state)
{
    league *game = g_new(league, 1);
    const assignment *task = strategy_assignment();
    *game = (league){state, task ? term_homework(state, task->id) : NULL,
                     record_from_text(&settings_shape, book_recall(state->book, "game")),
                     record_from_text(&game_shape, book_recall(state->book, "game played")),
                     g_ptr_array_new()};
    if (!game->settings && (game->settings = upgrade_settings(state->book)))
        league_remember_settings(game);
    if (!game->settings)
        game->settings =
            record_copy(&settings_shape, &(game_settings){DEFAULT_SEED, STANDARD_ROUNDS, 1});
    return game;
}

void league_free(league *game)
{
    record_free(&settings_shape, game->settings);
    record_free(&game_shape, game->played);
    g_ptr_array_unref(game->field);
    g_free(game);
}

void league_remember_settings(const league *game)
{
    g_autofree char *text = record_to_text(&settings_shape, game->settings);
    book_remember(game->state->book, "game", text);
}

/* Excludes the student as withdrawn. Clears the exclusion instead if `how` is NULL or names no
 * opponent, as with a reason from format 1 that was no withdrawal. */
static void withdraw(student *person, const withdrawal *how)
{
    g_autoptr(json_t) details = record_to_json(&withdrawal_shape, how);
    g_autofree char *aside =
        how && how->opponent ? g_strconcat("Opponent: ", how->opponent, NULL) : NULL;
    student_exclude(person, aside ? &(exclusion){how->cause, how->message, aside, details} : NULL);
}

/* Why the strategy is kept out of the tournament. The cause is NULL if it is admitted. */
static exclusion judge_entry(const grade *standing)
{
    const admission *decided = standing->final->admission;
    const check_result *failure = result_first_failure(standing->final);
    bool builds =
        !failure ||
        !(g_str_has_suffix(failure->cause, "-file") ||
          check_failed_by(failure, CAUSE_COMPILE_ERROR) ||
          (check_failed_by(failure, CAUSE_INTERFACE) && standing->counts->verdict->score == 0));
    if (decided && !decided->admit)
        return (exclusion){"override", decided->reason};
    if (failure && (!builds || !(decided || standing->overturned)))
        return (exclusion){(char *)failure->cause, failure->message};
    if (standing->counts->sourceless && !standing->counts->sourceless->library)
        return (exclusion){(char *)CAUSE_MISSING_FILE->name,
                           "Its source was never kept. It will play once it is given again."};
    return (exclusion){0};
}

static GHashTable *index_entries(const game_record *played)
{
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; played && i < played->entries->len; i++)
        g_hash_table_insert(index, ((entry_record *)played->entries->pdata[i])->id,
                            played->entries->pdata[i]);
    return index;
}

void league_admit(league *game)
{
    g_autoptr(GHashTable) entries = index_entries(game->played);
    g_ptr_array_set_size(game->field, 0);
    EACH (student, person, game->state->students) {
        grade *standing = game->due ? term_grade(person, game->due) : NULL;
        if (!standing || !person->listed || !standing->counts)
            continue;
        exclusion why = judge_entry(standing);
        const entry_record *entry = g_hash_table_lookup(entries, person->id);
        const delivery *old = standing->counts->sourceless;
        g_autofree char *digest = attempt_digest(standing->counts);
        withdrawal *inherited =
            old && !entry ? record_from_text(&withdrawal_shape, old->excluded) : NULL;
        withdraw(person,
                 entry && strcmp(entry->digest, digest) == 0 ? entry->withdrawn : inherited);
        record_free(&withdrawal_shape, inherited);
        if (why.cause)
            student_exclude(person, &why);
        else
            g_ptr_array_add(game->field, standing);
    }
}

static game_record *describe_game(const league *game)
{
    game_record *described = record_new(&game_shape);
    described->settings = record_copy(&settings_shape, game->settings);
    EACH (grade, standing, game->field) {
        entry_record entry = {g_strdup(standing->owner->id), attempt_digest(standing->counts)};
        g_ptr_array_add(described->entries, g_memdup2(&entry, sizeof entry));
    }
    return described;
}

bool league_is_up_to_date(const league *game)
{
    if (!game->played)
        return false;
    game_record *then = record_copy(&game_shape, game->played);
    game_record *now = describe_game(game);
    text_set(&then->table, NULL);
    then->ranked = 0;
    EACH (entry_record, entry, then->entries) {
        record_free(&withdrawal_shape, g_steal_pointer(&entry->withdrawn));
        record_free(&placing_shape, g_steal_pointer(&entry->placed));
    }
    g_autofree char *before = record_to_text(&game_shape, then);
    g_autofree char *after = record_to_text(&game_shape, now);
    record_free(&game_shape, then);
    record_free(&game_shape, now);
    return strcmp(before, after) == 0;
}

bool league_has_departed(const league *game)
{
    g_autoptr(GHashTable) entries = index_entries(game->played);
    EACH (grade, standing, game->field)
        g_hash_table_remove(entries, standing->owner->id);
    return g_hash_table_size(entries) > 0;
}

static void note_withdrawals(league *game, const tournament *event)
{
    g_autoptr(GHashTable) people = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (grade, standing, game->field)
        g_hash_table_insert(people, league_entrant_id(standing->owner), standing->owner);
    EACH (entrant, player, event->entrants) {
        const mishap *what = &player->withdrawn;
        if (!what->why)
            continue;
        g_autofree char *how = mishap_describe(what);
        /* The opponent is kept out of the message, which the student will read. */
        g_autofree char *message = g_strconcat("Withdrawn from the tournament. ", how, ".", NULL);
        student *person = g_hash_table_lookup(people, player->id);
        if (person)
            withdraw(person, &(withdrawal){(char *)what->why->name, message, what->opponent->id,
                                           (int)what->round, (int)what->repeat});
        else
            strings_add(game->state->notices, "%s: %s", player->id, message);
    }
}

/* NULL for an entrant that is not in the table. */
static placing *find_placing(const standings *table, GPtrArray *labels, const student *person)
{
    g_autofree char *id = league_entrant_id(person);
    standing *const *rows = (standing **)table->rows->pdata;
    for (guint place = 0; place < table->rows->len; place++) {
        if (strcmp(rows[place]->player->id, id) != 0)
            continue;
        guint rank = rows[place]->rank;
        bool tied =
            rank != place + 1 || (place + 1 < table->rows->len && rows[place + 1]->rank == rank);
        return record_copy(&placing_shape, &(placing){(int)rank, tied, labels->pdata[place]});
    }
    return NULL;
}

standings *league_record(league *game, const tournament *event)
{
    EACH (entrant, player, event->entrants)
        if (strcmp(player->id, "instructor") == 0 && player->withdrawn.why == CAUSE_INTERFACE) {
            league_blame_instructor(game,
                                    "it needs a student_player with a name and a make_selection");
            return NULL;
        }
    note_withdrawals(game, event);
    standings *table = standings_new(event, game->settings->by_matches);
    record_free(&game_shape, game->played);
    game->played = describe_game(game);
    game->played->table = league_text(table);
    game->played->ranked = (int)table->rows->len;
    g_autoptr(GPtrArray) labels = labels_of(table);
    for (guint i = 0; i < game->field->len; i++) {
        const student *person = ((grade *)game->field->pdata[i])->owner;
        entry_record *entry = game->played->entries->pdata[i];
        if (person->excluded)
            entry->withdrawn = record_from_json(&withdrawal_shape, person->excluded->details);
        entry->placed = find_placing(table, labels, person);
    }
    g_autofree char *text = record_to_text(&game_shape, game->played);
    book_remember(game->state->book, "game played", text);
    league_remember_settings(game);
    return table;
}

void league_set_placings(const league *game)
{
    g_autoptr(GHashTable) entries = index_entries(game->played);
    EACH (grade, standing, game->field) {
        const entry_record *entry = g_hash_table_lookup(entries, standing->owner->id);
        if (!entry->placed)
            continue;
        g_free(standing->owner->placing);
        standing->owner->placing =
            g_strdup_printf("Your strategy is ranked %d of %d in the tournament%s.\n"
                            "To find it on the tournament page, search the standings for: %s",
                            entry->placed->rank, game->played->ranked,
                            entry->placed->tied ? ", in a tie" : "", entry->placed->label);
    }
}

void league_forget(league *game)
{
    record_free(&game_shape, g_steal_pointer(&game->played));
    book_remember(game->state->book, "game played", NULL);
}
