"""Each value on the trace page, and the line that set it, against a model of the program."""

import json
import re

import pytest
from courses import BATCH, Course
from kit import rpskit, write
from traced_programs import Program


def shown_at(nodes, memory):
    shown = {}

    def add(index, path):
        node = nodes[index]
        shown[path + node["label"]] = (
            node.get("to") or node.get("text"),
            node.get("set", [0, None])[1],
        )
        for part in node.get("parts", []):
            add(part, f"{path}{node['label']}.")

    for index in [each for call in memory["calls"] for each in nodes[call]["values"]]:
        add(index, "")
    for index in memory["blocks"]:
        add(index, "")
    return shown


@pytest.mark.parametrize("seed", range(100))
def test_every_value_and_origin_is_true(tmp_path, seed):
    made, course = Program(seed), Course(tmp_path, BATCH, {"cases/x.out": ""})
    rpskit(*course.words("trace"), write(tmp_path / "p.c", made.text), cwd=tmp_path, status=0)
    page = (tmp_path / "build/trace.html").read_text()
    data = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page, re.S)[1])
    lines = set(made.before)
    for _, index, *_ in data["steps"]:
        memory = data["nodes"][index]
        line = data["nodes"][memory["calls"][-1]]["line"]
        if line in lines:
            lines.remove(line)
            shown, expected = shown_at(data["nodes"], memory), made.expected(line)
            assert {path: shown.get(path) for path in expected} == expected, made.lines[line - 2]
    assert not lines
