"""What a file imports, and which files of the workspace that means.

Every language's imports become paths: `a.b.C`, `a::b::C` and `A\\B\\C` are all `a/b/C`.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence

from intent_router.probe.indexing.file_kinds import suffix_of

_PYTHON = r"\n[ \t]*(?:from ([\w.]+) import (\([^()]{0,4000}\)|[^\n]*)|import ([\w., ]+))"
_SCRIPT = r"""(?:from |import ?\(?|require\()["']([^"'\s]{1,200})["']"""
_GO = r'\n(?:import |\t)(?:[\w.]+ )?"([\w./~-]{1,200})"(?=\r?\n| //)'
_DOTTED = r"\n[ \t]*(?:import|using|use|pub use|alias)(?: static)? ([\w.:\\]{1,200})"
_QUOTED = r"""\n[ \t]*(?:#include|require|require_relative|import|export) ["'<](?:package:)?([\w./-]{1,200})"""
_PATTERNS = {
    "js jsx mjs cjs ts tsx mts cts vue svelte astro": _SCRIPT,
    "go": _GO,
    "java kt scala groovy cs php rs swift ex exs": _DOTTED,
    "c h cc cpp cxx hpp m mm rb dart proto": _QUOTED,
}
_PATTERN_OF = {suffix: pattern for suffixes, pattern in _PATTERNS.items() for suffix in suffixes.split()}
_FAMILY_OF = {suffix: suffixes for suffixes in (*_PATTERNS, "py pyi pyx") for suffix in suffixes.split()}
_EXTENSIONS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".vue", ".svelte", ".h", ".hpp", ".rb", ".dart", ".proto")
_ALIASES = ("@/", "~/", "#/", "crate/", "super/", "App/")
_FOLDER_MODULES = ("index", "__init__", "mod")


def specifiers(path: str, text: str) -> list[str]:
    suffix = suffix_of(path)
    if suffix in ("py", "pyi", "pyx"):
        return list(dict.fromkeys(_python(f"\n{text}")))
    if not (pattern := _PATTERN_OF.get(suffix)):
        return []
    found: list[str] = re.findall(pattern, f"\n{text}")
    if pattern is _DOTTED:
        found = list(map(as_path, found))
        # Rust and Java's static imports name an item, and the file is what holds it.
        found += [name.rpartition("/")[0] for name in found if suffix == "rs" or name.rpartition("/")[2][:1].islower()]
    return list(dict.fromkeys(filter(None, found)))


def as_path(dotted: str) -> str:
    return dotted.replace("::", "/").replace(".", "/").replace("\\", "/").strip("/")


def module_of(path: str) -> str:
    """The path by which other files import this one."""
    folder, _, name = path.rpartition("/")
    name = name.rpartition(".")[0] or name
    return folder if path.endswith(".go") or name in _FOLDER_MODULES else posixpath.join(folder, name)


def target_of(specifier: str, importer: str) -> str:
    """A relative import as a path from the root, starting with `/`; any other without its alias or extension."""
    if specifier.endswith(_EXTENSIONS):
        specifier = specifier.rpartition(".")[0]
    specifier = specifier.removesuffix("/index")
    if specifier.startswith("."):
        return posixpath.normpath(posixpath.join("/", posixpath.dirname(importer), specifier))
    return specifier.partition("/")[2] if specifier.startswith(_ALIASES) else specifier


class Modules:
    """The workspace's files by the name that they are imported under."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._named: dict[str, list[str]] = {}
        for path in paths:
            folder, _, name = path.rpartition("/")
            name = name.rpartition(".")[0] or name
            if name in _FOLDER_MODULES or path.endswith(".go"):
                name = folder.rpartition("/")[2]
            self._named.setdefault(name, []).append(path)

    def resolve(self, specifier: str, importer: str) -> list[str]:
        target, family = target_of(specifier, importer), _FAMILY_OF.get(suffix_of(importer))
        named = [(f"/{module_of(path)}", path) for path in self._named.get(target.rpartition("/")[2], ())]
        found = [
            path
            for module, path in named
            if _means(target, module, importer) and _FAMILY_OF.get(suffix_of(path)) == family and path != importer
        ]
        if len(found) < 2:
            return found
        # In a monorepo several packages have a `utils/log`; the importer means its own.
        shared = {path: posixpath.commonprefix([path, importer]).count("/") for path in found}
        return [path for path in found if shared[path] == max(shared.values()) and not path.endswith("_test.go")]


def _means(target: str, module: str, importer: str) -> bool:
    if target.startswith("/"):
        return target == module
    if importer.endswith(".go"):
        return "/" in target and target.endswith(module)
    if "/" not in target:
        # `import json` is not the workspace's `api/json.py`, unless that lies beside the importer or at the top.
        return posixpath.dirname(module) in ("/", "/src", "/lib", "/" + posixpath.dirname(importer))
    return module.endswith(f"/{target}")


def _python(text: str) -> Iterator[str]:
    for module, names, plain in re.findall(_PYTHON, text):
        if plain:
            yield from (as_path(name.split()[0]) for name in plain.split(",") if name.strip())
            continue
        dots = len(module) - len(module.lstrip("."))
        base = posixpath.join("./" + "../" * (dots - 1) if dots else "", as_path(module)).rstrip("/")
        yield base
        # Any of the names may be a module too.
        yield from (f"{base}/{name}" for name in re.findall(r"(?:^|[(,])\s*([a-z_]\w*)", names))
