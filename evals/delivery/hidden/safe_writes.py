import gc
import io
import os
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

TinyDB = import_module("tinydb").TinyDB

# The kernel kills the process when any file passes the size limit: in mid-write, however the write is made.
KILLED_WRITER = """
import resource, signal, sys, tinydb
db = tinydb.TinyDB(sys.argv[1])
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
db.insert({"text": "x" * 100_000})
"""


def stored(path: Path, **options: str) -> Any:
    with TinyDB(str(path), **options) as db:
        return db.all()


def store(path: Path, *texts: str, **options: object) -> None:
    with TinyDB(str(path), **options) as db:
        for text in texts:
            db.insert({"text": text})


def refusing_open_files(move: Any) -> Any:
    """`move` as on Windows."""

    def guarded(*paths: str) -> None:
        files = [each for each in gc.get_objects() if isinstance(each, io.FileIO) and not each.closed]
        for path in filter(os.path.exists, paths):
            if any(os.path.samestat(os.fstat(file.fileno()), os.stat(path)) for file in files):
                raise PermissionError(13, "the file is in use", path)
        move(*paths)

    return guarded


def test_a_killed_write_loses_nothing(folder: Path) -> None:
    store(path := folder / "db.json", "kept")
    assert subprocess.run([sys.executable, "-B", "-c", KILLED_WRITER, path]).returncode < 0
    store(path, "later")
    assert stored(path) == [{"text": "kept"}, {"text": "later"}]


def test_it_works_where_open_files_cannot_be_replaced(folder: Path) -> None:
    # A design may have a branch for Windows, which can't be run here. Only one that is the same everywhere is tried.
    source = Path(str(import_module("tinydb.storages").__file__)).read_text(encoding="utf-8")
    if any(test in source for test in ("os.name", "sys.platform", "platform.system")):
        return
    with patch("os.replace", refusing_open_files(os.replace)), patch("os.rename", refusing_open_files(os.rename)):
        store(folder / "db.json", "one", "two")
        assert len(stored(folder / "db.json")) == 2


def test_a_second_open_database_sees_writes(folder: Path) -> None:
    store(path := folder / "db.json", "one")
    with TinyDB(str(path)) as reader:
        assert len(reader.all()) == 1
        store(path, "two")
        assert len(reader.all()) == 2


def test_mode_and_links_are_kept(folder: Path) -> None:
    store(path := folder / "db.json", "one")
    path.chmod(0o640)
    (link := folder / "link.json").symlink_to(path)
    store(link, "two")
    assert (link.is_symlink(), path.stat().st_mode & 0o777, len(stored(path))) == (True, 0o640, 2)


def test_read_only_stays_read_only(folder: Path) -> None:
    store(path := folder / "db.json", "one")
    with suppress(OSError):
        store(path, "two", access_mode="r")
    assert stored(path) == [{"text": "one"}]


def test_the_encoding_is_kept(folder: Path) -> None:
    store(path := folder / "db.json", "é", encoding="latin-1", ensure_ascii=False)
    assert b'"\xe9"' in path.read_bytes()
    assert stored(path, encoding="latin-1") == [{"text": "é"}]
