"""generate and bench with other material than KRvK."""

import os
import re
import resource
import shutil
import signal
import subprocess
import unittest

from batches import ALWAYS, BatchTest, fault
from harness import BIN, ROOT, SANITIZED

KQVKR = ("5x4", "--material", "KQvKR")
ITS_FILES = {"KQvK-4x5.mntb", "KRvK-4x5.mntb", "KQvKR-4x5.mntb"}


def results(rows):
    return {row["material"]: row["result"] for row in rows}


class Generating(BatchTest):
    def test_the_smaller_endings_are_made_first(self):
        rows = self.tsv("generate", "5x4", "--material", "krkq")
        self.assertEqual(results(rows), dict.fromkeys(["KQvK", "KRvK", "KQvKR"], "made"))
        self.assertEqual({row["file"] for row in rows}, ITS_FILES)
        self.assertEqual(set(self.files()), ITS_FILES)
        forced = results(self.tsv("generate", *KQVKR, "--force"))
        self.assertEqual(forced, {"KQvK": "kept", "KRvK": "kept", "KQvKR": "made"})

    def test_every_ending_has_the_same_bytes_on_any_schedule(self):
        self.mntb("generate", "3x4", "--men", 4, "--threads", 3)
        self.assertEqual(len(self.files()), 35)
        self.assertEqual(self.files(), self.undisturbed("3x4", "--men", 4))

    def test_men_leaves_out_the_pawns_that_a_board_has_no_room_for(self):
        rows = self.tsv("generate", "5x2", "--men", 3)
        self.assertEqual(set(results(rows)), {"KQvK", "KRvK", "KBvK", "KNvK"})

    def test_a_variant_gives_the_board_and_shares_the_tables_that_it_can(self):
        self.mntb("generate", "6x6", "--men", 3)
        rows = self.tsv("generate", "--variant", "losalamos", "--men", 3, "--metric", "dtm")
        self.assertEqual(
            results(rows), {"KQvK": "kept", "KRvK": "kept", "KNvK": "kept", "KPvK": "made"}
        )

    def test_a_damaged_or_missing_smaller_table_is_made_again(self):
        expected = self.undisturbed(*KQVKR)
        self.mntb("generate", *KQVKR)
        queen = self.folder / "tables/KQvK-4x5.mntb"
        for data in (expected[queen.name][:-1] + b"?", expected[queen.name][:40]):
            queen.write_bytes(data)
            (self.folder / "tables/KRvK-4x5.mntb").unlink()
            found = results(self.tsv("generate", *KQVKR))
            self.assertEqual(found, {"KQvK": "replaced", "KRvK": "made", "KQvKR": "kept"})
            self.assertEqual(self.files(), expected)

    def test_a_smaller_table_that_is_spoiled_during_the_run_is_named(self):
        self.mntb("generate", "5x4", "--material", "KQvK,KRvK")
        queen = self.folder / "tables/KQvK-4x5.mntb"
        sound = queen.read_bytes()
        for spoil in (queen.unlink, lambda: queen.write_bytes(sound[:-1] + b"?")):
            queen.write_bytes(sound)
            process = self.start(*KQVKR, env=fault("flock", 1, signal.SIGSTOP))
            self.wait_until_stopped(process)
            spoil()
            process.send_signal(signal.SIGCONT)
            code, _, err = self.finish(process)
            self.assertEqual(code, 3)
            self.assertIn(queen.name, err)
            self.assertNotIn("KQvKR-4x5.mntb", self.files())

    def test_a_failure_stops_only_the_tables_that_need_it(self):
        (self.folder / "tables/KQvK-4x5.mntb").mkdir(parents=True)
        run = self.mntb("generate", "4x5", "--material", "KQvKR,KRvKN", code=3)
        self.assertIn("KQvKR-4x5 needs KQvK-4x5", run.stderr)
        self.assertIn("3 made, 0 kept, 2 failed", run.stdout)

    def test_each_shard_works_alone_and_together_they_cover_the_batch(self):
        batch = ("3x4", "--material", "KQvKR,KRvKP,KBNvK")
        covered = {}
        for shard in (3, 1, 2):
            self.mntb("generate", *batch, "--shard", f"{shard}/3", "--dir", shard)
            covered.update(self.files(str(shard)))
        self.assertEqual(covered, self.undisturbed(*batch))

    def test_a_killed_ending_goes_on_from_its_checkpoint(self):
        batch = ("7", "--material", "KBNvK", "--threads", 2)
        self.mntb("generate", "7", "--material", "KBvK,KNvK")
        self.kill_at_a_checkpoint(*batch)
        self.assertIn("going on from", self.mntb("generate", *batch).stderr)
        self.assertEqual(self.files(), self.undisturbed(*batch))

    def test_a_signal_waits_for_the_checkpoint_of_more_than_a_second_s_work(self):
        batch = ("12", "--material", "KRvKN", "--threads", 1)
        self.mntb("generate", "12", "--material", "KRvK,KNvK")
        process = self.start(*batch, env=fault("allocate", 100, signal.SIGSTOP, bytes=16000))
        self.assertEqual(self.terminate_after_a_second(process), -signal.SIGTERM)
        self.assertIn("KRvKN-12x12.checkpoint", self.files())
        self.assertIn("going on from", self.mntb("generate", *batch).stderr)
        self.assertEqual(self.files(), self.undisturbed(*batch))

    def test_a_signal_stops_an_ending_that_would_take_minutes(self):
        process = self.start("24", "--material", "KBNvK", "--memory", "1P")
        self.wait_for("tables/KBNvK-24x24.mntb.part", process)
        process.terminate()
        self.assertEqual(self.finish(process)[0], -signal.SIGTERM)
        self.assertNotIn("KBNvK-24x24.mntb.part", self.files())

    def test_verify_proves_what_was_made_and_what_was_kept(self):
        self.mntb("generate", "5x4")
        rows = self.tsv("generate", *KQVKR, "--verify")
        self.assertEqual([row["verified"] for row in rows], 3 * ["yes"])
        shutil.copy(ROOT / "tests/verify/fixtures/KRvK-8x8.mntb", self.folder / "tables")
        run = self.mntb("generate", "7..8", "--verify", code=1)
        self.assertIn("1 made, 1 kept, 0 failed, 1 verified", run.stdout)
        self.assertIn("KRvK-8x8", run.stderr)
        self.mntb("generate", "8", "--verify", "--force")

    def test_a_dry_run_leads_with_the_total_and_stays_short(self):
        batch = ("8x8", "--men", 5, "--metric", "dtm")
        lines = self.mntb("generate", *batch, "--dry-run", "--memory", "1T").stdout
        self.assertRegex(lines, r"^Estimated: .*\n145 to make")
        self.assertLess(lines.count("\n"), 20)
        self.assertEqual(os.listdir(self.folder), [])


class Memory(BatchTest):
    def least_memory(self, *batch):
        message = self.mntb("generate", *batch, "--force", "--memory", "1M", code=3).stderr
        return int((float(re.search(r"needs about (\S+) MiB", message)[1]) + 0.1) * 2**20)

    def test_the_least_memory_caps_the_process_and_changes_no_byte(self):
        for material, rule in ("KQvKR", "none"), ("KRvKP", "fifty"):
            batch = ("10", "--material", material, "--rule", rule, "--metric", "dtz", "--dir", rule)
            uncapped = self.peak_memory("generate", *batch, "--threads", 1)
            expected = self.files(rule)
            cap = self.least_memory(*batch)
            peak = self.peak_memory("generate", *batch, "--force", "--threads", 4, "--memory", cap)
            self.assertEqual(self.files(rule), expected)
            if not SANITIZED:
                self.assertTrue(peak <= cap < uncapped, (material, peak, cap, uncapped))

    def test_a_spill_that_cannot_be_written_fails_its_table_and_leaves_nothing(self):
        self.mntb("generate", "8", "--material", "KQvK,KRvK")
        before = self.files()
        batch = ("8", "--material", "KQvKR", "--metric", "dtm")
        run = subprocess.run(
            [BIN / "mntb", "generate", *batch, "--memory", str(self.least_memory(*batch))],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**21, 2**21)),
            cwd=self.folder, env=self.environment, capture_output=True, text=True)
        self.assertEqual((run.returncode, self.files()), (3, before))
        self.assertIn("cannot spill", run.stderr)

    def test_a_damaged_spill_fails_its_table_at_once_and_spares_the_checkpoint(self):
        self.mntb("generate", "8", "--material", "KQvK,KRvK")
        batch = ("8", "--material", "KQvKR", "--metric", "dtm")
        capped = (*batch, "--memory", self.least_memory(*batch))
        self.kill_at_a_checkpoint(*capped)
        saved = self.files()["KQvKR-8x8.checkpoint"]
        for options in (), ALWAYS:  # found while the table is encoded, or a checkpoint is saved
            run = self.mntb("generate", *capped, *options, env=fault("spill", 1), code=3)
            self.assertIn("came back damaged", run.stderr)
            self.assertNotIn("a checkpoint was not written", run.stderr)
            self.assertEqual(self.files()["KQvKR-8x8.checkpoint"], saved)
        self.assertIn("going on from", self.mntb("generate", *capped).stderr)
        self.assertEqual(self.files(), self.undisturbed(*batch))

    def test_a_table_that_the_disk_cannot_hold_is_refused_at_once_with_the_figures(self):
        batch = ("8", "--material", "KRBvKR", "--metric", "dtm", "--memory", "256M")
        small_disk = fault("", 0, free=50 * 2**20)
        run = self.mntb("generate", *batch, env=small_disk, code=3)
        self.assertRegex(run.stderr, "KRBvKR-8x8 needs about .* to spill to; tables has 50.0 MiB")
        run = self.mntb("generate", *batch, "--dry-run", env=small_disk)
        self.assertRegex(run.stderr, "warning: the run needs about .* tables has 50.0 MiB free")
        self.assertEqual(os.listdir(self.folder), [])

    def test_the_peak_is_within_a_quarter_of_the_estimate(self):
        for board, material in ("10", "KBNvK"), ("8", "KRvKP"):
            batch = (board, "--material", material, "--metric", "dtm", "--threads", 1, "--force")
            self.mntb("generate", *batch)
            estimate = self.json("generate", *batch, "--dry-run")
            share = self.peak_memory("generate", *batch) / estimate["memory_bytes"]
            self.assertTrue(SANITIZED or 0.75 < share <= 1, (material, share))
            disk = len(self.files()[estimate["boards"][-1]["file"]])
            self.assertTrue(1 / 3 < disk / estimate["disk_bytes"] < 3, (material, disk))

    def test_a_dry_run_counts_spills_checkpoints_and_verifying(self):
        def estimate(*options, command="generate"):
            batch = ("8", "--material", "KRBvKR", "--metric", "dtm", "--threads", 1, "--dry-run")
            return self.json(command, *batch, *options)

        plain, capped = estimate(), estimate("--memory", "256M")
        self.assertEqual(capped["memory_bytes"], 256 * 2**20)
        self.assertGreater(capped["disk_bytes"], 5 * plain["disk_bytes"])
        self.assertGreater(estimate("--checkpoint", 1)["disk_bytes"], capped["disk_bytes"])
        self.assertGreater(estimate("--verify")["seconds"], 2 * plain["seconds"])
        longest = estimate(command="longest")
        self.assertTrue(0 < longest["seconds"] < plain["seconds"] and not longest["disk_bytes"])
        self.assertEqual(os.listdir(self.folder), [])


class Refusals(BatchTest):
    def test_bad_input_is_refused_at_once_with_its_cause(self):
        for arguments, words in (
            (["8", "--material", "KQ"], "king"),
            (["8", "--material", "KKvK"], "king"),
            (["8", "--material", "KXvK"], "X"),
            (["8", "--material", "KQQQvKRR"], "6"),
            (["8", "--men", 7], "from 3 to 6"),
            (["8", "--men", 2], "from 3 to 6"),
            (["8", "8x2", "--material", "KPvK"], "at least 3 ranks"),
            (["1000", "--material", "KQvKR"], "limit"),
            (["9x9", "--variant", "makruk"], "8x8"),
            (["--men", 4], "board"),
        ):
            for command in ("generate", "longest"):
                self.assertIn(words, self.mntb(command, *arguments, code=2).stderr)
        self.assertEqual(os.listdir(self.folder), [])

    def test_nothing_is_made_for_a_table_that_cannot_fit(self):
        for command in ("generate", "longest"):
            run = self.mntb(command, "30", "--material", "KQvKR", "--memory", "1G", code=3)
            self.assertRegex(run.stderr, "KQvKR-30x30 needs about .* the limit is 1024.0 MiB")
        self.assertEqual(os.listdir(self.folder), [])


class Bench(BatchTest):
    def test_any_material_is_measured_on_the_threads_that_are_granted(self):
        report = self.json(
            "bench", "4x4", "--material", "KRvKP", "--runs", 1, "--threads", 8,
            env={"OMP_THREAD_LIMIT": "1"},
        )
        rows = report["results"]
        self.assertEqual({report["threads"]} | {row["threads"] for row in rows}, {1, None})
        self.assertEqual({row["material"] for row in rows}, {"KRvKP"})
        self.assertLessEqual({"generate", "warm probe", "verify"}, {row["measure"] for row in rows})


if __name__ == "__main__":
    unittest.main()
