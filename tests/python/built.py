"""The package as it was built, and tests that run in an empty folder of their own."""

import importlib
import os
import sys
from unittest import mock

from harness import BUILD, CommandTest

sys.path.insert(0, str(BUILD / "python"))
mntb = importlib.import_module("mntb")

CORNERS = "7k/8/8/8/8/8/8/R6K w - - 0 1"


class PackageTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        environment = mock.patch.dict(os.environ, self.environment, clear=True)
        environment.start()
        self.addCleanup(environment.stop)
        self.tables = mntb.Tablebase()
        self.addCleanup(self.tables.close)
