"""Cargo.toml and Cargo.lock."""

from intent_router.probe.ecosystems.manifest import Dependency, Manifest, Note
from intent_router.probe.ecosystems.parsing import (
    items,
    key_line,
    table,
    text_of,
    toml_packages,
    toml_table,
    version_of,
)
from intent_router.probe.source import Source

SECTIONS = ("dependencies", "dev-dependencies", "build-dependencies")


def manifest(name: str, text: str) -> Manifest:
    source, data = Source(text), toml_table(text)
    dependencies = [
        Dependency(crate, version_of(wanted), key_line(source, crate, section))
        for owner in (data, table(data, "workspace"), *table(data, "target").values())
        for section in SECTIONS
        for crate, wanted in table(owner, section).items()
    ]
    package = table(data, "package")
    line = key_line(source, "name", "[package]") if package else source.line_of("[workspace")
    notes = [Note("test", "cargo test", line)]
    notes += [
        Note("runtime", f"{key} {package[key]}", key_line(source, key))
        for key in ("rust-version", "edition")
        if text_of(package.get(key))
    ]
    if members := items(table(data, "workspace").get("members")):
        notes.append(Note("workspace", f"members: {', '.join(map(text_of, members))}", key_line(source, "members")))
    return Manifest(text_of(package.get("name")), line, dependencies, notes)


def locked(name: str, text: str) -> dict[str, str]:
    return toml_packages(text)
