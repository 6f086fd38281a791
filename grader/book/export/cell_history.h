/* Decides which cells of a gradebook's column may be written.
 *
 * The book remembers what each import file held. A cell of the export that holds anything else is
 * someone's own doing, and is kept. */
#ifndef BOOK_EXPORT_CELL_HISTORY_H
#define BOOK_EXPORT_CELL_HISTORY_H

#include "book/store/term_state.h"

/* The setting for how many scores the book had when the export was made, or -1 if that is unknown.
 */
#define SCORES_AT_EXPORT "scores at export"

typedef struct {
    term *state;
    const homework *due;
    json_t *written; /* for each id, the values that may be in the gradebook, oldest first */
    json_t *edited;  /* for each id, the value that someone else has entered */
    int kept;        /* how many grades were held back for such a value */
} cell_history;

cell_history cell_history_recall(term *state, const homework *due);

/* Stores the history in the book, and frees its tables. */
void cell_history_remember(cell_history *history);

/* Whether the export shows the gradebook as it is now. */
bool cell_history_export_is_current(const term *state);

/* What the gradebook holds for a row, as far as is known, in one spelling for each value. */
char *cell_history_theirs(const cell_history *history, const char *row, const char *exported);

/* Returns whether to write `ours` over `theirs`, and otherwise asks for a person if one is needed.
 */
bool cell_history_offer(cell_history *history, const student *person, const char *theirs,
                        const char *ours);

/* Whether importing a cell just as it was exported could undo a newer grade. Canvas imports a blank
 * too, and rpskit may have written another value since the one that the export shows. */
bool cell_history_fears_import(const cell_history *history, const char *row, const char *theirs);

#endif
