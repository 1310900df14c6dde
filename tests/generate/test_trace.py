"""generate --trace, and the simulation in bench/replay.py."""

import json
import os
import subprocess
import sys
import unittest
from collections import Counter

from batches import BatchTest
from harness import ROOT, read_tsv

BATCH = ("7x6", "--material", "KRvKP")


def event(category, start, end, **args):
    return {"cat": category, "name": args.pop("name", ""), "tts": start, "tdur": end - start,
            "args": args}


def table(number, seconds, needs=(), most_threads=64):
    return event("table", 0, seconds * 1e6, name=f"T{number}", id=number, chain=0,
                 needs=[f"T{need}" for need in needs], most_threads=most_threads)


class Trace(BatchTest):
    def traced(self, threads):
        self.mntb("generate", *BATCH, "--threads", threads, "--dir", threads, "--trace", "t.json")
        return [each for each in json.loads((self.folder / "t.json").read_text()) if "cat" in each]

    def simulated(self, *cores):
        command = [sys.executable, ROOT / "bench/replay.py", self.folder / "t.json",
                   "--plot", self.folder / "p.svg", "--cores", *map(str, cores)]
        rows = read_tsv(subprocess.check_output(command, text=True))
        return [float(row["simulated_seconds"]) for row in rows]

    def test_no_table_starts_before_those_that_it_needs_have_ended(self):
        tables = {each["name"]: each for each in self.traced(3) if each["cat"] == "table"}
        self.assertEqual({name + ".mntb" for name in tables}, set(self.files("3")))
        self.assertIn("KPvK-7x6", tables["KRvKP-7x6"]["args"]["needs"])
        for each in tables.values():
            for need in map(tables.get, each["args"]["needs"]):
                self.assertLessEqual(need["ts"] + need["dur"], each["ts"] + 1)

    def test_any_number_of_threads_records_the_same_items_and_makes_the_same_files(self):
        def items(events):
            count = Counter()
            for each in events:
                count[each["name"]] += each["args"].get("items", each["cat"] != "table")
            return count

        alone = items(self.traced(1))
        self.assertTrue(all(alone[name] for name in ("sector", "step", "encode", "level")), alone)
        self.assertEqual(items(self.traced(3)), alone)
        self.assertEqual(self.files("3"), self.undisturbed(*BATCH))

    def test_one_simulated_core_takes_the_time_that_was_traced(self):
        traced = sum(each["tdur"] for each in self.traced(1) if each["cat"] == "table") / 1e6
        self.assertAlmostEqual(self.simulated(2)[0], traced, delta=0.001 + 0.1 * traced)
        self.assertIn("Simulated", (self.folder / "p.svg").read_text())

    def test_the_simulation_of_graphs_whose_times_are_known(self):
        def seconds(events, *cores):
            (self.folder / "t.json").write_text(json.dumps(events))
            return self.simulated(*cores)

        diamond = [table(1, 1), table(2, 2, [1]), table(3, 3, [1]), table(4, 1, [2, 3])]
        self.assertEqual(seconds(diamond, 2, 8), [7, 5, 5])
        loop = event("loop", 1e6, 9e6, id=2, items=8, work=8e6, longest=1e6, at=0, **{"in": 1})
        self.assertEqual(seconds([table(1, 9), loop], 2, 3, 64), [9, 5, 4, 2])
        self.assertEqual(seconds([table(1, 9, most_threads=4), loop], 64), [9, 3])

    def test_a_trace_never_replaces_a_table(self):
        self.mntb("generate", "4")
        before = self.files()
        self.mntb("generate", "5", "--trace", "tables/KRvK-4x4.mntb", code=2)
        self.assertEqual(self.files(), before)

    def test_a_trace_never_replaces_a_pipe_or_a_link(self):
        os.mkfifo(self.folder / "pipe")
        (self.folder / "link").symlink_to("elsewhere")
        for name in "pipe", "link":
            run = self.mntb("generate", "4", "--trace", name, code=3)
            self.assertIn("no plain file", run.stderr)
        self.assertTrue((self.folder / "pipe").is_fifo() and (self.folder / "link").is_symlink())


if __name__ == "__main__":
    unittest.main()
