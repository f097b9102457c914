"""Writing a file so that it is whole or absent, whenever the process or the power goes."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

UNFINISHED = ".unfinished-"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """It is locked while in use, which tells it from one that a killed process has left."""
    clear_abandoned(parent)
    folder = parent / f"{UNFINISHED}{secrets.token_hex(8)}"
    try:
        with FileLock(f"{folder}.lock"):
            folder.mkdir(mode=0o700)
            yield folder
    finally:
        remove_scratch(folder)


def clear_abandoned(parent: Path) -> None:
    for folder in {path.with_suffix("") for path in parent.glob(f"{UNFINISHED}*")}:
        with suppress(Timeout, OSError):
            with FileLock(f"{folder}.lock", timeout=0):
                pass
            remove_scratch(folder)


def remove_scratch(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    Path(f"{folder}.lock").unlink(missing_ok=True)


def move_durably(source: Path, target: Path) -> None:
    flush(source, os.O_RDWR)
    source.replace(target)
    if sys.platform != "win32":  # Which cannot open a folder.
        flush(target.parent, os.O_RDONLY)


def flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        if sys.platform == "darwin":  # Its fsync stops at the drive's own cache.
            import fcntl

            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        else:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)
