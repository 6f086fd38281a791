/* The class book: everything that was handed in, decided or graded, in one SQLite file.
 *
 * Rows are only ever added. Each log holds records as JSON, stamped with the run that added them.
 * Any trouble with the file is fatal, and a run that stops adds nothing that it had not committed.
 */
#ifndef BOOK_STORE_BOOK_H
#define BOOK_STORE_BOOK_H

#include "intake/delivery.h"
#include "intake/roster.h"

enum { BOOK_FORMAT = 7 };

typedef enum {
    LOG_RUNS,
    LOG_DELIVERIES,
    LOG_DECISIONS,
    LOG_ENROLMENTS,
    LOG_EDITIONS,
    LOG_SETTINGS,
    LOG_SCORES,
    LOG_TIMINGS,
    LOG_OWNERS,
    LOGS
} log_name;

typedef struct {
    record_stamp stamp;
    char *when, *who, *command;
} run_entry;

typedef struct class_book class_book;

#define BOOK_IS_BUSY "another run is writing to"

/* How a results folder that has no book yet becomes one. */
typedef struct {
    bool (*is_due)(const class_book *book);
    json_t *(*read)(const class_book *book); /* fatal if it is damaged */
    /* Takes `grades`. Copies it into a book that `is_new`, and then moves the old files aside. */
    void (*copy_into)(class_book *book, json_t *grades, bool is_new);
} book_upgrade;

/* Opens and locks the book in a results folder. Makes both if `may_start`, and otherwise is fatal
 * without them. `command` is how this run will be remembered. */
class_book *book_open(const char *out, bool may_start, const char *command,
                      const book_upgrade *upgrade);
void book_close(class_book *book);

/* What was added since the last commit becomes permanent, all of it or none. */
void book_commit(class_book *book);

/* Starts a new run: records that are added from here on get its stamp. */
void book_next_run(class_book *book, const char *command);

/* The records, oldest first. The book owns them. */
GPtrArray *book_log(const class_book *book, log_name log);

/* Takes the record, and stamps it. */
void book_append(class_book *book, log_name log, void *record);

/* Whether this run has upgraded the book from an earlier format. */
bool book_was_upgraded(const class_book *book);

/* Files are kept by their SHA-256. These may be called from any thread. */
char *book_keep_file(class_book *book, const GString *bytes);
GBytes *book_read_file(class_book *book, const char *hash);

/* Like book_read_file, but works while another run has the book open. NULL if there is no such
 * file. */
GBytes *book_peek_file(const char *out, const char *hash);

/* What the grader made of some files, or NULL. These too may be called from any thread. */
result *book_read_verdict(class_book *book, const char *key);
void book_keep_verdict(class_book *book, const char *key, const result *verdict);

/* A path in the book's own folder. Whatever is under "cache" may be deleted at any time. */
char *book_path(const class_book *book, const char *name);

#endif
