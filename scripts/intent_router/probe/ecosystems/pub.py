"""Dart and Flutter: pubspec.yaml and pubspec.lock."""

from intent_router.probe.ecosystems.manifest import Dependency, Manifest, Note
from intent_router.probe.ecosystems.parsing import key_line, table, text_of, version_of, yaml_table
from intent_router.probe.source import Source

RUNNERS = {"flutter_test": "flutter test", "test": "dart test"}


def manifest(name: str, text: str) -> Manifest:
    source, data = Source(text), yaml_table(text)
    packages = [
        Dependency(package, version_of(wanted), key_line(source, package, f"\n{section}:"))
        for section in ("dependencies", "dev_dependencies")
        for package, wanted in table(data, section).items()
    ]
    notes = [Note("test", RUNNERS[row.name], row.line) for row in packages if row.name in RUNNERS]
    if sdk := text_of(table(data, "environment").get("sdk")):
        notes.append(Note("runtime", f"dart {sdk}", key_line(source, "sdk", "environment:")))
    return Manifest(text_of(data.get("name")), source.line_of("name:"), packages, notes)


def locked(name: str, text: str) -> dict[str, str]:
    return {package.lower(): version_of(entry) for package, entry in table(yaml_table(text), "packages").items()}
