"""The rules of four assignments, written apart from their references, and the cases they give.

test_assignments.py holds the case files to this. To change a case, edit it here and run this file.
"""
import itertools
import random
from pathlib import Path

ASSIGNMENTS = Path(__file__).resolve().parent.parent / "assignments"
MOVES = ["Rock", "Paper", "Scissors"]
LETTERS = {"R": "rock", "P": "paper", "S": "scissors"}


def typed(text):
    return "{{" + text + "}}\n"


def rps_transcript(rounds):
    lines = {
        "Rock": "Rock breaks scissors!",
        "Paper": "Paper covers rock!",
        "Scissors": "Scissors cut paper!",
    }
    text = "Let's play Rock-Paper-Scissors!\n"
    for number, (one, two, first, second) in enumerate(rounds, 1):
        text += f"\nRock-Paper-Scissors Round {number}!\n\n"
        text += "Player one, please enter your name: " + typed(one)
        text += "Player two, please enter your name: " + typed(two)
        for name, move in (one, first), (two, second):
            text += f'{name}, enter "Rock", "Paper", or "Scissors": ' + typed(move)
        if first == second:
            text += "It's a tie!\n"
        elif MOVES[MOVES.index(first) - 1] == second:
            text += f"{lines[first]}\n{one} wins!\n"
        else:
            text += f"{lines[second]}\n{two} wins!\n"
        text += "\nDo you want to play again (y/n): " + typed("y" if number < len(rounds) else "n")
    return text + "Thanks for playing!\n"


def rps_cases():
    pairs = list(itertools.product(MOVES, MOVES))
    names = ["Ann", "Bo", "Chidi", "Dana", "Eli", "Fatima", "Gus", "Hana", "Ivo", "Jun", "Kai"]
    rng = random.Random(121)

    def game(moves, players):
        return [(*rng.sample(players, 2), *pair) for pair in moves]

    games = {f"{a}-{b}".lower(): [(names[i], names[i + 1], a, b)] for i, (a, b) in enumerate(pairs)}
    games["sample"] = [
        ("Jorge", "Jennifer", "Rock", "Scissors"),
        ("Jorge", "Jennifer", "Scissors", "Scissors"),
        ("Wen", "Amelia", "Rock", "Paper"),
    ]
    games["long-names"] = [
        ("Wolfeschlegelsteinhausenberger", "Maximiliana-Featherstonehaughs", "Scissors", "Paper"),
        ("Al", "Al", "Paper", "Scissors"),
    ]
    games["eleven-rounds"] = game(pairs[::-1] + pairs[1:3], names)
    odd_names = ["O'Neil", "Zoë", "X", "R2-D2", "Rock", "n", "y", "mcKAY", "100%sure", "李明"]
    wins = itertools.cycle((move, MOVES[i - 1]) for i, move in enumerate(MOVES))
    games["hidden-names"] = [
        played
        for name, (high, low) in zip(odd_names, wins)
        for played in ((name, "Sam", high, low), ("Sam", name, low, high))
    ]
    games["hidden-marathon"] = game([rng.choice(pairs) for _ in range(40)], names)
    return {name: rps_transcript(rounds) for name, rounds in games.items()}


def vote_transcript(letters):
    names = {"A": "Dalai Lama", "B": "Bernie Sanders", "C": "The Black Panther"}
    menu = "".join(f"Candidate {key}: {name}\n" for key, name in names.items())
    text = "***Voting Machine!***\n"
    for letter in letters:
        text += f"\n{menu}\nEnter your choice (A-C) or X to exit: " + typed(letter)
        if letter.upper() in names:
            text += f"You chose candidate {names[letter.upper()]}\n"
        elif letter.upper() != "X":
            text += "Invalid input. Please enter A-C or X\n"
    totals = "".join(f"{name}: {letters.upper().count(key)}\n" for key, name in names.items())
    return text + "\n***Election Results!***\n" + totals


def vote_cases():
    rng = random.Random(122)
    ballots = {
        "no-votes": "X",
        "one-for-a": "AX",
        "one-for-b": "BX",
        "one-for-c": "CX",
        "lower-case": "abbcccX",
        "lower-case-exit": "Bx",
        "invalid": "DX",
        "invalid-between-votes": "AqdCCX",
        "sample": "CcZABaBCX",
        "double-digits": "bB" * 6 + "ACCX",
        "hidden-alphabet": "".join(
            rng.sample("DEFGHIJKLMNOPQRSTUVWYZdefghijklmnopqrstuvwyzABcc", 48)
        )
        + "X",
        "hidden-turnout": "".join(rng.choices("AaBbCc", k=870)) + "X",
    }
    return {name: vote_transcript(letters) for name, letters in ballots.items()}


def scenario(text, story, facts):
    return (
        f"> {text}\n"
        + "".join(f"| {line}".rstrip() + "\n" for line in story)
        + "".join(f"= {name}: {value}\n" for name, value in facts.items())
    )


def abridged(rows):
    return rows if len(rows) <= 12 else rows[:4] + ["  ..."] + rows[-4:]


def player2_move(number):
    return 3 if number % 3 == 0 else 2 if number % 2 == 0 else 1


def play_coins(coins, rounds, moves):
    """Returns the table of rounds, and each player's last count."""
    one = two = coins
    rows = []
    for number, spent in zip(range(1, rounds + 1), itertools.cycle(map(int, moves))):
        other = player2_move(number)
        paid_to_one = abs(spent - other) == 2
        one += 2 * paid_to_one - spent
        two += (not paid_to_one) - other
        award = "P1 +2" if paid_to_one else "P2 +1"
        rows.append(f"{number:5}  {spent:9}  {other:9}  {award}  {one:6}  {two:6}")
        if min(one, two) < 3:
            break
    return rows, one, two


def coin_scenario(coins, rounds, moves):
    rows, one, two = play_coins(coins, rounds, moves)
    ending = "a player has fewer than 3 coins" if min(one, two) < 3 else "that was the last round"
    story = [
        f"starting_coins is {coins}, and max_rounds is {rounds}.",
        "round  P1 spends  P2 spends  award  P1 has  P2 has",
        *abridged(rows),
        f"The game ends, because {ending}.",
    ]
    result = "tie game" if one == two else f"player {1 if one > two else 2} wins"
    facts = {"calls to get_player1_move": len(rows), "printed": f'"{result}\\n"'}
    facts["meaning"] = "a tie" if one == two else result.removesuffix(" wins")
    if len(rows) > 2:  # in a shorter game, stopping too soon would cost twice
        facts["calls to get_player2_move"] = "some"
    return scenario(f"{coins} {rounds} {moves} 123213", story, facts)


def close_games(rng, most_coins, most_rounds, each):
    """Games of every result and ending, so close that a slip of one coin changes some."""
    groups = {}
    for _ in range(20000):
        coins, rounds = rng.randint(3, most_coins), rng.randint(1, most_rounds)
        moves = "".join(rng.choices("123", k=rounds))
        rows, one, two = play_coins(coins, rounds, moves)
        if abs(one - two) <= 2:
            group = groups.setdefault((one - two, one < 3, two < 3, len(rows) == rounds), {})
            if len(group) < each:
                group[coins, rounds, moves[: len(rows)]] = True
    return [game for group in groups.values() for game in group]


def coin_cases():
    rng = random.Random(131)
    visible = [(10, 1, move) for move in "123"] + [(10, 5, "22123")] + close_games(rng, 9, 6, 2)
    hidden = close_games(rng, 24, 20, 4) + [(1000, 300, "1323"), (500, 2000, "3121")]

    def games(chosen):
        in_order = sorted(dict.fromkeys(chosen), key=lambda game: (len(game[2]), game[1], game))
        return "\n".join(coin_scenario(*game) for game in in_order)

    def moves(numbers):
        return "\n".join(
            scenario(n, [f"get_player2_move({n})"], {"returned": player2_move(n)}) for n in numbers
        )

    return {
        "games": games(visible),
        "hidden-games": games(hidden),
        "moves": moves(range(1, 13)),
        "hidden-moves": moves([*range(13, 25), 99, 100, 101, 600, 1001, 30002]),
    }


def match_scenario(rounds, first, second, kinds="FF"):
    rows, lead = [], 0
    for number, a, b in zip(range(1, rounds + 1), itertools.cycle(first), itertools.cycle(second)):
        lead += (a + b in ("RS", "PR", "SP")) - (b + a in ("RS", "PR", "SP"))
        rows.append(f"{number:5}  {LETTERS[a]:9} {LETTERS[b]:9} {lead:+d}")
    lacks = {
        "N": "has no create and no destroy",
        "C": "has a create but no destroy",
        "D": "has a destroy but no create",
        "=": "is the same rps_player as the first",
    }
    story = [f"play_rounds(first, second, {rounds})"]
    story += [
        f"The {side} player {lacks[kind]}."
        for side, kind in zip(("first", "second"), kinds)
        if kind in lacks
    ]
    story += ["round  first     second    result so far", *abridged(rows)]
    facts = {
        "moves asked of each player": f"{rounds} and {rounds}",
        "returned": lead,
        "histories": "the other's earlier moves",
        "states": "created, passed on and destroyed once",
    }
    if "=" in kinds:
        facts["returned, without its sign"] = abs(facts.pop("returned"))
    elif rounds == 1:
        del facts["histories"]
    return scenario(f"{rounds} {first} {second} {kinds}", story, facts)


def match_cases():
    rng = random.Random(142)

    def moves(count):
        return "".join(rng.choices("RPS", k=count))

    visible = [(1, a, b) for a, b in itertools.product("RPS", "RPS")]
    visible += [
        (2, "RP", "SS"),
        (2, "PR", "SP", "NN"),
        (3, "RSP", "PSS"),
        (3, "SPR", "PRS", "NF"),
        (3, "PPS", "SRR", "FN"),
        (3, "RPS", "SSP", "F="),
        (4, "RSSP", "PRPS", "CD"),
        (7, "RPSSPRR", "SSPRRPS"),
        (1000, "RPSPS", "PPS"),
        (10000, "RRPSPSP", "SRP"),
    ]
    hidden = [(rounds, moves(11), moves(13)) for rounds in (5, 12, 37, 999, 1001, 9999)]
    hidden += [(400, "R", "P"), (400, "S", "P", "DC"), (50, "RSSP", "PRS", "F=")]
    return {
        "rounds": "\n".join(match_scenario(*match) for match in visible),
        "hidden-rounds": "\n".join(match_scenario(*match) for match in hidden),
    }


def case_files():
    books = {"12.1": rps_cases, "12.2": vote_cases, "13.1": coin_cases, "14.2": match_cases}
    return {
        ASSIGNMENTS / assignment / "cases" / f"{name}.txt": text
        for assignment, book in books.items()
        for name, text in book().items()
    }


if __name__ == "__main__":
    for path, content in case_files().items():
        path.write_text(content, encoding="utf-8")
