#include "score/suspects.h"

#include "compile/edits.h"
#include "course/kinds.h"
#include "explain/difference.h"

#include <string.h>

/* In runs of a program without the sanitizer, which take a third of the time of those with it. */
enum { MOST_RUNS = 360, SANITIZED_RUN = 3, MOST_SUSPECTS = 3, MOST_RANK = 3 };

typedef struct {
    workspace *space;
    const ledger *graded;
    edit_list *list;
    GPtrArray *first, *failing, *passing; /* of test_case; `first` has one of `failing` */
    GPtrArray *suspects;
    GString *first_report, *passing_reports;
    bool was_cut_short, crashes;
} search;

#define SITE(index) (&g_array_index(hunt->list->sites, edit_site, index))

/* How many of the cases fail, counting no further than `most`. */
static guint count_failures(const search *hunt, guint edit, GPtrArray *cases, guint most)
{
    g_autoptr(ledger) marks = ledger_new(hunt->graded->task);
    g_snprintf(hunt->space->edit, sizeof hunt->space->edit, "RUN_EDIT=%u", edit);
    marks->space = hunt->space;
    marks->only = cases;
    marks->most_failures = most;
    g_autoptr(finding) problem = ledger_run_suites(marks);
    return problem ? most : marks->failed->len;
}

/* Returns the runs' reports. */
static GString *trace(search *hunt, GPtrArray *cases)
{
    GString *reports = hunt->space->reports = g_string_new(NULL);
    count_failures(hunt, 0, cases, G_MAXUINT);
    hunt->space->reports = NULL;
    hunt->was_cut_short |= text_matches("@fault (?!input)|ERROR", reports->str);
    for (char *at = reports->str; (at = strstr(at, "@way "));) {
        guint64 site = g_ascii_strtoull(at + strlen("@way "), &at, 10);
        if (site >= hunt->list->sites->len)
            continue;
        SITE(site)->goes[g_str_has_prefix(at, " 1")] = true;
        SITE(site)->failures += cases == hunt->failing;
        SITE(site)->in_first_failure |= cases == hunt->first;
        SITE(site)->in_a_pass |= cases == hunt->passing;
    }
    return reports;
}

static void suspect(const search *hunt, const char *file, int line, const char *why)
{
    g_autoptr(finding) place = finding_new(NULL, "%s", "");
    place->file = g_strdup(file);
    place->line = line;
    workspace_quote(hunt->space, place);
    EACH (suspect_line, known, hunt->suspects)
        if (known->line == line && strcmp(known->file, place->file) == 0)
            return;
    if (hunt->suspects->len < MOST_SUSPECTS)
        g_ptr_array_add(hunt->suspects,
                        record_copy(&suspect_shape,
                                    &(suspect_line){place->file, line, place->code, (char *)why}));
}

/* What went wrong within the case that is shown. A passing case may excuse it. */
static void point_at_mishaps(const search *hunt)
{
    g_auto(GStrv) overflow = text_match("@overflow (\\d{1,9}) (.*)\\n", hunt->first_report->str);
    if (overflow && workspace_source(hunt->space, overflow[2]) &&
        !strstr(hunt->passing_reports->str, overflow[0]))
        suspect(hunt, overflow[2], (int)g_ascii_strtoll(overflow[1], NULL, 10),
                "In this case, a result here was too large for its type, and overflowed.");
    g_auto(GStrv) astray = text_match("@astray (\\d{1,9})( end|)\\n", hunt->first_report->str);
    guint64 index = astray ? g_ascii_strtoull(astray[1], NULL, 10) : G_MAXUINT;
    if (index >= hunt->list->sites->len ||
        (*astray[2] && strstr(hunt->passing_reports->str, astray[0])))
        return;
    const edit_site *site = SITE(index);
    g_autofree char *code = text_line(workspace_source(hunt->space, site->file), site->line);
    if (text_matches("(^|[;){])\\s*[fs]?scanf\\b", code))
        suspect(hunt, site->file, site->line,
                *astray[2]
                    ? "In this case it found no more input, and the program went on as if it had."
                    : "In this case the input did not fit its format, so it did not read all of "
                      "its values.");
}

/* The likelier edits go first, and among those, the ones at lines that no passing case reaches. */
static void try_edits(const search *hunt)
{
    g_autoptr(GPtrArray) helpful = g_ptr_array_new();
    g_autoptr(GHashTable) mended = g_hash_table_new(NULL, NULL);
    guint most_runs = MOST_RUNS / (workspace_links_sanitizer(hunt->space) ? SANITIZED_RUN : 1);
    guint too_many = hunt->failing->len / 2 + 1;
    for (int turn = 0; turn < 2 * (MOST_RANK + 1); turn++)
        for (guint number = 1; number < hunt->list->edits->len; number++) {
            single_edit *edit = &g_array_index(hunt->list->edits, single_edit, number);
            edit_site *site = SITE(edit->site);
            if (*hunt->space->runs > most_runs || hunt->suspects->len == MOST_SUSPECTS)
                break;
            if (edit->dropped || 2 * edit->rank + site->in_a_pass != turn ||
                !site->in_first_failure || g_hash_table_contains(mended, site) ||
                count_failures(hunt, number, hunt->first, 1) > 0 ||
                count_failures(hunt, number, hunt->passing, 1) > 0)
                continue;
            guint left = count_failures(hunt, number, hunt->failing, too_many);
            g_autofree char *again = g_strdup_printf(
                "If `%s` is also set inside a loop, every visible case passes.", edit->reset);
            if (left == 0 && g_hash_table_add(mended, site))
                suspect(hunt, site->file, edit->line,
                        *edit->reset ? again
                                     : "One small change to it makes every visible case pass.");
            else if (left < too_many && !*edit->reset)
                g_ptr_array_add(helpful, edit);
        }
    if (hunt->suspects->len == 0)
        point_at_mishaps(hunt);
    /* Where a program crashes, which cases pass is luck. */
    bool is_done = hunt->suspects->len > 0 || hunt->crashes;
    EACH (single_edit, edit, helpful)
        if (!is_done)
            suspect(hunt, SITE(edit->site)->file, edit->line,
                    "One small change to it makes more cases pass.");
}

static void point_at_conditions(const search *hunt)
{
    for (guint i = 0; i < hunt->list->sites->len; i++) {
        const edit_site *site = SITE(i);
        if (site->is_condition && site->is_telling && site->goes[0] != site->goes[1])
            suspect(hunt, site->file, site->line,
                    site->goes[0] ? "This condition was never true in any visible case."
                                  : "This condition was never false in any visible case.");
    }
}

static void point_at_lines_of_failures(const search *hunt)
{
    const edit_site *only = NULL;
    for (guint i = 0; i < hunt->list->sites->len; i++) {
        if (!SITE(i)->in_first_failure || SITE(i)->in_a_pass || SITE(i)->is_added)
            continue;
        if (only && only->line != SITE(i)->line)
            return;
        only = SITE(i);
    }
    if (only && !only->is_condition && only->failures == (int)hunt->failing->len)
        suspect(hunt, only->file, only->line,
                "It runs in every visible case that fails, and in none that passes.");
}

static check_result *first_logic_failure(const ledger *marks, result *graded)
{
    EACH (check_result, check, graded->checks) {
        const check_kind *kind = assignment_check_named(marks->task, check->id)->kind;
        if (check_failed_by(check, CAUSE_INTERFACE))
            return NULL;
        if (check->cause && !check->detail && kind != &spacing_check && !kind->judge &&
            !check_failed_by(check, CAUSE_MEMORY_ERROR) && !check_failed_by(check, CAUSE_LEAK) &&
            !check_failed_by(check, CAUSE_UNINITIALISED))
            return check;
    }
    return NULL;
}

void suspects_find(const ledger *marks, result *graded)
{
    check_result *check = marks->task->finds_suspects ? first_logic_failure(marks, graded) : NULL;
    if (!check)
        return;
    g_autoptr(workspace) space = workspace_like(marks->space, BUILD_EDITED);
    g_autoptr(edit_list) list = edits_compile(space, marks->space->sources);
    g_autoptr(GPtrArray) first = g_ptr_array_new();
    g_autoptr(GPtrArray) failing = g_ptr_array_new();
    g_autoptr(GPtrArray) passing = g_ptr_array_new();
    search hunt = {space, marks, list, first, failing, passing, check->suspects};
    hunt.crashes = check_failed_by(check, CAUSE_CRASH);
    const test_suite *suite = assignment_check_named(marks->task, check->id)->suite;
    bool has_answers = true;
    EACH (test_suite, each, marks->task->suites)
        EACH (test_case, trial, each->cases) {
            has_answers &= each->kind->has_lines;
            if (!trial->hidden && (!suite || each == suite))
                g_ptr_array_add(g_ptr_array_find(marks->failed, trial, NULL) ? failing : passing,
                                trial);
        }
    if (!list || (has_answers && failing->len == 0))
        return;
    const test_case *shown =
        ledger_tally(marks, assignment_check_named(marks->task, check->id))->first_case;
    g_ptr_array_add(first, (void *)shown);
    space->is_bounded = has_answers;
    G_GNUC_UNUSED g_autoptr(GString) shown_report = hunt.first_report = trace(&hunt, first);
    g_string_free(trace(&hunt, failing), TRUE);
    G_GNUC_UNUSED g_autoptr(GString) reports = hunt.passing_reports = trace(&hunt, passing);
    *space->runs = 0;
    if (has_answers)
        try_edits(&hunt);
    /* What follows a memory error, a wild value or a read that went astray says little about the
     * line itself.
     */
    hunt.was_cut_short |= strstr(marks->space->warnings->str, "[-Wint-conversion]") != NULL;
    EACH (check_result, other, graded->checks)
        hunt.was_cut_short |= check_failed_by(other, CAUSE_MEMORY_ERROR) ||
                              check_failed_by(other, CAUSE_UNINITIALISED) ||
                              (other->message && strstr(other->message, WENT_ON));
    if (check->suspects->len == 0 && has_answers && !hunt.was_cut_short)
        point_at_lines_of_failures(&hunt);
    if (check->suspects->len == 0 && !hunt.was_cut_short)
        point_at_conditions(&hunt);
    if (space->trouble->certain)
        trouble_note(marks->space->trouble, true, "%s", space->trouble->what);
}
