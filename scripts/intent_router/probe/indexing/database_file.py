"""Where a workspace's store lives, and what is done when it can't be used."""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from intent_router.bootstrap.folders import cache_dir
from intent_router.probe.indexing.refresh import content_key
from intent_router.workspace.cache import prune

_PACKAGE = Path(__file__).parents[2]
# The code that decides what a store holds. A change to it starts a new store, with no version to remember to raise.
_FORMAT_SOURCES = (
    *(
        f"probe/indexing/{name}.py"
        for name in ("commits", "database", "digest", "file_kinds", "imports", "outline", "refresh")
    ),
    "text/words.py",
    "workspace/word_search.py",
    "workspace/secrets.py",
)
_IN_MEMORY = ":memory:"
_TEMPORARY = ""  # SQLite's name for a private file that is deleted when closed.


def locations(root: Path, failures: Sequence[Exception]) -> Iterator[str]:
    """Places for the store, best first. The caller adds to `failures` before it asks for the next."""
    folder = cache_dir() / "index"
    version = _fingerprint(_PACKAGE / name for name in _FORMAT_SOURCES)
    path = folder / f"{content_key(str(root))}-{version}.sqlite"
    with suppress(OSError):
        # The index tells what is in the user's code, so it is theirs alone to read.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            prune(folder.name)
        with suppress(OSError):
            os.utime(path)
        yield str(path)
        # Two probes that make one store together can trip each other, and then nothing is wrong with it.
        yield str(path)
        if "locked" not in str(failures[-1]):
            for suffix in ("-wal", "-shm", ""):
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            yield str(path)
    yield _TEMPORARY
    yield _IN_MEMORY


def code_version(function: Callable[..., object]) -> str:
    """Changes with any module in the folder that defines a function, and with the reader that they share."""
    defined = getattr(function, "func", function)  # A `partial` wraps it.
    return _folder_version(Path(defined.__code__.co_filename).parent)


@cache
def _folder_version(folder: Path) -> str:
    return _fingerprint([*sorted(folder.glob("*.py")), _PACKAGE / "probe/source.py"])


def _fingerprint(sources: Iterable[Path]) -> str:
    return f"{zlib.crc32(b''.join(source.read_bytes() for source in sources)):08x}"
