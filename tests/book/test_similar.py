"""Ranking the pairs of submissions that are most alike."""
import re

from kit import ROOT, Book, edited, reference

RPS = reference("12.1")
STARTER = (ROOT / "starter" / "12.1" / "rps.c").read_text()
INDEPENDENT = {
    name: (ROOT / "tests" / "solutions" / "12.1" / name / "rps.c").read_text()
    for name in ("clumsy_nine_ifs", "getline_recursive", "over_engineer_tables")
}


def ranked(book, programs):
    files = {f"{student}/rps.c": text for student, text in programs.items()}
    pairs = book.folder(files).json["similar"]
    return [(sorted(pair["students"]), pair["score"]) for pair in pairs]


def disguised(text):
    """With other names, no comments or indentation, and dead code after most statements."""
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    for number, name in enumerate(re.findall(r"\b(?:int|char|bool) \*?(\w+)", text)):
        if name != "main":
            text = re.sub(rf'("(?:\\.|[^"])*")|\b{name}\b', lambda m: m[1] or f"v{number}", text)
    text = re.sub(r"(?m)^(    \w.*\);)$", r"\1 if (0) spare++;", text)
    return "static int spare;\n" + re.sub(r"(?m)^ +", "", text)


def test_a_disguised_copy_comes_first_on_every_run(tmp_path):
    book, programs = Book(tmp_path), {**INDEPENDENT, "ann": RPS, "bo": disguised(RPS)}
    pairs = ranked(book, programs)
    (students, score), *others = pairs
    assert students == ["ann", "bo"] and 0.5 < score < 1
    assert all(other < score / 2 for _, other in others)
    assert ranked(book, programs) == pairs


def test_identical_files_are_alike_in_a_class_of_two(tmp_path):
    assert ranked(Book(tmp_path), {"ann": RPS, "bo": RPS}) == [(["ann", "bo"], 1)]


def test_the_starter_is_nobodys_copy(tmp_path):
    begun = edited(STARTER, ("return 0;", 'puts("Goodbye!");\nreturn 0;'))
    assert ranked(Book(tmp_path), {"ann": STARTER, "bo": STARTER, "cy": begun, "di": begun}) == []
