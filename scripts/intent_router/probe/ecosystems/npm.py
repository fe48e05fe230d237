"""npm, pnpm, yarn and Bun."""

import re
from collections.abc import Iterator
from typing import Any

from intent_router.probe.ecosystems.manifest import Dependency, Manifest, Note
from intent_router.probe.ecosystems.parsing import items, json_table, table, text_of, version_of, yaml_table
from intent_router.probe.source import Source

SECTIONS = ("dependencies", "peerDependencies", "optionalDependencies", "devDependencies")
CHECKS = ("lint", "typecheck", "type-check", "check")


def manifest(name: str, text: str) -> Manifest:
    source = Source(text)
    if name == "pnpm-workspace.yaml":
        members = ", ".join(map(text_of, items(yaml_table(text).get("packages"))))
        line = source.line_of("packages:")
        return Manifest(line=line, notes=[Note("workspace", f"pnpm workspace: {members}", line)])
    package = json_table(text)
    dependencies = [
        Dependency(dependency, text_of(wanted), source.line_of(f'"{dependency}"', after=f'"{section}"'))
        for section in SECTIONS
        for dependency, wanted in table(package, section).items()
    ]
    return Manifest(text_of(package.get("name")), source.line_of('"name"'), dependencies, list(_notes(package, source)))


def _notes(package: dict[str, Any], source: Source) -> Iterator[Note]:
    if node := table(package, "engines").get("node"):
        yield Note("runtime", f"node {text_of(node)}", source.line_of('"node"', after='"engines"'))
    if members := items(package.get("workspaces")) or items(table(package, "workspaces").get("packages")):
        yield Note("workspace", f"workspaces: {', '.join(map(text_of, members))}", source.line_of('"workspaces"'))
    for key in ("bin", "main"):
        if package.get(key):
            yield Note("entry", "", source.line_of(f'"{key}"'))
    for script, command in sorted(table(package, "scripts").items()):
        line = source.line_of(f'"{script}"', after='"scripts"')
        if script.partition(":")[0] in ("test", "e2e") and "no test specified" not in text_of(command):
            yield Note("test", "npm test" if script == "test" else f"npm run {script}", line)
        elif script in CHECKS:
            yield Note("check", f"npm run {script}", line)
        elif script == "start":
            yield Note("entry", "", line)


def locked(name: str, text: str) -> dict[str, str]:
    read = {"yarn.lock": _yarn, "pnpm-lock.yaml": _pnpm, "bun.lock": _bun}.get(name, _npm)
    return {key.lower(): version for key, version in read(text) if version}


def _npm(text: str) -> Iterator[tuple[str, str]]:
    lock = json_table(text)
    for package, entry in table(lock, "dependencies").items():
        yield package, version_of(entry)
    for place, entry in table(lock, "packages").items():
        folder, _, package = place.partition("node_modules/")
        if package and "node_modules/" not in package:
            yield (f"{folder.rstrip('/')}|{package}" if folder else package), version_of(entry)


def _yarn(text: str) -> Iterator[tuple[str, str]]:
    for heading, version in re.findall(r'(?m)^([^\s#].*):\n+ +version:? "?([^"\s]+)', text):
        for request in heading.split(","):
            request = request.strip('" ').replace("@npm:", "@")
            yield request, version
            yield request[0:1] + request[1:].partition("@")[0], version


def _bun(text: str) -> Iterator[tuple[str, str]]:
    """Each package has a line such as `"zod": ["zod@3.22.4", ...]`. A copy for one parent has a longer key."""
    yield from re.findall(r'(?m)^\s*"([^"\n]+)": \["\1@(\d[^"\n]*)"', text)


def _pnpm(text: str) -> Iterator[tuple[str, str]]:
    # Of two documents, the first locks pnpm itself and the last the project.
    text = [part for part in re.split(r"(?m)^---[ \t]*$", text) if part.strip()][-1] if text.strip() else ""
    # The direct dependencies come first; the rest of the file is a hundred times as long.
    lock = yaml_table(text.partition("\npackages:")[0])
    for folder, importer in (table(lock, "importers") or {".": lock}).items():
        for section in SECTIONS:
            for package, entry in table(importer, section).items():
                version = re.split(r"[(_]", version_of(entry))[0]
                if not version.startswith("link:"):  # Another package of the workspace.
                    yield (package if folder == "." else f"{folder}|{package}"), version
