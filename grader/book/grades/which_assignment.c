#include "book/grades/which_assignment.h"

#include "base/fatal.h"
#include "base/files.h"

#include <string.h>

enum { GRADED_THEN = 1, FILE_BESIDE = 2, NAMED = 4, ASSIGNED = 8, FOLDER_NAME = 16 };

bool file_fits_a_name(const edition *outline, const submitted_file *file,
                      bool (*fits)(const submitted_file *, const char *))
{
    EACH (char, wanted, outline->wanted)
        if (fits(file, wanted))
            return true;
    return false;
}

/* Whether students name their own files. A plain *.c is one file, so that does not count. */
static bool takes_any(const edition *outline)
{
    return outline &&
           (strings_contain(outline->wanted, "*") || strings_contain(outline->wanted, "*.h"));
}

static bool wants_by_name(const homework *due, const submitted_file *file)
{
    for (guint i = 0; due->outline && i < due->outline->wanted->len; i++) {
        const char *wanted = due->outline->wanted->pdata[i];
        if (submitted_matches(file, wanted) &&
            !(takes_any(due->outline) && text_matches("^(\\*|\\*\\.[ch]|Makefile)$", wanted)))
            return true;
    }
    return false;
}

static const homework *folders_owner(const term *state, const submitted_file *file)
{
    g_auto(GStrv) folders = g_strsplit(file->shown, "/", -1);
    const homework *owner = NULL;
    for (char **folder = folders; *folder && folder[1]; folder++)
        owner = owner ? owner : term_homework(state, *folder);
    return owner;
}

/* Whether there is a C file that no other assignment would take. */
static bool has_source_for(const term *state, const homework *due, const delivery *handed)
{
    EACH (submitted_file, file, handed->files) {
        bool is_free = g_str_has_suffix(file->name, ".c") && !folders_owner(state, file);
        EACH (homework, other, state->homeworks)
            is_free = is_free && (other == due || !wants_by_name(other, file));
        if (is_free)
            return true;
    }
    return false;
}

/* A file of any name needs some sign that it is for this assignment. */
static bool wants(const term *state, const homework *due, const delivery *handed,
                  const submitted_file *file)
{
    if (wants_by_name(due, file))
        return true;
    if (!takes_any(due->outline) || !file_fits_a_name(due->outline, file, submitted_matches))
        return false;
    const homework *owner = folders_owner(state, file);
    bool is_owners =
        owner && (owner == due || takes_any(owner->outline) || wants_by_name(owner, file));
    return is_owners                    ? owner == due
           : handed->meant_for->len > 0 ? strings_contain(handed->meant_for, due->id)
                                        : has_source_for(state, due, handed);
}

static int count_wanting(const term *state, const submitted_file *file)
{
    int count = 0;
    EACH (homework, due, state->homeworks)
        count += wants_by_name(due, file);
    return count;
}

static bool was_covered_with(const term *state, const homework *due, const delivery *handed)
{
    EACH (edition, each, book_log(state->book, LOG_EDITIONS))
        if (each->stamp.run == handed->stamp.run && strcmp(each->id, due->id) == 0)
            return true;
    return false;
}

/* Several assignments may ask for a main.c. Returns how strongly the delivery says that the file is
 * for `due`. The weakest sign, GRADED_THEN, keeps the file from an assignment that was written
 * later. */
static int claim_of(const term *state, const homework *due, const delivery *handed,
                    const submitted_file *file)
{
    g_auto(GStrv) folders = g_strsplit(file->shown, "/", -1);
    int claim = (strings_contain(handed->meant_for, due->id) ? ASSIGNED : 0) |
                (was_covered_with(state, due, handed) ? GRADED_THEN : 0);
    for (char **folder = folders; *folder && folder[1]; folder++)
        claim |= term_homework(state, *folder) == due ? FOLDER_NAME : 0;
    claim |= wants_by_name(due, file) ? NAMED : 0;
    size_t length = strlen(file->shown) - strlen(files_base(file->shown));
    EACH (submitted_file, other, handed->files)
        if (wants_by_name(due, file) && strncmp(other->shown, file->shown, length) == 0 &&
            wants_by_name(due, other) && count_wanting(state, other) == 1)
            claim |= FILE_BESIDE;
    return claim;
}

/* The first other assignment whose claim to the file is at least `margin` better; or NULL. */
static const homework *rival_for(const term *state, const homework *due, const delivery *handed,
                                 const submitted_file *file, int margin)
{
    EACH (homework, other, state->homeworks)
        if (other != due && wants(state, other, handed, file) &&
            claim_of(state, other, handed, file) >= claim_of(state, due, handed, file) + margin)
            return other;
    return NULL;
}

bool file_is_for_other_assignment(const term *state, const homework *due, const delivery *handed,
                                  const submitted_file *file)
{
    const homework *settled = file->is_for ? term_homework(state, file->is_for) : NULL;
    /* An assignment that was written later must not take files that were merely lying about. */
    if (!wants(state, due, handed, file) ||
        (!wants_by_name(due, file) && !settled && !folders_owner(state, file) &&
         handed->meant_for->len == 0))
        return true;
    return settled && wants(state, settled, handed, file)
               ? settled != due
               : rival_for(state, due, handed, file, 1) != NULL;
}

bool files_change_assignment(const term *state, const delivery *before, const delivery *again)
{
    EACH (submitted_file, file, again->files)
        EACH (homework, due, state->homeworks)
            if (due->named && wants(state, due, again, file) &&
                file_is_for_other_assignment(
                    state, due, before,
                    delivery_find(before, file->shown, &(submitted_file *){NULL})) &&
                !rival_for(state, due, again, file, 1))
                return true;
    return false;
}

static bool has_one_named_file(const edition *outline)
{
    return outline && outline->wanted->len == 1 && !takes_any(outline);
}

/* How plainly the name says C: 2 for lab.c, and 1 for lab.c.txt, lab.cpp, or the wanted name with
 * its ending lost or changed. */
static int sign_of_source(const edition *outline, const submitted_file *file)
{
    g_autofree char *with_ending = g_strconcat(file->name, ".c", NULL);
    if (g_str_has_suffix(file->name, ".c"))
        return 2;
    return text_matches("\\.(c\\.txt|cpp)$", file->name) ||
           strings_contain(outline->wanted, with_ending) ||
           (g_str_has_suffix(file->name, ".txt") &&
            file_fits_a_name(outline, file, submitted_misnames));
}

bool file_stands_in_assignment(const edition *outline, const submitted_file *file)
{
    return g_strcmp0(file->is_for, outline->id) == 0 && has_one_named_file(outline) &&
           sign_of_source(outline, file) > 0 && !file_fits_a_name(outline, file, submitted_matches);
}

static bool is_anothers(const term *state, const homework *due, const submitted_file *file)
{
    EACH (homework, other, state->homeworks)
        if (other != due && has_one_named_file(other->outline) &&
            file_fits_a_name(other->outline, file, submitted_misnames))
            return true;
    return count_wanting(state, file) > 0 ||
           (folders_owner(state, file) && folders_owner(state, file) != due);
}

/* If a delivery for one assignment lacks the wanted file, its only C file is taken instead. A C
 * file in the assignment's own subfolder is preferred to any other. */
static void settle_only_source(const term *state, const delivery *handed)
{
    const homework *due =
        handed->meant_for->len == 1 ? term_homework(state, handed->meant_for->pdata[0]) : NULL;
    if (!due || !has_one_named_file(due->outline) || !*handed->student)
        return;
    submitted_file *only = NULL;
    int best = 1;
    int rivals = 0;
    EACH (submitted_file, file, handed->files) {
        if (wants_by_name(due, file))
            return;
        int sign = strings_contain(due->outline->given, file->name)
                       ? 0
                       : sign_of_source(due->outline, file);
        sign += sign == 2 && folders_owner(state, file) == due;
        if (sign < best)
            continue;
        rivals = sign > best || !only ? 0 : rivals + 1;
        best = sign;
        only = file;
    }
    if (only && rivals == 0 && only->hash && !is_anothers(state, due, only))
        text_set(&only->is_for, due->id);
}

void files_settle_assignment(const term *state, const delivery *handed)
{
    settle_only_source(state, handed);
    EACH (submitted_file, file, handed->files)
        EACH (homework, due, state->homeworks) {
            bool is_best =
                wants(state, due, handed, file) && !rival_for(state, due, handed, file, 1);
            const homework *rival = is_best ? rival_for(state, due, handed, file, 0) : NULL;
            if (rival && (claim_of(state, due, handed, file) & ~NAMED) == 0)
                fatal("%s and %s both ask for %s: say which this download is for, with --assign",
                      due->id, rival->id, file->name);
            if (is_best && !rival)
                text_set(&file->is_for, due->id);
        }
}
