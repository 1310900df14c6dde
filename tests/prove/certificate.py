"""A second reader and writer of certificates, from docs/proofs.md and docs/all-boards.md."""

import ctypes
import ctypes.util
import io

NO_ENTRY = 127

zstd = ctypes.CDLL(ctypes.util.find_library("zstd"))
xxhash = ctypes.CDLL(ctypes.util.find_library("xxhash"))
zstd.ZSTD_compress.restype = zstd.ZSTD_decompress.restype = ctypes.c_size_t
xxhash.XXH64.restype = ctypes.c_uint64


def sealed(body):
    checksum = xxhash.XXH64(body, ctypes.c_size_t(len(body)), ctypes.c_uint64(0))
    return body + checksum.to_bytes(8, "big")


def transformed(function, data, room, *level):
    result = ctypes.create_string_buffer(room)
    size = function(result, ctypes.c_size_t(room), data, ctypes.c_size_t(len(data)), *level)
    assert size <= room
    return result.raw[:size]


def fold(gap, threshold):
    return min(gap, threshold + (gap - threshold) % 2)


def clamp(distance, limit):
    return max(-limit, min(distance, limit))


class Container:
    def __init__(self, path):
        header, frame = path.read_bytes()[:-8].split(b"\n\n", 1)
        self.fields = dict(line.split(" ", 1) for line in header.decode().split("\n"))
        sizes = self.sizes()
        cells = io.BytesIO(transformed(zstd.ZSTD_decompress, frame, sum(sizes.values())))
        self.tables = {name: bytearray(cells.read(size)) for name, size in sizes.items()}

    def shape(self, name):
        return map(int, self.fields[name].split())

    def shift(self, table, change):
        moved = bytes(v if v == NO_ENTRY else (v + change) % 256 for v in range(256))
        self.tables[table] = self.tables[table].translate(moved)

    def fill(self, table, entry):
        self.tables[table] = bytearray([entry % 256]) * len(self.tables[table])

    def encode(self):
        header = "".join(f"{key} {value}\n" for key, value in self.fields.items()) + "\n"
        cells = b"".join(self.tables.values())
        return sealed(header.encode() + transformed(zstd.ZSTD_compress, cells, len(cells) + 999, 1))


class Certificate(Container):
    """For one width."""

    def sizes(self):
        self.files = int(self.fields["files"])
        upper = self.size("upper")
        return {"chase": upper, "opening": upper, "defence": self.size("lower")}

    def size(self, name):
        ends, kings, reach = self.shape(name)
        return ((self.files + 1) // 2 * self.files ** 2 * (2 * kings + 3) * (ends + 2) ** 2
                * (6 * reach + 1))

    def cell(self, table, ranks, squares):
        """`squares` names White's king, the rook and Black's king, as in "a1 b2 c5"."""
        ends, kings, reach = self.shape("lower" if table == "defence" else "upper")
        files = [ord(name[0]) - ord("a") for name in squares.split()]
        king, rook, black = (int(name[1:]) - 1 for name in squares.split())
        if 2 * files[0] >= self.files:
            files = [self.files - 1 - file for file in files]
        marks = (0, min(king, black), max(king, black), ranks - 1)
        row = sum(rank - low <= reach or high - rank < reach
                  for low, high in zip(marks, marks[1:])
                  for rank in range(low + 1, min(high, rook) + 1))
        lead = fold(abs(black - king), kings) * (-1 if black < king else 1)
        index = files[0]
        for digit, radix in ((files[2], self.files), (lead + kings + 1, 2 * kings + 3),
                             (fold(marks[3] - marks[2], ends), ends + 2),
                             (fold(marks[1], ends), ends + 2), (row, 6 * reach + 1),
                             (files[1], self.files)):
            index = index * radix + digit
        return index

    def promise(self, table, ranks, squares, moves):
        ahead = ranks if table == "opening" else ranks - int(squares.split()[0][1:])
        self.tables[table][self.cell(table, ranks, squares)] = (moves - ahead) % 256


class AllBoards(Container):
    def axis(self, name):
        return (0, *self.shape(name), 0) if name == "plane" else tuple(self.shape(name))

    def codes(self, name):
        ends, kings, reach, edge = self.axis(name)
        return (2 * kings + 1) * (ends + 1) ** 2 * (4 * reach + 2 * edge + 1)

    def sizes(self):
        upper = self.codes("files") * self.codes("ranks")
        ranks, period, excess = self.shape("drift")
        plane = self.codes("plane") ** 2
        hold = (ranks + period) * (excess + 1) * plane
        if self.fields["mntb"] == "proof 2":
            return {"chase": upper, "opening": upper, "turn": upper,
                    "hold": hold, "run": (excess + 1) * plane}
        side = int(self.fields["box"]) + 1
        return {"chase": upper, "turn": upper, "box": side * side * plane,
                "strip": side * 3 * plane, "hold": hold, "wait": 9 * plane}

    def code(self, name, lines, king, rook, black):
        ends, kings, reach, edge = self.axis(name)
        code = kings + clamp(black - king, kings)
        code = code * (ends + 1) + min(king, black, ends)
        code = code * (ends + 1) + min(lines - 1 - max(king, black), ends)
        return (code * (4 * reach + 2 * edge + 1) + 2 * reach + edge + clamp(rook - king, reach)
                + clamp(rook - black, reach) + min(rook, edge) - min(lines - 1 - rook, edge))

    def change(self, table, board, squares, change, number=0):
        """`squares` names White's king, the rook and Black's king, as in "a1 b2 c5"."""
        files, ranks = ("files", "ranks") if table in ("chase", "turn") else ("plane", "plane")
        x = self.code(files, board[0], *(ord(name[0]) - ord("a") for name in squares.split()))
        y = self.code(ranks, board[1], *(int(name[1:]) - 1 for name in squares.split()))
        cell = (number * self.codes(files) + x) * self.codes(ranks) + y
        assert self.tables[table][cell] != NO_ENTRY
        self.tables[table][cell] = (self.tables[table][cell] + change) % 256
