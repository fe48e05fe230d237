"""Gradle's build and settings scripts, its version catalogue and its lock file."""

import re

from intent_router.probe.ecosystems.manifest import Dependency, Manifest, Note
from intent_router.probe.ecosystems.parsing import key_line, table, text_of, toml_table
from intent_router.probe.source import Source, without_comments

_DECLARED = (
    re.compile(r"""\w[ (]+["']([\w.-]+:[\w.-]+)(?::([^"':\n]+))?["']"""),
    re.compile(r"""\bid[ (]+["']([\w.-]+)["']\)? version[ (]+["']([^"'\n]+)"""),
    re.compile(r"""\bname ?[:=] ?["']([\w.-]+)["'], ?version ?[:=] ?["']([^"'\n]+)"""),
    re.compile(r"[ (]libs\.(?!versions|plugins)([\w.]+)()"),
)
_JAVA = re.compile(r"(?:JavaLanguageVersion\.of\(|jvmToolchain\(|sourceCompatibility ?= ?)\D{0,24}(\d[\d._]*)")


def manifest(name: str, text: str) -> Manifest:
    if name.endswith(".toml"):
        return _catalogue(Source(text))
    source = Source(without_comments(name, text))
    if name.startswith("settings."):
        included = (line for line in source.lines if line.startswith("include"))
        members = ", ".join(member for line in included for member in re.findall(r"""["']:?([\w:.-]+)""", line))
        line = source.line_of("include")
        return Manifest(line=line, notes=[Note("workspace", f"projects: {members}", line)] if members else [])
    values = dict(re.findall(r"""\b(\w+) ?= ?["'](\d[\w.-]*)["']""", source.text))
    dependencies = [
        Dependency(found[1], values.get((found[2] or "").strip("${}")) or found[2] or "", source.line_at(found.start()))
        for pattern in _DECLARED
        for found in pattern.finditer(source.text)
    ]
    line = source.line_of("dependencies {")
    notes = [Note("test", "gradle test", source.line_of("useJUnit", "testImplementation", "dependencies {"))]
    if java := _JAVA.search(source.text):
        notes.append(Note("runtime", f"java {java[1].replace('_', '.')}", source.line_at(java.start())))
    return Manifest("", line, sorted(dependencies, key=lambda row: row.line), notes)


def _catalogue(source: Source) -> Manifest:
    data = toml_table(source.text)
    dependencies = []
    for alias, entry in table(data, "libraries").items():
        module, _, version = text_of(entry).rpartition(":")
        library = table(entry)
        shared = table(data, "versions").get(text_of(table(library, "version").get("ref")))
        module = module or text_of(library.get("module") or library.get("name")) or alias
        version = version or text_of(shared or library.get("version"))
        dependencies.append(Dependency(module, version, key_line(source, alias, "[libraries]")))
    return Manifest(line=source.line_of("[libraries]"), dependencies=dependencies)


def locked(name: str, text: str) -> dict[str, str]:
    return dict(re.findall(r"(?m)^([\w.-]+:[\w.-]+):([^=\s]+)", text.lower()))
