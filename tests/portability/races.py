"""Work for several threads. threads.sh runs it under ThreadSanitizer, which stops at any race."""

import signal
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from harness import BIN, BUILD, ROOT, CommandTest

HERE = BUILD / "tests/portability"


def status_of(url):
    try:
        with build_opener(ProxyHandler({})).open(url) as reply:
            reply.read()
            return status_of(url) if reply.status == 202 else reply.status
    except HTTPError as reply:
        return reply.code


class Races(CommandTest):
    def test_a_race_would_be_found(self):
        result = subprocess.run([HERE / "deliberate_race"], capture_output=True, text=True)
        self.assertIn("ThreadSanitizer: data race", result.stderr)

    def test_one_tablebase_in_many_threads(self):
        subprocess.run([ROOT / "tests/portability/run.sh", BUILD, HERE / "shared_handle"],
                       check=True)

    def test_rook_solver(self):
        self.mntb("generate", "16x17", "--threads", 3)
        self.mntb("generate", "3..7x8", "--threads", 3)
        self.mntb("verify", "7x8", "--threads", 3)
        self.mntb("longest", "3x120", "--threads", 3)
        self.mntb("check", "table1", "3..5x3..9", "--threads", 3)

    def test_general_solver(self):
        self.mntb("generate", "6x5", "--material", "KQvKR", "--threads", 3)
        self.mntb("generate", "4x5", "--material", "KPvKP", "--rule", 3, "--threads", 3)
        self.mntb("verify", "4x5", "--material", "KPvKP", "--rule", 3, "--threads", 3)
        self.mntb("verify", "4x5", "--material", "KQvKR", "--threads", 3)
        self.mntb("longest", "7x7", "--material", "KBNvK", "--threads", 3)

    def test_server_that_solves_and_evicts(self):
        paths = [f"api/board?board={files}x{ranks}" for files in (4, 9) for ranks in range(5, 12)]
        paths += [f"standard/mainline?fen={files - 1}k/{files}/{files}/KR{files - 2}_w"
                  for files in range(4, 12)]
        paths += [f"standard?fen=k4/5/5/5/2{men}K_w" for men in ("Q1", "BN", "RR")]
        with subprocess.Popen([BIN / "mntb-serve", "--port", "0", "--memory", "24M"], text=True,
                              cwd=self.folder, env=self.environment,
                              stdout=subprocess.PIPE) as server, ThreadPoolExecutor(6) as clients:
            try:
                address = server.stdout.readline().strip()
                urls = [address + path for path in paths for _ in range(3)]
                statuses = set(clients.map(status_of, urls * 2))
            finally:
                server.send_signal(signal.SIGINT)
        self.assertEqual(server.returncode, 0)
        self.assertEqual(statuses - {503}, {200})


if __name__ == "__main__":
    unittest.main()
