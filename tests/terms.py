"""Plays a random term through the grader and through a small model of the guide's rules.

python3 tests/terms.py FIRST LAST plays those seeds, and counts what happened in them.
"""

import http.client
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

from kit import GRADER, HEADER, rpskit, write
from term_course import NAMESAKES, PROGRAMS, SHARED_NAME, STUDENTS, TASKS, Upload
from term_course import write_assignment, write_download
from term_gradebook import EDITS, MAXIMA, Gradebook
from term_model import CUTOFF, DAY, DUE, Model
from term_outputs import Outputs, output_bytes

DECISIONS = {
    "score": ["0", "7", "12"],
    "adjust": ["-3", "1"],
    "style": ["0", "2"],
    "attempt": None,
    "excuse": ["yes"],
    "withdraw": ["yes"],
    "extend": ["2026-09-06 12:00"],
    "handed-in": ["2026-09-04 12:10", "2026-09-04 14:30", "2026-09-06 09:00", "2026-09-12 09:00"],
}
SHARED = {"style", "extend", "handed-in", "attempt"}
WEEKS = 7


class Term:
    def __init__(self, seed, folder):
        self.random, self.folder, self.model = random.Random(seed), folder, Model()
        self.pick = self.random.choice
        self.out = folder / "out"
        self.places = ["--course", folder / "course", "--out", self.out]
        self.gradebook = Gradebook({task: self.pick(MAXIMA) for task in TASKS})
        self.has_groups = seed % 2 == 0
        self.groups, self.exports = self.invent_groups(), set()
        self.downloads, self.same_as, self.settled = [], {}, []
        self.ranks = self.random.sample(range(1, 999), 200)
        self.outputs, self.events, self.log = None, Counter(), []
        for task in TASKS:
            self.set_answers(task, "111")

    def chance(self, odds):
        return self.random.random() < odds

    def note(self, event, *details):
        self.events[event] += 1
        self.log.append(" ".join(map(str, (event, *details))))

    def set_answers(self, task, digits):
        self.model.answers[task] = digits
        write_assignment(self.folder / "course", task, digits)

    def invent_groups(self):
        names = ["Red", "Red", "Blue", "Blue", ""] if self.has_groups else [""]
        return {student: self.pick(names) for student in STUDENTS}

    def invent_download(self):
        kind = self.pick(["canvas", "groups", "groups", "zip", "zip", "folder", "late"])
        # With no roster, one Canvas id under two names is taken for two people.
        if kind == "groups" and not self.gradebook.exported:
            kind = "canvas"
        senders = self.random.sample(STUDENTS, 2)
        if kind == "zip" and self.gradebook.exported and self.chance(0.7):
            senders[0] = SHARED_NAME
        if kind == "groups" and self.groups[senders[0]] == self.groups[senders[1]]:
            senders.pop()
        late = {sender: self.chance(0.3) for sender in senders}
        pairs = [(sender, task) for sender in senders for task in TASKS]
        work = []
        for sender, task in sorted(self.random.sample(pairs, self.random.randint(1, 2))):
            upload, serial = Upload(sender, task, self.pick(PROGRAMS), sender), self.ranks.pop()
            if kind in ("canvas", "groups"):
                upload = upload._replace(rank=serial, late=late[sender])
            if kind in ("folder", "late"):
                upload = upload._replace(folder=kind)
            # Such work has no lasting owner to name, so each piece has a tag of its own.
            if kind == "groups" and self.groups[sender]:
                upload = upload._replace(group=self.groups[sender], tag=f"group{serial}")
            if sender == SHARED_NAME:
                upload = upload._replace(tag=f"namesake{serial}")
            work.append(upload)
        return work

    def invent_rows(self, students):
        rows = {}
        for _ in range(self.random.randint(1, 3)):
            student, task, word = self.pick(students), self.pick(TASKS), self.pick(list(DECISIONS))
            count = len(self.model.graded_attempts(student, task))
            values = DECISIONS[word] or [str(number + 1) for number in range(count)]
            rows[student, task, word] = self.pick([*values, "none"])
        in_force = [k for k, value in self.model.decisions.items() if value and k[0] in students]
        if in_force and self.chance(0.5):
            rows[self.pick(in_force)] = "none"
        return [(*key, value) for key, value in rows.items() if self.is_modelled(*key)]

    def is_modelled(self, student, task, word):
        """What a group shares is for tests/book/test_fair_terms.py."""
        return word not in SHARED or not self.has_groups

    def invent_policy(self):
        model, pick = self.model, self.pick
        model.best, model.has_due, model.cutoff = (pick([True, True, False]) for _ in range(3))
        model.penalty, model.unit = pick([0, 10, 50]), pick([DAY, DAY, 60])
        model.grace, model.late_days = pick([0, 15]), pick([0, 1, 3])
        return f"[term]\nlate_days={model.late_days}\n" + "".join(
            f"[{task}]\ncounts={'best' if model.best else 'newest'}\n"
            f"late_penalty={model.penalty}\ngrace={model.grace}\n"
            f"late_unit={'hour' if model.unit == 60 else 'day'}\n"
            + f"due={DUE[task]}\n" * model.has_due
            + f"cutoff={CUTOFF}\n" * model.cutoff
            for task in TASKS
        )

    def students_with_work(self):
        return sorted({owner for arrival in self.model.arrivals for owner in arrival.owners})

    def give(self, option, name, text):
        self.note(option, repr(text))
        return [f"--{option}", write(self.folder / name, text)]

    def give_rows(self, rows, name="rows.csv", reason="why"):
        text = "".join(f"{','.join(row)},{reason}\n" for row in rows)
        return self.give("overrides", name, HEADER + text)

    def give_export(self):
        if self.chance(0.5):
            self.groups = self.invent_groups()
            self.note("groups change")
        self.model.groups = self.groups if self.chance(0.8) else {}
        text = self.gradebook.export(self.model.groups)
        # The same bytes may well be the old file, given again.
        is_new = text not in self.exports
        self.exports.add(text)
        return self.give("roster", "export.csv", text), is_new

    def choose_download(self):
        is_old = bool(self.downloads) and self.chance(0.4)
        work = self.pick(self.downloads) if is_old else self.invent_download()
        self.downloads.append(work)
        kind = "download"
        if any(upload.group for upload in work):
            kind = "group download"
        if any(upload.sender == SHARED_NAME for upload in work):
            kind = "namesake download"
        self.note(kind + " again" * is_old, [(u.folder, u.path, u.program) for u in work])
        return work

    def weekly_run(self):
        words, work, rows, is_export_new = [], [], [], False
        if self.chance(0.35 if self.downloads else 0.7):
            words, is_export_new = self.give_export()
        if not self.downloads or self.chance(0.8):
            work = self.choose_download()
            words.append(write_download(self.folder, work))
        if self.students_with_work() and self.chance(0.3):
            is_stale = self.model.last_rows and self.chance(0.3)
            rows = self.invent_rows(self.students_with_work())
            rows += self.model.last_rows if is_stale else []
            rows = list({row[:3]: row for row in rows}.values())
            words += self.give_rows(rows)
        if self.chance(0.3):
            words += self.give("policy", "policy.ini", self.invent_policy())
        if self.chance(0.15):
            self.set_answers(self.pick(TASKS), self.pick(["111", "211", "110"]))
            self.note("cases change", self.model.answers)
        if self.chance(0.1):
            shutil.rmtree(self.out / ".rpskit/cache", ignore_errors=True)
        assign = self.pick(TASKS) if self.chance(0.25) else None
        words += ["--assign", assign] if assign else []
        if self.chance(0.15):
            self.kill_after(self.random.random() / 10, words)
        self.run(words, work, assign, rows)
        self.check(is_export_new=is_export_new)

    def run(self, words, work=(), assign=None, rows=()):
        self.note("run", assign or "")
        rpskit("class", *words, *self.places, status=0)
        self.model.run(work, assign, rows)

    def kill_after(self, delay, words):
        self.note("kill", delay)
        (self.folder / "tmp").mkdir(exist_ok=True)
        env = {"PATH": "/usr/bin:/bin", "HOME": Path.home(), "TMPDIR": self.folder / "tmp"}
        command = [GRADER, "class", *words, *self.places]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=env) as process:
            time.sleep(delay)
            process.kill()

    def run_decisions(self, students, words, rows=()):
        """A run with no download also grades whatever is overdue, which may change anyone."""
        is_alone = self.model.is_up_to_date()
        self.run(words, rows=rows)
        self.check(decided_about=students if is_alone else None)

    def decide_about_one(self):
        if self.students_with_work():
            student = self.pick(self.students_with_work())
            rows = self.invent_rows([student])
            self.run_decisions({student}, self.give_rows(rows), rows)

    def settle_namesake(self):
        if self.model.waiting():
            self.settled.append((self.outputs.waiting_ids(), self.model.waiting()))
            self.note("same-as")
            self.say_whose(*self.settled[-1], self.pick(NAMESAKES))
        elif self.settled and self.chance(0.3):
            ids, arrivals = self.pick(self.settled)
            [other] = set(NAMESAKES) - {self.same_as[ids[0]]}
            self.note("same-as corrected")
            self.say_whose(ids, arrivals, other)

    def say_whose(self, ids, arrivals, student):
        concerned = {student, *arrivals[0].owners}
        for arrival in arrivals:
            arrival.owners = [student]
        self.same_as = self.same_as | dict.fromkeys(ids, student)
        rows = [(each, "", "same-as", student) for each in ids]
        self.run_decisions(concerned, self.give_rows(rows, "same-as.csv"))

    def overwrite_edit(self):
        if self.gradebook.seen_edits():
            place = self.pick(self.gradebook.seen_edits())
            value = self.gradebook.overwrites[place] = self.gradebook.exported[place]
            self.note("overwrite")
            # A new reason has the row applied afresh.
            words = self.give_rows([(*place, "overwrite", value)], "cells.csv", len(self.log))
            self.run_decisions({place[0]}, words)

    def save_from_page(self):
        on_screen = [
            (place, grade.counts, attempt)
            for place, grade in self.model.grades().items()
            for attempt in self.model.graded_attempts(*place)
            if grade.counts
        ]
        if not on_screen:
            return
        (student, task), counts, seen = self.pick(on_screen)
        word = self.pick(["style", "style", "score"])
        word = word if self.is_modelled(student, task, word) else "score"
        value = self.pick(DECISIONS[word])
        row = f"{student},{task},{word},{value},why,,{seen.number}"
        self.note("save" if seen == counts else "stale save", row)
        before = output_bytes(self.out)
        status, answer = self.post(row)
        assert status == (200 if seen == counts else 409), (status, answer)
        if seen == counts:
            self.model.runs += 1
            self.model.decide(student, task, word, value)
            self.model.said.add((student, task, word, value))
        else:
            assert output_bytes(self.out) == before, "a refused save changed the outputs"
        self.check(decided_about={student})

    def post(self, row):
        command = [GRADER, "mark", *self.places]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
            try:
                server.stdout.readline()
                url = urlsplit(server.stdout.readline().decode().strip())
                connection = http.client.HTTPConnection(url.netloc, timeout=120)
                body = f"{HEADER.strip()},was,attempt\n{row}\n"
                headers = {"Origin": f"http://{url.netloc}"}
                connection.request("POST", url.path + "decide", body, headers)
                with connection.getresponse() as response:
                    return response.status, response.read()
            finally:
                server.terminate()

    def use_gradebook(self):
        if self.outputs.posted and self.chance(0.6):
            self.note("import", self.outputs.posted)
            self.gradebook.take(self.outputs.posted)
        if self.chance(0.25):
            place, value = self.pick(list(self.gradebook.cells)), self.pick(EDITS)
            self.note("edit", place, value)
            self.gradebook.edit(place, value)

    def check(self, decided_about=None, is_export_new=False):
        before, now, grades = self.outputs, Outputs(self.out, self.same_as), self.model.grades()
        self.outputs = now
        now.check_grades(grades)
        now.check_privacy(self.model)
        assert bool(now.waiting_ids()) == bool(self.model.waiting()), now.attention
        if self.gradebook.exported:
            self.gradebook.check(now.posted, grades, now.attention, is_export_new)
        if decided_about:
            self.note("others' cells compared")
            now.check_only_theirs_changed(before, decided_about, self.gradebook.exported)

    def check_rebuild(self):
        self.note("rebuild")
        before = output_bytes(self.out)
        for path in before:
            path.unlink()
        rpskit("class", "--from-page", *self.places, status=0)
        after = output_bytes(self.out)
        differing = [path for path in before | after if before.get(path) != after.get(path)]
        assert not differing, f"a rebuild changed {differing}"

    def play(self):
        between_runs = [
            (self.decide_about_one, 0.2),
            (self.settle_namesake, 0.5),
            (self.overwrite_edit, 0.2),
            (self.save_from_page, 0.3),
        ]
        for _ in range(WEEKS):
            self.weekly_run()
            self.use_gradebook()
            for act, odds in between_runs:
                if self.chance(odds):
                    act()
        self.check_rebuild()


def play(seed, folder):
    """Returns how often each thing happened."""
    term = Term(seed, folder)
    try:
        term.play()
    except Exception as error:
        raise AssertionError("\n".join([f"seed {seed}:", *term.log, str(error)])) from error
    return term.events


if __name__ == "__main__":
    events = Counter()
    for number in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with tempfile.TemporaryDirectory() as scratch:
            print(number, flush=True)
            events += play(number, Path(scratch))
    for event, count in sorted(events.items()):
        print(f"{count:6} {event}")
