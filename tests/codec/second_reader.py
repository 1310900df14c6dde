"""A table reader that follows docs/format.md and shares nothing with the library.

It leaves out the checksums and the statistics' arrays, which need xxHash and zstd.
"""

import struct
from bisect import bisect_right
from collections import defaultdict
from itertools import combinations, cycle, islice, product
from types import SimpleNamespace

WAYS = [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1),
        (2, 0, 0, 0), (0, 2, 0, 0), (1, 0, 1, 0), (0, 1, 0, 1)]


def signed(v):
    return (v + 1) // 2 if v % 2 else -v // 2


def at(start, line):
    return start in (line, line + 1)


def near(start, line):
    return -2 <= start - line <= 3


def back(kings, way):
    return tuple(line - step for line, step in zip(kings, way))


def carried(start, axis, old, new):
    """`old` and `new` are the four coordinates of the kings."""
    if start and at(start, old[axis]):
        return start + new[axis] - old[axis]
    if start and near(start, old[2 + axis]):
        return start + new[2 + axis] - old[2 + axis]
    return start


class Bits:
    def __init__(self, data):
        self.data = iter(data[4:])
        self.low, self.high, self.code = 0, 2**32 - 1, int.from_bytes(data[:4], "big")
        self.contexts = {}

    def bit(self, *context):
        p, s = self.contexts.get(context, (32768, 0))
        k = 1 + bisect_right([2, 5, 11, 23, 40], s)
        middle = self.low + ((self.high - self.low) * p >> 16)
        bit = self.code <= middle
        if bit:
            self.high, p = middle, p + ((65535 - p) >> k)
        else:
            self.low, p = middle + 1, p - (p >> k)
        self.contexts[context] = p, s + 1
        while self.low >> 24 == self.high >> 24:
            self.low = self.low % 2**24 << 8
            self.high = self.high % 2**24 << 8 | 255
            self.code = self.code % 2**24 << 8 | next(self.data)
        return bit

    def number(self, name):
        length, value = 0, 1
        while length < 16 and self.bit("number", name, length):
            length += 1
        for digit in reversed(range(length)):
            value = 2 * value + self.bit("number", name, length, digit)
        return value - 1

    def guess(self, name, guesses, otherwise):
        guesses = [65535 if g is None else g % 65536 for g in guesses]
        for g in dict.fromkeys(guesses):
            if g < 32768 and self.bit("guess", name, *(h == g for h in guesses)):
                return g
        return otherwise() % 65536


def new_notes(number, cells, duplicates):
    return SimpleNamespace(number=number, cells=cells, duplicates=duplicates, followers={},
                           steps={},
                           marked=set(), uses=0, latest=None)


def components(piece):
    return [*piece.starts[0], *piece.starts[1], piece.base]


class Block:
    def __init__(self, data, sides):
        self.bits, self.sides, self.memory = Bits(data), sides, defaultdict(lambda: None)
        self.matrices = [new_notes(0, [[0]], [[0], [0]])]
        self.absent = SimpleNamespace(base=0, starts=[[0], [0]], matrix=self.matrices[0], kings=())
        self.slices, self.paces = {}, {}

    def read_slice(self, kings):
        bits, count = self.bits, len(self.matrices)
        around = {i: self.slices[back(kings, way)] for i, way in enumerate(WAYS)
                  if back(kings, way) in self.slices}
        guesses = [around[i].matrix.followers.get(i) if i in around else None for i in range(8)]
        number = bits.guess(
            "matrix", guesses,
            lambda: count if bits.bit("new") else count - 1 - bits.number("age"))
        for way, neighbour in around.items():
            neighbour.matrix.followers[way] = number
        this = self.slices[kings] = SimpleNamespace(kings=kings)
        if number == count:
            self.read_new(this, around)
        else:
            this.matrix = self.matrices[number]
            self.read_known(this, around)
        this.matrix.latest = this
        this.matrix.uses += 1

    def expected_base(self, kings, otherwise):
        for a, b in combinations(WAYS[:4], 2):
            corners = back(kings, a), back(kings, b), back(back(kings, a), b)
            if all(corner in self.slices for corner in corners):
                return sum(sign * self.slices[c].base for sign, c in zip((1, 1, -1), corners))
        return otherwise

    def first_move(self, way, axis, t, source, this):
        if t and not at(t, source.kings[axis]) and (way, axis, t % 64) in self.paces:
            return t + self.paces[way, axis, t % 64]
        return carried(t, axis, source.kings, this.kings)

    def read_known(self, this, around):
        bits, matrix = self.bits, this.matrix
        ways = [way for way, neighbour in around.items() if neighbour.matrix is matrix]
        way = next((way for way in ways if way in matrix.steps), (ways + [8])[0])
        source = around[way] if way < 8 else matrix.latest
        old, columns = components(source), len(source.starts[0])
        repeats = way < 8 and way in matrix.steps
        if repeats:
            new = [a + b for a, b in zip(old, matrix.steps[way])]
        else:
            new = [self.first_move(way, axis, t, source, this)
                   for axis in (0, 1) for t in source.starts[axis]]
            new.append(self.expected_base(this.kings, source.base))
        accepted, v = bits.bit("expected", repeats, way), None
        for i in [] if accepted else [i for i in range(1, len(old)) if i != columns]:
            t, axis = old[i], i > columns
            kind = [i == len(old) - 1, at(t, source.kings[axis]),
                    near(t, source.kings[2 + axis]) or not 3 <= t <= self.sides[axis] - 3,
                    True].index(1)
            moved = 2 if matrix.uses == 1 else i % 64 in matrix.marked
            if not bits.bit("unchanged", repeats, moved, v is not None, kind):
                v = bits.guess(("surprise", kind == 0), [v, 1, 2, 3, 4],
                               lambda: bits.number("surprise"))
                new[i] += signed(v)
        new = [c % 65536 for c in new]
        steps = matrix.steps[way] = [a - b for a, b in zip(new, old)]
        if not (repeats and accepted):
            matrix.marked |= {i % 64 for i, step in enumerate(steps) if step}
            self.paces.update({(way, i > columns, t % 64): steps[i]
                               for i, t in enumerate(old[:-1]) if t and way < 8})
        this.starts, this.base = [new[:columns], new[columns:-1]], new[-1]

    def read_new(self, this, around):
        predictors = list(islice(cycle(around.values() or [self.absent]), 4))
        a, b, c = (predictor.base for predictor in predictors[:3])
        this.base = self.bits.guess(
            "base", [self.expected_base(this.kings, a), a, b, a + 1, a - 1, b + 1, b - 1, c],
            lambda: a + signed(self.bits.number("base")))
        this.starts, likes = [], [(predictor, []) for predictor in predictors[:2]]
        for axis, side in enumerate(self.sides):
            cuts = [[carried(t, axis, predictor.kings, this.kings)
                     for t in predictor.starts[axis][1:]]
                    + [side] for predictor in predictors]
            starts = self.read_starts(side, cuts)
            this.starts.append(starts)
            middles = [(start + end - 1) // 2 for start, end in zip(starts, starts[1:] + [side])]
            for (_, maps), theirs in zip(likes, cuts):
                maps.append([next(i for i, cut in enumerate(theirs) if cut > t) for t in middles])
        duplicates = [self.read_duplicates(axis, len(this.starts[axis]), likes) for axis in (0, 1)]
        cells = [[0] * len(duplicates[0]) for _ in duplicates[1]]
        for y, x in product(range(len(duplicates[1])), range(len(duplicates[0]))):
            if (duplicates[0][x], duplicates[1][y]) == (x, y):
                cells[y][x] = self.read_cell(cells, x, y, this.base, likes)
            else:
                cells[y][x] = cells[duplicates[1][y]][duplicates[0][x]]
        this.matrix = new_notes(len(self.matrices), cells, duplicates)
        self.matrices.append(this.matrix)

    def read_starts(self, side, cuts):
        starts, t = [0], 0
        while t < side - 1:
            guesses = [next(cut for cut in theirs if cut > t) for theirs in cuts]
            guesses += [side, t + 1, guesses[0] + 1, guesses[0] - 1]
            t = self.bits.guess("cut", [g if t < g <= side else None for g in guesses],
                                lambda: t + 1 + self.bits.number("cut"))
            starts += [t] * (t < side)
        return starts

    def read_duplicates(self, axis, count, likes):
        duplicates = [0, 1][:count]
        for i in range(2, count):
            u, guesses = duplicates[-1], []
            for piece, maps in likes:
                theirs = [piece.matrix.duplicates[axis][line] for line in maps[axis]]
                guesses.append(
                    next((duplicates[j] for j in range(i - 2, -1, -1) if theirs[j] == theirs[i]),
                         i))
            guesses += [i, duplicates[i - 2], duplicates[i - 3] if i > 2 else u,
                        duplicates[u - 1] if 0 < u < i - 1 else u,
                        duplicates[u + 1] if u < i - 1 else u, 0]
            duplicates.append(self.bits.guess("duplicate", [None if g == u else g for g in guesses],
                                              lambda: self.bits.number("duplicate")))
        return duplicates

    def read_cell(self, cells, x, y, base, likes):
        left, up = x and cells[y][x - 1], y and cells[y - 1][x]
        corner = x and y and cells[y - 1][x - 1]
        trend = left if left == up else left + up - corner
        direct, analogy = [], []
        for piece, (xs, ys) in likes:
            theirs = piece.matrix.cells
            r = theirs[ys[y]][xs[x]]
            r_left, r_up = x and theirs[ys[y]][xs[x - 1]], y and theirs[ys[y - 1]][xs[x]]
            direct.append(r + piece.base - base)
            analogy.append(trend if r == r_left == r_up else left if r == r_left
                           else up + r - r_up if y else left + r - r_left)
        key = sum(v % 65536 << 16 * i for i, v in enumerate([left, up, *direct])) + (corner << 8)
        key = key * 0x9E3779B97F4A7C15 % 2**64 >> 51
        guesses = [self.memory[key], *analogy, direct[0], direct[0] + 1, direct[1],
                   left if x else None, up if y else None]
        nearest = next((d for d in direct if d > 0), left)
        self.memory[key] = self.bits.guess("cell", guesses,
                                           lambda: nearest + signed(self.bits.number("cell")))
        return self.memory[key]


class Table:
    def __init__(self, data):
        magic, size, version, codec, material, m, n, width, height = struct.unpack_from(
            "<4sIHH8s4H", data)
        assert (magic, version, codec, material) == (b"MNTB", 1, 1, b"KRvK\0\0\0\0")
        self.sides, self.slices = (m, n), {}
        homes = {(f, r) for r in range((n + 1) // 2) for f in range((m + 1) // 2)
                 if m < n or f <= r}
        patches = sorted((r, f) for f, r in homes if f % 4 == r % 4 == 0)
        blocks = list(product(patches, range(0, n, height), range(0, m, width)))
        offset = size + 12 * len(blocks)
        for number, ((rank, file), y0, x0) in enumerate(blocks):
            (length,) = struct.unpack_from("<I", data, size + 12 * number)
            block = Block(data[offset:offset + length], self.sides)
            offset += length
            part = range(y0, min(n, y0 + height)), range(x0, min(m, x0 + width))
            for r, f, y, x in product(range(rank, rank + 4), range(file, file + 4), *part):
                if length and (f, r) in homes and max(abs(x - f), abs(y - r)) > 1:
                    block.read_slice((x, y, f, r))
            self.slices.update(block.slices)
            assert next(block.bits.data, None) is None
        assert offset == len(data)

    def plies(self, white_king, rook, black_king):
        """White to move; None is a draw."""
        (m, n), squares = self.sides, [white_king, rook, black_king]
        if 2 * squares[2][0] >= m:
            squares = [(m - 1 - f, r) for f, r in squares]
        if 2 * squares[2][1] >= n:
            squares = [(f, n - 1 - r) for f, r in squares]
        if m == n and squares[2][0] > squares[2][1]:
            squares = [(r, f) for f, r in squares]
        found = self.slices.get((*squares[0], *squares[2]))
        if not found:
            return None
        x, y = (bisect_right(found.starts[axis], squares[1][axis]) - 1 for axis in (0, 1))
        cell = found.matrix.cells[y][x]
        return 2 * (found.base + cell) - 1 if cell else None
