"""Patterns that name files: a contract's scope, a task's scope, the files that a decision governs.

They read as in .gitignore, with two differences. `./src` means `/src`. And brackets match themselves, as frameworks
put them in paths: `app/[id]/page.tsx`. Inside a longer name, as in `*.[ch]`, they also choose one character.

"""

import os
import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

ANY_FOLDERS = "**"
# Only a name with one of these is surely a file: `Shop.Api` and `conf.d` are folders, and `os.path` is code.
FILE_ENDINGS = """c cc cfg cjs conf cpp cs cshtml csproj css csv dart env erb ex exs gd go gradle graphql h hbs hpp
    html ini ipynb java jpg js json jsx kt kts less lock lua md mdx mjs mod php png prisma properties proto ps1 py pyi
    r rb rs rst sass scala scss sh sql sum svelte svg swift tf toml ts tscn tsx twig txt unity vue xml yaml yml zig"""


def matches(patterns: Iterable[str], path: str) -> bool:
    """Whether the patterns name `path`, or a folder above it. `path` is relative to the root, with `/`.

    As in git, the last pattern wins, but `!folder/` does not take back a file that was named itself.
    """
    names = [name for name in path.split("/") if name not in ("", ".")]
    matched = named_itself = False
    for pattern in patterns:
        depths = _depths(_parts(pattern), names)
        by_folder = any(depth < len(names) for depth in depths)
        if len(names) in depths and not pattern.rstrip().endswith("/"):
            matched, named_itself = not pattern.startswith("!"), True
        elif by_folder and not (pattern.startswith("!") and named_itself):
            matched, named_itself = not pattern.startswith("!"), False
    return matched


def overlap(one: str, other: str) -> bool:
    """Whether some file, which need not exist yet, could match both. In doubt, and across letter case, it could."""
    ours, theirs = _parts(one), _parts(other)
    for a, b in zip(ours, theirs, strict=False):
        if ANY_FOLDERS in (a, b):
            return not (_names_files(one) and _names_files(other)) or _names_overlap(ours[-1], theirs[-1])
        if not _names_overlap(a, b):
            return False
    return bool(ours and theirs)


def from_root(entry: str) -> str:
    """The pattern for a path or glob that counts from the root: `src` is the one at the top, `*.md` is anywhere."""
    path = entry.replace("\\", "/")
    if "/" not in path and has_wildcard(path):
        return f"{ANY_FOLDERS}/{path}"
    names = [name for name in path.split("/") if name not in ("", ".")]
    if not names or (path.endswith("/") and names[-1] != ANY_FOLDERS):
        names.append(ANY_FOLDERS)
    return "/" + "/".join(names)


def relative(root: Path, path: Path) -> str:
    """A place on disk as patterns take it."""
    return os.path.relpath(os.path.realpath(path), root).replace(os.sep, "/")


def has_wildcard(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern


def is_malformed(pattern: str) -> bool:
    """It leads out of the workspace, or stops half way."""
    return ".." in pattern.split("/") or pattern.strip() == "!" or pattern.replace("\\\\", "").endswith("\\")


def _parts(pattern: str) -> list[str]:
    """One part for each name, counted from the root. A blank line or a comment has none."""
    text = pattern if pattern.endswith("\\ ") else pattern.rstrip()
    if text.startswith("#"):
        return []
    text = text.removeprefix("!")
    parts = [part for part in text.split("/") if part not in ("", ".")]
    if parts and "/" not in text.rstrip("/"):
        parts.insert(0, ANY_FOLDERS)
    # A closing `**` means everything inside the folder, and not the folder itself.
    return [*parts, "*"] if set(parts) == {ANY_FOLDERS} or text.endswith("/**") else parts


def _depths(parts: Sequence[str], names: Sequence[str]) -> Sequence[int]:
    """Each count of leading `names` that the parts match, in rising order."""
    depths: Sequence[int] = [0] if parts else []
    for part in parts:
        if not depths:
            break
        if part == ANY_FOLDERS:
            depths = range(depths[0], len(names) + 1)
        else:
            depths = [depth + 1 for depth in depths if depth < len(names) and _name_matches(part, names[depth])]
    return depths


def _name_matches(part: str, name: str) -> bool:
    if not any(special in part for special in "?[\\") and part.count("*") < 2:
        # The usual shapes need no `fnmatch`, which compiles a regular expression for each pattern.
        start, star, end = part.partition("*")
        return name.startswith(start) and name[len(start) :].endswith(end) if star else name == part

    def glob(special: str) -> str:
        return re.sub(special, lambda found: f"[{found[0][-1]}]" if found[0][-1] in "*?[" else found[0][-1], part)

    if fnmatchcase(name, glob(r"\\.|\[")):
        return True
    is_route_parameter = re.fullmatch(r"\[+[\w.=-]+\]+", part) and not re.fullmatch(r"\[(\w-\w)+\]", part)
    return not is_route_parameter and fnmatchcase(name, glob(r"\\.").replace("[^", "[!"))


def _names_files(pattern: str) -> bool:
    name = pattern.rpartition("/")[2]
    stem, _, ending = name.rpartition(".")
    return bool(stem) and ending in FILE_ENDINGS.split()


def _names_overlap(one: str, other: str) -> bool:
    one, other = one.casefold(), other.casefold()
    if not (has_wildcard(one) and has_wildcard(other)):
        return _name_matches(one, other) or _name_matches(other, one)
    wildcards = str.maketrans("?[]", "***")
    a, b = one.translate(wildcards).split("*"), other.translate(wildcards).split("*")
    return (a[0].startswith(b[0]) or b[0].startswith(a[0])) and (a[-1].endswith(b[-1]) or b[-1].endswith(a[-1]))
