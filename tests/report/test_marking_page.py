"""class.html in headless Chromium: as a plain file, and served by rpskit mark."""
import fcntl
import http.client
import os
import subprocess
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from kit import GRADER, Results, edited, mistake, read_csv, reference, rpskit, write, write_class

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


def test_a_save_that_fails_says_so_and_can_be_tried_again(desk):
    desk.open("student/ann/12.2")
    held = os.open(desk.out / ".rpskit", os.O_RDONLY)
    fcntl.flock(held, fcntl.LOCK_EX)
    desk.press(Keys.ENTER)
    desk.wait("Not saved")
    os.close(held)
    assert desk.cells("12.2")["ann"] == "10"
    desk.click("Try again")
    desk.wait("Saved")
    assert desk.cells("12.2")["ann"] == "12"
    desk.stop()
    desk.press(Keys.ENTER)
    desk.wait("cannot be reached")


def test_two_tabs_lose_nothing(desk):
    desk.open("student/ann/12.2")
    first = desk.page.current_window_handle
    desk.page.switch_to.new_window("tab")
    desk.open("student/ann/12.2")
    desk.press("1", Keys.ENTER)
    desk.wait("Saved")
    desk.page.close()
    desk.page.switch_to.window(first)
    desk.press(Keys.ENTER, Keys.ENTER)
    desk.wait("changed elsewhere")
    WebDriverWait(desk.page, 60).until(lambda _: "Saving" not in desk.text("#status"))
    assert (desk.cells("12.2")["ann"], desk.cells("12.2")["bo"]) == ("11.5", "12")


def test_a_stray_file_is_settled_on_the_page(desk):
    desk.open("attention")
    for name, words in ("value", "final.c"), ("reason", "Misnamed" + Keys.ENTER):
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
