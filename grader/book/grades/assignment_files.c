#include "book/grades/assignment_files.h"

#include "book/grades/which_assignment.h"
#include "book/store/decisions_in_force.h"
#include "submission/source_validity.h"
#include "syntax/tokens.h"

#include <string.h>

void assignment_files_free(void *item)
{
    assignment_files *seen = item;
    g_ptr_array_unref(seen->code);
    g_ptr_array_unref(seen->attachments);
    g_free(seen->code_digest);
    g_free(seen->attachments_digest);
    g_free(seen);
}

/* A cached list: the file's source_digest, and then the names that the file includes. */
static GPtrArray *facts_of(term *state, const submitted_file *file)
{
    GPtrArray *facts = g_hash_table_lookup(state->sources, file->hash);
    if (facts)
        return facts;
    g_autoptr(GBytes) bytes = book_read_file(state->book, file->hash);
    g_autoptr(GString) source = source_read(&(submitted_file){.bytes = bytes});
    facts = tokens_local_includes(source->str);
    g_ptr_array_insert(facts, 0, source_digest(source));
    g_hash_table_insert(state->sources, file->hash, facts);
    return facts;
}

static bool is_untouched(term *state, const edition *outline, const submitted_file *file)
{
    return file->hash && strings_contain(outline->starters, facts_of(state, file)->pdata[0]);
}

static bool is_attachment(const edition *outline, const submitted_file *file)
{
    EACH (outline_check, check, outline->checks)
        if (strings_contain(check->files, file->name))
            return true;
    return false;
}

void assignment_files_add_includes(term *state, const edition *outline, GPtrArray *files,
                                   GPtrArray *pool, GPtrArray *older)
{
    for (guint i = 0; i < files->len; i++) {
        const submitted_file *file = files->pdata[i];
        GPtrArray *facts = file->hash ? facts_of(state, file) : NULL;
        for (guint j = 1; facts && j < facts->len; j++) {
            submitted_file *found = submitted_find_include(pool, file, facts->pdata[j]);
            found = found || !older ? found : submitted_find_include(older, file, facts->pdata[j]);
            if (found && !strings_contain(outline->headers, facts->pdata[j]) &&
                !g_ptr_array_find(files, found, NULL))
                g_ptr_array_add(files, found);
        }
    }
}

assignment_files *assignment_files_new(term *state, const grade *standing, const delivery *handed)
{
    const edition *outline = standing->due->outline;
    const decision *choice = decisions_find(standing->decisions, DECIDE_FILE);
    assignment_files *seen = g_new(assignment_files, 1);
    *seen = (assignment_files){handed, g_ptr_array_new(), g_ptr_array_new()};
    if (!outline)
        return seen;
    /* The same name may come again in a later week, for another assignment. */
    bool is_for_another = choice && handed->stamp.run > choice->stamp.run &&
                          handed->meant_for->len > 0 &&
                          !strings_contain(handed->meant_for, outline->id);
    if (choice && !is_for_another)
        seen->chosen = delivery_find(handed, choice->value, &(submitted_file *){NULL});
    seen->by_choice = seen->chosen;
    EACH (submitted_file, file, handed->files)
        if (!seen->chosen && file_stands_in_assignment(outline, file))
            seen->chosen = file;
    if (seen->chosen)
        g_ptr_array_add(seen->code, seen->chosen);
    const decision *attach = decisions_find(standing->decisions, DECIDE_ATTACH);
    bool is_elsewhere = attach && handed->stamp.run > attach->stamp.run &&
                        delivery_is_for_another(handed, outline->id);
    seen->accepted = attach && !is_elsewhere
                         ? delivery_find(handed, attach->value, &(submitted_file *){NULL})
                         : NULL;
    submitted_file *misnamed = NULL;
    g_autoptr(GPtrArray) untouched = g_ptr_array_new();
    EACH (submitted_file, file, handed->files) {
        bool is_wanted = file_fits_a_name(outline, file, submitted_matches) &&
                         (!strings_contain(outline->wanted, "*") ||
                          (file != seen->accepted && !is_attachment(outline, file)));
        bool has_rivals = !strings_contain(outline->wanted, "*.h");
        if (is_wanted && file_is_for_other_assignment(state, standing->due, handed, file))
            continue;
        if (is_wanted &&
            (!seen->chosen || (has_rivals ? !submitted_matches(file, outline->wanted->pdata[0])
                                          : file != seen->chosen)))
            g_ptr_array_add(is_untouched(state, outline, file) ? untouched : seen->code, file);
        else if (file == seen->accepted || is_attachment(outline, file))
            g_ptr_array_add(seen->attachments, file);
        else if (!misnamed && file_fits_a_name(outline, file, submitted_misnames))
            misnamed = file;
        seen->has_starter = untouched->len > 0;
        file->claimed |= is_wanted || strings_contain(outline->given, file->name) ||
                         strings_contain(outline->headers, file->name);
    }
    /* Of several files, a student may need to edit only some. */
    if (seen->code->len > 0 && outline->wanted->len > 1)
        g_ptr_array_extend(seen->code, untouched, NULL, NULL);
    if (misnamed && seen->code->len == 0)
        g_ptr_array_add(seen->code, misnamed);
    assignment_files_add_includes(state, outline, seen->code, handed->files, NULL);
    return seen;
}

void assignment_files_add_lone_headers(term *state, const grade *standing, assignment_files *seen)
{
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    EACH (submitted_file, file, seen->from->files)
        if (!file->claimed)
            g_ptr_array_add(loose, file);
    if (seen->code->len > 0 || loose->len == 0)
        return;
    g_autoptr(GPtrArray) code = g_ptr_array_new();
    EACH (attempt, earlier, standing->attempts)
        g_ptr_array_extend(code, earlier->code, NULL, NULL);
    guint had = code->len;
    assignment_files_add_includes(state, standing->due->outline, code, loose, NULL);
    for (guint i = had; i < code->len; i++)
        g_ptr_array_add(seen->code, code->pdata[i]);
}

char *assignment_files_digest(GPtrArray *files, bool as_shown)
{
    g_autoptr(GPtrArray) lines = strings_new();
    EACH (submitted_file, file, files)
        strings_add(lines, "%s\n%s", as_shown ? file->shown : file->name,
                    file->hash ? file->hash : file->refusal);
    strings_sort(lines);
    return strings_join(lines, "\n");
}

bool assignment_files_claim(assignment_files *seen)
{
    bool unreadable = false;
    for (int part = 0; part < 2; part++)
        EACH (submitted_file, file, part ? seen->attachments : seen->code) {
            file->claimed = true;
            unreadable |= file->unreadable && !part;
            if (!part || seen->code->len == 0)
                seen->rank = MAX(seen->rank, file->rank);
        }
    for (guint i = seen->attachments->len; i-- > 0;)
        if (((submitted_file *)seen->attachments->pdata[i])->unreadable)
            g_ptr_array_remove_index(seen->attachments, i);
    g_free(seen->code_digest);
    g_free(seen->attachments_digest);
    seen->code_digest = assignment_files_digest(seen->code, false);
    seen->attachments_digest = assignment_files_digest(seen->attachments, false);
    return !unreadable && seen->code->len + seen->attachments->len > 0;
}
