"""The history check."""
import pytest

from kit import BEAT_LAST, ROOT, TOOLS, failure, failures, grade, read_csv, run, strategy

SPARRING = ROOT / "tests" / "sparring"
LAST = "(count ? prev[count - 1] : 0)"
URANDOM = 'unsigned r; FILE *f = fopen("/dev/urandom", "rb"); fread(&r, 4, 1, f); fclose(f);'

LCG = "static unsigned s = 7; s = s * 1103515245 + 12345; unsigned r = s >> 16;"

USES = {
    "one-in-fifty": f"return rand() % 50 ? rand() % 3 : ({LAST} + 1) % 3;",
    "last-round": f"return count == 999 ? {LAST} : rand() % 3;",
    "first-move-only": "return count ? prev[0] : 0;",
    "one-far-move": "return count == 700 ? prev[123] : rand() % 3;",
    "when-copied": "static int mine, run; run = count && prev[count - 1] == mine ? run + 1 : 0;"
    "return mine = run > 40 ? 0 : rand() % 3;",
    "reseeds-every-round": f"srand(time(NULL) + count); return rand() % 5 ? rand() % 3 : {LAST};",
    "device-randomness": URANDOM + f"return r % 4 ? r / 4 % 3 : {LAST};",
    "when-far-behind": "static int lead, mine;"
    "if (count) lead += (mine - (int)prev[count - 1] + 4) % 3 - 1;"
    f"return mine = lead < -50 ? ({LAST} + 1) % 3 : rand() % 3;",
    "reseeds-and-rarely-looks": f"srand(time(NULL)); return rand() % 50 ? rand() % 3 : {LAST};",
    "own-generator": LCG + f"return r % 20 ? r / 20 % 3 : {LAST};",
    "prints": f'printf("%5000zu\\n@done\\n", count); {BEAT_LAST}',
    "edits-its-history": "if (!count) return 0; rps_move *p = (rps_move *)prev;"
    "return p[0] = p[count - 1];",
}

IGNORES = {
    "fixed": "return RPS_PAPER;",
    "clock": "struct timeval t; gettimeofday(&t, NULL); return t.tv_usec % 3;",
    "device-randomness": URANDOM + "return r % 3;",
    "unseeded-entropy": "unsigned r; syscall(SYS_getrandom, &r, 4, 0); return r % 3;",
    "own-generator-and-late-shift": LCG + "return (r + (count < 2 ? 0 : prev[count - 1])) % 3;",
    "own-generator-and-sum": LCG + f"static int sum; sum += {LAST}; return (r + sum) % 3;",
    "reseeds-in-disguise": f"srand(time(NULL)); return (rand() + {LAST}) % 3;",
    "history-as-seed": f"srand(rand() + {LAST}); return rand() % 3;",
    "sum-in-disguise": f"static int sum; sum += {LAST}; return (sum + rand()) % 3;",
}


@pytest.mark.parametrize("body", USES.values(), ids=USES)
def test_a_weak_rare_or_late_use_passes(grade_source, body):
    assert failures(grade_source("14.1", strategy(body))) == []


@pytest.mark.parametrize("body", IGNORES.values(), ids=IGNORES)
def test_ignoring_the_opponent_gets_four(grade_source, body):
    result = grade_source("14.1", strategy(body, above="#include <sys/syscall.h>"))
    assert (result["score"], failure(result)["cause"]) == (4, "ignores-history")
    assert "always-rock" in failure(result)["message"]


@pytest.mark.parametrize("member", read_csv(SPARRING / "field.csv"), ids=lambda row: row["name"])
def test_the_verdict_is_right_for_the_sparring_field(member):
    score = grade("14.1", SPARRING / f"{member['name']}.c")["score"]
    assert score == (10 if member["uses_history"] == "yes" else 4)


def test_the_verdict_holds_under_other_seeds():
    rows = [line.split("\t") for line in run(TOOLS / "history-rates", 3).stdout.splitlines()]
    promised = [row for row in rows if "0.5%" not in row[0] and " 1%" not in row[0]]
    assert len(promised) == 9
    assert all(passed == ("3" if uses == "yes" else "0") for _, uses, passed in promised), rows
