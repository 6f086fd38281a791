"""Made-up programs for the trace, each with a model of its memory that never sees the grader."""

import random

TOP = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct pair { int x; unsigned char y; };
struct node { int value; struct node *next; };
int total = 4;
void put(int *into, int value) {
*into = value;
}
int fill(int *row, int n) {
if (n == 0) return 0;
row[n - 1] = n * 3;
return n + fill(row, n - 1);
}
struct node *push(struct node *head, int value) {
struct node *made = malloc(sizeof *made);
made->value = value;
made->next = head;
return made;
}
int main(void) {""".split("\n")
ROW = [f"row.{i}" for i in range(4)]
NUMBERS = ["a", "b", "total", "s.x", "t.x", *ROW]


def line_of(code):
    return TOP.index(code) + 1


def spelt(path):
    return f"row[{path[-1]}]" if path in ROW else path


class Program:
    """`cells` has each value, or None if it is not set, with the line that last wrote it."""

    def __init__(self, seed):
        self.random, self.lines = random.Random(seed), list(TOP)
        self.cells, self.before, self.blocks = {"total": (4, None)}, {}, 0
        self.add("int a = 1, b, n = 0;", {"a": 1, "b": None, "n": 0})
        self.add("int row[4];", dict.fromkeys(ROW))
        self.add("struct pair s = {2, 3}, t;", {"s.x": 2, "s.y": 3, "t.x": None, "t.y": None})
        self.add("int *p = &a;", {"p": "a"})
        self.add("struct node *list = NULL;", {"list": "NULL"})
        self.add('char word[4] = "abc";', {f"word.{i}": f"'{c}'" for i, c in enumerate("abc")})
        kinds = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        for _ in range(25):
            self.random.choice(kinds)(self.random.choice(NUMBERS), self.random.randint(0, 3))
        self.add("return 0;", {})
        self.text = "\n".join([*self.lines, "}\n"])

    def add(self, code, changes, elsewhere=()):
        self.lines.append(code)
        self.before[len(self.lines)] = dict(self.cells)
        self.cells |= {path: (value, len(self.lines)) for path, value in changes.items()}
        self.cells |= dict(elsewhere)

    def value(self, path):
        return self.cells[path][0]

    def do_copy(self, path, _):
        source = self.random.choice([each for each in NUMBERS if each != path])
        self.add(f"{spelt(path)} = {spelt(source)};", {path: self.value(source)})

    def do_set(self, path, number):
        self.add(f"{spelt(path)} = {number};", {path: number})

    def do_update(self, path, number):
        if self.value(path) is not None:
            forms = [(f"{{}} += {number};", number), ("{}++;", 1), ("--{};", -1), ("{} |= 0;", 0)]
            code, change = self.random.choice(forms)
            self.add(code.format(spelt(path)), {path: self.value(path) + change})

    def do_point(self, path, _):
        self.add(f"p = &{spelt(path)};", {"p": path})

    def do_write_through(self, _, number):
        self.add(f"*p = {number};", {self.value("p"): number})

    def do_call(self, path, number):
        written = {path: (number, line_of("*into = value;"))}
        self.add(f"put(&{spelt(path)}, {number});", {}, written)

    def do_recurse(self, path, count):
        filled = {ROW[i]: (3 * i + 3, line_of("row[n - 1] = n * 3;")) for i in range(count)}
        filled.pop(path, None)
        self.add(f"{spelt(path)} = fill(row, {count});", {path: count * (count + 1) // 2}, filled)

    def do_append(self, _, number):
        at = self.value("n")
        if at < len(ROW):
            self.add(f"row[n++] = {number};", {ROW[at]: number, "n": at + 1})

    def do_shift(self, _, number):
        at = self.value("n")
        if at < len(ROW) - 1:
            code = "{ int *to = row + n, *from = to + 1; *to++ = *from++; }"
            self.add(code, {ROW[at]: self.value(ROW[at + 1])})

    def do_loop(self, _, count):
        code = f"for (int i = 0; i < {count}; i++) row[i] = i;"
        self.add(code, {ROW[i]: i for i in range(count)})

    def do_copy_struct(self, _, number):
        to, source = "st" if number % 2 else "ts"
        self.add(f"{to} = {source};", {f"{to}.{m}": self.value(f"{source}.{m}") for m in "xy"})

    def do_set_byte(self, _, number):
        self.add(f"t.y = {252 + number};", {"t.y": 252 + number})

    def do_push(self, _, number):
        self.blocks += 1
        block = f"block {self.blocks}"
        made = {
            f"{block}.value": (number, line_of("made->value = value;")),
            f"{block}.next": (self.value("list"), line_of("made->next = head;")),
        }
        self.add(f"list = push(list, {number});", {"list": block}, made)

    def do_write_node(self, _, number):
        if self.blocks:
            self.add(f"list->value = {number};", {f"{self.value('list')}.value": number})

    def do_scan(self, path, number):
        self.add(f'sscanf("{number}", "%d", &{spelt(path)});', {path: number})

    def do_clear(self, _, count):
        self.add(f"memset(row, 0, {count} * sizeof *row);", dict.fromkeys(ROW[:count], 0))

    def do_copy_text(self, _, number):
        text = ["xyz", "abc"][number % 2]
        self.add(f'strcpy(word, "{text}");', {f"word.{i}": f"'{c}'" for i, c in enumerate(text)})

    def expected(self, line):
        """What the page must show just before a line of main runs."""
        return {
            path: ("not set" if value is None else spelt(str(value)), origin)
            for path, (value, origin) in self.before[line].items()
        }
