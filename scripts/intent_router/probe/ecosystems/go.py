"""go.mod and go.work. A module's file holds the exact versions, so there is no lock file to read."""

import re

from intent_router.probe.ecosystems.manifest import Dependency, Manifest, Note
from intent_router.probe.source import Source


def manifest(name: str, text: str) -> Manifest:
    source = Source(text)
    notes = [
        Note("runtime", found[0], source.line_at(found.start())) for found in re.finditer(r"(?m)^go \d[\w.]*", text)
    ]
    if name == "go.work":
        members = ", ".join(re.findall(r"(?m)^(?:use)?[ \t]+(\.\S*)", text))
        line = source.line_of("use ")
        return Manifest(line=line, notes=[Note("workspace", f"go workspace: {members}", line), *notes])
    module = re.search(r"(?m)^module[ \t]+(\S+)", text)
    if module is None:
        raise ValueError("has no `module` line")
    dependencies = [
        Dependency(found[1], found[2], number)
        for number, line in enumerate(source.lines, 1)
        if (found := re.fullmatch(r"(?:require\s+)?(\S+)\s+(v\d\S*)(?:\s*//(?! indirect).*)?", line.strip()))
    ]
    line = source.line_at(module.start())
    return Manifest(module[1], line, dependencies, [*notes, Note("test", "go test ./...", line)])
