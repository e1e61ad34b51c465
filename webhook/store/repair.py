"""Mending the end of an append-only file that a power cut has left torn or filled with zeros."""

import shutil
import subprocess
import time
from pathlib import Path

from webhook.store.keeper import COPIES

# A command, a note, a snapshot, or a block that never reached the disk.
_BEGINNINGS = (b"*", b"#", b"R", b"\0")


def mend_tails(server: str, folder: Path) -> list[Path]:
    """Cut each torn file back to its last whole write, and return the copies made of them first."""
    checker = shutil.which(Path(server).name.replace("server", "check-aof"))
    copies = []
    # Redis 7 appends to the first kind, and Redis 6 to the second.
    for file in (*folder.glob("appendonlydir/*.incr.aof"), *folder.glob("appendonly.aof")):
        if checker and _begins_well(file) and not _passes(checker, file):
            copy = folder / COPIES / f"{time.strftime('%Y%m%d-%H%M%S')}-{file.name}"
            copy.parent.mkdir(mode=0o700, exist_ok=True)
            shutil.copy(file, copy)
            if _passes(checker, "--fix", file):
                copies.append(copy)
    return copies


def _begins_well(file: Path) -> bool:
    """Anything else is no torn tail, and mending would empty it."""
    with file.open("rb") as opened:
        return opened.read(1) in _BEGINNINGS


def _passes(*command: str | Path) -> bool:
    return subprocess.run(command, input=b"y\n", capture_output=True, check=False).returncode == 0
