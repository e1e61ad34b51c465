"""Clearing up after a power cut or a kill: an append-only file with a torn end, or half a rewrite."""

import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

COPIES = "before-repair"
# A copy holds names and groups, which may not be kept for a day.
COPIES_KEPT_SECONDS = 23 * 3600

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
            try:
                shutil.copy(file, copy)
                if _passes(checker, "--fix", file):
                    copies.append(copy)
            finally:
                # A start is tried again and again, and would fill the disk with these.
                if copy not in copies:
                    copy.unlink(missing_ok=True)
    return copies


def drop_old_copies(folder: Path) -> None:
    with suppress(OSError):
        for copy in (folder / COPIES).iterdir():
            if time.time() - copy.stat().st_mtime > COPIES_KEPT_SECONDS:
                copy.unlink()


def drop_unfinished_rewrites(folder: Path) -> None:
    """Redis never reads or removes them, so what they hold would outlive its erasure."""
    for file in folder.glob("temp-rewriteaof-*.aof"):
        file.unlink()


def _begins_well(file: Path) -> bool:
    """Anything else is no torn tail, and mending would empty it."""
    with file.open("rb") as opened:
        return opened.read(1) in _BEGINNINGS


def _passes(*command: str | Path) -> bool:
    return subprocess.run(command, input=b"y\n", capture_output=True, check=False).returncode == 0
