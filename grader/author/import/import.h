/* Another grader's tests, as they are read and before they are written as an assignment.
 *
 * A format is one file that ends with ADD_IMPORT_FORMAT. Its reader says
 * what each test runs and expects, and writes nothing. write.c makes the assignment. */
#ifndef AUTHOR_IMPORT_IMPORT_H
#define AUTHOR_IMPORT_IMPORT_H

#include "base/text.h"

typedef struct {
    char *name;
    int line; /* of the source, or 0 */
    char *title;
    double weight;
    GString *script; /* for bash. "./PROGRAM", with or without arguments, becomes a batch case */
    GString *input, *output, *errors; /* NULL for what is not given, or not compared */
    int status;                       /* or -1 */
    GHashTable *given, *after;        /* files, from a name to a GString */
    GString *keys;                    /* lines for its NAME.ini */
} import_case;

typedef struct {
    char *path;    /* of the source */
    char *folder;  /* that its file names start from */
    char *name;    /* the new assignment's */
    char *program; /* what the tests call the program: `name`, unless a reader says otherwise */
    GPtrArray *cases;
    GPtrArray *student_files, *provided, *flags; /* names of files, and gcc's options */
    GHashTable *given;                           /* files for every case's folder */
    GHashTable *hidden_given;                    /* the same, but left out of the handout */
    GHashTable *own;                             /* files for the assignment's folder */
    bool has_program;                            /* the source has named the program */
    bool is_all_or_nothing;
    GPtrArray *left_out; /* a sentence for each thing that was not carried over */
    char *problem;       /* why nothing can be made; or NULL */
} test_import;

typedef struct {
    const char *file_name; /* the usual one, which is looked for in a folder */
    const char *pattern;   /* for the source's name */
    /* `text` is the source file's text. */
    void (*read)(test_import *tests, const char *text);
} import_format;

#define ADD_IMPORT_FORMAT(format)                                                                  \
    static __attribute__((constructor)) void add_##format(void)                                    \
    {                                                                                              \
        import_add_format(&(format));                                                              \
    }
void import_add_format(const import_format *format);
GPtrArray *import_formats(void);

/* detect_format.c: finds the format, and reads the source. */
test_import *import_read(const char *source, const char *name);

/* write.c: writes the assignment and a starter. Returns the paths of the files to look at first. */
GPtrArray *import_write(test_import *tests, const char *course, const char *id);

/* import.c: the rest is for the readers. */
test_import *import_new(const char *path, const char *name);
void import_free(test_import *tests);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(test_import, import_free)

/* Adds a case that is named after `label`. At first the case weighs 1, and compares nothing. */
import_case *import_add_case(test_import *tests, const char *label, int line);

/* Both take a line of the source, or 0. Only the first problem is kept. */
void import_reject(test_import *tests, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);
void import_leave_out(test_import *tests, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Whether a name stays within its folder. */
bool import_is_safe(const char *name);

/* A file below the source's folder; or NULL. */
GString *import_file(test_import *tests, const char *name);

/* Gives every case a file or a folder from the source's folder, if it exists, less the names that
 * match `but_not`. "" is the source's folder itself. */
void import_give(test_import *tests, const char *name, const char *but_not);

/* Calls import_give for each word of a script. */
void import_give_named(test_import *tests, const char *script, const char *but_not);

/* Takes the files and options of a compiler's command line. A file that is not the student's is
 * provided. */
void import_take_compile(test_import *tests, char **words, int line);

/* Has a case judged by one of templates/checkers, with `definitions` put above its text. */
void import_use_checker(test_import *tests, import_case *trial, const char *checker,
                        const char *definitions);

#endif
