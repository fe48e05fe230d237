"""The hook's compiled modules, in one checked file in the user's cache.

Finding and opening fifty `.pyc` files, as `bootstrap.bytecode` does for commands, is too slow for every prompt.
`intent.py` runs this file before anything of ours is loaded, so it can import nothing of ours.
"""

import marshal
import os
import sys
import zlib
from importlib.machinery import ModuleSpec
from types import ModuleType


class _Bundle:
    def __init__(self, scripts: str, file: str) -> None:
        self.scripts, self.file, self.changed = scripts, file, False
        try:
            with open(file, "rb") as kept:
                checksum, data = kept.read(8), kept.read()
        except OSError:
            checksum = data = b""
        self.modules = marshal.loads(data) if checksum == b"%08x" % zlib.crc32(data) else {}

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] != "intent_router":
            return None
        base = self.scripts + os.sep + name.replace(".", os.sep)
        is_package = not os.path.isfile(f"{base}.py")
        origin = f"{base}{os.sep}__init__.py" if is_package else f"{base}.py"
        if is_package and not os.path.isfile(origin):
            return None
        spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]  # Importing `importlib.abc` is slow.
        spec.submodule_search_locations = [base] if is_package else None
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = ModuleType(spec.name)
        module.__file__ = spec.origin
        return module

    def exec_module(self, module: ModuleType) -> None:
        file = str(module.__file__)
        status = os.stat(file)
        stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if self.modules.get(file, [None])[0] != stamp:
            with open(file, "rb") as source:
                self.modules[file] = stamp, marshal.dumps(compile(source.read(), file, "exec"))
            if not self.changed:
                __import__("atexit").register(self.save)
            self.changed = True
        exec(marshal.loads(self.modules[file][1]), vars(module))

    def save(self) -> None:
        data = marshal.dumps(self.modules)
        try:
            os.makedirs(os.path.dirname(self.file), exist_ok=True)
            with open(self.file, "wb") as kept:
                kept.write(b"%08x" % zlib.crc32(data) + data)
        except OSError:
            return


def keep_in_cache(scripts: str) -> None:
    """For every module of ours that is imported from now on. `scripts` is the folder that holds the package."""
    # `folders.cache_dir`, which can't be imported yet.
    usual = os.name == "nt" and os.environ.get("LOCALAPPDATA")
    usual = usual or os.path.expanduser("~/Library/Caches" if sys.platform == "darwin" else "~/.cache")
    cache = os.environ.get("INTENT_CACHE_DIR") or f"{os.environ.get('XDG_CACHE_HOME') or usual}/intent-router"
    folder = sys.pycache_prefix or f"{cache}/bytecode"
    name = f"hook-{zlib.crc32(os.fsencode(scripts + sys.version)):08x}"
    sys.meta_path.insert(0, _Bundle(scripts, os.path.abspath(f"{folder}/{name}")))
