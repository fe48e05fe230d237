"""composer.json and composer.lock."""

from intent_router.probe.ecosystems.manifest import Dependency, Manifest, Note
from intent_router.probe.ecosystems.parsing import items, json_table, table, text_of, version_of
from intent_router.probe.source import Source

RUNNERS = {"pestphp/pest": "vendor/bin/pest", "phpunit/phpunit": "vendor/bin/phpunit"}


def manifest(name: str, text: str) -> Manifest:
    source, data = Source(text), json_table(text)
    required = [
        Dependency(package, text_of(wanted), source.line_of(f'"{package}"', after=f'"{section}"'))
        for section in ("require", "require-dev")
        for package, wanted in table(data, section).items()
    ]
    notes = [Note("runtime", f"php {row.wanted}", row.line) for row in required if row.name == "php"]
    if "test" in table(data, "scripts"):
        notes.append(Note("test", "composer test", source.line_of('"test"', after='"scripts"')))
    notes += [Note("test", RUNNERS[row.name], row.line) for row in required if row.name in RUNNERS]
    packages = [row for row in required if "/" in row.name]
    return Manifest(text_of(data.get("name")), source.line_of('"name"'), packages, notes)


def locked(name: str, text: str) -> dict[str, str]:
    lock = json_table(text)
    packages = (*items(lock.get("packages")), *items(lock.get("packages-dev")))
    return {text_of(table(package).get("name")).lower(): version_of(package) for package in packages}
