/* rpskit class, and rpskit tournament, which grades the class and then plays the strategies. */
#include "cli/instructor/class_steps_and_history.h"

#include "base/fatal.h"
#include "cli/instructor/outputs.h"
#include "report/progress_bar.h"
#include "rps/league/league_state.h"

#include <stdio.h>
#include <string.h>

static char *seed, *rounds, *repeat, *instructor, *score;

static const GOptionEntry game_options[] = {
    TEXT_OPTION("seed", &seed, "The seed of all the matches (1)", "N"),
    TEXT_OPTION("rounds", &rounds, "Rounds in a match (1000)", "N"),
    TEXT_OPTION("repeat", &repeat, "Matches for each pair; above 1, totals get intervals (1)", "N"),
    TEXT_OPTION("score", &score, "Count \"rounds\" or whole \"matches\" (rounds)", "WHAT"),
    TEXT_OPTION("instructor", &instructor, "Your own strategy (the reference)", "FILE"),
    {0},
};

/* A setting keeps its value unless an option gives a new one. */
static void read_settings(game_settings *settings)
{
    if (score && !text_matches("^(rounds|matches)$", score))
        fatal("--score must be rounds or matches");
    settings->seed = (gint64)cli_number("seed", seed, (guint64)settings->seed, 0, G_MAXINT64);
    settings->rounds = (int)cli_number("rounds", rounds, (guint64)settings->rounds, 1, MOST_ROUNDS);
    settings->repeats = (int)cli_number("repeat", repeat, (guint64)settings->repeats, 1, 10000);
    settings->by_matches = score ? strcmp(score, "matches") == 0 : settings->by_matches;
}

static void play(league *game)
{
    g_autoptr(tournament) event = league_enter(game, class_jobs());
    if (!event)
        return;
    gint64 started = g_get_monotonic_time();
    event->progress = progress_show;
    progress_start("Playing");
    tournament_play(event);
    progress_end();
    g_autoptr(standings) table = league_record(game, event);
    if (!table)
        return;
    outputs_write_tournament(class_out(), table);
    printf("Played a round robin of %u entrants in %.2f s.\n", event->entrants->len,
           (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC);
}

static bool should_play(const league *game)
{
    if (!game->due || !term_has_work(game->state, game->due))
        return false;
    bool have_files = outputs_have_tournament(class_out());
    if (class_names_assignments() && !game->due->named && !have_files)
        return false;
    return !have_files || !league_is_up_to_date(game) || game->played->ranked == 0;
}

static int commit_and_report(league *game)
{
    term *state = game->state;
    bool is_stale = game->played && !league_is_up_to_date(game);
    if (league_has_departed(game)) {
        outputs_write_tournament(class_out(), NULL);
        league_forget(game);
    }
    if (is_stale)
        strings_add(state->notices, "The last tournament %s: rpskit tournament plays it again.",
                    game->played ? "is out of date"
                                 : "had an entrant who is now out, so its files are removed");
    if (game->played && !is_stale && outputs_have_tournament(class_out()))
        league_set_placings(game);
    book_commit(state->book);
    class_report(state, (game->played ? game->played->settings : game->settings)->seed, true,
                 game->played && !is_stale && (!class_names_assignments() || game->due->named)
                     ? game->played->table
                     : NULL);
    return state->troubled ? EXIT_CANNOT_GRADE : 0;
}

static int command_class(const command *self, char **words)
{
    g_autoptr(term) state = class_grade(words, cli_parse(self, words), NULL);
    g_autoptr(league) game = league_open(state);
    league_admit(game);
    return commit_and_report(game);
}

const command class_command = {
    .name = "class",
    .run = command_class,
    .operands = "[FOLDER-OR-ZIP...]",
    .least = 0,
    .most = G_MAXINT,
    .summary = "Add downloads and decisions to the class book, and write the grades.",
    .example = "class submissions.zip --assign 12.1 --roster export.csv",
    .options = {class_options}};

static int command_tournament(const command *self, char **words)
{
    char **downloads = cli_parse(self, words);
    read_settings(&(game_settings){0});
    g_autoptr(term) state = class_grade(words, downloads, instructor);
    g_autoptr(league) game = league_open(state);
    read_settings(game->settings);
    league_remember_settings(game);
    book_commit(state->book);
    league_admit(game);
    bool has_instructor = !instructor || league_take_instructor(game, instructor);
    if (has_instructor && should_play(game)) {
        /* The grades come first, so that nothing that happens in the game can hold them back. */
        class_report(state, game->settings->seed, false, NULL);
        play(game);
    } else if (has_instructor) {
        league_remember_settings(game);
    }
    return commit_and_report(game);
}

const command tournament_command = {.name = "tournament",
                                    .run = command_tournament,
                                    .operands = "[FOLDER-OR-ZIP...]",
                                    .least = 0,
                                    .most = G_MAXINT,
                                    .summary =
                                        "Do the same, and play the strategies in a round robin.",
                                    .example = "tournament student_dirs --repeat 10",
                                    .options = {class_options, game_options}};
