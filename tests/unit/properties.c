#include "unit/properties.h"

#include "author/import/import.h"
#include "edits/single_edits.h"
#include "explain/diagnostics.h"
#include "explain/difference.h"
#include "explain/fault.h"
#include "explain/warnings_and_habits.h"
#include "intake/person_names.h"
#include "rps/player_process.h"
#include "submission/submitted_files.h"
#include "syntax/constructs.h"
#include "syntax/expanded_source.h"
#include "toolchain/symbols.h"

#include <string.h>

static void assert_safe(const char *text)
{
    g_assert(g_utf8_validate(text, -1, NULL));
    for (; *text; text++)
        g_assert(*text == '\n' || !g_ascii_iscntrl(*text));
}

static void transcripts_survive_a_round_trip(const char *bytes, G_GNUC_UNUSED size_t size)
{
    g_autoptr(transcript) first = transcript_parse(bytes);
    g_autofree char *marked = transcript_format(first);
    g_autoptr(transcript) second = transcript_parse(marked);
    g_assert(g_str_has_prefix(first->text->str, "\xef\xbb\xbf") ||
             g_string_equal(first->text, second->text));
    g_assert(first->typed->len == second->typed->len);
}

/* The input is the expected transcript, a \1, and what a program printed. Wherever the program
 * printed a \2, it read a line. */
static void every_difference_is_charged(const char *bytes, size_t size)
{
    const char *split = memchr(bytes, '\1', size);
    g_autofree char *marked = g_strndup(bytes, split ? (size_t)(split - bytes) : size);
    g_autoptr(transcript) want = transcript_parse(marked);
    g_autofree char *input = transcript_input(want, want->typed->len);
    g_autoptr(transcript) got = transcript_new();
    GString *output = got->text;
    const char *unread = input;
    for (const char *at = split ? split + 1 : bytes + size; at < bytes + size; at++) {
        size_t length = *at == '\2' && *unread ? strcspn(unread, "\n") + 1 : 0;
        if (length > 0)
            g_array_append_vals(got->typed, &(span){output->len, output->len + length}, 1);
        g_string_append_len(output, length ? unread : at, length ? (gssize)length : 1);
        unread += length;
    }
    g_autoptr(GArray) marks = compare_transcripts(want, got, RUN_ENDED, &(leniency){0});
    bool charged = false;
    for (guint i = 0; i < marks->len; i++) {
        const line_mark *each = &g_array_index(marks, line_mark, i);
        if (each->verdict == LINE_RIGHT || each->verdict == LINE_UNREACHED || charged)
            continue;
        charged = true;
        g_autoptr(finding) found = finding_new(NULL, "%s", "");
        difference_show(found, want, got, each, RUN_ENDED, &(leniency){0});
        assert_safe(found->message->str);
        g_assert(difference_blame(got, each) <= got->text->len);
    }
    bool same_input = want->typed->len == got->typed->len &&
                      (!want->typed->len || !memcmp(want->typed->data, got->typed->data,
                                                    want->typed->len * sizeof(span)));
    bool same = g_string_equal(want->text, output);
    same = same || g_string_equal(want->text, g_string_append_c(output, '\n'));
    g_assert(charged != (same && same_input));
}

static void tokens_stay_in_order_within_the_source(const char *bytes, G_GNUC_UNUSED size_t size)
{
    g_autoptr(token_list) tokens = tokens_scan(bytes);
    const char *end = tokens->source;
    for (const token *each = tokens->at; each->kind; each++) {
        g_assert(each->length > 0 && each->start >= end);
        end = each->start + each->length;
    }
    g_assert(end <= tokens->source + strlen(bytes));
    g_ptr_array_unref(tokens_local_includes(bytes));
    g_free(expanded_anchor_lines(bytes));
}

static bool is_not_a_header(G_GNUC_UNUSED const void *context, const char *name)
{
    return *name != '/';
}

syntax_tree *parse_text(const char *source)
{
    return tree_parse(expanded_scan(source, is_not_a_header, NULL));
}

static bool holds_its_parts(const node *any, G_GNUC_UNUSED void *context)
{
    g_assert(any->type && any->first <= any->last);
    for (int i = 0; i < NODE_PARTS; i++)
        EACH_NODE (part, any->part[i])
            g_assert(any->first <= part->first && part->last <= any->last);
    return true;
}

/* And all that is built on a tree can take it. */
static void a_tree_is_sound(const char *source)
{
    g_autoptr(syntax_tree) tree = parse_text(source);
    g_assert((tree->outcome == TREE_READ) == !tree->stopped_at);
    EACH_NODE (item, tree->items)
        tree_walk(item, holds_its_parts, NULL);
    g_autoptr(GArray) sites = read_sites_new();
    g_autoptr(GPtrArray) trees = g_ptr_array_new();
    g_autoptr(GPtrArray) words = strings_new();
    trace_table *traced = trace_table_new();
    g_free(checks_insert(tree, sites, traced, true));
    trace_table_free(traced);
    g_autoptr(edit_list) edits = edits_new();
    g_free(edits_insert(edits, tree));
    g_ptr_array_add(trees, tree);
    strings_add(words, "f");
    g_autoptr(reach) reached = reach_new(trees, words);
    for (char **what = (char *[]){"recursion", "arrays", "globals", "while", "f", NULL}; *what;
         what++)
        g_assert(!constructs_find(reached, *what, true, false).place || tree->items);
    g_assert(!constructs_if_uses(reached, (char *[]){"&&", NULL}) || strstr(source, "&&"));
    g_assert(tree_loop_around(tree, "", 3) <= 3);
    g_array_unref(advice_find_habits(tree->tokens, true));
}

static void any_text_gives_a_sound_tree(const char *bytes, G_GNUC_UNUSED size_t size)
{
    g_autofree char *as_body = g_strconcat("typedef struct t { char m[4]; int b : 2; struct t *n; "
                                           "} T; T s; int g[2][3]; int f(int a, char *p) { ",
                                           bytes, "; }", NULL);
    a_tree_is_sound(bytes);
    a_tree_is_sound(as_body);
}

/* The input is sent as it is, and then as the text and the sanitizer's report of each kind of
 * event. */
static void faults_are_told_safely(const char *bytes, size_t size)
{
    for (unsigned kind = 0; kind < FIRST_REQUEST; kind++) {
        g_autoptr(GPtrArray) events = events_new();
        const unsigned kinds[] = {kind, EVENT_RAW};
        for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
            event_header header = {kinds[i], .value = (int64_t)size, .frame_count = (uint32_t)size};
            g_autoptr(GString) message = g_string_new_len((char *)&header, sizeof header);
            g_string_append_len(message, bytes, (gssize)size);
            events_read(events, message->str, message->len);
        }
        bool is_fault = events_fault(events);
        events_read(events, bytes, size);
        g_autoptr(fault) parsed = fault_read(events, NULL);
        g_assert(parsed || !is_fault);
        if (!parsed)
            continue;
        g_assert(parsed->rule->why != NULL && parsed->event->frames->len <= MOST_FRAMES);
        assert_safe(parsed->words);
        assert_safe(parsed->variable ? parsed->variable : "");
    }
    g_autoptr(GString) object = g_string_new_len(bytes, (gssize)size);
    g_ptr_array_unref(symbols_list(object, SYMBOLS_DEFINED));
}

static void diagnostics_are_told_safely(const char *bytes, G_GNUC_UNUSED size_t size)
{
    g_autoptr(finding) found = diagnostics_first_error(bytes);
    if (found) {
        diagnostics_advise(found, bytes, bytes);
        finding_set_raw(found, bytes);
        assert_safe(found->message->str);
        assert_safe(found->raw);
        g_assert(found->line >= 0);
    }
    g_autoptr(result) graded = result_new("", "");
    g_autoptr(GString) text = g_string_new(bytes);
    g_autoptr(GHashTable) none = g_hash_table_new(g_str_hash, g_str_equal);
    submission work = {.file = &(submitted_file){.shown = "p.c"}, .source = text, .includes = none};
    result_add_check(graded, "", "", 1)->status = STATUS_FAIL;
    notes_tell_warnings(&(build){&(workspace){&work}, .warnings = text}, graded);
    EACH (char, note, graded->notes)
        assert_safe(note);
}

static void a_scribbled_board_reads_soundly(const char *bytes, size_t size)
{
    enum { LANES = 3, ROUNDS = 5 };
    g_autofree char *memory = g_malloc0(board_size(LANES, ROUNDS));
    for (size_t i = 0; size > 0 && i < board_size(LANES, ROUNDS); i++)
        memory[i] = bytes[i % size];
    seat place = {.shared = (board *)memory, .lanes = LANES, .rounds = ROUNDS};
    g_autofree char *name = seat_name(&place);
    assert_safe(name);
    g_assert(g_utf8_strlen(name, -1) <= 60 && !strchr(name, '\n'));
    g_assert(seat_lane(&place) < LANES);
    g_assert(seat_move(&place, ROUNDS - 1, seat_lane(&place)) <= ILLEGAL_MOVE);
}

static void names_become_safe_text(const char *bytes, G_GNUC_UNUSED size_t size)
{
    g_autofree char *safe = text_safe(bytes);
    g_autofree char *again = text_safe(safe);
    g_autofree char *plain = submitted_plain_name(safe);
    g_autofree char *key = name_key(safe);
    g_assert(strcmp(safe, again) == 0);
    assert_safe(plain);
    assert_safe(key);
}

#define ODD_BYTES "~\n~\n~ ~\r~\033[2J~\xff~\xc3\xa9~\xe2\x80\xae"

/* The folder does not exist, so no file is read. */
static void tests_are_imported_or_refused(const char *bytes, G_GNUC_UNUSED size_t size)
{
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    EACH (import_format, format, import_formats()) {
        g_autoptr(test_import) tests = import_new("/nowhere/at/all/source", "p");
        format->read(tests, text);
        assert_safe(tests->problem ? tests->problem : "");
        EACH (char, sentence, tests->left_out)
            assert_safe(sentence);
        EACH (import_case, trial, tests->cases)
            g_assert(text_matches("^[a-z0-9_-]+\\z", trial->name) && trial->weight >= 0);
    }
}

const property properties[PROPERTY_COUNT] = {
    {"transcript", transcripts_survive_a_round_trip,
     "{{~}}~{{a}}\n~Name: ~{~\xef\xbb\xbf" ODD_BYTES},
    {"comparison", every_difference_is_charged, "a: {{x}}\n~a: \2~a: ~b\n~b~\1~\1~\2" ODD_BYTES},
    {"tokens", tokens_stay_in_order_within_the_source,
     "if~(~)~&&~\"~'~\\~/*~*/~//~#~#include \"~while (~do~{~}~;" ODD_BYTES},
    {"syntax", any_text_gives_a_sound_tree,
     " a~ p~ f~ T~ s~s.m~s.b~g[a]~->n~(~)~[~]~{~}~;~;~,~=~+~++~&~*~&&~?~:~1~\"%s%.*s\"~ int~ char~ "
     "struct~ enum~ union~"
     " typedef~ static~ extern~ sizeof~ if(a)~ else~ while(a)~ for(;;)~ do~ switch(a)~ case~ "
     "return~ goto~ break~"
     " strcpy(~ printf(~ scanf(~ memcpy(~ strncmp(~ __typeof__~ __attribute__(())~ __auto_type~ "
     "_Generic(~ asm~"
     " __builtin_va_arg(~ __label__~...~\n# 3 \"/x.h\" 1 3\n~\n# 2 \"a.c\" 2\n~\n#pragma x\n"},
    {"faults", faults_are_told_safely,
     "ERROR: AddressSanitizer~: SEGV~: heap-buffer~\nWRITE of size 4~\nallocated by~$T~"
     "    #0 0x1  (/a/p+0x1f)~[32, 40) 'v' <== Memory access" ODD_BYTES},
    {"diagnostics", diagnostics_are_told_safely,
     "submission.c:~3:~99999999999:~1: ~error: ~warning: ~undefined reference to `~'~ "
     "[-Wall]" ODD_BYTES},
    {"board", a_scribbled_board_reads_soundly, "\1~\2~Name" ODD_BYTES},
    {"imports", tests_are_imported_or_refused,
     "t1 ~ stdin=~ command=~files=p.c~expected_files=~\"~\"\"\"~'~f\"{~b'\\x~\\~[~]~{~}~:~,~=~#~"
     "case=a\n~input=~output=~outputend=x\n~gradereduction=5%\n~{\"tests\":[{\"run\":\"~\"}]}~"
     "gcc -o a a.c~&&" ODD_BYTES},
    {"names", names_become_safe_text, "rps~ (1)~-2~.c~/~O'Neil~, " ODD_BYTES},
};
