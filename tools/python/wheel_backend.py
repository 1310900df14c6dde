"""What pip calls (PEP 517). It builds the libraries with CMake, and packs them with the package.

It needs only the standard library, so `pip install .` works on a machine without a network.
"""

import base64
import hashlib
import io
import os
import re
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(mntb VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
NAME = f"mntb-{VERSION}"
LIBRARIES = ["libmntb.so.2", "libmntb-generate.so.2"]
SOURCES = ["CMakeLists.txt", "LICENSE", "pyproject.toml", "docs", "include", "src", "tools"]
METADATA = f"""\
Metadata-Version: 2.1
Name: mntb
Version: {VERSION}
Summary: Endgame tablebases for every m x n chessboard
License: MIT
Requires-Python: >=3.9
Provides-Extra: numpy
Requires-Dist: numpy>=1.21; extra == "numpy"
"""


def built_libraries() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as build:
        subprocess.run(["cmake", "-S", str(ROOT), "-B", build, "-DMNTB_BUILD_TOOLS=OFF",
                        "-DMNTB_BUILD_GENERATE=ON", "-DMNTB_INSTALL=OFF", "-DCMAKE_SKIP_RPATH=ON"],
                       check=True)
        subprocess.run(["cmake", "--build", build, "--target", "mntb_generate_shared",
                        "--parallel", str(os.cpu_count() or 1)], check=True)
        return {f"mntb/{name}": Path(build, "lib", name).read_bytes() for name in LIBRARIES}


def record_line(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(contents)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    tag = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    info = f"{NAME}.dist-info"
    files = {f"mntb/{path.name}": path.read_bytes()
             for path in sorted((ROOT / "tools/python/mntb").iterdir()) if path.is_file()}
    files |= built_libraries()
    files |= {
        "mntb/library-folder.txt": b".",
        f"{info}/LICENSE": (ROOT / "LICENSE").read_bytes(),
        f"{info}/METADATA": METADATA.encode(),
        f"{info}/WHEEL": (f"Wheel-Version: 1.0\nGenerator: mntb\nRoot-Is-Purelib: false\n"
                          f"Tag: {tag}\n").encode(),
    }
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    wheel = Path(wheel_directory, f"{NAME}-{tag}.whl")
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in {**files, f"{info}/RECORD": record.encode()}.items():
            archive.writestr(name, contents)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    sdist = Path(sdist_directory, f"{NAME}.tar.gz")
    with tarfile.open(sdist, "w:gz") as archive:
        for name in SOURCES:
            archive.add(ROOT / name, f"{NAME}/{name}",
                        filter=lambda entry: None if "__pycache__" in entry.name else entry)
        entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(METADATA)
        archive.addfile(entry, io.BytesIO(METADATA.encode()))
    return sdist.name
