"""Listening, stopping, the limits, and where tables come from."""

import http.client
import random
import re
import socket
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import SANITIZED
from serving import CORNERS, ServerTest, far_apart, fen_of

# Boards that take far longer to solve than any test waits.
ROOMY = ("--max-squares", 20000, "--memory", "16G")
SLOW = ("90x90", "91x91", "92x92")


class ListeningTest(ServerTest):
    def test_the_page_is_built_in(self):
        self.serve()
        self.assertEqual(self.address.hostname, "127.0.0.1")
        page = self.request("/")
        self.assertIn("default-src 'self'", page.getheader("Content-Security-Policy"))
        names = re.findall(r'(?:src|href)="(\w[^"]*)"', page.text)
        self.assertIn("main.js", names)
        for name in names:
            self.assertEqual(self.request(f"/{name}").status, 200, name)
        self.assertEqual(self.request("/", "HEAD").status, 200)

    def test_no_file_is_served(self):
        (self.folder / "note.txt").write_text("private")
        self.serve("--dir", self.folder)
        for path in "/note.txt", f"/{self.folder}/note.txt", f"/../{self.folder.name}/note.txt":
            self.assertNotIn("private", self.get(path, 404))

    def test_a_foreign_host_is_refused(self):
        self.serve()
        for host in "localhost", "LOCALHOST:9", "127.0.0.1:80", "[::1]:8088":
            self.assertEqual(self.request("/", headers={"Host": host}).status, 200, host)
        for host in "example.test", "localhost.test", "127.0.0.1.test", "localhost:x", "[::1":
            self.assertEqual(self.request("/", headers={"Host": host}).status, 403, host)

    def test_other_origins_only_when_asked(self):
        name = "Access-Control-Allow-Origin"
        self.serve()
        self.assertIsNone(self.request("/standard", fen=CORNERS).getheader(name))
        self.serve("--allow-origin", "*")
        self.assertEqual(self.request("/standard", fen=CORNERS).getheader(name), "*")

    def test_errors_are_plain_text(self):
        self.serve()
        response = self.request("/standard", fen="<b>bold</b>")
        self.assertEqual(response.getheader("Content-Type"), "text/plain; charset=utf-8")
        self.assertEqual(response.getheader("X-Content-Type-Options"), "nosniff")

    def test_a_port_in_use(self):
        self.serve()
        result = self.mntb("serve", "--port", self.address.port, code=3)
        self.assertIn(f"port {self.address.port} is already in use", result.stderr)

    def test_usage(self):
        self.assertIn("Example", self.mntb("serve", "--help").stdout)
        for option in ("--port", 65536), ("--idle", 0), ("--allow-origin", "a\nb"):
            self.assertIn(option[0], self.mntb("serve", *option, code=2).stderr)


class LimitsTest(ServerTest):
    def test_request_size_and_method(self):
        self.serve()
        self.assertEqual(self.get("/standard", fen=CORNERS + " " * 16000)["dtm"], 17)
        self.assertIn("16 KiB", self.get("/standard", 431, fen=CORNERS + " " * 17000))
        self.assertEqual(self.request("/standard", fen=" " * 40000).status, 414)
        self.assertEqual(self.request("/standard", "POST").status, 405)
        self.assertEqual(self.request("/", headers={"Content-Length": "1000000"}).status, 413)

    def test_connections(self):
        self.serve("--connections", 2)
        held = [self.connect(), self.connect()]
        for connection in held * 2:
            connection.request("GET", "/")
            self.assertIn(b"mntb", connection.getresponse().read())
        response = self.request("/")
        self.assertEqual((response.status, response.getheader("Retry-After")), (503, "1"))
        for connection in held:
            connection.close()
        deadline = time.monotonic() + 60
        while self.request("/").status != 200:
            self.assertLess(time.monotonic(), deadline)

    def test_an_idle_connection_is_closed(self):
        self.serve("--idle", 1)
        with socket.create_connection((self.address.hostname, self.address.port), 20) as idle:
            idle.sendall(b"GET / HT")
            self.assertEqual(idle.recv(1), b"")

    def test_boards_past_the_limits(self):
        self.serve()
        fen = far_apart(64, 65)
        self.assertEqual(self.get("/standard", fen=fen)["category"], "unknown")
        self.assertIn("mntb generate 64x65", self.get("/standard/mainline", 404, fen=fen))
        self.serve("--memory", "32M")
        self.assertIn("--memory", self.get("/standard/mainline", 404, fen=far_apart(64, 64)))

    def test_more_boards_than_can_be_open_from_many_clients(self):
        self.serve()
        boards = [(files, ranks) for files in (3, 4, 5) for ranks in range(19, 63)]

        def longest(board):
            return self.get("/api/board", board="%dx%d" % board)["longest_moves"]

        with ThreadPoolExecutor(8) as pool:
            found = list(pool.map(longest, sorted(boards * 2)))
        self.assertEqual(found, [n + (2 if m == 3 else 4) for m, n in sorted(boards * 2)])

    def wait_for(self, board):
        """Leaves a client waiting for a solve, which has begun when this returns."""
        waiting = self.connect()
        self.addCleanup(waiting.close)
        fen = far_apart(*map(int, board.split("x")))
        waiting.request("GET", "/standard?fen=" + fen.replace(" ", "_"))
        response = self.request("/api/board", board=board)
        self.assertEqual((response.status, '"progress"' in response.text), (202, True))
        return waiting

    def test_slow_solves_block_nothing_and_stop_on_sigint(self):
        self.serve(*ROOMY)
        waiting = [self.wait_for(board) for board in SLOW[:2]]
        self.assertIn("2 large boards", self.get("/api/board", 503, board=SLOW[2])["error"])
        self.assertEqual(self.get("/standard", fen=CORNERS)["dtm"], 17)
        self.stop(self.server)
        try:
            self.assertEqual(waiting[0].getresponse().status, 503)
        except (http.client.RemoteDisconnected, ConnectionResetError):
            pass  # the server may close before its last words are sent

    def test_a_solve_holds_its_memory(self):
        self.serve_with_room_for(SLOW[0], 1.5)
        self.wait_for(SLOW[0])
        self.assertIn("no room", self.get("/api/board", 503, board=SLOW[1])["error"])

    def test_an_abandoned_solve_gives_way(self):
        self.serve_with_room_for(SLOW[0], 1.5)
        self.assertEqual(self.request("/api/board", board=SLOW[0]).status, 202)
        while (response := self.request("/api/board", board=SLOW[1])).status == 503:
            pass
        self.assertEqual(response.status, 202)
        self.assertNotIn("white", self.get("/api/endings", board=SLOW[0])["endings"][1])


class EvictionTest(ServerTest):
    def solved(self, board):
        """The endings that the server has in memory."""
        endings = self.get("/api/endings", board=board)["endings"]
        return {ending["material"] for ending in endings if "white" in ending}

    def test_the_board_used_least_recently_goes_first(self):
        self.serve_with_room_for("8x8", 1.5)
        boards = [f"3x{ranks}" for ranks in range(4, 44)]
        for board in boards:
            self.get("/api/board", board=board)
            self.get("/api/board", board=boards[0])
        self.assertEqual([self.solved(board) for board in (boards[0], boards[-1], boards[1])],
                         [{"KRvK"}, {"KRvK"}, set()])

    def test_a_board_makes_way_for_its_own_next_ending(self):
        self.serve_with_room_for("6x6", 1.05, material="KRvKN")
        materials = ["KRvKN", "KQvK", "KRvKB", "KBNvK", "KQvKR", "KRvKN"]
        replies = [self.get("/api/board", board="6x6", material=m) for m in materials]
        self.assertEqual(replies[0], replies[-1])

    def test_many_clients_stay_within_the_memory(self):
        self.mntb("generate", "36x36")
        self.serve("--memory", "8M")
        before = self.peak_kib()

        def ask(seed):
            generator = random.Random(seed)
            connection = self.connect()
            for _ in range(40):
                squares = [divmod(n, 36) for n in generator.sample(range(36 * 36), 3)]
                fen = fen_of(36, 36, dict(zip("KRk", squares)), "b").replace(" ", "_")
                connection.request("GET", f"/standard?fen={fen}")
                response = connection.getresponse()
                self.assertIn(response.status, (200, 400), response.read())
            connection.close()

        with ThreadPoolExecutor(16) as pool:
            list(pool.map(ask, range(16)))
        if not SANITIZED:  # each client also has a stack, a block in hand and a reply
            self.assertLess(self.peak_kib() - before, 8 * 1024 + 16 * 400)

    def peak_kib(self):
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status).group(1))


class FilesTest(ServerTest):
    def test_a_table_is_found_once_it_is_generated(self):
        self.serve("--max-squares", 0)
        self.assertEqual(self.get("/standard", fen=CORNERS)["category"], "unknown")
        self.mntb("generate", "8x8")
        self.assertEqual(self.get("/standard", fen=CORNERS)["dtm"], 17)

    def test_solving_writes_nothing(self):
        self.serve()
        self.get("/standard", fen=CORNERS)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_damaged_table_is_an_error(self):
        (self.folder / "KRvK-8x8.mntb").write_bytes(b"not a table" * 100)
        self.serve("--dir", self.folder)
        self.assertIn("KRvK-8x8.mntb", self.get("/standard", 500, fen=CORNERS))
        self.assertIn("KRvK-8x8.mntb", self.get("/standard", 500, fen="7k/8/8/8/8/8/P7/7K w"))


if __name__ == "__main__":
    unittest.main()
