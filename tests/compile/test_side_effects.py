"""The added checks work out each expression once, as gcc does, whatever its type."""

import random

import pytest

import plainly
from courses import BATCH, Course
from kit import run, write

ABOVE = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum colour { RED, GREEN, BLUE };
typedef unsigned wide __attribute__((mode(TI)));
static int k, calls;
static int next(void) { calls++; return k++ % 3; }
static void show(long double value) { printf("%Lg %d %d\\n", value, k, calls); k %= 3; }
"""

# Each has a declaration, a first value, and a way to show one. @ is the name, or the value.
NUMBERS = "_Bool char short int long float double __int128 wide".split()
NUMBERS += ["unsigned char", "unsigned long long", "long double", "enum colour"]
NUMBERS += ["volatile int", "_Atomic int", "_Float128", "double _Complex"]
TYPES = {name: (f"{name} @", f"({name})(i + j + 1)", "@") for name in NUMBERS}
TYPES |= {
    "wide": ("wide @", "(wide)(i + j + 1) << 70", "@"),
    "pointer": ("char *@", "text + i + j", "@ - text"),
    "pointer-to-a-row": ("int (*@)[3]", "rows + i + j", "@ - rows"),
    "pointer-to-a-vla": ("int (*@)[n]", "rows + i + j", "@ - rows"),
    "bit-field": ("unsigned @ : 5", "i + j + 1", "@"),
}

# Each has a place for the effect. Only the members can be bit-fields, and only the others a VLA's.
MEMBERS = ["records[#].one", "(records + #)->one", "(*(records + #)).one", "links[#]->one"]
IN_MEMBERS = ["records[#].few[1]", "records[1].few[#]", "links[#]->last[1]", "*(links[1]->few + #)"]
ELEMENTS = ["list[#]", "*(list + #)", "grid[#][1]", "grid[1][#]", "*grid[#]", "within[#]"]
EFFECTS = ["k++", "++k", "k += 1", "next()", "(k++, k)", "(k = k + 1)", "({ k++; })"]

READS = ["show(SHOW(@));", "{ DECLARE = @; show(SHOW(copy)); }", "show(@ ? 1 : 0);", "show(!@);"]
CHANGES = ["show(SHOW(@ += 1));", "@ = FIRST; show(0);"]
STEPS = ["show(SHOW(@++));", "show(SHOW(--@));"]
BITS = ["@ |= 1; show(0);", "show(SHOW(@ &= 6));"]
OF_TEXT = [
    "show(strlen(records[#].name));",
    'show(strcmp(records[#].name, "ab") < 0);',
    'show(strcmp("ab", names[#]) < 0);',
    'show(strncmp(names[1], "abc", #) < 0);',
    "show(strchr(names[1], 97 + #) != 0);",
    'strcpy(records[#].name, "x"); show(0);',
    "memset(names[#], 97, 2); show(0);",
    'printf("%.0s%.*s", names[#], 1, names[1]); show(0);',
    'sscanf("y", "%s", records[#].name); show(0);',
    "{ char *p = records[#].name; show(*p); }",
    "show(sizeof(int[1 + #]));",
    "show((int (*)[1 + #])rows != 0);",
]


def statements(name):
    places = {"bit-field": MEMBERS, "pointer-to-a-vla": ELEMENTS}
    uses = READS + CHANGES + (STEPS if name not in ("_Bool", "double _Complex") else [])
    uses = uses + BITS if name in ("char", "int", "wide", "bit-field") else uses
    for place in places.get(name, MEMBERS + IN_MEMBERS + ELEMENTS):
        yield from (use.replace("@", f"({place})") for use in uses)
    yield from OF_TEXT


def program_for(name, seed):
    declared, first, shown = TYPES[name]
    choose = random.Random(seed).choice
    member = "int @" if name == "pointer-to-a-vla" else declared
    element = "unsigned @" if name == "bit-field" else declared
    in_array = "unsigned @" if name == "bit-field" else member
    to_member = "0" if name == "pointer-to-a-vla" else first
    lines = [line.replace("#", f"({choose(EFFECTS)})") for line in statements(name)]
    return f"""{ABOVE}
#define SHOW(x) ({shown.replace("@", "(x)")})
#define DECLARE {element.replace("@", "copy")}
#define FIRST {first}
int main(void) {{
int n = 3, rows[64][3], i, j;
char text[64], names[4][4] = {{"a", "ab", "abc", "b"}};
struct record {{ char name[4]; {member.replace("@", "one")}; {in_array.replace("@", "few[4]")};
    {in_array.replace("@", "last[4]")}; }} records[4], *links[4];
{element.replace("@", "list[4]")}; {element.replace("@", "grid[4][4]")};
{element.replace("@", "(*within)")} = grid[1];
for (i = 0; i < 4; i++) for (j = 0; j < 4; j++) {{
    list[i] = grid[i][j] = FIRST;
    records[i].one = records[i].few[j] = records[i].last[j] = {to_member};
    strcpy(records[i].name, names[i]);
    links[i] = &records[i];
}}
{chr(10).join(lines)}
return 0;
}}
"""


@pytest.mark.parametrize("name", TYPES)
def test_a_side_effect_in_any_expression_happens_once(tmp_path, name):
    source = program_for(name, seed=list(TYPES).index(name))
    plain = plainly.build(write(tmp_path / "p.c", source), tmp_path / "plain", "-latomic")
    printed = run(plain, status=0).stdout
    assert printed.count("\n") > 30
    keys = "file = p.c\nsuspects = no\nflags = -latomic"
    result = Course(tmp_path, BATCH, {"cases/a.out": printed}, keys).grade(source)
    assert [check for check in result["checks"] if check["status"] != "pass"] == []
