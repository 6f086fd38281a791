"""class.html in headless Chromium: as a plain file, and served by rpskit mark."""

import fcntl
import http.client
import os
import subprocess
import zipfile
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from courses import BATCH, Course, program
from kit import GRADER, HEADER, Results, edited, mistake, read_csv, reference, refusal, rpskit
from kit import write, write_class, write_zip

SCRIPT = "</script><img src=x onerror='window.hacked = 1'>"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.hacked = 1"/>'
VOTE = reference("12.2")
WORK = {
    "ann/vote.c": f"{VOTE}/* {SCRIPT} */\n",
    "ann/match.c": reference("14.2"),
    "ann/design.svg": PICTURE,
    "ann/rps.c": mistake("12.1", "missing_space").read_text(),
    "bo/vote.c": VOTE,
    "bo/rps.c": mistake("12.1", "missing_space").read_text(),
    "cy/vote.c": VOTE,
    "cy/rps.c": mistake("12.1", "misspelt_prompt").read_text(),
    "<b onclick=x>di/final.c": reference("12.1"),
}


class Desk:
    def __init__(self, page, out):
        self.page, self.out, self.server = page, out, None

    def start(self):
        self.stop()
        self.server = subprocess.Popen([GRADER, "mark", "--out", self.out], stdout=subprocess.PIPE)
        self.server.stdout.readline()
        self.address = self.server.stdout.readline().decode().strip()

    def stop(self):
        if self.server:
            self.server.terminate()
            self.server.communicate()
            self.server = None

    def open(self, place):
        self.page.get("about:blank")
        self.page.get(f"{self.address}#{place}")

    def press(self, *keys):
        ActionChains(self.page).send_keys(*keys).perform()

    def text(self, selector="#view"):
        return self.page.execute_script(f"return document.querySelector('{selector}').innerText")

    def wait(self, words):
        WebDriverWait(self.page, 60, 0.05).until(lambda _: words in self.text("#status"))

    def settle(self):
        WebDriverWait(self.page, 60, 0.05).until(
            lambda page: page.execute_script("return !desk.isSending")
        )

    def run(self, files, *words):
        return Results(
            self.out, write_zip(self.out.parent / "more.zip", files), *words, command="class"
        )

    def click(self, label):
        self.page.find_element(By.XPATH, f'//button[text()="{label}"]').click()

    def cells(self, assignment):
        return {row["id"]: row[assignment] for row in read_csv(self.out / "grades.csv")}


@pytest.fixture
def desk(browser, tmp_path):
    Results(tmp_path / "out", write_class(tmp_path / "class", WORK), command="class")
    served = Desk(browser, tmp_path / "out")
    served.start()
    yield served
    served.stop()
    assert not browser.execute_script("desk.failed = []; return window.hacked")
    assert not [line for line in browser.get_log("browser") if line["source"] == "javascript"]


def test_marking_by_keyboard_undoing_and_a_restart(desk):
    desk.open("student/ann/12.2")
    desk.press("2", Keys.ENTER)
    assert desk.text("h1").startswith("bo")
    desk.press("1", "c", "3", Keys.TAB, "Say why", Keys.ENTER, Keys.ENTER)
    desk.wait("Saved")
    assert list(desk.cells("12.2").values())[1:] == ["11.5", "11.5", "10"]
    feedback = (desk.out / "feedback/bo.txt").read_text()
    assert "line 3, your instructor says" in feedback and "Not met: A comment" in feedback
    assert "the marking page" in rpskit("history", "bo", "--out", desk.out).stdout
    desk.press("u")
    desk.wait("Saved")
    assert desk.cells("12.2")["bo"] == "10"
    desk.start()
    desk.open("student/ann/12.2")
    assert "has 1.5" in desk.text() and SCRIPT in desk.text()


def test_a_mark_outlasts_another_run_and_a_restart(desk):
    desk.open("student/ann/12.2")
    held = os.open(desk.out / ".rpskit", os.O_RDONLY)
    fcntl.flock(held, fcntl.LOCK_EX)
    desk.press(Keys.ENTER)
    desk.wait("Waiting for another run")
    assert desk.cells("12.2")["ann"] == "10"
    os.close(held)
    desk.wait("Saved")
    assert desk.cells("12.2")["ann"] == "12"
    desk.stop()
    desk.press("1", Keys.ENTER)
    desk.wait("cannot be reached")
    desk.start()
    desk.open("")
    desk.wait("Saved")
    assert desk.cells("12.2")["bo"] == "11.5"


def test_a_misnamed_diagram_can_be_opened_and_accepted(desk):
    desk.run({"bo/match.c": reference("14.2"), "bo/UML diagram.svg": PICTURE})
    desk.open("attention")
    href = desk.page.find_element(By.LINK_TEXT, "UML diagram.svg").get_attribute("href")
    with urlopen(href) as served:
        assert (
            served.read().decode() == PICTURE
            and "sandbox" in served.headers["Content-Security-Policy"]
        )
    desk.page.execute_script("decide('bo', '14.2', 'file', 'UML diagram.svg', 'It is the diagram')")
    desk.settle()
    assert desk.cells("14.2")["bo"] == "10" and "UML diagram.svg is not" not in desk.text()
    desk.open("student/bo/14.2")
    assert desk.page.find_element(By.TAG_NAME, "img").get_property("naturalWidth") == 9
    assert "No file was handed in" not in desk.text() and desk.text(".code .keyword")


def test_two_tabs_lose_nothing(desk):
    desk.open("student/ann/12.2")
    first = desk.page.current_window_handle
    desk.page.switch_to.new_window("tab")
    desk.open("student/ann/12.2")
    desk.press("1", Keys.ENTER)
    desk.wait("Saved")
    desk.page.close()
    desk.page.switch_to.window(first)
    desk.press(Keys.ENTER, "1", Keys.ENTER)
    desk.wait("changed elsewhere")
    WebDriverWait(desk.page, 60).until(lambda _: "Saving" not in desk.text("#status"))
    assert (desk.cells("12.2")["ann"], desk.cells("12.2")["bo"]) == ("11.5", "11.5")
    desk.click("Drop it")
    desk.press("u", "u")
    desk.settle()
    assert (desk.cells("12.2")["ann"], desk.cells("12.2")["bo"]) == ("11.5", "10")


def test_a_mark_is_for_the_attempt_on_the_screen(desk):
    desk.open("student/ann/12.2")
    desk.press("c", "3", Keys.TAB, "Old code", Keys.ENTER)
    desk.settle()
    desk.run({"ann/vote.c": VOTE + "// newer"})
    desk.press(Keys.ENTER)
    desk.wait("attempt 2 counts now")
    desk.settle()
    assert desk.cells("12.2")["ann"] == "10" and "Save mine anyway" not in desk.text("#status")
    desk.click("Drop it")
    desk.open("student/ann/12.2")
    assert "Old code" not in desk.text(".code") + (desk.out / "feedback/ann.txt").read_text()


def test_the_same_mark_settles_a_newer_attempt(desk):
    desk.open("student/ann/12.2")
    desk.press(Keys.ENTER)
    desk.settle()
    assert ("ann", "12.2", "newer-attempt") in desk.run({"ann/vote.c": VOTE + "// newer"}).attention
    desk.open("student/ann/12.2")
    desk.press(Keys.ENTER)
    desk.settle()
    assert "newer-attempt" not in (desk.out / "class.json").read_text()


def test_a_double_press_gives_one_mark(desk):
    desk.open("student/ann/12.2")
    desk.page.execute_script(
        "for (const _ of [1, 2]) document.querySelector('.mark').requestSubmit()"
    )
    desk.settle()
    assert list(desk.cells("12.2").values())[1:] == ["12", "10", "10"]


def test_comments_add_up_and_one_that_is_half_typed_outlasts_a_reload(desk):
    desk.open("student/ann/12.2")
    desk.press("c", "3", Keys.TAB, "First", Keys.ENTER, "c", "3", Keys.TAB, "Second", Keys.ESCAPE)
    desk.open("student/ann/12.2")
    desk.press(Keys.ENTER)
    desk.settle()
    feedback = desk.out / "feedback/ann.txt"
    assert "First" in feedback.read_text() and "Second" in feedback.read_text()
    desk.press("u", "u")
    desk.settle()
    assert "First" in feedback.read_text() and "Second" not in feedback.read_text()


def test_a_mark_under_a_score_is_said_to_have_no_effect(desk):
    desk.run(
        {"ann/x": ""}, "--overrides", write(desk.out.parent / "o.csv", HEADER + "bo,12.2,score,7,x")
    )
    desk.open("student/bo/12.2")
    assert "a mark has no effect" in desk.text(".mark")


def test_ticks_outlast_a_comment_and_come_back_as_ticks(desk):
    desk.open("student/ann/12.2")
    desk.press("1", "2", "c", "3", Keys.TAB, "Hm", Keys.ENTER)
    desk.settle()
    desk.press(Keys.ENTER)
    desk.settle()
    desk.open("student/ann/12.2")
    boxes = desk.page.find_elements(By.CSS_SELECTOR, ".mark [type=checkbox]")
    assert [box.is_selected() for box in boxes[:3]] == [False, False, True]
    assert "Comment: Hm" in desk.text(".code") and desk.cells("12.2")["ann"] == "11"
    again = desk.run({"ann/x": ""}, "--overrides", desk.out / "decisions.csv")
    assert again.text("feedback/ann.txt").count("Not met") == 2
    assert "decisions.csv" not in rpskit("history", "ann", "--out", desk.out).stdout


def canvas_term(desk, vote_cell=""):
    """Starts again, with 12.2 and then 14.2 from Canvas."""
    desk.out = desk.out.parent / "canvas"
    export = write(
        desk.out.parent / "export.csv",
        "Student,ID,Section,HW 12.2 (8),HW 14.2 (9)\nPoints Possible,,,12,10\n"
        f'"Lee, Ann",101,A,{vote_cell},\n',
    )
    desk.run({"leeann_101_1_vote.c": VOTE}, "--assign", "12.2", "--roster", export)
    desk.run({"leeann_101_2_match.c": reference("14.2")}, "--assign", "14.2")
    desk.start()


def test_a_mark_for_last_week_reaches_the_import_file(desk):
    canvas_term(desk)
    desk.open("student/101/12.2")
    desk.press("1", Keys.ENTER)
    desk.settle()
    row = read_csv(desk.out / "canvas-import.csv")[-1]
    assert (row["HW 12.2 (8)"], row["HW 14.2 (9)"]) == ("11.5", "10")


def test_last_weeks_edited_cell_is_still_there_to_settle(desk):
    canvas_term(desk, vote_cell="7")
    desk.open("attention")
    desk.click("Overwrite it")
    desk.settle()
    assert read_csv(desk.out / "canvas-import.csv")[-1]["HW 12.2 (8)"] == "10"


def test_both_of_two_files_can_be_read_before_one_is_chosen(desk):
    desk.run({"ed/voting.c": VOTE, "ed/voting_old.c": "// older"})
    desk.open("attention")
    for name, text in ("voting.c", VOTE), ("voting_old.c", "// older"):
        with urlopen(desk.page.find_element(By.LINK_TEXT, name).get_attribute("href")) as served:
            assert served.read().decode() == text
    pickers = desk.page.find_elements(By.NAME, "assignment")
    assert {picker.get_property("value") for picker in pickers} == {""}


def test_a_mark_is_returned_once_the_work_is_said_to_be_no_groups(desk):
    desk.out = desk.out.parent / "canvas"
    roster = write(desk.out.parent / "roster.csv", "id,name\n101,Ann Lee\n")
    desk.run({"red_101_1_vote.c": VOTE}, "--roster", roster)
    desk.start()
    desk.open("attention")
    desk.click("Dismiss")
    desk.settle()
    desk.open("student/101/12.2")
    desk.press("1", Keys.ENTER)
    desk.settle()
    with zipfile.ZipFile(desk.out / "return/12.2.zip") as returned:
        assert "Score: 11.5/12" in returned.read("student_101_1_feedback.c").decode()
    assert desk.cells("12.2") == {"101": "11.5"}


def test_a_mark_for_no_diagram_is_looked_at_again_once_one_is_accepted(desk):
    desk.run({"bo/match.c": reference("14.2"), "bo/uml.svg": PICTURE})
    desk.open("student/bo/14.2")
    assert "uml.svg is not" in desk.text(".mark")
    desk.press(Keys.ENTER)
    desk.settle()
    desk.open("student/bo/14.2")
    rows = write(desk.out.parent / "o.csv", HEADER + "bo,14.2,attach,uml.svg,x")
    assert ("bo", "14.2", "unseen-file") in desk.run({"bo/x": ""}, "--overrides", rows).attention
    desk.press(Keys.ENTER)
    desk.wait("another file counts")
    desk.settle()
    desk.page.execute_script("go('bo', '14.2'); show()")
    desk.press("1", Keys.ENTER)
    desk.wait("Saved.")
    assert "unseen-file" not in (desk.out / "class.json").read_text()


def test_a_pdf_diagram_is_shown_in_a_frame(desk):
    desk.run({"bo/match.c": reference("14.2"), "bo/design.pdf": "%PDF-1.4"})
    desk.open("student/bo/14.2")
    with urlopen(desk.page.find_element(By.TAG_NAME, "iframe").get_attribute("src")) as served:
        assert (served.headers["Content-Type"], served.read()) == ("application/pdf", b"%PDF-1.4")


def test_one_dismissal_is_undone_alone(desk):
    for name in "notes.txt", "plan.txt":
        desk.run({f"bo/{name}": name})
    desk.open("attention")
    for name in "notes.txt", "plan.txt":
        desk.page.execute_script(
            "const item = data.attention.find(each => each.message.includes(arguments[0]));"
            "decide(item.student, item.assignment, 'dismiss', item.id, '')",
            name,
        )
    desk.settle()
    desk.click("Undo")
    desk.settle()
    assert "plan.txt is not" in desk.text() and "notes.txt is not" not in desk.text()


def test_the_page_is_not_served_without_the_courses_rubric(book):
    course = Course(book.root, BATCH, {"cases/x.out": ""})
    book.folder({"ann/p.c": program("")}, "--course", course.folder.parent.parent)
    assert "give --course" in refusal("mark", "--out", book.out, timeout=60)


def test_a_stray_file_is_settled_on_the_page(desk):
    desk.open("attention")
    for name, words in (
        ("assignment", "12.1"),
        ("value", "final.c"),
        ("reason", "Misnamed" + Keys.ENTER),
    ):
        desk.page.find_element(By.NAME, name).send_keys(words)
    desk.wait("Saved")
    assert desk.cells("12.1")["<b onclick=x>di"] == "10" and "Nothing to settle" in desk.text()


def test_the_plain_file_shows_everything_and_changes_nothing(desk):
    desk.address = (desk.out / "class.html").as_uri()
    desk.open("")
    assert "3 to mark" in desk.text() and "out of 12" in desk.text()
    desk.page.find_element(By.CSS_SELECTOR, "[type=search]").send_keys("bo")
    assert desk.text("tbody").split()[:2] == ["bo", "9/10"]
    desk.open("failures")
    assert "2 students, wrong-output" in desk.text() and "1 student, wrong-output" in desk.text()
    assert "by cause: wrong-output 3" in desk.text()
    desk.open("pair/12.1/ann/bo")
    assert "100% alike" in desk.text() and "no proof" in desk.text()
    desk.open("student/ann/12.1")
    assert "Player two" in desk.text(".line.bad")
    desk.open("student/ann/14.2")
    assert desk.page.find_element(By.TAG_NAME, "img").get_property("naturalWidth") == 9
    assert not desk.page.find_elements(By.TAG_NAME, "form")


def test_the_server_answers_only_its_own_page(desk):
    url = urlsplit(desk.address)

    def status(method, path, **headers):
        connection = http.client.HTTPConnection(url.netloc)
        row = "student,assignment,decision,value,reason\nbo,12.1,score,1,x"
        connection.request(method, path, row if method == "POST" else None, headers)
        return connection.getresponse().status

    assert url.hostname == "127.0.0.1" and status("GET", url.path) == 200
    assert status("GET", "/") == status("GET", url.path, Host="other.test") == 403
    assert status("POST", url.path) == status("POST", url.path, Origin="http://other.test") == 403
    assert status("GET", url.path + "work/../.rpskit/book.sqlite") == 404
    assert desk.cells("12.1")["bo"] == "9"


def test_a_sheet_goes_to_a_marker_and_comes_back(tmp_path):
    out = tmp_path / "out"
    Results(out, write_class(tmp_path / "class", {"a/vote.c": VOTE, "b/vote.c": VOTE}))
    sheet = rpskit("mark", "--sheet", "--out", out, status=0).stdout
    filled = write(tmp_path / "marks.csv", edited(sheet, ("a,12.2,style,,,", "a,12.2,style,1,Hm,")))
    assert Results(out, "--overrides", filled).cells("12.2") == ["11", "10"]


def test_a_groups_work_is_marked_once(desk):
    desk.out = desk.out.parent / "canvas"
    names = "id,name,group\n101,Ann Lee,Red\n102,Bo Wu,Red\n"
    desk.run({"red_101_1_vote.c": VOTE}, "--roster", write(desk.out.parent / "r.csv", names))
    desk.start()
    desk.open("student/101/12.2")
    desk.press("1", "c", "3", Keys.TAB, "Say why", Keys.ENTER, Keys.ENTER)
    desk.settle()
    assert desk.cells("12.2") == {"101": "11.5", "102": "11.5"}
    assert "Say why" in (desk.out / "feedback/102.txt").read_text()
    with zipfile.ZipFile(desk.out / "return/12.2.zip") as returned:
        text = returned.read(returned.namelist()[0]).decode()
    assert "Say why" in text and "11.5/12" in text


def test_code_that_is_swapped_on_the_screen_takes_no_mark_unseen(desk):
    desk.open("student/bo/12.2")
    desk.run({"bo/vote.c": VOTE + "// newer"})
    desk.page.execute_script("decide('ann', '12.2', 'adjust', '-1', 'Elsewhere')")
    desk.wait("Other work")
    desk.press(Keys.ENTER)
    desk.settle()
    assert desk.cells("12.2")["bo"] == "10" and "// newer" in desk.text()
    desk.click("I have looked")
    desk.click("Save and go on")
    desk.settle()
    assert desk.cells("12.2")["bo"] == "12"


def test_a_half_typed_comment_carries_no_mark_to_newer_code(desk):
    desk.open("student/bo/12.2")
    desk.run({"bo/vote.c": VOTE + "// newer"})
    desk.press("c", "3", Keys.TAB, "Hm")
    desk.page.execute_script("decide('ann', '12.2', 'adjust', '-1', 'Elsewhere')")
    desk.settle()
    desk.click("Save and go on")
    desk.settle()
    assert desk.cells("12.2")["bo"] == "10"
    assert "Hm" not in (desk.out / "feedback/bo.txt").read_text()


def two_strays(desk):
    desk.run({"ed/one.c": VOTE, "flo/two.c": VOTE})
    desk.open("attention")


def test_a_double_click_dismisses_one_item(desk):
    two_strays(desk)
    first = desk.page.find_element(By.XPATH, '//button[text()="Dismiss"]')
    ActionChains(desk.page).double_click(first).perform()
    desk.settle()
    assert desk.text().count("Dismiss") == 2


def test_one_items_form_keeps_its_text_when_another_is_settled(desk):
    two_strays(desk)
    desk.page.find_elements(By.NAME, "reason")[-1].send_keys("Half a thought")
    desk.click("Dismiss")
    desk.settle()
    assert desk.page.find_elements(By.NAME, "reason")[-1].get_property("value") == "Half a thought"


def test_a_comment_with_no_line_is_refused_and_kept(desk):
    desk.open("student/ann/12.2")
    desk.press("c", Keys.TAB, "Where?")
    desk.click("Save and go on")
    desk.settle()
    typed = desk.page.find_element(By.CSS_SELECTOR, "#comment [name=reason]")
    assert desk.cells("12.2")["ann"] == "10" and typed.get_property("value") == "Where?"


def test_an_item_about_a_mark_asks_for_a_new_look(desk):
    desk.open("student/ann/12.2")
    desk.press(Keys.ENTER)
    desk.settle()
    desk.run({"ann/vote.c": VOTE + "// newer"})
    desk.open("attention")
    assert "Look at the work" in desk.text() and "Count attempt" not in desk.text()


def test_who_handed_in_nothing_is_listed_by_assignment(desk):
    names = write(desk.out.parent / "r.csv", "id,name\nann,Ann Lee\nbo,Bo Wu\n")
    desk.run({"ann/x": ""}, "--roster", names)
    desk.open("attention")
    assert "Bo Wu" in desk.text().split("Handed in nothing for 14.2")[1]
    assert "Handed in nothing for 12.2" not in desk.text()


def test_a_line_stays_in_sight_when_it_is_commented_on(desk):
    desk.page.set_window_size(1200, 600)
    desk.open("student/ann/12.2")
    desk.page.execute_script("scrollTo(0, 700); startComment('vote.c', 40)")
    desk.press("Hm", Keys.ENTER)
    desk.settle()
    assert desk.page.execute_script("return scrollY") > 600


@pytest.mark.parametrize("more", [[], ["--anonymous"]], ids=["named", "anonymous"])
def test_a_marker_works_on_a_page_of_their_own(desk, more):
    desk.stop()
    rows = write(desk.out.parent / "o.csv", HEADER + "bo,12.2,extend,2020-01-01,Was ill")
    desk.run({"bo/vote.c": VOTE + "// second", "cy/vote.c": VOTE + "// third"}, "--overrides", rows)
    rpskit("mark", "--share", "3", *more, "--out", desk.out, status=0)
    page = desk.out / "shares/share-2.html"
    text = page.read_text()
    assert "// second" in text and "// third" not in text and "Was ill" not in text
    assert ('"bo"' in text) == (not more)
    desk.address = page.as_uri()
    desk.open("")
    student = desk.page.execute_script("return data.students[0].id")
    desk.open(f"student/{student}/12.2")
    desk.press("1", "c", "3", Keys.TAB, "Say why", Keys.ENTER, Keys.ENTER)
    desk.open("")
    desk.page.find_element(By.NAME, "marker").send_keys("Pat")
    saved = desk.out.parent / "marks-share-2.csv"
    behaviour = {"behavior": "allow", "downloadPath": str(saved.parent)}
    desk.page.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
    desk.click("Save the file to send back")
    WebDriverWait(desk.page, 60, 0.05).until(lambda _: saved.exists())
    desk.page.execute_script("localStorage.clear()")
    results = Results(desk.out, "--overrides", saved, command="class")
    assert results.grades["bo"]["12.2"] == "11.5" and "Say why" in results.text("feedback/bo.txt")
    assert "Pat" in rpskit("history", "bo", "--out", desk.out).stdout
    desk.address = (desk.out / "class.html").as_uri()
    desk.open("markers")
    assert desk.text("table").split()[-7:] == "Pat 1 of 3 1.50 of 2".split()
