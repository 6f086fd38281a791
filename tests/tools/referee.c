/* Two plain referees, to check and time the engine against: referee pipe|unsafe
 *
 * "pipe" gives each player a new process for each match, and makes a round trip for each move.
 * "unsafe" calls both in this process. Each line of input is a match: a library, a symbol and a
 * seed for each side. Each line of output is the two sides' wins. */
#include "rps/runtime/chance.h"
#include "rps_player.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 1000 };

typedef struct {
    const char *library, *symbol;
    chance luck;
    const rps_player *player;
    void *state;
    rps_move seen[ROUNDS];
    int ask[2], answer[2];
} side;

static void start(side *one)
{
    rpskit_chance = &one->luck;
    void *library = dlopen(one->library, RTLD_NOW);
    one->player = library ? dlsym(library, one->symbol) : NULL;
    if (!one->player)
        abort();
    one->state = one->player->create ? one->player->create() : NULL;
}

static char choose(side *one, size_t round, char last_reply)
{
    rpskit_chance = &one->luck;
    if (round > 0)
        one->seen[round - 1] = (rps_move)last_reply;
    return (char)one->player->make_selection(one->state, one->seen, round);
}

static void pass(bool ok)
{
    if (!ok)
        abort();
}

static void start_process(side *one)
{
    pass(pipe(one->ask) == 0 && pipe(one->answer) == 0);
    if (fork() != 0)
        return;
    start(one);
    for (size_t round = 0; round < ROUNDS; round++) {
        char move = 0;
        pass(read(one->ask[0], &move, 1) == 1);
        move = choose(one, round, move);
        pass(write(one->answer[1], &move, 1) == 1);
    }
    _exit(0);
}

static char ask_process(const side *one, char last_reply)
{
    pass(write(one->ask[1], &last_reply, 1) == 1 && read(one->answer[0], &last_reply, 1) == 1);
    return last_reply;
}

static void finish(side *one, bool piped)
{
    if (!piped && one->player->destroy)
        one->player->destroy(one->state);
    for (int end = 0; piped && end < 2; end++) {
        close(one->ask[end]);
        close(one->answer[end]);
    }
    if (piped)
        wait(NULL);
}

static void play(side *sides, bool piped)
{
    int wins[2] = {0};
    char moves[2] = {0};
    for (int i = 0; i < 2; i++)
        (piped ? start_process : start)(&sides[i]);
    for (size_t round = 0; round < ROUNDS; round++) {
        const char last[2] = {moves[0], moves[1]};
        for (int i = 0; i < 2; i++)
            moves[i] = (char)(piped ? ask_process(&sides[i], last[!i])
                                    : choose(&sides[i], round, last[!i]));
        for (int i = 0; i < 2; i++)
            wins[i] += moves[i] == (moves[!i] + 1) % 3;
    }
    for (int i = 0; i < 2; i++)
        finish(&sides[i], piped);
    printf("%d %d\n", wins[0], wins[1]);
}

int main(int count, char **arguments)
{
    static side sides[2];
    char line[4096];
    while (fgets(line, sizeof line, stdin)) {
        char *rest = line;
        for (int i = 0; i < 2; i++) {
            sides[i].library = strsep(&rest, "\t");
            sides[i].symbol = strsep(&rest, "\t");
            uint64_t seed = strtoull(strsep(&rest, "\t"), NULL, 10);
            sides[i].luck = (chance){.seed = seed, .state = seed};
        }
        play(sides, strcmp(arguments[count - 1], "pipe") == 0);
    }
    return 0;
}
