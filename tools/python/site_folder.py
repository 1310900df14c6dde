"""Prints the folder for packages under a prefix: one that this Python searches, if there is one."""

import site
import sys
from pathlib import Path

prefix = Path(sys.argv[1])
searched = [Path(folder) for folder in site.getsitepackages()]
usual = prefix / "lib" / "python{}.{}".format(*sys.version_info) / "site-packages"
print(next((folder for folder in searched if folder.parents[2] == prefix), usual))
