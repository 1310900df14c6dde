"""Runs `mntb serve` on a free port for one test, and asks it questions."""

import http.client
import json
import re
import signal
import subprocess
from urllib.parse import urlencode, urlsplit

from harness import BIN, CommandTest

CORNERS = "7k/8/8/8/8/8/8/R6K w - - 0 1"


def fen_of(files, ranks, pieces, fields="w - - 0 1"):
    """`pieces` gives each letter's file and rank, from 0."""
    rows = []
    for rank in reversed(range(ranks)):
        row, done = "", 0
        for file, letter in sorted((f, letter) for letter, (f, r) in pieces.items() if r == rank):
            row, done = f"{row}{file - done or ''}{letter}", file + 1
        rows.append(f"{row}{files - done or ''}")
    return f"{'/'.join(rows)} {fields}"


def far_apart(files, ranks):
    return fen_of(files, ranks, {"K": (0, 0), "R": (1, 0), "k": (files - 1, ranks - 1)})


class ServerTest(CommandTest):
    def serve(self, *options):
        self.server = subprocess.Popen(
            [BIN / "mntb", "serve", "--port", "0", *map(str, options)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self.folder,
            env=self.environment,
            text=True,
        )
        self.addCleanup(self.stop, self.server)
        self.address = urlsplit(self.server.stdout.readline().strip())

    def serve_with_room_for(self, board, times, **query):
        """Sets --memory to a multiple of what the server says that solving the board takes."""
        self.serve("--max-squares", 20000, "--memory", 1)
        refusal = self.get("/api/board", 404, board=board, **query)["error"]
        size, unit = re.search(r"about ([\d.]+) (\w+)", refusal).groups()
        self.serve("--max-squares", 20000, "--memory", f"{float(size) * times}{unit}")

    def stop(self, server):
        """Every test ends with SIGINT, and expects a clean exit."""
        if server.returncode is None:
            server.send_signal(signal.SIGINT)
            try:
                errors = server.communicate(timeout=120)[1]
            finally:
                server.kill()
            self.assertEqual(server.returncode, 0, errors)

    def connect(self):
        return http.client.HTTPConnection(self.address.hostname, self.address.port, timeout=300)

    def request(self, path, method="GET", headers=None, body=None, **query):
        """The response, with its body as `text`."""
        connection = self.connect()
        try:
            target = f"{path}?{urlencode(query)}" if query else path
            connection.request(method, target, body, headers or {})
            response = connection.getresponse()
            response.text = response.read().decode()
            return response
        finally:
            connection.close()

    def get(self, path, code=200, **query):
        """Waits for any solve, asserts the status, and returns the JSON or else the text."""
        while (response := self.request(path, **query)).status == 202:
            pass
        self.assertEqual(response.status, code, f"{path} {query}: {response.text}")
        is_json = response.getheader("Content-Type") == "application/json"
        return json.loads(response.text) if is_json else response.text
