""".NET project files, with versions from NuGet's lock file or from central package management."""

import re
from collections.abc import Iterator

from intent_router.probe.ecosystems.manifest import Dependency, Manifest, Note
from intent_router.probe.ecosystems.parsing import check_xml, json_table, table, text_of
from intent_router.probe.source import Source, without_comments


def manifest(name: str, text: str) -> Manifest:
    check_xml(text)
    source = Source(without_comments(name, text))
    packages = list(_packages(source))
    notes = [
        Note("runtime", found[1], source.line_at(found.start()))
        for found in re.finditer(r"<TargetFrameworks?>([^<]+)", source.text)
    ]
    notes += [Note("test", "dotnet test", row.line) for row in packages if row.name == "Microsoft.NET.Test.Sdk"]
    return Manifest(name.rpartition(".")[0], source.line_of("<Project"), packages, notes)


def _packages(source: Source) -> Iterator[Dependency]:
    for tag in re.finditer(r"<Package(?:Reference|Version)\b([^<>]*)>(?:\s*<Version>([^<]*))?", source.text):
        attributes = dict(re.findall(r"""\b(\w+)\s*=\s*["']([^"']*)""", tag[1]))
        if package := attributes.get("Include"):
            yield Dependency(package, attributes.get("Version") or tag[2] or "", source.line_at(tag.start()))


def locked(name: str, text: str) -> dict[str, str]:
    if name.endswith(".props"):
        values = dict(re.findall(r"<(\w+)>([^<>]+)</", text))
        return {row.name.lower(): values.get(row.wanted.strip("$()"), row.wanted) for row in _packages(Source(text))}
    return {
        package.lower(): text_of(table(entry).get("resolved"))
        for framework in table(json_table(text), "dependencies").values()
        for package, entry in table(framework).items()
    }
