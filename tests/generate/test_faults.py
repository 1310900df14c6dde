"""mntb generate, when the machine fails it or it is told to stop."""

import itertools
import os
import random
import resource
import shutil
import signal
import subprocess
import time
import unittest

from batches import ALWAYS, INJECTED, BatchTest, fault
from harness import BIN, SANITIZED

WRITES = "create mkdir write truncate fsync rename"
CHECKPOINT = "tables/KRvK-12x12.checkpoint"


class FaultTest(BatchTest):
    def reset(self, files):
        shutil.rmtree(self.folder / "tables", ignore_errors=True)
        for name, data in files.items():
            (self.folder / "tables").mkdir(exist_ok=True)
            (self.folder / "tables" / name).write_bytes(data)

    def each_fault(self, before, arguments, calls, **settings):
        """Runs from the same files with a fault at each call in turn; yields code and messages."""
        for at in itertools.count(1):
            self.reset(before)
            code, _, err = self.finish(self.start(*arguments, env=fault(calls, at, **settings)))
            if INJECTED not in err:
                self.assertEqual(code, 0, err)
                self.assertGreater(at, 5)
                return
            yield code, err

    def assert_tables_whole(self, expected):
        tables = {name: data for name, data in self.files().items() if name.endswith(".mntb")}
        self.assertLessEqual(tables.items(), expected.items())

    def leave_checkpoint(self):
        """Kills a run just as it would put its second checkpoint, or its table, in place."""
        self.finish(self.start("12", *ALWAYS, env=fault("rename", 2, signal.SIGKILL)))
        self.assertNotIn("KRvK-12x12.mntb", self.files())
        return (self.folder / CHECKPOINT).read_bytes()


class Failures(FaultTest):
    def test_each_write_of_a_new_batch_may_fail(self):
        expected = self.undisturbed("4..5")
        for code, err in self.each_fault({}, ["4..5", "--threads", 1], WRITES):
            self.assertEqual(code, 3)
            self.assertRegex(err, "cannot .* tables.*: (No space left|Input/output error)")
            self.assertLessEqual(self.files().items(), expected.items())

    def test_each_write_may_fail_without_harm_to_a_forced_table(self):
        expected = self.undisturbed("4x5")
        arguments = ["4x5", "--force", *ALWAYS]
        for code, err in self.each_fault(expected, arguments, WRITES.replace("mkdir", "")):
            self.assertEqual(code, 3)
            self.assertIn("cannot", err)
            self.assert_tables_whole(expected)
            self.assertEqual(set(self.files()) - {"KRvK-4x5.checkpoint"}, set(expected))

    def fail_each_allocation(self, before, arguments, expected):
        codes = []
        for code, err in self.each_fault(before, arguments, "allocate"):
            codes.append(code)
            self.assert_tables_whole(expected)
            self.assertLessEqual(set(before) & set(expected), set(self.files()))
            if code == 0:  # the C library does without its buffers
                self.assertEqual(self.files(), expected)
            else:
                self.assertEqual(code, 3, err)
                self.assertRegex(err, "not enough memory|refused threads or memory")
        self.assertGreater(codes.count(3), len(codes) / 2)

    def test_each_allocation_may_fail_without_harm_to_a_forced_table(self):
        expected = self.undisturbed("3x4")
        self.fail_each_allocation(expected, ["3x4", "--force", *ALWAYS], expected)

    def test_each_allocation_may_fail_while_threads_keep_make_and_resume(self):
        expected = self.undisturbed("2x2", "2x3", "3x3")
        self.finish(self.start("3", *ALWAYS, env=fault("rename", 2, signal.SIGKILL)))
        before = {**self.files(), "KRvK-2x2.mntb": expected["KRvK-2x2.mntb"]}
        self.assertIn("KRvK-3x3.checkpoint", before)
        threads = 1 if SANITIZED else 2  # ASan aborts if an allocation fails as a thread starts
        self.fail_each_allocation(before, ["2x2", "2x3", "3x3", "--threads", threads], expected)

    def test_each_allocation_may_fail_in_an_ending_with_a_pawn(self):
        batch = ["2x4", "--material", "KPvK", "--threads", 1]
        expected = self.undisturbed(*batch[:3])
        before = {name: data for name, data in expected.items() if name[1] in "RBN"}
        self.fail_each_allocation(before, batch, expected)

    def test_a_table_is_made_even_if_its_checkpoint_cannot_be(self):
        run = self.mntb("generate", "12", *ALWAYS, env=fault("write", 1), code=3)
        self.assertIn("a checkpoint was not written", run.stderr)
        self.assertEqual(self.files(), self.undisturbed("12"))

    def test_a_file_system_without_locks_will_do(self):
        self.assertIn(INJECTED, self.mntb("generate", "5", env=fault("flock", 1)).stderr)
        self.assertEqual(self.files(), self.undisturbed("5"))

    def test_a_real_limit_on_file_size(self):
        self.mntb("generate", "12")
        before = self.files()
        run = subprocess.run(
            [BIN / "mntb", "generate", "12", "--force"],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
            cwd=self.folder, env=self.environment, capture_output=True, text=True,
        )
        self.assertEqual(run.returncode, 3)
        self.assertIn("File too large", run.stderr)
        self.assertEqual(self.files(), before)

    def test_a_read_only_folder(self):
        self.mntb("generate", "4")
        before = self.files()
        program = shutil.copy(BIN / "mntb", self.folder)
        self.folder.chmod(0o755)
        (self.folder / "tables").chmod(0o555)
        self.addCleanup((self.folder / "tables").chmod, 0o755)
        for arguments, code in ((["4"], 0), (["4..9"], 3), (["4", "--force"], 3)):
            run = subprocess.run(
                [program, "generate", *arguments],
                user=65534 if os.geteuid() == 0 else None,  # root may write anywhere
                cwd=self.folder, env=self.environment, capture_output=True, text=True,
            )
            self.assertEqual(run.returncode, code, run.stderr)
            self.assertEqual(run.stderr.count("tables: Permission denied"), 1 if code else 0)
            self.assertEqual(self.files(), before)


class Kills(FaultTest):
    def test_a_kill_before_each_change_to_the_folder(self):
        expected = self.undisturbed("4..5")
        for before, force in (({}, []), (expected, ["--force"])):
            arguments = ["4..5", "--threads", 1, *ALWAYS, *force]
            for code, _ in self.each_fault(before, arguments, WRITES + " unlink", signal=9):
                self.assertEqual(code, -signal.SIGKILL)
                self.assert_tables_whole(expected)
                self.mntb("generate", "4..5")
                self.assertEqual(self.files(), expected)

    def test_kills_at_random_moments(self):
        boards = ("3..9x3..9", "3x90", "22")
        expected = self.undisturbed(*boards)
        moments = random.Random(7)
        codes = []
        for _ in range(15):
            process = self.start(*boards, "--threads", 2, "--checkpoint", 0.005)
            time.sleep(moments.uniform(0.005, 0.06))
            process.kill()
            codes.append(self.finish(process)[0])
            self.assert_tables_whole(expected)
        self.assertIn(-signal.SIGKILL, codes)  # or every run had ended first
        self.mntb("generate", *boards)
        self.assertEqual(self.files(), expected)

    def test_a_signal_stops_the_batch_and_says_how_to_go_on(self):
        expected = self.undisturbed("4..9")
        for number in (signal.SIGINT, signal.SIGTERM):
            self.reset({})
            process = self.start("4..9", "--threads", 1, env=fault("rename", 2, number))
            code, out, err = self.finish(process)
            self.assertEqual(code, -number)
            self.assertIn("2 made, 0 kept, 0 failed, 4 unfinished", out)
            self.assertIn("same command", err)
            self.assertLess(self.files().items(), expected.items())

    def test_a_signal_stops_a_board_that_would_take_minutes(self):
        for board in ("150x150", "3x30000"):
            self.reset({})
            process = self.start(board, "--threads", 2, "--memory", "1P")
            self.wait_for(f"tables/KRvK-{board}.mntb.part", process)
            process.terminate()
            self.assertEqual(self.finish(process)[0], -signal.SIGTERM)
            self.assertLessEqual(set(self.files()), {f"KRvK-{board}.checkpoint"})


class Checkpoints(FaultTest):
    def test_a_killed_board_goes_on_from_its_checkpoint(self):
        self.leave_checkpoint()
        run = self.mntb("generate", "12", env={"MNTB_KERNEL": "portable"})
        self.assertIn(f"going on from {CHECKPOINT}", run.stderr)
        self.assertEqual(self.files(), self.undisturbed("12"))

    def test_a_signal_saves_more_than_a_second_s_work(self):
        process = self.start("12", "--threads", 1, env=fault("allocate", 180, signal.SIGSTOP))
        self.assertEqual(self.terminate_after_a_second(process), -signal.SIGTERM)
        self.assertEqual(list(self.files()), ["KRvK-12x12.checkpoint"])
        self.assertIn("going on from", self.mntb("generate", "12").stderr)
        self.assertEqual(self.files(), self.undisturbed("12"))

    def test_a_signal_during_a_checkpoint_waits_for_that_one_and_no_other(self):
        first = self.leave_checkpoint()
        self.reset({})
        process = self.start("12", *ALWAYS, env=fault("write", 1, signal.SIGSTOP))
        self.assertEqual(self.terminate_after_a_second(process), -signal.SIGTERM)
        self.assertEqual([len(data) for data in self.files().values()], [len(first)])

    def test_no_memory_is_allocated_by_a_damaged_size(self):
        sound = self.leave_checkpoint()
        self.reset({"KRvK-12x12.checkpoint": (2**20).to_bytes(8, "little") + sound[8:]})
        os.truncate(self.folder / CHECKPOINT, 2**21)
        self.assertIn("a record's size is wrong", self.mntb("generate", "12").stderr)

    def test_a_damaged_checkpoint_is_dropped(self):
        expected = self.undisturbed("12")
        sound = self.leave_checkpoint()
        places = [0, 7, 8, 20, len(sound) - 1, *random.Random(7).sample(range(len(sound)), 12)]
        flipped = [sound[:at] + bytes([sound[at] ^ 128]) + sound[at + 1:] for at in places]
        cut = [sound[:at] for at in places]
        for data in [*flipped, *cut, sound + b"\n", bytes(len(sound))]:
            self.reset({"KRvK-12x12.checkpoint": data})
            self.assertIn("dropping a checkpoint", self.mntb("generate", "12").stderr)
            self.assertEqual(self.files(), expected)

    def test_another_board_s_checkpoint_is_dropped(self):
        self.reset({"KRvK-11x12.checkpoint": self.leave_checkpoint()})
        self.assertIn("another table", self.mntb("generate", "11x12").stderr)
        self.assertEqual(self.files(), self.undisturbed("11x12"))


class SharedFolder(FaultTest):
    def start_behind_a_paused_run(self):
        first = self.start("5", env=fault("fsync", 1, signal.SIGSTOP))
        self.wait_until_stopped(first)
        second = self.start("4..6", "--threads", 1)
        self.assertIn("waiting for another run", second.stderr.readline())
        names = {"KRvK-4x4.mntb", "KRvK-5x5.mntb.part", "KRvK-6x6.mntb"}
        self.assertEqual(set(self.files()), names)
        return first, second

    def test_a_run_does_its_other_boards_and_then_waits(self):
        first, second = self.start_behind_a_paused_run()
        first.send_signal(signal.SIGCONT)
        self.assertEqual(self.finish(first)[0], 0)
        self.assertIn("2 made, 1 kept, 0 failed", self.finish(second)[1])
        self.assertEqual(self.files(), self.undisturbed("4..6"))

    def test_a_run_takes_over_from_one_that_dies(self):
        first, second = self.start_behind_a_paused_run()
        first.kill()
        self.assertIn("3 made, 0 kept, 0 failed", self.finish(second)[1])
        self.assertEqual(self.files(), self.undisturbed("4..6"))

    def test_a_waiting_run_can_be_stopped(self):
        _, second = self.start_behind_a_paused_run()
        second.terminate()
        self.assertEqual(self.finish(second)[0], -signal.SIGTERM)
        self.assertIn("KRvK-5x5.mntb.part", self.files())

    def test_racing_runs_make_each_table_once(self):
        runs = [self.start("3..10x3..10", "--threads", 2, "--format", "tsv") for _ in range(3)]
        ends = [self.finish(run) for run in runs]
        self.assertEqual([code for code, _, _ in ends], [0, 0, 0])
        self.assertEqual(sum(out.count("\tmade\t") for _, out, _ in ends), 36)
        self.assertEqual(self.files(), self.undisturbed("3..10x3..10"))


if __name__ == "__main__":
    unittest.main()
