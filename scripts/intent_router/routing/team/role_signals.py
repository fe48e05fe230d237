"""The five layers: every point that a request and its project give to a role, with the reason."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from intent_router.routing.classify.reading import Reading
from intent_router.routing.team import roster
from intent_router.routing.team.roster import DOMAINS
from intent_router.stacks.technologies import FOLDER_ROLES, STACKS, stack_of

TECHNOLOGY = 60
INTENT = 50
PROJECT = 40
HINT = 25
FILE_PATTERN = 20
DOCUMENTATION = 60


class Signal(NamedTuple):
    role: str
    points: int
    layer: str
    # A domain or a stack.
    topic: str
    evidence: str

    @property
    def reason(self) -> str:
        return f"{self.layer}: {self.evidence} +{self.points}"


def from_request(reading: Reading) -> list[Signal]:
    """What the task itself says. It outranks whatever the repository says."""
    if document := _document(reading):
        return [Signal(roster.ORCHESTRATOR, DOCUMENTATION, "task content", "documentation", document)]
    domains = [name for name in DOMAINS if not reading.wording.first(roster.NOT_MEANT.get(name, ""))]
    found = [signal for name in domains for signal in _domain(name, reading)] + list(_technologies(reading))
    # "Slow" yields to the domain that says what is slow.
    placed = any(
        each.points >= INTENT and each.topic in ("database", "frontend", "backend", "testing") for each in found
    )
    return [signal for signal in found if not (placed and signal.topic == "performance")]


def from_project(stacks: Sequence[tuple[str, str, str]], patterns: dict[str, str], folder: str) -> list[Signal]:
    """The first is the repository's own role. A role counts once in each layer, however many stacks it has."""
    found: dict[tuple[str, str], Signal] = {}
    for name, _, file in stacks:
        role = STACKS[name].role
        found.setdefault((role, "project"), Signal(role, PROJECT, "project", name, f"{name} ({file})"))
    for word in [] if found else folder.lower().replace("_", "-").split("-"):
        if word in FOLDER_ROLES:
            found[FOLDER_ROLES[word], "project"] = Signal(FOLDER_ROLES[word], PROJECT, "project", "", f"{folder}/")
    roles = {role for role, _ in found}
    for name, file in patterns.items():
        # A stray script does not make a back end, but files of no other stack do tell.
        if (role := STACKS[name].role) in roles or not roles or name == "react-native":
            found.setdefault(
                (role, "files"), Signal(role, FILE_PATTERN, "file pattern", name, f"the project has {file}")
            )
    return list(found.values())


def _document(reading: Reading) -> str:
    """What shows that only documentation is to change."""
    verbs = roster.CHANGE_VERBS
    if reading.main.first(roster.SOURCES) or set(reading.wording.all(verbs)) - set(reading.main.all(verbs)):
        return ""
    if reading.wording.files:
        named = [path for path in reading.wording.files if path.lower().endswith(roster.DOCUMENT_ENDINGS)]
        return named[0] if named == reading.wording.files and "requirements" not in named[0] else ""
    if reading.main.first("docs site, documentation site, docs page, documentation page, deploy*"):
        return ""
    return "document" if reading.main.spaced.startswith(" document ") else reading.main.first(roster.DOCUMENTS)


def _domain(name: str, reading: Reading) -> Iterator[Signal]:
    domain = DOMAINS[name]
    # Tests that come along with a change don't make it a testing task.
    phrases = reading.main if name == "testing" else reading.wording
    if content := phrases.first(domain.content):
        yield Signal(domain.role, domain.points, "task content", name, f'"{content}"')
    if intent := phrases.first(domain.intent):
        yield Signal(domain.role, INTENT, "intent", name, f'"{intent}"')
    for hint in phrases.all(domain.hints)[:2]:
        yield Signal(domain.role, HINT, "implied", name, f'"{hint}"')
    parts = domain.paths.split()
    named = [path for path in reading.wording.files if any(_holds(path, part) for part in parts)]
    if named:
        whole = len(named) == len(reading.wording.files) and not content and not named[0].endswith(".tsx")
        yield Signal(domain.role, domain.points if whole else FILE_PATTERN, "named file", name, named[0])


def _holds(path: str, part: str) -> bool:
    path = f"/{path.lower()}"
    return path.endswith(part) if part[0] == "." and part[-1].isalpha() else part in path


def _technologies(reading: Reading) -> Iterator[Signal]:
    counted = set()
    mentioned = set(reading.wording.named_subjects) - (
        {"react"} if "reactnative" in reading.wording.named_subjects else set()
    )
    for name, stack in STACKS.items():
        subjects, _, phrases = stack.words.partition(":")
        word = next((subject for subject in subjects.split() if subject in mentioned), "")
        if word := word or reading.wording.first(phrases):
            # A second technology of one role is kept for its name, and adds nothing.
            yield Signal(stack.role, 0 if stack.role in counted else TECHNOLOGY, "technology", name, f'"{word}"')
            counted.add(stack.role)
    named = {STACKS[found].role: (found, path) for path in reading.wording.files[::-1] if (found := stack_of(path))}
    yield from (Signal(role, FILE_PATTERN, "named file", name, path) for role, (name, path) in named.items())
