"""What the tests of generate and mntb-mpi share."""

import os
import signal
import subprocess
import time

from harness import BIN, BUILD, CommandTest

INJECTED = "[fault injected]"
ALWAYS = ("--checkpoint", "0.000000001")


def fault(calls, at, signal=0, **settings):
    """The environment in which the at-th of these calls fails, or raises a signal (faults.c)."""
    return {
        "LD_PRELOAD": str(BUILD / "tests/generate/libfaults.so"),
        "ASAN_OPTIONS": "verify_asan_link_order=0",
        "FAULT_CALLS": calls,
        "FAULT_AT": str(at),
        "FAULT_SIGNAL": str(int(signal)),
        **{f"FAULT_{name.upper()}": str(value) for name, value in settings.items()},
    }


class BatchTest(CommandTest):
    def files(self, name="tables"):
        """Everything in a folder, hidden files too, as {name: bytes}."""
        return {path.name: path.read_bytes() for path in self.folder.glob(f"{name}/*")}

    def undisturbed(self, *boards):
        self.mntb("generate", *boards, "--dir", "undisturbed", "--threads", 1)
        return self.files("undisturbed")

    def peak_memory(self, *arguments):
        """In bytes. A child of this process would count Python's own memory too."""
        run = self.launch(["/usr/bin/time", "-f", "%M", BIN / "mntb", *arguments])
        code, _, err = self.finish(run)
        self.assertEqual(code, 0, err)
        return 1024 * int(err.split()[-1])

    def launch(self, command, env=None):
        process = subprocess.Popen(
            list(map(str, command)),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=self.folder,
            env={**self.environment, **(env or {})},
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def start(self, *arguments, env=None):
        return self.launch([BIN / "mntb", "generate", *arguments], env)

    def finish(self, process):
        """The exit code, negative for a signal, and the two outputs."""
        out, err = process.communicate(timeout=600)
        self.assertNotIn("Sanitizer", err)
        return process.returncode, out, err

    def wait_until_stopped(self, process):
        _, status = os.waitpid(process.pid, os.WUNTRACED)
        self.assertTrue(os.WIFSTOPPED(status))

    def terminate_after_a_second(self, process):
        """Gives a run that a fault has stopped work that is worth saving. Returns its exit code."""
        self.wait_until_stopped(process)
        time.sleep(1.1)
        process.terminate()
        process.send_signal(signal.SIGCONT)
        return self.finish(process)[0]

    def wait_for(self, name, process):
        while not (self.folder / name).exists():
            self.assertIsNone(process.poll())
            time.sleep(0.005)

    def kill_at_a_checkpoint(self, *batch):
        """The smaller tables must be there, so that the first rename is a checkpoint's."""
        run = self.start(*batch, *ALWAYS, env=fault("rename", 2, signal.SIGKILL))
        self.assertEqual(self.finish(run)[0], -signal.SIGKILL)
