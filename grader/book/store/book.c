#include "book/store/book.h"

#include "base/fatal.h"
#include "base/files.h"
#include "book/store/log_record_types.h"
#include "book/store/upgrade_records.h"
#include "intake/download.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { COMMIT_MICROSECONDS = 250000 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

static const field run_fields[] = {
    {MEMBER(run_entry, when), FIELD_TEXT},
    {MEMBER(run_entry, who), FIELD_TEXT},
    {MEMBER(run_entry, command), FIELD_TEXT},
    {0},
};
static const shape run_shape = {sizeof(run_entry), run_fields};

static const struct {
    const char *table;
    const shape *form;
} logs[LOGS] = {
    [LOG_RUNS] = {"runs", &run_shape},
    [LOG_DELIVERIES] = {"deliveries", &delivery_shape},
    [LOG_DECISIONS] = {"decisions", &decision_shape},
    [LOG_ENROLMENTS] = {"enrolments", &enrolment_shape},
    [LOG_EDITIONS] = {"editions", &edition_shape},
    [LOG_SETTINGS] = {"settings", &setting_shape},
    [LOG_SCORES] = {"scores", &score_shape},
    [LOG_TIMINGS] = {"timings", &timing_shape},
    [LOG_OWNERS] = {"owners", &owner_shape},
};

struct class_book {
    bool was_upgraded;
    char *folder, *path, *command;
    int lock_fd;
    sqlite3 *database;
    GMutex lock;
    GPtrArray *records[LOGS];
    int run; /* 0 until this run adds something */
    gint64 committed_at;
};

static sqlite3 *open_database;

/* Called on a fatal error, so that SQLite's journal is not left for the next run to undo. */
static void roll_back(void)
{
    if (open_database)
        sqlite3_exec(open_database, "ROLLBACK", NULL, NULL, NULL);
}

static G_NORETURN void damaged(const class_book *book, const char *how)
{
    fatal("%s is damaged (%s): restore the results folder from a backup, or start again with "
          "another --out",
          book->path, how);
}

static int checked(const class_book *book, int code)
{
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        damaged(book, sqlite3_errmsg(book->database));
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE)
        fatal("cannot use %s: %s", book->path, sqlite3_errmsg(book->database));
    return code;
}

/* Binds `key`, if it is not NULL, to the first parameter. */
static sqlite3_stmt *prepare(const class_book *book, const char *sql, const char *key)
{
    sqlite3_stmt *statement = NULL;
    checked(book, sqlite3_prepare_v2(book->database, sql, -1, &statement, NULL));
    if (key)
        sqlite3_bind_text(statement, 1, key, -1, SQLITE_STATIC);
    return statement;
}

static bool step(const class_book *book, sqlite3_stmt *statement)
{
    return checked(book, sqlite3_step(statement)) == SQLITE_ROW;
}

static void execute(const class_book *book, const char *sql)
{
    checked(book, sqlite3_exec(book->database, sql, NULL, NULL, NULL));
}

static char *ask(const class_book *book, const char *sql, const char *key)
{
    g_autoptr(sqlite3_stmt) query = prepare(book, sql, key);
    return step(book, query) ? g_strdup((const char *)sqlite3_column_text(query, 0)) : NULL;
}

static void *parse(const class_book *book, const shape *form, const char *text)
{
    void *record = record_from_text(form, text);
    if (!record)
        damaged(book, "a record cannot be read");
    return record;
}

static void bring_up_to_date(const class_book *book)
{
    g_autoptr(GString) sql = g_string_new(
        "CREATE TABLE IF NOT EXISTS files (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);"
        "CREATE TABLE IF NOT EXISTS verdicts (key TEXT PRIMARY KEY, record TEXT NOT NULL);");
    for (int log = 0; log < LOGS; log++)
        g_string_append_printf(sql,
                               "CREATE TABLE IF NOT EXISTS %s (id INTEGER PRIMARY KEY, run "
                               "INTEGER, record TEXT NOT NULL);",
                               logs[log].table);
    g_string_append_printf(sql, "%s PRAGMA user_version = %d", upgrade_records_script, BOOK_FORMAT);
    execute(book, sql->str);
}

static void load_log(class_book *book, log_name log)
{
    g_autofree char *sql = g_strdup_printf("SELECT * FROM %s ORDER BY id", logs[log].table);
    g_autoptr(sqlite3_stmt) rows = prepare(book, sql, NULL);
    while (step(book, rows)) {
        record_stamp *record =
            parse(book, logs[log].form, (const char *)sqlite3_column_text(rows, 2));
        *record = (record_stamp){sqlite3_column_int(rows, 0), sqlite3_column_int(rows, 1)};
        g_ptr_array_add(book->records[log], record);
        if (record->id != (int)book->records[log]->len)
            damaged(book, "a record is missing");
    }
}

/* The first name in the results folder, other than the book's own, or NULL. */
static char *first_output(const char *out)
{
    g_autoptr(GPtrArray) names = files_list(out);
    EACH (char, name, names)
        if (!submitted_is_litter(name))
            return g_strdup(name);
    return NULL;
}

/* A book may start only where it cannot be taking the place of one that was lost. */
static void require_fresh_start(const class_book *book, const char *out, bool may_start)
{
    g_autofree char *output = first_output(out);
    g_autofree char *results = files_join(out, "class.json");
    if (output && (files_is_folder(book->folder) || files_exist(results)))
        fatal("%s holds results, but their book, %s, is missing or empty: restore the folder from "
              "a backup, or start again with another --out",
              out, book->path);
    if (output)
        fatal("%s holds files that rpskit did not write, such as %s: choose another --out", out,
              output);
    if (!may_start)
        fatal("%s holds no class book: give a download to start one, or name the right folder "
              "with --out",
              out);
}

static void connect_and_lock(class_book *book, const char *out)
{
    files_make_folder(book->folder);
    book->lock_fd = open(book->folder, O_RDONLY | O_CLOEXEC);
    must(book->lock_fd >= 0, "open", book->folder);
    if (flock(book->lock_fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        fatal(BOOK_IS_BUSY " %s", out);
    checked(book, sqlite3_open(book->path, &book->database));
    sqlite3_busy_timeout(book->database, 30000);
    open_database = book->database;
    fatal_undoes(roll_back);
    execute(book, "BEGIN");
}

class_book *book_open(const char *out, bool may_start, const char *command,
                      const book_upgrade *upgrade)
{
    class_book *book = g_new0(class_book, 1);
    g_autofree char *absolute = g_canonicalize_filename(out, NULL);
    book->folder = files_join(absolute, BOOK_FOLDER);
    book->path = book_path(book, "book.sqlite");
    for (int log = 0; log < LOGS; log++)
        book->records[log] = g_ptr_array_new();
    bool has_format_1 = upgrade->is_due(book);
    if (!files_exist(book->path) && !has_format_1)
        require_fresh_start(book, out, may_start);
    json_t *format_1 = has_format_1 ? upgrade->read(book) : NULL;
    connect_and_lock(book, out);

    g_autofree char *format = ask(book, "PRAGMA user_version", NULL);
    g_autofree char *health = ask(book, "PRAGMA quick_check(1)", NULL);
    bool is_new = strcmp(format, "0") == 0;
    if (strcmp(health, "ok") != 0)
        damaged(book, g_strdelimit(health, "\n", ' '));
    if (g_ascii_strtoll(format, NULL, 10) > BOOK_FORMAT)
        fatal("%s was written by a newer rpskit", book->path);
    if (is_new && !format_1)
        require_fresh_start(book, out, may_start);
    bool is_older = g_ascii_strtoll(format, NULL, 10) < BOOK_FORMAT;
    book->was_upgraded = is_older && (!is_new || format_1);
    if (is_older)
        bring_up_to_date(book);
    for (int log = 0; log < LOGS; log++)
        load_log(book, log);
    if (format_1)
        upgrade->copy_into(book, format_1, is_new);
    book_next_run(book, command);
    return book;
}

void book_close(class_book *book)
{
    open_database = NULL;
    sqlite3_close(book->database);
    close(book->lock_fd);
    for (int log = 0; log < LOGS; log++) {
        EACH (record_stamp, record, book->records[log])
            record_free(logs[log].form, record);
        g_ptr_array_unref(book->records[log]);
    }
    g_free(book->folder);
    g_free(book->path);
    g_free(book->command);
    g_free(book);
}

void book_commit(class_book *book)
{
    execute(book, "COMMIT; BEGIN");
    book->committed_at = g_get_monotonic_time();
}

void book_next_run(class_book *book, const char *command)
{
    text_set(&book->command, command);
    book->run = 0;
}

GPtrArray *book_log(const class_book *book, log_name log)
{
    return book->records[log];
}

static void insert(class_book *book, log_name log, record_stamp *record)
{
    g_ptr_array_add(book->records[log], record);
    *record = (record_stamp){(int)book->records[log]->len, book->run};
    g_autofree char *text = record_to_text(logs[log].form, record);
    g_autofree char *sql = g_strdup_printf("INSERT INTO %s VALUES (%d, %d, ?)", logs[log].table,
                                           record->id, record->run);
    g_free(ask(book, sql, text));
}

void book_append(class_book *book, log_name log, void *record)
{
    if (!book->run) {
        g_autoptr(GDateTime) now = g_date_time_new_now_local();
        run_entry *run = record_new(&run_shape);
        run->when = g_date_time_format(now, "%Y-%m-%d %H:%M %z");
        run->who = text_safe(g_get_user_name());
        run->command = text_safe(book->command);
        book->run = (int)book->records[LOG_RUNS]->len + 1;
        insert(book, LOG_RUNS, &run->stamp);
    }
    insert(book, log, record);
}

bool book_was_upgraded(const class_book *book)
{
    return book->was_upgraded;
}

char *book_keep_file(class_book *book, const GString *bytes)
{
    char *hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)bytes->str, bytes->len);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&book->lock);
    g_autoptr(sqlite3_stmt) row = prepare(book, "INSERT OR IGNORE INTO files VALUES (?, ?)", hash);
    sqlite3_bind_blob64(row, 2, bytes->str, bytes->len, SQLITE_STATIC);
    step(book, row);
    return hash;
}

GBytes *book_read_file(class_book *book, const char *hash)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&book->lock);
    g_autoptr(sqlite3_stmt) row = prepare(book, "SELECT bytes FROM files WHERE hash = ?", hash);
    const void *blob = step(book, row) ? sqlite3_column_blob(row, 0) : NULL;
    GBytes *bytes = g_bytes_new(blob, blob ? (size_t)sqlite3_column_bytes(row, 0) : 0);
    g_autofree char *found = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    if (strcmp(found, hash) != 0)
        damaged(book, "a file is not as it was handed in");
    return bytes;
}

GBytes *book_peek_file(const char *out, const char *hash)
{
    g_autofree char *path = g_build_filename(out, BOOK_FOLDER, "book.sqlite", NULL);
    sqlite3 *database = NULL;
    sqlite3_stmt *row = NULL;
    sqlite3_open_v2(path, &database, SQLITE_OPEN_READONLY, NULL);
    sqlite3_busy_timeout(database, 30000);
    sqlite3_prepare_v2(database, "SELECT bytes FROM files WHERE hash = ?", -1, &row, NULL);
    sqlite3_bind_text(row, 1, hash, -1, SQLITE_STATIC);
    bool is_there = sqlite3_step(row) == SQLITE_ROW;
    const void *blob = is_there ? sqlite3_column_blob(row, 0) : NULL;
    GBytes *bytes = is_there ? g_bytes_new(blob, (size_t)sqlite3_column_bytes(row, 0)) : NULL;
    sqlite3_finalize(row);
    sqlite3_close(database);
    return bytes;
}

result *book_read_verdict(class_book *book, const char *key)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&book->lock);
    g_autofree char *text = ask(book, "SELECT record FROM verdicts WHERE key = ?", key);
    return text ? parse(book, &result_shape, text) : NULL;
}

void book_keep_verdict(class_book *book, const char *key, const result *verdict)
{
    g_autofree char *text = record_to_text(&result_shape, verdict);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&book->lock);
    g_autoptr(sqlite3_stmt) row = prepare(book, "INSERT INTO verdicts VALUES (?, ?)", key);
    sqlite3_bind_text(row, 2, text, -1, SQLITE_STATIC);
    step(book, row);
    /* Frequent commits let a killed run carry on. A commit for every verdict would wait too long
     * for the disk. */
    if (g_get_monotonic_time() - book->committed_at > COMMIT_MICROSECONDS)
        book_commit(book);
}

char *book_path(const class_book *book, const char *name)
{
    return files_join(book->folder, name);
}
