"""Checks of the puzzles' answers, straight from the rules. They share nothing with the solvers."""

import functools
import itertools
import operator
import re

JUMPS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) == 2]
SQUARE = re.compile(r"([a-z]+)([1-9][0-9]*)")


def square(name):
    letters, digits = SQUARE.fullmatch(name).groups()
    file = 0
    for letter in letters:
        file = 26 * file + ord(letter) - ord("a") + 1
    return file - 1, int(digits) - 1


def squares(answer, names):
    result = [square(name) for name in names]
    assert len(set(result)) == len(result), "a square is used twice"
    assert all(x < answer["files"] and y < answer["ranks"] for x, y in result), "off the board"
    return result


def leaps(a, b):
    return abs((a[0] - b[0]) * (a[1] - b[1])) == 2


@functools.cache
def lines(place):
    x, y = place
    return frozenset({("file", x), ("rank", y), ("rising", x - y), ("falling", x + y)})


def knight_reach(knights):
    return {(x + dx, y + dy) for x, y in knights for dx, dy in JUMPS}


def queen_lines(queens):
    taken = {line for queen in queens for line in lines(queen)}
    assert len(taken) == 4 * len(queens), "a queen attacks a queen"
    return taken


def check_tour(answer):
    tour = squares(answer, answer["tour"])
    assert len(tour) == answer["files"] * answer["ranks"], "a square is missed"
    assert tour[0] == square(answer["start"]), "wrong start"
    assert all(map(leaps, tour, tour[1:] + tour[:answer["closed"]])), "not a knight's move"


def check_queens(answer):
    queens = squares(answer, answer["queens"])
    assert len(queens) == min(answer["files"], answer["ranks"]), "too few queens"
    for line in (lambda x, y: x, lambda x, y: y, operator.sub, operator.add):
        assert len(set(itertools.starmap(line, queens))) == len(queens), "a queen attacks a queen"


def check_knights(answer):
    """The pairs prove the count the largest: each keeps one free square empty."""
    knights, blocked = set(squares(answer, answer["knights"])), squares(answer, answer["blocked"])
    assert not knights & knight_reach(knights), "a knight attacks a knight"
    paired = squares(answer, itertools.chain(*answer["pairs"]))
    assert not (knights | set(paired)) & set(blocked), "a blocked square is used"
    assert all(map(leaps, paired[::2], paired[1::2])), "a pair is not a knight's move"
    free = answer["files"] * answer["ranks"] - len(blocked)
    assert answer["count"] == len(knights) == free - len(answer["pairs"]), "not proved the most"


def check_queens_knights(answer):
    count = answer["count"]
    assert count == len(answer["queens"]) == len(answer["knights"]), "unequal numbers"
    pieces = squares(answer, answer["queens"] + answer["knights"])
    taken = queen_lines(pieces[:count])
    assert not any(lines(knight) & taken for knight in pieces[count:]), "a queen attacks a knight"
    assert not knight_reach(pieces[count:]) & set(pieces), "a knight attacks a piece"


def queen_placements(files, ranks, count, queens=(), taken=frozenset()):
    if len(queens) == count:
        yield queens, taken
        return
    for x in range(queens[-1][0] + 1 if queens else 0, files - count + len(queens) + 1):
        for y in range(ranks):
            if not lines((x, y)) & taken:
                yield from queen_placements(
                    files, ranks, count, queens + ((x, y),), taken | lines((x, y)))


def count_queens(files, ranks):
    """All placements and the distinct ones, by listing them and their images."""
    def images(queens):
        for view in [queens] + [[(y, x) for x, y in queens]] * (files == ranks):
            for flip_x, flip_y in itertools.product((False, True), repeat=2):
                yield tuple(sorted((files - 1 - x if flip_x else x, ranks - 1 - y if flip_y else y)
                                   for x, y in view))

    placements = [queens for queens, _ in queen_placements(files, ranks, min(files, ranks))]
    return len(placements), len({min(images(queens)) for queens in placements})


def queens_knights_fit(files, ranks, count):
    for queens, taken in queen_placements(files, ranks, count):
        unsafe = knight_reach(queens)
        free = [place for place in itertools.product(range(files), range(ranks))
                if place not in unsafe and not lines(place) & taken]
        if any(not knight_reach(knights) & set(knights)
               for knights in itertools.combinations(free, count)):
            return True
    return False
