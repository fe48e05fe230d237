"""pyproject.toml, requirements files, setup.cfg, setup.py and Pipfile."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from intent_router.probe.ecosystems.manifest import Dependency, Manifest, Note
from intent_router.probe.ecosystems.parsing import (
    items,
    json_table,
    key_line,
    table,
    text_of,
    toml_packages,
    toml_table,
    version_of,
)
from intent_router.probe.source import Source

_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)(?:\[[^\]]*\])?\s*(?:\(?([<>=!~][^;#\\)]*)|[;#@]|$)")


def manifest(name: str, text: str) -> Manifest:
    source = Source(text)
    read = {"pyproject.toml": _pyproject, "Pipfile": _pipfile, "setup.cfg": _setup_cfg, "setup.py": _setup_py}
    found = read.get(name, _requirements)(source)
    notes = list(found.notes)
    if "[tool.pytest" in text or "[tool:pytest]" in text:
        notes.append(Note("test", "pytest", source.line_of("[tool.pytest", "[tool:pytest]")))
    else:
        notes += [Note("test", "pytest", row.line) for row in found.dependencies if row.name == "pytest"][:1]
    return found._replace(notes=notes)


def locked(name: str, text: str) -> dict[str, str]:
    if name == "requirements.txt":
        versions = {row.name: row.wanted for row in _requirements(Source(text)).dependencies}
    elif name == "Pipfile.lock":
        lock = json_table(text)
        versions = {
            name: version_of(entry) for name, entry in (table(lock, "develop") | table(lock, "default")).items()
        }
    else:
        return toml_packages(text)
    return {_normal(name): version[2:] for name, version in versions.items() if version.startswith("==")}


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _required(lines: Iterable[tuple[int, str]]) -> list[Dependency]:
    found = ((number, _REQUIREMENT.match(line)) for number, line in lines)
    return [Dependency(_normal(match[1]), (match[2] or "").strip(), number) for number, match in found if match]


def _quoted(source: Source, requirements: Iterable[Any], after: str) -> list[Dependency]:
    texts = filter(None, map(text_of, requirements))
    return _required((source.line_of(f'"{text}"', f"'{text}'", text[:60], after=after), text) for text in texts)


def _keyed(source: Source, section: str, wanted: dict[str, Any]) -> list[Dependency]:
    return [
        Dependency(_normal(name), version_of(value), key_line(source, name, section))
        for name, value in wanted.items()
        if name != "python"
    ]


def _requirements(source: Source) -> Manifest:
    dependencies = _required(enumerate(source.lines, 1))
    return Manifest(line=dependencies[0].line if dependencies else 1, dependencies=dependencies)


def _pyproject(source: Source) -> Manifest:
    data = toml_table(source.text)
    project, poetry = table(data, "project"), table(data, "tool", "poetry")
    dependencies = _quoted(source, items(project.get("dependencies")), "\ndependencies")
    for group in (*table(project, "optional-dependencies").values(), *table(data, "dependency-groups").values()):
        dependencies += _quoted(source, items(group), "dependenc")
    dependencies += _quoted(source, items(table(data, "tool", "uv").get("dev-dependencies")), "dev-dependencies")
    for group in (poetry, *table(poetry, "group").values()):
        dependencies += _keyed(source, "dependencies]", table(group, "dependencies") | table(group, "dev-dependencies"))
    name = text_of(project.get("name") or poetry.get("name"))
    line = key_line(source, "name", "[project]" if project else "[tool.poetry]")
    return Manifest(name, line, dependencies, list(_pyproject_notes(source, data)))


def _pyproject_notes(source: Source, data: dict[str, Any]) -> Iterator[Note]:
    project, poetry = table(data, "project"), table(data, "tool", "poetry")
    if python := project.get("requires-python") or table(poetry, "dependencies").get("python"):
        yield Note("runtime", f"python {text_of(python)}", source.line_of("requires-python", "\npython ="))
    if members := items(table(data, "tool", "uv", "workspace").get("members")):
        yield Note("workspace", f"uv workspace: {', '.join(map(text_of, members))}", key_line(source, "members"))
    for script in table(project, "scripts") | table(poetry, "scripts"):
        yield Note("entry", "", key_line(source, script, "scripts]"))


def _pipfile(source: Source) -> Manifest:
    data = toml_table(source.text)
    return Manifest(dependencies=_keyed(source, "packages]", table(data, "packages") | table(data, "dev-packages")))


def _setup_cfg(source: Source) -> Manifest:
    import configparser

    settings = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        settings.read_string(source.text)
    except configparser.Error as error:
        raise ValueError("not a valid INI file") from error
    lists = [settings.get("options", key, fallback="") for key in ("install_requires", "tests_require")]
    if settings.has_section("options.extras_require"):
        lists += settings["options.extras_require"].values()
    python = settings.get("options", "python_requires", fallback="")
    notes = [Note("runtime", f"python {python}", source.line_of("python_requires"))] if python else []
    dependencies = _quoted(source, "\n".join(lists).split("\n"), "install_requires")
    return Manifest(settings.get("metadata", "name", fallback=""), key_line(source, "name"), dependencies, notes)


def _setup_py(source: Source) -> Manifest:
    """Only what is written as a literal: the file is never run."""
    dependencies = []
    for found in re.finditer(r"(?i)(?:install_requires|tests_require)\s*=\s*\[", source.text):
        wanted = (argument.rpartition("\n")[2].strip("\"' ") for argument in source.arguments(found.end()))
        dependencies += _quoted(source, wanted, found[0])
    name = re.search(r"""\bname\s*=\s*["']([\w.-]+)["']""", source.text)
    python = re.search(r"""python_requires\s*=\s*["']([^"'\n]+)""", source.text)
    notes = [Note("runtime", f"python {python[1]}", source.line_at(python.start()))] if python else []
    return Manifest(name[1] if name else "", source.line_at(name.start()) if name else 1, dependencies, notes)
