"""pom.xml. Maven has no lock file: a version is written here, in a property, or by the parent."""

import re
from collections.abc import Iterator

from intent_router.probe.ecosystems.manifest import Dependency, Manifest, Note
from intent_router.probe.ecosystems.parsing import check_xml
from intent_router.probe.source import Source, without_comments

JAVA_PROPERTIES = ("java.version", "maven.compiler.release", "maven.compiler.source")


def manifest(name: str, text: str) -> Manifest:
    check_xml(text)
    source = Source(without_comments(name, text))
    values = dict(re.findall(r"<([\w.-]+)>\s*([^<>\s]+)\s*</", source.text))
    artifacts = list(_artifacts(source, values))
    own = next((artifact for owner, artifact in artifacts if owner == "project"), Dependency("", "", 1))
    notes = [Note("test", "mvn test", own.line)]
    notes += [
        Note("runtime", f"java {values[key]}", source.line_of(f"<{key}>")) for key in JAVA_PROPERTIES if key in values
    ]
    if modules := re.findall(r"<module>([^<]+)<", source.text):
        notes.append(Note("workspace", f"modules: {', '.join(modules)}", source.line_of("<modules>")))
    dependencies = [artifact for owner, artifact in artifacts if owner in ("parent", "dependency")]
    return Manifest(own.name, own.line, dependencies, notes)


def _artifacts(source: Source, values: dict[str, str]) -> Iterator[tuple[str, Dependency]]:
    """Each element that has an `artifactId`, by the element's own name."""
    open_elements: list[dict[str, tuple[str, int]]] = [{}]
    for tag in re.finditer(r"<(/?)([\w.-]+)(?:\s[^<>]*)?(?<!/)>([^<]*)", source.text):
        if not tag[1]:
            open_elements[-1][tag[2]] = (tag[3].strip(), source.line_at(tag.start()))
            open_elements.append({})
        elif len(open_elements) > 1 and "artifactId" in (children := open_elements.pop()):
            artifact, line = children["artifactId"]
            version = children.get("version", ("", 0))[0]
            yield tag[2], Dependency(artifact, values.get(version.strip("${}"), version), line)
