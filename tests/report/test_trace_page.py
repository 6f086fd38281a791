"""The page that make trace writes, in headless Chromium."""

import pytest
from courses import BATCH, CONSOLE, LEAKS, UNIT, Course, program
from kit import edited, mistake, reference, refusal, rpskit, write
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

SCRIPT = "</script><img src=x onerror='window.hacked = 1'>"
LIST = """#include <stdlib.h>
struct node { int value; struct node *next; };
struct node *push(struct node *head, int value)
{
    struct node *made = malloc(sizeof *made);
    made->value = value;
    made->next = head;
    return made;
}
int second(struct node *head)
{
    free(head);
    return head->next->value;
}
"""
LIST_TEST = """#include <check.h>
struct node *push(struct node *head, int value);
int second(struct node *head);
START_TEST(two_nodes)
{
    ck_assert_int_eq(second(push(push(0, 7), 8)), 7);
}
END_TEST
"""


class Trace:
    def __init__(self, page, folder, *words):
        done = rpskit("trace", *words, cwd=folder, status=0)
        self.page, self.path = page, done.stdout.split("\n")[1].strip()
        page.get(f"file://{self.path}")

    def text(self, selector):
        return self.page.find_element(By.CSS_SELECTOR, selector).get_attribute("textContent")

    def values(self, selector=""):
        return self.page.find_elements(By.CSS_SELECTOR, f"#memory button{selector}")

    def wordings(self, selector=""):
        return [each.text for each in self.values(selector)]

    def press(self, *keys):
        self.page.find_element(By.TAG_NAME, "body").send_keys(*keys)

    @property
    def line(self):
        return self.text(".code .current").strip()


@pytest.fixture
def traced(browser, tmp_path):
    def open_it(suite, files, source):
        course = Course(tmp_path, suite, files)
        return Trace(browser, tmp_path, *course.words(), write(tmp_path / "p.c", source))

    return open_it


def test_a_wrong_tally_opens_where_it_is_printed_and_leads_to_where_it_was_set(browser, tmp_path):
    source = edited(reference("12.2"), ("votes[index]++", "votes[index] += 2"))
    trace = Trace(browser, tmp_path, "12.2", write(tmp_path / "vote.c", source))
    assert "candidates[i], votes[i]" in trace.line
    assert trace.text("#output .wrong").endswith(": 2\n")
    assert trace.text("#output .typed")[0] in "ABCabc"
    assert "***Election Results!***\n" in trace.text("#expected")
    [each for each in trace.values() if each.text == "2"][-1].click()
    assert trace.line == "votes[index] += 2;"
    trace.press(Keys.RIGHT)
    assert trace.wordings(".changed") == ["2"]
    assert "Election" not in trace.text("#output")


def test_a_linked_list_in_a_unit_test(traced):
    trace = traced(UNIT, {"tests.c": LIST_TEST}, LIST)
    assert trace.line == "return head->next->value;"
    assert "freed" in trace.wordings()[0]
    trace.press(Keys.LEFT)
    assert trace.wordings() == ["→ block 2", "8", "→ block 1", "7", "NULL"]
    trace.press(Keys.HOME, Keys.RIGHT)
    assert trace.wordings(".unset") == ["not set"] * 2


def test_an_endless_run_keeps_its_start_and_its_end(traced):
    body = "int a[40] = {0};\nfor (unsigned i = 1; i > 0; i += 2)\na[i % 40]++;"
    trace = traced(BATCH, {"cases/x.out": "6\n"}, program(body))
    assert "of 3,000,000" in trace.text("#status") and trace.line.startswith("for")
    assert len(open(trace.path).read()) < 500_000
    trace.press(Keys.HOME)
    assert trace.line == "int a[40] = {0};"


def test_input_is_marked_as_it_is_read_and_text_stays_text(traced):
    body = f'char s[99];\nfgets(s, 99, stdin);\nputs(s);\nputs("@DATA@"); // {SCRIPT}'
    cases = {"cases/x.in": f"{SCRIPT}\nmore\n", "cases/x.out": SCRIPT}
    trace = traced(BATCH, cases, program(body))
    trace.press(Keys.END)
    assert trace.text("#input .read") == f"{SCRIPT}\n"
    assert trace.text("#output pre") == f"{SCRIPT}\n\n@DATA@\n"
    assert trace.page.execute_script("return window.hacked") is None


def test_a_driver_case_fits_a_phone(browser, tmp_path):
    source = reference("13.1").replace("++", "--", 1)
    size = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    trace = Trace(browser, tmp_path, "13.1", write(tmp_path / "coins.c", source))
    width = browser.execute_script("return document.documentElement.scrollWidth")
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert trace.values() and width == 360


def test_without_a_case_the_first_that_fails_is_watched(traced):
    cases = {f"cases/{number}.out": f"{number}\n" for number in range(5)}
    assert '"1"' in traced(BATCH, cases, program('puts("0");')).text("h1")


def test_a_hidden_case_cannot_be_watched(tmp_path):
    cases = {"cases/x.txt": "6\n", "cases/hidden-y.txt": "7\n"}
    course = Course(tmp_path, CONSOLE, cases, "file = p.c\nhidden = hidden-*")
    words = *course.words("trace"), write(tmp_path / "p.c", program('puts("6");'))
    assert "no case named hidden-y" in refusal(*words, "--case", "hidden-y", cwd=tmp_path)
    assert "Every visible case passes" in rpskit(*words, cwd=tmp_path, status=0).stdout


def at_end(traced, body, above=""):
    trace = traced(BATCH, {"cases/x.out": ""}, program(body, above))
    trace.press(Keys.END)
    return trace


def click(trace, label):
    path = f'//span[@class="label"][text()="{label}"]/following-sibling::button'
    trace.page.find_element(By.XPATH, path).click()


QUEUES = """struct node { int value; struct node *next; };
struct queue { struct node *first; int length; };
int add(struct queue *queue, int value) {
struct node *node = calloc(1, sizeof *node);
node->value = value;
queue->first = node;
return ++queue->length;
}"""


@pytest.mark.parametrize(
    "body, above, label, line",
    [
        ("int a[2] = {0};\nint *p = &a[1];\none();", "int one(void) { return 1; }", "p", "int *p"),
        (
            "struct queue a = {0}, b = {0};\nadd(&a, 1);\nadd(&b, 2);",
            QUEUES,
            "value",
            "node->value",
        ),
        (
            "down(21);",
            "int down(int n) {\nint own = n;\nif (n == 0) return 0;\ndown(n - 1);\n"
            "if (n == 21) exit(0);\nreturn own;\n}",
            "own",
            "int own",
        ),
        ("int stuck = 1, turns = 0;\nwhile (stuck)\nturns++;", "", "stuck", "int stuck"),
        ("int best = 5, other = 5;\nbest = other;", "", "best", "best = other"),
        (
            "int a[2] = {2, 1};\nqsort(a, 2, sizeof *a, order);",
            "int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }",
            "0",
            "qsort",
        ),
    ],
    ids=["pointer", "two queues", "recursion", "endless", "same value", "qsort"],
)
def test_a_value_leads_to_the_line_that_set_it(traced, body, above, label, line):
    trace = at_end(traced, body, above)
    click(trace, label)
    assert trace.line.startswith(line)


@pytest.mark.parametrize(
    "body, above, shown",
    [
        (
            "unsigned char rgb[3] = {255, 254, 253};\nsigned char c = -2;\nshort s = -258, u;",
            "",
            ["255", "254", "253", "-2", "-258", "not set"],
        ),
        (
            "double a = 123456789.12, b = 0.1 + 0.2;\nfloat c = 19.99f;",
            "",
            ["123456789.12", "0.30000000000000004", "19.99"],
        ),
        (
            "struct date d = {9, -3, 2026};\nd.month++;",
            "struct date { unsigned month : 4; int day : 6; int year; };",
            ["10", "-3", "2026"],
        ),
        ("int score = 7;\nvoid *item = &score;", "", ["7", "→ score"]),
        (
            "struct list *p = malloc(sizeof *p + 8);\np->count = 2;\np->item[0] = 70;",
            "struct list { int count; int item[]; };",
            ["NULL", "2", "70", "not set"],
        ),
    ],
    ids=["like the fill", "reals", "bit-fields", "void pointer", "flexible array"],
)
def test_a_value_is_shown_as_it_is(traced, body, above, shown):
    assert " | ".join(shown) in " | ".join(at_end(traced, body, above).wordings())


def test_what_is_cut_says_so(traced):
    above = "struct person { char first[30], last[30]; };"
    body = 'char lines[5][1024] = {"a"};\nstruct person all[12] = {[11] = {"Zed", "Roy"}};\n'
    trace = at_end(traced, body + "int grid[25][25] = {[24][24] = 77};", above)
    text = trace.text("#memory")
    assert "?" not in text and "not kept" in text and '"Roy"' in text and "77" in text


def test_text_in_any_language_is_text(traced):
    trace = at_end(traced, 'int größe = 1;\nfor (char *c = "Café"; *c; c++)\nputchar(*c);')
    assert trace.text("#output pre") == "Café" and "größe" in trace.text("#memory")


@pytest.mark.parametrize("slip", ["votes[index] += 2", "for (;;) putchar(' ')", "votes[index]++"])
def test_what_is_expected_has_the_students_own_choices(browser, tmp_path, slip):
    source = edited(reference("12.2"), ("votes[index]++", slip), ("Dalai Lama", "Zed Roy"))
    trace = Trace(browser, tmp_path, "12.2", write(tmp_path / "vote.c", source))
    assert "Zed Roy" in trace.text("#expected")


def test_standard_error_is_shown(traced):
    cases = {"cases/x.out": "", "cases/x.err": "no such file\n"}
    trace = traced(BATCH, cases, program('fputs("oops\\n", stderr);'))
    assert trace.text("#errors pre") == "oops\n"
    assert trace.text("#expected-errors pre") == "no such file\n"


def test_each_call_shows_what_it_returned_and_leads_into_it(traced):
    above = "int fib(int n) {\nif (n < 2)\nreturn n;\nreturn fib(n - 1) + fib(n - 2);\n}"
    trace = at_end(traced, "fib(4);", above)
    trace.press(Keys.LEFT, Keys.LEFT)
    assert trace.wordings()[:3] == ["4", "2", "1"] and "fib() returned" in trace.text("#memory")
    click(trace, "fib() returned")
    assert trace.line.startswith("return fib") and trace.wordings()[0] == "3"


def test_a_leak_opens_where_its_block_is_made(browser, tmp_path):
    course = Course(tmp_path, BATCH, {"cases/x.out": "1\n"}, checks=LEAKS)
    source = program('char *lost = malloc(4);\nlost = NULL;\nputs("1");')
    trace = Trace(browser, tmp_path, *course.words(), write(tmp_path / "p.c", source))
    assert "malloc" in trace.line


def test_a_wrong_result_opens_where_it_is_returned(traced):
    trace = traced(UNIT, {"tests.c": LIST_TEST}, LIST.replace("free(head);", "head->next = head;"))
    assert trace.line == "return head->next->value;" and trace.text(".current.wrong")


def test_a_freed_block_stays_in_sight_with_those_after_it(traced):
    trace = traced(UNIT, {"tests.c": LIST_TEST}, LIST)
    assert "block 2, freed on line 12" in trace.text(".freed") and "7" in trace.wordings()


def test_a_long_line_is_read_by_keyboard_and_a_reload_keeps_the_step(traced):
    trace = at_end(traced, f"int n = 1; // {'long ' * 80}")
    trace.press(Keys.SHIFT, Keys.RIGHT)
    assert trace.page.find_element(By.CSS_SELECTOR, ".code").get_property("scrollLeft") > 0
    trace.page.refresh()
    assert trace.line == "return 0;"


@pytest.mark.parametrize(
    "assignment, slip", [("13.1", "wrong_threshold"), ("14.2", "absolute_result")]
)
def test_a_drivers_wrong_result_opens_where_that_shows(browser, tmp_path, assignment, slip):
    trace = Trace(browser, tmp_path, assignment, mistake(assignment, slip))
    assert trace.text(".current.wrong").strip().startswith(("return", "puts", "printf"))


def test_a_lists_nodes_are_in_its_order(traced):
    body = "struct node *tail = push(0, 3), *head = push(push(tail, 2), 1);"
    trace = at_end(traced, body, LIST)
    assert [each for each in trace.wordings() if each.isdigit()][-3:] == ["1", "2", "3"]
