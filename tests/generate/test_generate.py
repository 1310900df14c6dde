"""mntb generate, when nothing goes wrong on the machine."""

import ctypes.util
import os
import pty
import signal
import subprocess
import unittest

from batches import BatchTest
from harness import BIN, ROOT, SANITIZED, read_tsv


def xxh3(data):
    digest = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_64bits
    digest.restype = ctypes.c_uint64
    return digest(data, ctypes.c_size_t(len(data)))


def results(rows):
    return {f"{row['files']}x{row['ranks']}": row["result"] for row in rows}


class Tables(BatchTest):
    def test_a_board_and_its_transpose_are_solved_once(self):
        rows = self.tsv("generate", "3..4x3..4", "4x3", "8X3")
        self.assertEqual(len(rows), 4)
        self.assertEqual({row["file"] for row in rows}, set(self.files()))
        self.assertEqual(results(rows), dict.fromkeys(["3x3", "3x4", "4x4", "3x8"], "made"))
        sizes = {f"KRvK-{r['files']}x{r['ranks']}.mntb": int(r["disk_bytes"]) for r in rows}
        self.assertEqual(sizes, {name: len(data) for name, data in self.files().items()})
        self.mntb("verify", "3..4x3..4", "3x8")

    def test_the_bytes_do_not_depend_on_the_schedule(self):
        boards = ("1..7x1..7", "3x70", "20x20")
        self.mntb("generate", *boards, "--threads", 5)
        self.assertEqual(self.files(), self.undisturbed(*boards))

    def test_a_board_wider_than_32_has_the_right_values(self):
        self.assertEqual(self.tsv("generate", "34x33", "--verify")[0]["verified"], "yes")
        kept = read_tsv((ROOT / "tables/longest-up-to-64.tsv").read_text())
        (row,) = (row for row in kept if (row["files"], row["ranks"]) == ("33", "34"))
        for options in [], ["--dir", "tables"]:
            self.assertLessEqual(row.items(), self.tsv("longest", "33x34", *options)[0].items())

    def test_sound_tables_are_kept_unless_forced(self):
        self.mntb("generate", "5x5")
        table = self.folder / "tables/KRvK-5x5.mntb"
        inode = table.stat().st_ino
        summary = self.mntb("generate", "5..6").stdout
        self.assertIn("made: KRvK-6x6\nkept: KRvK-5x5\n1 made, 1 kept, 0 failed", summary)
        self.assertEqual(table.stat().st_ino, inode)
        self.assertEqual(results(self.tsv("generate", "5", "--force")), {"5x5": "made"})
        self.assertNotEqual(table.stat().st_ino, inode)

    def test_a_damaged_table_is_replaced_with_a_word(self):
        expected = self.undisturbed("6x6", "5x7")
        sound = expected["KRvK-6x6.mntb"]
        self.mntb("generate", "6x6", "5x7")
        flipped = [
            sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1:]
            for at in (0, 9, 40, len(sound) // 2, len(sound) - 1)
        ]
        for data in [b"", b"text", sound[:-1], sound + b"\0", *flipped]:
            (self.folder / "tables/KRvK-6x6.mntb").write_bytes(data)
            self.assertEqual(results(self.tsv("generate", "6", "--dry-run")), {"6x6": "replace"})
            run = self.mntb("generate", "6x6", "5x7")
            self.assertRegex(run.stderr, "replacing a damaged table: .*KRvK-6x6.mntb")
            self.assertIn("replaced: KRvK-6x6", run.stdout)
            self.assertEqual(self.files(), expected)

    def test_one_failure_stops_no_other_board(self):
        (self.folder / "tables/KRvK-5x5.mntb").mkdir(parents=True)
        for options in ([], ["--force"]):
            report = self.json("generate", "4..6", *options, code=3)
            self.assertEqual(
                results(report["boards"]), {"4x4": "made", "5x5": "failed", "6x6": "made"}
            )
            self.assertEqual(len(os.listdir(self.folder / "tables")), 3)

    def test_the_folder_is_made_where_it_is_asked_for(self):
        self.mntb("generate", "3", "--dir", "a/b c//d/", env={"MNTB_PATH": "unused"})
        self.mntb("generate", "4", env={"MNTB_PATH": ":first:second"})
        found = {str(path.relative_to(self.folder)) for path in self.folder.rglob("*.mntb")}
        self.assertEqual(found, {"a/b c/d/KRvK-3x3.mntb", "first/KRvK-4x4.mntb"})

    def test_a_folder_s_name_may_have_a_colon(self):
        (self.folder / "run-07").mkdir()
        self.mntb("generate", "5", "--dir", "run-07:00")
        self.assertEqual(list(self.files("run-07:00")), ["KRvK-5x5.mntb"])
        self.assertEqual(self.files("run-07"), {})

    def test_a_terminal_gets_a_bar_with_the_boards_done_and_the_time_left(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        command = [BIN / "mntb", "generate", "30..36x30..36", "--threads", "1"]
        with subprocess.Popen(command, cwd=self.folder, stdout=theirs, stderr=theirs) as process:
            os.close(theirs)
            shown = b""
            while b"left" not in shown:
                shown += os.read(ours, 4096)
            process.send_signal(signal.SIGINT)
        self.assertRegex(shown.decode(), r"\r\d+ of 28 tables \[[# ]+\] \d+%, .* left")


class OtherFiles(BatchTest):
    """Whatever has a table's name and is not that table, damaged, stays as it is."""

    def assert_left_alone(self, data, words):
        (self.folder / "tables/KRvK-6x6.mntb").write_bytes(data)
        before = self.files()
        self.assertEqual(results(self.tsv("generate", "6", "--dry-run")), {"6x6": "refuse"})
        for options in [], ["--force"]:
            message = self.mntb("generate", "6", *options, code=3).stderr
            self.assertRegex(message, f"KRvK-6x6.mntb.*{words}.*left as it is")
            self.assertNotIn("damaged", message)
            self.assertEqual(self.files(), before)

    def test_a_sound_table_of_another_board_or_of_other_rules(self):
        self.mntb("generate", "5x7")
        self.assert_left_alone(self.files()["KRvK-5x7.mntb"], "which is KRvK-5x7.mntb")
        (fairy,) = self.undisturbed("6", "--fairy", "R=RF").values()
        self.assert_left_alone(fairy, "holds another table")

    def test_a_table_of_a_newer_format(self):
        self.mntb("generate", "6")
        data = bytearray(self.files()["KRvK-6x6.mntb"])
        end = int.from_bytes(data[4:8], "little") - 8
        data[8:10] = (99).to_bytes(2, "little")
        data[end:end + 8] = xxh3(bytes(data[:end])).to_bytes(8, "little")
        self.assert_left_alone(data, "newer release")

    def test_rules_whose_short_digests_collide_get_a_table_each(self):
        for move in "fWbWfrFflFfDfNbA", "fWbWlWfrFflFbrFfDrDfNbNfAbA":
            (row,) = self.tsv("generate", "5x5", "--material", "KXvK", "--fairy", f"X={move}")
            self.assertEqual((row["result"], row["fairy"]), ("made", f"X={move}"))
        self.assertEqual(len(self.files()), 2)

    def test_nothing_is_written_through_a_link_at_the_temporary_name(self):
        notes = self.folder / "notes.txt"
        notes.write_text("precious")
        part = self.folder / "tables/KRvK-5x5.mntb.part"
        part.parent.mkdir()
        for link in os.link, os.symlink:
            link(notes, part)
            self.assertIn(part.name, self.mntb("generate", "5", code=3).stderr)
            self.assertEqual(notes.read_text(), "precious")
            part.unlink()

    def test_a_checkpoint_without_end_is_dropped_at_once(self):
        checkpoint = self.folder / "tables/KRvK-5x5.checkpoint"
        checkpoint.parent.mkdir()
        for make in os.mkfifo, lambda path: path.symlink_to("/dev/zero"):
            make(checkpoint)
            run = self.mntb("generate", "5", "--force", timeout=60)
            self.assertIn("dropping a checkpoint", run.stderr)


class Refusals(BatchTest):
    def refuse(self, *arguments, code=2, env=None):
        message = self.mntb("generate", *arguments, code=code, env=env).stderr
        self.assertEqual(os.listdir(self.folder), [])
        return message

    def test_bad_input_is_named_and_leaves_nothing(self):
        for board in ("0x8", "8x", "8x-3", "9..3x4", "99999999999999999999x3", "100000x100000"):
            self.assertIn(board, self.refuse("4x4", board))
        for option, values in {
            "--threads": ["-1", "0"],
            "--memory": ["0", "lots"],
            "--shard": ["0/3", "4/3", "1/0", "1", "/3", "1/3/5", "-1/3", "1" * 40 + "/3"],
            "--checkpoint": ["0"],
            "--format": ["latex"],
            "--metric": ["wdl"],
        }.items():
            for value in values:
                self.assertIn(f"{option}: '{value}'", self.refuse("4x4", option, value))
        self.assertIn("--split", self.refuse("4x4", "--split"))
        self.assertIn("limit", self.refuse("4x4", "--dir", "d" * 5000))
        self.assertIn("MNTB_KERNEL", self.refuse("4x4", env={"MNTB_KERNEL": "none"}))

    def test_a_board_that_cannot_fit_is_refused_with_the_limit(self):
        message = self.refuse("200x200", "--memory", "64M", code=3)
        self.assertRegex(message, r"200x200 needs about .* the limit is 64.0 MiB")
        self.assertIn("the limit is 1.0 KiB", self.refuse("5x5", "--memory", "1K", code=3))

    def test_the_default_limit_is_at_most_the_machine_s_memory(self):
        machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        row = self.tsv("generate", "1024", "--dry-run")[0]
        if int(row["memory_bytes"]) < 2 * machine:
            self.skipTest("this machine could solve the largest board")
        self.assertIn("the limit is", self.refuse("1024", code=3))

    def test_the_boards_that_fit_are_still_made(self):
        rows = self.tsv("generate", "200", "5", "--memory", "64M", code=3)
        self.assertEqual(results(rows), {"5x5": "made", "200x200": "failed"})
        self.assertEqual(results(self.tsv("generate", "5", "--memory", "1")), {"5x5": "kept"})


class Planning(BatchTest):
    def test_a_dry_run_estimates_and_writes_nothing(self):
        text = self.mntb("generate", "3..100x3..100", "--dry-run").stdout
        self.assertIn("4851 to make", text)
        self.assertLess(text.count("\n"), 20)
        self.assertRegex(text, "Estimated: .* of time, .* of memory, .* of disk")
        self.assertEqual(os.listdir(self.folder), [])
        self.mntb("generate", "4")
        report = self.json("generate", "4", "30", "300", "--dry-run", "--memory", "100M")
        self.assertEqual(
            results(report["boards"]), {"4x4": "keep", "30x30": "make", "300x300": "refuse"}
        )
        self.assertEqual(report["disk_bytes"], report["boards"][1]["disk_bytes"])
        self.assertEqual(list(self.files()), ["KRvK-4x4.mntb"])

    def test_the_estimates_hold_on_boards_of_every_shape(self):
        for board in ("1x1", "1x9000", "2x9000", "3x150", "4x90", "8", "10x30", "24", "17x40"):
            for threads in (1, 3):
                arguments = (board, "--threads", threads, "--force")
                (estimate,) = self.tsv("generate", *arguments, "--dry-run")
                memory = self.peak_memory("generate", *arguments)
                disk = len(self.files()[f"KRvK-{estimate['files']}x{estimate['ranks']}.mntb"])
                self.assertTrue(0.5 < int(estimate["disk_bytes"]) / disk < 2, (board, disk))
                if not SANITIZED:
                    ratio = int(estimate["memory_bytes"]) / memory
                    self.assertTrue(0.95 < ratio < 2, (board, memory))

    def test_shards_cover_a_batch_once_whatever_is_already_there(self):
        made = []
        for shard in (2, 1, 3):
            rows = self.tsv("generate", "3..7x3..7", "--shard", f"{shard}/3", "--threads", shard)
            self.assertEqual({row["result"] for row in rows}, {"made"})
            made += results(rows)
        self.assertEqual(len(made), 15)
        self.assertEqual(self.files(), self.undisturbed("3..7x3..7"))
        self.assertEqual(self.tsv("generate", "9", "--shard", "2/2"), [])


if __name__ == "__main__":
    unittest.main()
