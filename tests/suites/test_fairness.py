"""Right programs get full marks, however they are written or saved."""

import pytest

from kit import (
    BEAT_LAST,
    ROOT,
    edited,
    failure,
    failures,
    grade,
    mistake,
    reference,
    strategy,
    write,
)

HEADERS = "".join(
    f"#include <{name}.h>\n"
    for name in "ctype fcntl locale stdio stdlib string time unistd wchar".split()
)
READ_LETTER = 'scanf(" %c", &letter) != 1'
ASK = "static int ask_choice(void)"
TITLE = 'puts("***Voting Machine!***");'

HARMLESS = {
    "no-buffering": "setbuf(stdout, NULL); setbuf(stdin, NULL);",
    "windows": 'system("cls"); system("pause");',
    "sleep": "sleep(5); usleep(900000);",
    "busy-wait": "for (time_t end = time(NULL) + 2; time(NULL) < end;) {}",
    "chatter": 'for (int i = 0; i < 9999; i++) fprintf(stderr, "%300d\\n", i);',
    "false-alarm": 'fputs("==1==ERROR: AddressSanitizer: SEGV\\n@fault time\\n", stderr);',
    "locale": 'setlocale(LC_ALL, "");',
    "named-locale": 'if (!setlocale(LC_ALL, "pt_BR.UTF-8")) return 1;',
    "reopened-output": 'freopen(NULL, "wb", stdout);',
    "leak": "malloc(100);",
    "overflowing-hash": "volatile int hash = 1 << 30; hash *= 31;",
}


def test_the_terminal_can_be_read_by_its_name(grade_source):
    body = 'static FILE *f; char s[9]; f = f ? f : fopen("/dev/tty", "r"); return *fgets(s, 9, f);'
    source = edited(
        reference("12.2"),
        (READ_LETTER, "!(letter = next())"),
        (ASK, f"static int next(void) {{ {body} }}\n{ASK}"),
    )
    assert failures(grade_source("12.2", HEADERS + source)) == []


@pytest.mark.parametrize("statement", HARMLESS.values(), ids=HARMLESS)
def test_harmless_habits_pass(grade_source, statement):
    source = edited(reference("12.2"), (TITLE, statement + TITLE))
    assert grade_source("12.2", HEADERS + source)["score"] == 10


def test_warnings_and_exit_status_earn_notes_at_most(grade_source):
    source = edited(
        reference("12.2"),
        ("#include <ctype.h>", ""),
        ("int main", "void main"),
        ("return 0;", 'system("cls"); exit(3);'),
    )
    result = grade_source("12.2", source)
    notes = " ".join(result["notes"])
    assert result["score"] == 10
    assert all(words in notes for words in ("#include", "int main", "system()", "exit status"))


def test_a_student_may_use_names_that_only_linux_takes(grade_source):
    own = "int index, linux; int getline(int n) { return n; } int random(int n) { return n; }\n"
    assert grade_source("12.1", "#include <stdlib.h>\n" + reference("12.1") + own)["score"] == 10


def test_wide_strings_are_printed_in_utf_8(grade_source):
    source = edited(
        reference("12.2"),
        ("Dalai Lama", "Zoë"),
        (
            TITLE,
            'setlocale(LC_ALL, ""); if (printf("%.0s", "") + wcstombs(0, L"Zoë", 0) == 4)' + TITLE,
        ),
    )
    assert grade_source("12.2", HEADERS + source)["score"] == 10


@pytest.mark.parametrize("statement", ["fclose(stdin);", "close(0);"])
def test_a_program_that_closes_its_input_reads_nothing(grade_source, statement):
    source = edited(reference("12.2"), (TITLE, statement + TITLE))
    assert grade_source("12.2", HEADERS + source)["score"] <= 4


@pytest.mark.parametrize(
    "switch",
    [
        "__attribute__((no_sanitize_address, no_sanitize_undefined))",
        '__attribute__((__no_sanitize__("address", "bounds")))',
        '[[gnu::no_sanitize("all")]]',
        "#define OFF(a, b) a##b\n__attribute__((OFF(no_address, _safety_analysis)))",
        '#pragma GCC optimize("O2", "no-sanitize=all")\n',
        '_Pragma("GCC optimize \\"no-sanitize=address\\"")',
        'const char *__asan_default_options() { return "poison_heap=0"; }',
    ],
)
def test_the_memory_checks_cannot_be_turned_off(grade_source, switch):
    slip = f"{switch} void slip(void) {{ char *p = malloc(4); p[5] = 0; }}\n"
    result = grade_source(
        "12.2", HEADERS + slip + edited(reference("12.2"), (TITLE, "slip();" + TITLE))
    )
    assert (result["score"], failure(result)["cause"]) == (8, "memory-error")


@pytest.mark.parametrize(
    "room, then", [(1000, ""), (1000, "return 7;"), (1000, "abort();"), (3, "abort();")]
)
def test_what_follows_a_memory_error_is_forgiven_up_to_its_price(grade_source, room, then):
    source = edited(
        mistake("14.2", "room_for_1000").read_text(),
        ("        moves2[i] =", f"if (i == {room}) {{ {then} }} moves2[i] ="),
    )
    score = grade_source("14.2", source.replace("malloc(NTRIAL", f"malloc({room}"))["score"]
    assert score == 8 if room == 1000 else score < 6


def test_an_inline_function_links_just_when_gcc_links_it(grade_source):
    rps = reference("12.1")
    assert grade_source("12.1", edited(rps, ("static ", "static inline ")))["score"] == 10
    result = grade_source("12.1", edited(rps, ("static ", "inline ")))
    assert result["score"] == 0 and "Write static inline" in failure(result)["message"]


def test_a_student_may_use_libcs_names(grade_source):
    source = edited(
        reference("12.2"),
        ("print_menu", "write"),
        ("ask_choice", "read"),
        ("print_results", "time"),
        ("candidates", "system"),
        ("static ", ""),
    )
    assert grade_source("12.2", source)["score"] == 10


@pytest.mark.parametrize(
    "names",
    [
        ("A", "B", "C"),
        ("Al", "Alan", "Al B: 2"),
        ("Bernie Sanders", "The Black Panther", "Dalai Lama"),
        ("Write-in candidate Carl", "The Candidate Bob", "Enter"),
        ("Åsa", "Città", "х Ѡ\u00a0"),
        ("José", "李", "100% (C)"),
        ("Plan B. Smith", "Vitamin C: Jr.", "Invalid input"),
        (r"Ren\351e", "Candidate", "Mr. A-C"),
    ],
)
def test_any_three_candidates_pass(grade_source, names):
    source = reference("12.2")
    start, end = source.index('"Dalai'), source.index("Panther") + len('Panther"')
    source = source[:start] + ", ".join(f'"{name}"' for name in names) + source[end:]
    assert failures(grade_source("12.2", source)) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("// Renée, ½\n" + text).encode("latin-1"),
    ],
    ids=["bom", "crlf", "cr", "latin-1"],
)
def test_source_passes_as_it_was_saved(grade_source, change):
    assert grade_source("12.1", change(reference("12.1")))["score"] == 10


@pytest.mark.parametrize(
    "menu, score",
    [
        (r"Candidate %c  : %s\n", 9),
        (r"Candidate %c:\t%s ", 9),
        (r"Candidate %c:\n%s\n", 9),
        (r"Candidate %c; %s\n", 8),
        (r"%c) %s\n", 8),
    ],
)
def test_a_slip_in_the_menu_costs_once_whatever_the_names(grade_source, menu, score):
    source = edited(reference("12.2"), (r"Candidate %c: %s\n", menu), ("Dalai Lama", "Ada L."))
    assert grade_source("12.2", source)["score"] == score


def test_an_operator_in_a_macro_counts(grade_source):
    source = mistake("12.1", "no_logical_operator").read_text()
    assert (
        grade_source("12.1", "#include <iso646.h>\n" + source.replace(") & (", ") and ("))["score"]
        == 10
    )
    assert grade_source("12.1", source + "#if 0\nif (a && b)\n#endif\n")["score"] == 9


def test_the_last_newline_may_be_missing(grade_source):
    rps = edited(reference("12.1"), ('puts("Thanks', 'printf("Thanks'))
    assert grade_source("12.1", rps)["score"] == 10
    assert grade_source("13.1", edited(reference("13.1"), ("puts(", "printf(")))["score"] == 10


def test_a_leftover_main_is_ignored(grade_source):
    coin = reference("13.1") + "int get_player1_move(void) { return 1; }\nint main() { nope(); }"
    assert grade_source("13.1", coin)["score"] == 10
    player = strategy() + (
        '#include "rps_match.h"\nconst rps_player *all[] = {&rps_bot_rock};\n'
        "int main() { return play_match(all[0], &student_player); }"
    )
    assert grade_source("14.1", player)["score"] == 10


def test_a_wrong_or_missing_part_a_costs_only_its_own_points(grade_source):
    for change in ("return 3;", "return 9;"), ("int get_player2_move(", "int other("):
        result = grade_source("13.1", edited(reference("13.1"), change))
        assert failure(result)["id"] == "player2-move" and result["score"] >= 7


@pytest.mark.parametrize(
    "main",
    [
        "int r = play_rounds(&rps_bot_rock, &student_player, 10000);"
        'printf("Second won by %d,%03d", -r / 1000, -r % 1000); exit(1);',
        'play_rounds(&rps_bot_rock, &rps_bot_rock, 10000); puts("A draw.");',
        "int r = 0; for (int i = 0; i < 10; i++) r += play_match(&rps_bot_random, &rps_bot_rock);"
        'printf("%d", r);',
        'printf("%d ", play_match(&rps_bot_random, &rps_bot_rock));'
        'printf("%d", play_rounds(&student_player, &rps_bot_no_repeat, 10000));',
    ],
    ids=["in-words", "draw", "ten-matches", "two-matches"],
)
def test_main_may_word_its_result_freely(grade_source, main):
    source = reference("14.2").split("int main")[0] + f"int main(void) {{ {main} }}"
    assert failures(grade_source("14.2", source)) == []


def test_a_main_that_prints_no_result_fails_even_if_the_match_is_level(grade_source):
    main = 'int main(void) { play_rounds(&rps_bot_rock, &rps_bot_rock, 10000); puts("Done"); }'
    source = reference("14.2").split("int main")[0] + main
    assert failure(grade_source("14.2", source))["id"] == "main"


def test_the_kits_own_header_is_used_and_the_students_own_is_found(tmp_path):
    write(tmp_path / "deep" / "er" / "rps_player.h", "#error stale")
    write(tmp_path / "deep" / "er" / "mine.h", "#define ONE 1")
    write(
        tmp_path / "deep" / "er" / "RPS_Ann (1).C",
        strategy(
            BEAT_LAST.replace("+ 1", "+ ONE"),
            above='#include "mine.h"\n#include "../../assignments/include/rps_player.h"',
        ),
    )
    write(tmp_path / "rps_helpers.c", "int helper;")
    write(tmp_path / "rps_your_name.c", (ROOT / "starter/14.1/rps_your_name.c").read_text())
    result = grade("player", tmp_path)
    assert (result["score"], result["file"]) == (10, "deep/er/RPS_Ann (1).C")


def test_copies_are_ambiguous_only_if_they_differ(tmp_path):
    write(tmp_path / "rps.c", reference("12.1"))
    write(tmp_path / "rps (1).c", reference("12.1").replace("\n", "\r\n"))
    assert grade("12.1", tmp_path)["score"] == 10
    write(tmp_path / "old" / "rps.c", reference("12.1") + "// more")
    assert failure(grade("12.1", tmp_path))["cause"] == "ambiguous-file"


def test_a_variable_never_set_gives_the_same_result_every_time():
    results = [grade("12.2", mistake("12.2", "counters_never_set")) for _ in range(3)]
    assert results[0]["score"] < 10 and results == results[:1] * 3
