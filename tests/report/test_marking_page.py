"""class.html in headless Chromium: as a plain file, and served by rpskit mark."""

import fcntl
import http.client
import os
from urllib.parse import urlsplit
from urllib.request import urlopen

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from courses import BATCH, Course, program
from kit import HEADER, reference, refusal, rpskit, write
from marking_desk import SCRIPT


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


def test_only_work_that_counts_waits_for_a_mark(desk):
    policy = write(desk.out.parent / "p.ini", "[12.2]\ndue = 2020-09-04\ncutoff = 2020-09-05")
    desk.run({"HW_zed_attempt_2020-09-09-10-00-00_vote.c": reference("12.2")}, "--policy", policy)
    assert desk.cells("12.2")["zed"] == "0"
    desk.open("student/zed/12.2")
    assert "3 to mark" in desk.text() and "no mark is needed" in desk.text(".mark")
    assert desk.page.find_element(By.NAME, "points").get_attribute("value") == "0"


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


def test_a_pdf_diagram_is_shown_in_a_frame(desk):
    desk.run({"bo/match.c": reference("14.2"), "bo/design.pdf": "%PDF-1.4"})
    desk.open("student/bo/14.2")
    with urlopen(desk.page.find_element(By.TAG_NAME, "iframe").get_attribute("src")) as served:
        assert (served.headers["Content-Type"], served.read()) == ("application/pdf", b"%PDF-1.4")


def test_the_page_is_not_served_without_the_courses_rubric(book):
    course = Course(book.root, BATCH, {"cases/x.out": ""})
    book.folder({"ann/p.c": program("")}, "--course", course.folder.parent.parent)
    assert "give --course" in refusal("mark", "--out", book.out, timeout=60)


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


def test_a_comment_with_no_line_is_refused_and_kept(desk):
    desk.open("student/ann/12.2")
    desk.press("c", Keys.TAB, "Where?")
    desk.click("Save and go on")
    desk.settle()
    typed = desk.page.find_element(By.CSS_SELECTOR, "#comment [name=reason]")
    assert desk.cells("12.2")["ann"] == "10" and typed.get_property("value") == "Where?"


def test_a_line_stays_in_sight_when_it_is_commented_on(desk):
    desk.page.set_window_size(1200, 600)
    desk.open("student/ann/12.2")
    desk.page.execute_script("scrollTo(0, 700); startComment('vote.c', 40)")
    desk.press("Hm", Keys.ENTER)
    desk.settle()
    assert desk.page.execute_script("return scrollY") > 600
