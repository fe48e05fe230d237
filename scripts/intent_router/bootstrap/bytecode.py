"""Keep our compiled modules in the user's cache: a copied skill's folder is in their workspace, or read-only.

Setting `sys.pycache_prefix` for good would move the standard library's bytecode too, and a sandbox that can't write
the cache would then compile all of it at every run.
"""

import os
import sys
from contextlib import suppress
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from types import CodeType

from intent_router.bootstrap.folders import cache_dir

_PACKAGE = os.path.dirname(os.path.dirname(__file__))
_FOLDER = str(cache_dir() / "bytecode")


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType | None:
        before = sys.pycache_prefix, sys.dont_write_bytecode
        sys.pycache_prefix, sys.dont_write_bytecode = sys.pycache_prefix or _FOLDER, False
        try:
            return super().get_code(fullname)
        except (EOFError, ValueError, TypeError, ImportError):
            from importlib.util import cache_from_source

            # Python checks a .pyc's header only. A damaged cache may cost time, never a result.
            with suppress(OSError):
                os.unlink(cache_from_source(self.path))
            return self.source_to_code(self.get_data(self.path), self.path)
        finally:
            sys.pycache_prefix, sys.dont_write_bytecode = before


def keep_in_cache() -> None:
    """For every module of ours that is imported from now on."""
    sys.path_hooks.insert(0, _finder)
    for path in list(filter(_is_ours, sys.path_importer_cache)):
        del sys.path_importer_cache[path]


def _finder(path: str) -> FileFinder:
    if not _is_ours(path):
        raise ImportError
    return FileFinder(path, (_Loader, SOURCE_SUFFIXES))


def _is_ours(path: str) -> bool:
    return (path + os.sep).startswith(_PACKAGE + os.sep)
