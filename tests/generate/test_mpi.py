"""mntb-mpi under a real mpirun, with all its ranks on this machine."""

import json
import os
import re
import signal
import unittest

from batches import ALWAYS, INJECTED, BatchTest, fault
from harness import BIN, read_tsv

MPIRUN = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1",  # shared memory only: no search for network hardware
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
}
NO_LEAK_CHECK = {"LSAN_OPTIONS": "detect_leaks=0"}  # Open MPI keeps what it allocates


class MpiTest(BatchTest):
    def start_ranks(self, ranks, *arguments, env=None):
        settings = [f"{name}={value}" for name, value in {**NO_LEAK_CHECK, **(env or {})}.items()]
        return self.launch(
            ["mpirun", "--oversubscribe", "--bind-to", "none", "-n", ranks, "env", *settings,
             BIN / "mntb-mpi", "generate", *arguments],
            MPIRUN,
        )

    def ranks(self, *arguments, code=0, env=None):
        found, out, err = self.finish(self.start_ranks(*arguments, env=env))
        self.assertEqual(found, code, err)
        return out, err

    def disturb_rank_1(self, number):
        """Open MPI makes few allocations this large, so the fault strikes in the solver."""
        env = fault("allocate", 300, number, rank=1, bytes=20000)
        code, out, err = self.finish(self.start_ranks(3, "30", "--split", "--threads", 1, env=env))
        self.assertIn(INJECTED, err)
        self.assertNotIn("KRvK-30x30.mntb", self.files())
        return code, out, err

    def assert_split_tables_are_the_same(self, *counts):
        boards = ("1x1", "2x90", "3x80", "8x8", "15x15", "16x16", "11x20")
        expected = self.undisturbed(*boards)
        for ranks in counts:
            _, err = self.ranks(ranks, *boards, "--split", "--dir", ranks, "--threads", 2)
            self.assertEqual(self.files(str(ranks)), expected)
            sent = re.findall(r"rank \d: peak memory .*, sent (.*)", err)
            self.assertEqual((len(sent), set(sent) != {"0 B"}), (ranks, ranks > 1))

    def assert_split_endings_are_the_same(self, ranks, *batch):
        expected = self.undisturbed(*batch)
        self.ranks(ranks, *batch, "--split", "--threads", 2)
        self.assertEqual(self.files(), expected)


class Dealing(MpiTest):
    def test_ranks_wait_for_the_smaller_endings(self):
        batch = ("3x4", "--men", 4, "--rule", 3)
        self.ranks(3, *batch)
        self.assertIn("KPvKP-3x4-dtz3.mntb", self.files())
        self.assertEqual(self.files(), self.undisturbed(*batch))

    def test_a_failure_stops_only_the_tables_that_need_it(self):
        (self.folder / "tables/KQvK-4x4.mntb").mkdir(parents=True)
        out, _ = self.ranks(2, "4", "--material", "KQvKR,KRvKN", code=3)
        self.assertIn("3 made, 0 kept, 2 failed", out)

    def test_a_mistake_is_reported_once(self):
        for arguments, words in ((["0x8"], "at least 1"), (["8", "--shard", "9"], "is not I/N")):
            self.assertEqual(self.ranks(3, *arguments, code=2)[1].count(words), 1)
        self.assertEqual(self.files(), {})

    def test_help_needs_no_mpirun(self):
        self.assertIn("--split", self.mntb("--help", program="mntb-mpi").stdout)

    def test_a_batch_is_finished_after_a_rank_has_died(self):
        boards = "14..20x14..16"
        job = self.start_ranks(3, boards, env=fault("rename", 1, signal.SIGKILL, rank=1))
        code, _, err = self.finish(job)
        self.assertIn(INJECTED, err)
        self.assertNotEqual(code, 0)
        self.ranks(2, boards)
        self.assertEqual(self.files(), self.undisturbed(boards))


class Splitting(MpiTest):
    def test_three_ranks_give_the_bytes_of_one_process(self):
        self.assert_split_tables_are_the_same(3)

    def test_any_ending_is_split_under_either_metric(self):
        self.assert_split_endings_are_the_same(3, "5x7", "--material", "KRvKP", "--rule", 4)

    def test_ranks_go_on_from_the_checkpoint_of_any_ending(self):
        for material in "KRvKN", "KRvKP":
            batch = ("6x5", "--material", material, "--split", *ALWAYS)
            expected = self.undisturbed(*batch[:3])
            self.mntb("generate", *batch[:3])
            (self.folder / f"tables/{material}-{'6x5' if 'P' in material else '5x6'}.mntb").unlink()
            self.finish(self.start_ranks(2, *batch, env=fault("rename", 2, signal.SIGKILL, rank=0)))
            self.assertIn("going on from", self.ranks(2, *batch)[1])
            self.assertEqual(self.files(), expected)

    def test_any_number_of_ranks_goes_on_after_a_rank_has_died(self):
        expected = self.undisturbed("20")
        for survivors in (2, 1):
            env = fault("rename", 2, signal.SIGKILL, rank=0)
            job = self.start_ranks(3, "20", "--split", *ALWAYS, "--dir", survivors, env=env)
            self.assertNotEqual(self.finish(job)[0], 0)
            self.assertNotIn("KRvK-20x20.mntb", self.files(str(survivors)))
        self.assertIn("going on from", self.ranks(2, "20", "--split", "--dir", 2)[1])
        self.assertIn("going on from", self.mntb("generate", "20", "--dir", 1).stderr)
        self.assertEqual(self.files("2"), expected)
        self.assertEqual(self.files("1"), expected)

    def test_one_rank_s_lack_of_memory_is_reported_by_the_leader(self):
        code, out, err = self.disturb_rank_1(0)
        self.assertEqual((code, err.count("not enough memory"), self.files()), (3, 1, {}))
        self.assertIn("failed: KRvK-30x30", out)


class Slow(MpiTest):
    def test_more_ranks_than_planes_or_sectors(self):
        self.assert_split_endings_are_the_same(5, "3x4", "--men", 4, "--rule", 3)

    def test_a_board_of_two_layers_is_split(self):
        self.assert_split_endings_are_the_same(2, "3x23", "--material", "KQvKR,KPvK", "--rule", 9)

    def test_five_men_are_split_with_checkpoints(self):
        batch = ("5x5", "--material", "KRvKNN,KRPvKR", "--rule", 5, *ALWAYS)
        self.assert_split_endings_are_the_same(4, *batch)

    def test_any_number_of_ranks_gives_the_same_bytes(self):
        self.assert_split_tables_are_the_same(1, 2, 4, 7)

    def test_ranks_make_the_files_of_one_process(self):
        expected = self.undisturbed("3..9x3..9")
        self.mntb("generate", "5")
        rows = read_tsv(self.ranks(3, "3..9x3..9", "--format", "tsv")[0])
        self.assertEqual(sorted(row["result"] for row in rows), ["kept"] + 27 * ["made"])
        self.assertEqual(self.files(), expected)

    def test_one_rank_is_enough(self):
        self.ranks(1, "3..5")
        self.assertEqual(self.files(), self.undisturbed("3..5"))

    def test_a_failure_stops_no_other_board(self):
        (self.folder / "tables/KRvK-13x13.mntb").mkdir(parents=True)
        for split in ([], ["--split"]):
            out, err = self.ranks(3, "12..14", "900", "--force", "--memory", "1G", *split, code=3)
            self.assertIn("failed: KRvK-13x13 KRvK-900x900\n2 made, 0 kept, 2 failed", out)
            self.assertEqual(err.count("900x900 needs about"), 1)

    def test_ranks_take_only_the_processors_that_they_may_run_on(self):
        dry_run = ("200", "--dry-run", "--format", "tsv")
        allowed = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, allowed)
        os.sched_setaffinity(0, {min(allowed)})
        on_one_thread = self.mntb("generate", *dry_run, "--threads", 1).stdout
        self.assertEqual(self.ranks(1, *dry_run)[0], on_one_thread)

    def test_the_others_take_the_boards_while_one_rank_waits(self):
        other = self.start("12", env=fault("fsync", 1, signal.SIGSTOP))
        self.wait_until_stopped(other)
        job = self.start_ranks(2, "3..12")
        while "waiting for another run" not in job.stderr.readline():
            self.assertIsNone(job.poll())
        for side in range(3, 12):
            self.wait_for(f"tables/KRvK-{side}x{side}.mntb", job)
        other.send_signal(signal.SIGCONT)
        self.assertIn("9 made, 1 kept, 0 failed", self.finish(job)[1])
        self.assertEqual(self.files(), self.undisturbed("3..12"))

    def test_a_board_too_large_for_one_rank_fits_in_several(self):
        limit = int(self.tsv("generate", "32", "--dry-run", "--threads", 1)[0]["memory_bytes"]) - 1
        self.ranks(2, "32", "--memory", limit, code=3)
        self.ranks(3, "32", "--memory", limit, "--split")
        self.assertEqual(self.files(), self.undisturbed("32"))

    def test_a_dry_run_estimates_for_one_rank(self):
        whole = self.tsv("generate", "200", "--dry-run", "--threads", 1)[0]
        out, _ = self.ranks(4, "200", "--split", "--dry-run", "--threads", 1, "--format", "tsv")
        share = int(read_tsv(out)[0]["memory_bytes"]) / int(whole["memory_bytes"])
        self.assertTrue(1 / 4 < share < 1 / 2, share)
        self.assertEqual(self.files(), {})

    def test_a_dry_run_knows_that_split_tables_are_made_in_turn(self):
        out, _ = self.ranks(2, "99..100", "--split", "--dry-run", "--threads", 2, "--format=json")
        report = json.loads(out)
        self.assertEqual(report["memory_bytes"], report["boards"][-1]["memory_bytes"])

    def test_ranks_drop_a_damaged_checkpoint_together(self):
        self.finish(self.start("20", *ALWAYS, env=fault("rename", 2, signal.SIGKILL)))
        checkpoint = self.folder / "tables/KRvK-20x20.checkpoint"
        checkpoint.write_bytes(checkpoint.read_bytes()[:-1])
        self.assertEqual(self.ranks(3, "20", "--split")[1].count("dropping a checkpoint"), 1)
        self.assertEqual(self.files(), self.undisturbed("20"))

    def test_a_dead_rank_ends_the_job_and_leaves_no_table(self):
        self.assertNotEqual(self.disturb_rank_1(signal.SIGKILL)[0], 0)
        self.ranks(3, "30", "--split")
        self.assertEqual(self.files(), self.undisturbed("30"))

    def test_a_signal_during_the_survey_starts_no_table(self):
        env = fault("space", 1, signal.SIGTERM, rank=0)
        out, _ = self.ranks(2, "4..5", "--split", env=env, code=3)
        self.assertIn("0 made, 0 kept, 0 failed, 2 unfinished", out)

    def test_a_signal_to_one_rank_stops_them_all(self):
        code, _, err = self.disturb_rank_1(signal.SIGTERM)
        self.assertEqual(code, 3)
        self.assertIn("same command", err)


if __name__ == "__main__":
    unittest.main()
