"""A reader of codecs 2 to 4 that follows docs/format-general.md and shares no code with mntb.

It leaves out the checksums. The zstd program unpacks the frames.
"""

import io
import struct
import subprocess
from functools import cache
from itertools import accumulate, groupby, product

OFFSETS = [None, (1, 0, 0, 0, 0, 0), (0, 1, 0, 0, 0, 0), (0, 0, 1, 0, 0, 0), (0, 0, 0, 1, 0, 0),
           (1, 1, 0, 0, 0, 0), (-1, 1, 0, 0, 0, 0), (2, 0, 0, 0, 0, 0), (0, 2, 0, 0, 0, 0),
           (0, 0, 2, 0, 0, 0), (1, 0, 1, 0, 0, 0), (-1, 0, 1, 0, 0, 0), (0, -1, 1, 0, 0, 0),
           (3, 0, 0, 0, 0, 0), (4, 0, 0, 0, 0, 0), (0, 0, 1, 1, 0, 0), (0, 0, -1, 1, 0, 0),
           (-2, 1, 0, 0, 0, 0), (0, 0, 3, 0, 0, 0), (0, 0, 4, 0, 0, 0), (0, 0, 0, 2, 0, 0),
           (0, 1, 0, 1, 0, 0), (1, 0, 0, 0, 1, 0), (0, 1, 0, 0, 0, 1), (1, 0, 1, 0, 1, 0),
           (0, 1, 0, 1, 0, 1)]
PREDICTORS = [("C",)] + [("C", i) for i in range(1, 17)] + [
    (text.split()[0], *map(int, text.split()[1:])) for text in """
    G 1 2, G 1 3, G 2 3, G 1 4, G 2 4, G 3 4, G 5 1, G 7 1, G 6 1, G 5 3, G 6 3,
    M 1 2 3, M 1 2 4, M 1 3 4, M 2 3 4, M 1 2 6, M 1 3 7, M 2 3 8, M 1 3 9, M 3 4 16,
    M 3 2 1, S 16 2, S 9 1, S 4 7, S 3 6, S 2 15, S 1 24, S 20 5, G 2 1, S 6 25, S 15 1,
    G 4 3, G 9 2, G 16 1, S 18 8, C 19, G 3 1, G 24 2, S 20 14, S 7 25, S 21 11, S 4 2,
    M 16 2 1, G 3 2, S 8 9, G 23 2, M 15 9 1, C 17, G 22 1, G 4 1, M 20 9 2""".split(",")]
FORMULAS = {"C": lambda a=0: a,
            "G": lambda a, b, c: a + b - sorted((a, b, c))[1],
            "M": lambda a, b, c: sorted((a, b, c))[1],
            "S": lambda a, b, c: b if a == c else a}

LINES = [(f, r) for f, r in product((-1, 0, 1), repeat=2) if f or r]
ORTHODOX = {"K": [(f, r, 1) for f, r in LINES],
            "Q": [(f, r, 30000) for f, r in LINES],
            "R": [(f, r, 30000) for f, r in LINES if not f * r],
            "B": [(f, r, 30000) for f, r in LINES if f * r],
            "N": [(f, r, 1) for f, r in product(range(-2, 3), repeat=2) if abs(f * r) == 2],
            "P": [(-1, 1, 1), (1, 1, 1)]}  # a pawn's captures


def varint(data):
    byte = data.read(1)[0]
    return byte if byte < 128 else byte - 128 + 128 * varint(data)


def bits(byte):
    return [bit for bit in range(8) if byte >> bit & 1]


def number(digits, base, start=0):
    for digit in digits:
        start = start * base + digit
    return start


def turned(symmetry, file, rank, last_file=0, last_rank=0):
    mirror_files, mirror_ranks, swap = symmetry
    file = last_file - file if mirror_files else file
    rank = last_rank - rank if mirror_ranks else rank
    return (rank, file) if swap else (file, rank)


def read_movement(data, letter):
    if letter in ORTHODOX:
        return frozenset(ORTHODOX[letter])
    return frozenset(struct.unpack("<bbH", data.read(4)) for _ in range(data.read(1)[0]))


class Table:
    predictors_met = set()  # by any table, so that a test can tell what it has covered

    def __init__(self, data):
        magic, size, version, self.codec, material, self.files, self.ranks, self.block_rows = \
            struct.unpack_from("<4sIHH8sHHI", data)
        assert (magic, version) == (b"MNTB", 1) and self.codec in (2, 3, 4)
        self.area = self.files * self.ranks
        white, black = material.rstrip(b"\0").decode().split("v")
        self.letters, self.black_king = white + black, len(white)
        self.pawns = [man for man, letter in enumerate(self.letters) if letter == "P"]
        rest = io.BytesIO(data[36:size - 8])
        self.read_rules(rest)
        self.moves, self.count = (varint(rest), varint(rest)) if self.codec == 3 else (0, 0)
        self.read_statistics(rest)
        self.number_rows()
        count = 2 * len(self.sectors) * self.blocks_per_side
        sizes = [struct.unpack_from("<I", data, size + 12 * i)[0] for i in range(count)]
        starts = list(accumulate(sizes, initial=size + 12 * count))
        assert starts[-1] == len(data)
        self.blocks = [data[start:end] for start, end in zip(starts, starts[1:])]

    def read_rules(self, data):
        other_rules, self.counted_by = data.read(1)[0], {}
        self.movements = [read_movement(data, letter) for letter in self.letters]
        movements, self.pawn_ranks = list(self.movements), self.ranks - 2
        if other_rules and self.pawns:
            _, depth, flags = struct.unpack("<HHB", data.read(5))
            self.pawn_ranks -= 0 if flags & 2 else depth
            while letter := data.read(1)[0]:
                movements.append(read_movement(data, chr(letter)))
                if data.read(1)[0]:
                    assert other_rules == 2, "the table is unproven"
                    self.counted_by.update(dict.fromkeys(bits(data.read(1)[0]), len(movements)))
        self.rules = data.getvalue()[:data.tell()]
        self.symmetries = [
            symmetry for symmetry in product((0, 1), repeat=3)
            if (self.files == self.ranks or not symmetry[2])
            and not (self.pawns and any(symmetry[1:]))
            and all((*turned(symmetry, f, r), reach) in movement
                    for movement in movements for f, r, reach in movement)]

    def read_statistics(self, data):
        self.legal, self.drawn = zip(*((varint(data), varint(data)) for _ in "WB"))
        length, self.longest, self.histograms = varint(data), [], []
        for _ in "WB":
            moves = varint(data)
            self.longest.append((moves, [varint(data) for _ in self.letters if moves]))
            self.histograms.append([(varint(data), varint(data))[0] for _ in range(length)])
        assert not data.read()

    def image(self, symmetry, square):
        file, rank = turned(symmetry, square % self.files, square // self.files,
                            self.files - 1, self.ranks - 1)
        return rank * self.files + file

    def sort_like_men(self, keys):
        """`keys` has some of the men's numbers, each with what it is sorted by."""
        def likeness(man):
            return (man >= self.black_king, self.letters[man], self.movements[man],
                    self.counted_by.get(man))
        ordered = [key for _, men in groupby(keys, likeness) for key in sorted(map(keys.get, men))]
        return dict(zip(keys, ordered))

    def number_rows(self):
        self.homes = [square for square in range(self.area)
                      if all(self.image(s, square) >= square for s in self.symmetries)]
        self.sectors = [
            files for files in product(range(self.files), repeat=len(self.pawns))
            if files == min(tuple(self.sort_like_men(
                {pawn: self.image(s, file) for pawn, file in zip(self.pawns, files)}).values())
                for s in self.symmetries)]
        self.digits = [man for man in reversed(range(0 if self.pawns else 1, len(self.letters)))
                       if man != self.black_king and man not in self.pawns]
        planes = self.pawn_ranks ** len(self.pawns) if self.pawns else len(self.homes)
        self.rows = planes * self.area ** len(self.digits)
        self.blocks_per_side = -(-self.rows // self.block_rows)

    def pawn_key(self, pawn, square):
        rank, file = divmod(square, self.files)
        return file, self.pawn_ranks - (self.ranks - 1 - rank if pawn > self.black_king else rank)

    def place(self, symmetry, squares):
        """The list, the row and Black's king's square, or None."""
        images = [self.image(symmetry, square) for square in squares]
        keys = self.sort_like_men({man: self.pawn_key(man, image) if man in self.pawns else image
                                   for man, image in enumerate(images)})
        if self.pawns:
            plane = number((keys[pawn][1] for pawn in self.pawns), self.pawn_ranks)
        elif images[0] in self.homes:
            plane = self.homes.index(images[0])
        else:
            return None
        return (tuple(keys[pawn][0] for pawn in self.pawns),
                number(map(keys.get, self.digits), self.area, plane), images[self.black_king])

    @cache
    def predictor(self, predictor):
        self.predictors_met.add(predictor)
        formula, *offsets = PREDICTORS[predictor]
        backs = [self.area * (f + r * self.files + self.area * (next_f + next_r * self.files))
                 + x + y * self.files for f, r, next_f, next_r, x, y in map(OFFSETS.__getitem__,
                                                                            offsets)]
        backs += [sum(backs)] if len(backs) == 2 else []
        assert all(back >= self.area for back in backs)
        return lambda codes: FORMULAS[formula](*(codes[-back] for back in backs))

    def untransform(self, content, rows):
        sizes = [varint(content) for _ in range(5)]
        modes, groups, masks, changes, literals = (iter(content.read(size)) for size in sizes)
        changes = (half for byte in changes for half in (byte & 15, byte >> 4))
        codes = []
        for _, first in product(range(rows), range(0, self.area, 64)):
            predictor, differs = divmod(next(modes), 2)
            wrong = {8 * group + bit for group in bits(next(groups) if differs else 0)
                     for bit in bits(next(masks))}
            assert self.codec != 2 or predictor <= 36
            guess = self.predictor(predictor)
            for i in range(min(64, self.area - first)):
                code = guess(codes)
                if i in wrong:
                    change = next(changes) if code else 15
                    code = (next(literals) if change == 15 else
                            0 if change == 7 else (code + 2 * (change - 7)) % 256)
                codes.append(code)
        assert not [*modes, *groups, *masks, *literals]
        return codes

    @cache
    def decode(self, block):
        rows = min(self.block_rows, self.rows - block % self.blocks_per_side * self.block_rows)
        data, area, count = self.blocks[block], self.area, rows * self.area
        if not data:
            return [0] * count
        wide, transposed = data[0] & 1, data[0] & 2
        content = subprocess.run(["zstd", "-dc"], input=data[1:], capture_output=True, check=True)
        codes = self.untransform(io.BytesIO(content.stdout), rows << wide)
        if transposed:
            codes = [codes[start + column * area + row]
                     for start in range(0, len(codes), area * area)
                     for row in range(area) for column in range(area)]
        return [low + 256 * high for low, high in zip(codes, codes[count:])] if wide else codes

    def stored_value(self, squares, side):
        """None for a draw. The squares are numbers, in the order of the men."""
        files, row, square = min(filter(None, (self.place(s, squares) for s in self.symmetries)))
        block, row = divmod(row, self.block_rows)
        code = self.decode((2 * self.sectors.index(files) + side) * self.blocks_per_side + block)
        return code[row * self.area + square] - 1 if code[row * self.area + square] else None

    def attacks(self, squares, man):
        way = -1 if man >= self.black_king else 1
        for files, ranks, reach in self.movements[man]:
            rank, file = divmod(squares[man], self.files)
            for _ in range(reach):
                file, rank = file + way * files, rank + way * ranks
                if not (0 <= file < self.files and 0 <= rank < self.ranks):
                    break
                yield rank * self.files + file
                if rank * self.files + file in squares:
                    break

    def is_legal(self, squares, side):
        movers = range(self.black_king, len(squares)) if side else range(self.black_king)
        king = squares[0 if side else self.black_king]
        return (all(0 <= self.pawn_key(pawn, squares[pawn])[1] < self.pawn_ranks
                    for pawn in self.pawns)
                and not any(king in self.attacks(squares, man) for man in movers))

    def value(self, squares, side):
        """The stored value, with an abridged distance restored."""
        value = self.stored_value(squares, side)
        if not (self.moves and side and value in (4, 5)):
            return value
        quiet = [[*squares[:man], square, *squares[man + 1:]]
                 for man in range(self.black_king, len(squares)) if man not in self.pawns
                 for square in self.attacks(squares, man) if square not in squares]
        replies = [self.stored_value(after, 0) for after in quiet if self.is_legal(after, 0)]
        distances = [reply // 2 for reply in replies
                     if reply is not None and reply % 2 != value % 2]
        return 2 * (1 + (min if value % 2 else max)(distances)) + value % 2
