"""A table reader that follows docs/format.md and shares nothing with the library.

It leaves out the checksums and the statistics' arrays, which need xxHash and zstd.
"""

import struct
from bisect import bisect_right
from collections import defaultdict
from itertools import product
from types import SimpleNamespace

OFFSETS = [(-1, 0), (-2, 0), (0, -1), (-1, -1), (1, -1), (0, -2)]


def signed(v):
    return (v + 1) // 2 if v % 2 else -v // 2


def at(start, line):
    return start in (line, line + 1)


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


def new_notes(number, cells, twins):
    return SimpleNamespace(number=number, cells=cells, twins=twins, right=0, below=0, steps={},
                           marked=set(), uses=0, latest=None)


def components(piece):
    return [*piece.starts[0], *piece.starts[1], piece.base]


class Block:
    def __init__(self, data, sides):
        self.bits, self.sides, self.memory = Bits(data), sides, defaultdict(lambda: None)
        self.matrices = [new_notes(0, [[0]], [[0], [0]])]
        self.absent = SimpleNamespace(base=0, starts=[[0], [0]], matrix=self.matrices[0])

    def read_plane(self, black, ranks):
        slices = {}
        for y, x in product(ranks, range(self.sides[0])):
            if max(abs(x - black[0]), abs(y - black[1])) > 1:
                near = [slices.get((x + dx, y + dy), self.absent) for dx, dy in OFFSETS]
                slices[x, y] = self.read_slice((x, y), black, near)
        return slices

    def read_slice(self, king, black, near):
        bits, count = self.bits, len(self.matrices)
        left, above = near[0].matrix, near[2].matrix
        guesses = [left.right, above.below, *(s.matrix.number for s in near)]
        number = left.right = above.below = bits.guess(
            "matrix", [g or None for g in guesses],
            lambda: count if bits.bit("new") else count - 1 - bits.number("age"))
        this = SimpleNamespace(king=king)
        if number == count:
            self.read_new(this, near)
        else:
            this.matrix = self.matrices[number]
            self.read_known(this, black, near)
        this.matrix.latest = this
        this.matrix.uses += 1
        return this

    def read_known(self, this, black, near):
        bits, matrix = self.bits, this.matrix
        way = next((i for i, s in enumerate(near) if s.matrix is matrix), 6)
        source = near[way] if way < 6 else matrix.latest
        old, columns = components(source), len(source.starts[0])
        repeats = way < 6 and way in matrix.steps
        if repeats:
            new = [a + b for a, b in zip(old, matrix.steps[way])]
        else:
            new = [t + (this.king[axis] - source.king[axis]) * (t > 0 and at(t, source.king[axis]))
                   for axis in (0, 1) for t in source.starts[axis]]
            whole = all(near[i] is not self.absent for i in (0, 2, 3))
            new.append(near[0].base + near[2].base - near[3].base if whole else source.base)
        accepted, v = bits.bit("expected", repeats, way), None
        for i in [] if accepted else [i for i in range(1, len(old)) if i != columns]:
            t, axis = old[i], i > columns
            kind = [i == len(old) - 1, at(t, source.king[axis]),
                    -2 <= t - black[axis] <= 3 or not 3 <= t <= self.sides[axis] - 3, True].index(1)
            moved = 2 if matrix.uses == 1 else i % 64 in matrix.marked
            if not bits.bit("unchanged", repeats, moved, v is not None, kind):
                v = bits.guess(("surprise", kind == 0), [v, 1, 2, 3, 4],
                               lambda: bits.number("surprise"))
                new[i] += signed(v)
        new = [c % 65536 for c in new]
        matrix.steps[way] = [a - b for a, b in zip(new, old)]
        if not (repeats and accepted):
            matrix.marked |= {i % 64 for i, step in enumerate(matrix.steps[way]) if step}
        this.starts, this.base = [new[:columns], new[columns:-1]], new[-1]

    def read_new(self, this, near):
        a, b, c = near[0].base, near[2].base, near[3].base
        this.base = self.bits.guess("base", [a + b - c, a, b, a + 1, a - 1, b + 1, b - 1, c],
                                    lambda: max(a, b) + signed(self.bits.number("base")))
        this.starts = [self.read_starts(0, this.king[0], near[2], near[0], near[4]),
                       self.read_starts(1, this.king[1], near[0], near[2], near[4])]
        likes = [(s, [[bisect_right(s.starts[axis], t) - 1 for t in this.starts[axis]]
                      for axis in (0, 1)]) for s in (near[0], near[2])]
        twins = [self.read_twins(axis, len(this.starts[axis]), likes) for axis in (0, 1)]
        cells = [[0] * len(twins[0]) for _ in twins[1]]
        for y, x in product(range(len(twins[1])), range(len(twins[0]))):
            if (twins[0][x], twins[1][y]) == (x, y):
                cells[y][x] = self.read_cell(cells, x, y, this.base, likes)
            else:
                cells[y][x] = cells[twins[1][y]][twins[0][x]]
        this.matrix = new_notes(len(self.matrices), cells, twins)
        self.matrices.append(this.matrix)

    def read_starts(self, axis, w, level, behind, aslant):
        side, starts, t = self.sides[axis], [0], 0

        def after(piece, line):
            return next((start for start in piece.starts[axis] if start > line), side)

        while t < side - 1:
            e, f = after(level, t), after(behind, t - (t > 1 and at(t, w)))
            guesses = [e, f + at(f + 1, w), after(behind, t), after(aslant, t),
                       w if t < w else w + 1 if t == w else None, t + 1,
                       e + 1 if e < side else None, e - 1 if e - 1 > t else None]
            t = self.bits.guess("cut", guesses, lambda: t + 1 + self.bits.number("cut"))
            starts += [t] * (t < side)
        return starts

    def read_twins(self, axis, count, likes):
        twins = [0, 1][:count]
        for i in range(2, count):
            u, guesses = twins[-1], []
            for piece, maps in likes:
                theirs = [piece.matrix.twins[axis][line] for line in maps[axis]]
                guesses.append(
                    next((twins[j] for j in range(i - 2, -1, -1) if theirs[j] == theirs[i]), i))
            guesses += [i, twins[i - 2], twins[i - 3] if i > 2 else u,
                        twins[u - 1] if 0 < u < i - 1 else u, twins[u + 1] if u < i - 1 else u, 0]
            twins.append(self.bits.guess("twin", [None if g == u else g for g in guesses],
                                         lambda: self.bits.number("twin")))
        return twins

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
        guesses = [self.memory[key], *analogy, *direct, trend, left if x else None,
                   up if y else None]
        nearest = next((d for d in direct if d > 0), left)
        self.memory[key] = self.bits.guess("cell", guesses,
                                           lambda: nearest + signed(self.bits.number("cell")))
        return self.memory[key]


class Table:
    def __init__(self, data):
        magic, size, version, codec, material, m, n, planes, ranks = struct.unpack_from(
            "<4sIHH8s4H", data)
        assert (magic, version, codec, material) == (b"MNTB", 1, 1, b"KRvK\0\0\0\0")
        self.sides, self.slices = (m, n), defaultdict(dict)
        homes = [(f, r) for r in range((n + 1) // 2) for f in range((m + 1) // 2)
                 if m < n or f <= r]
        blocks = list(product(range(0, len(homes), planes), range(0, n, ranks)))
        offset = size + 12 * len(blocks)
        for number, (plane, rank) in enumerate(blocks):
            (length,) = struct.unpack_from("<I", data, size + 12 * number)
            block = Block(data[offset:offset + length], self.sides)
            offset += length
            for home in homes[plane:plane + planes] if length else []:
                self.slices[home].update(block.read_plane(home, range(rank, min(n, rank + ranks))))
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
        found = self.slices[squares[2]].get(squares[0])
        if not found:
            return None
        x, y = (bisect_right(found.starts[axis], squares[1][axis]) - 1 for axis in (0, 1))
        cell = found.matrix.cells[y][x]
        return 2 * (found.base + cell) - 1 if cell else None
