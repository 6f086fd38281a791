/* Spells out words drawn from a short list, a letter a move. */
#include "sparring.h"

static const char WORDS[] =
    "the of and to in a is that for it as with be on not this by are or from "
    "player round match paper stone blade wins loses again before after every "
    "random pattern habit guess remember forget count number between little "
    "the a of student teacher program result answer question would should ";

static rps_move choose(game *g)
{
    const char *letter = &WORDS[g->mode++];
    if (*letter == ' ') {
        g->mode = rand() % (int)strlen(WORDS);
        while (g->mode > 0 && WORDS[g->mode - 1] != ' ')
            g->mode--;
    }
    return shift(*letter, 0);
}

const rps_player student_player = SPARRING_PLAYER("Prose");
