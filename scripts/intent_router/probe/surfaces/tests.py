"""Which command runs the tests, what does CI run, and which tests cover the subject?"""

import re
from collections.abc import Iterator

from intent_router.probe.ecosystems.packages import Package
from intent_router.probe.finding import Finding
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.inquiry import Inquiry
from intent_router.probe.known_paths import is_ci

# A task runner's file, the line that declares its tests, and the command.
RUNNERS = {
    "Makefile": (r"(tests?|check):", "make {}"),
    "justfile": (r"(tests?)\b.*:", "just {}"),
    "Taskfile.yml": (r"  (tests?):", "task {}"),
    "tox.ini": (r"\[testenv\]()", "tox"),
    "noxfile.py": (r"def (tests?)\(", "nox -s {}"),
    "pytest.ini": (r"\[pytest\]()", "pytest"),
}
# A file whose presence changes how a command is spelled.
SPELLINGS = {
    "pnpm-lock.yaml": ("npm ", "pnpm "),
    "yarn.lock": ("npm ", "yarn "),
    "bun.lock": ("npm test", "bun run test"),
    "uv.lock": ("pytest", "uv run pytest"),
    "poetry.lock": ("pytest", "poetry run pytest"),
    "mvnw": ("mvn ", "./mvnw "),
    "gradlew": ("gradle ", "./gradlew "),
}
_RUNS_TESTS = r"""(?x) (?<![\w.])(?: pytest | tox | nox | rspec | phpunit | jest | vitest | unittest )\b(?![-.:=>])
    | \b(?: npm | pnpm | yarn | bun | go | cargo | dotnet | make | just | rails | rake | artisan | composer | dart
          | flutter | mvnw? | gradlew? | playwright | manage\.py | turbo | nx )\b .{0,80}\b(?:tests?|verify|check)\b
    | \b(?:mvnw?|gradlew?)\b .{0,80}\b(?:build|package|install)\b | /\w*tests?(?:[-\w]*\.(?:sh|py))?(?:\s|$)"""


def look(inquiry: Inquiry) -> Iterator[Finding]:
    yield from _commands(inquiry)
    yield from _covering(inquiry)
    yield from _in_ci(inquiry)


def _commands(inquiry: Inquiry) -> Iterator[Finding]:
    tested = [package for package in inquiry.packages.all if any(n.kind == "test" for n in package.manifest.notes)]
    found = False
    tested = [package for package in tested if not package.is_sample] or tested
    for package in tested[: inquiry.depth]:
        notes = [note for note in package.manifest.notes if note.kind in ("test", "check")]
        for order, note in enumerate(
            sorted(notes, key=lambda note: (note.kind != "test", len(note.text)))[: 2 * inquiry.depth]
        ):
            label = "runs the tests" if note.kind == "test" else "also checked by"
            found = True
            yield inquiry.cite(
                package.path,
                note.line,
                f"{label}: {_as_run_here(inquiry, package, note.text)}",
                0.3 if order else 0.9,
                '"test',
            )
    for path, (pattern, command) in RUNNERS.items():
        lines = inquiry.lines(path) if path in inquiry.index.lengths else []
        for number, target in [(n, match[1]) for n, line in enumerate(lines, 1) if (match := re.match(pattern, line))][
            :1
        ]:
            yield inquiry.cite(path, number, f"runs the tests: {command.format(target)}", 0.55 if found else 0.9)
    if not found and "manage.py" in inquiry.index.lengths:
        yield inquiry.cite("manage.py", 1, "runs the tests: python manage.py test", 0.8)


def _as_run_here(inquiry: Inquiry, package: Package, command: str) -> str:
    lock = inquiry.packages.lock_of(package).rpartition("/")[2]
    for name, (usual, own) in SPELLINGS.items():
        if command.startswith(usual) and (name == lock or package.folder + name in inquiry.index.lengths):
            command = own + command.removeprefix(usual)
    return f"{command} (in {package.folder})" if package.folder and not command.startswith("dotnet") else command


def _covering(inquiry: Inquiry) -> Iterator[Finding]:
    sources = [file.path for file in inquiry.files if kind_of(file.path) == "source"][:2]
    names = [path.rpartition("/")[2].partition(".")[0].lower() for path in sources]
    paths = inquiry.best_files(
        lambda path: ("est" in path or "spec" in path or "e2e" in path) and kind_of(path) == "test", 8 * inquiry.depth
    )
    paths = [path for path in paths if "fixture" not in path.lower() and not path.endswith(".snap")]
    paths.sort(key=lambda path: not any(name in path.rpartition("/")[2].lower() for name in names))
    for order, path in enumerate(paths[: 2 * inquiry.depth]):
        named = [
            (inquiry.score(row.name), row.line) for row in inquiry.index.definitions(path) if "test" in row.name.lower()
        ]
        best = sorted((row for row in named if row[0]), key=lambda row: -row[0]) or inquiry.best_lines(path, _bonus)
        for score, number in best[: 1 + inquiry.depth // 2]:
            if score >= 0.5:
                yield inquiry.cite(path, number, "", min(0.3 + 0.35 * score, 0.75) - 0.1 * min(order, 2))


def _bonus(line: str) -> float:
    if line.startswith(("it(", "it ", "test(", "test ", "describe", "t.Run(", "scenario ")):
        return 1.3
    return (
        0.3
        if line.startswith(("import ", "from ", "use ", "using ", "package ", "namespace ", "#", "//", "*"))
        else 0.7
    )


def _in_ci(inquiry: Inquiry) -> Iterator[Finding]:
    facts = inquiry.index.facts(_test_steps, filter(is_ci, inquiry.index.paths))
    paths = sorted(
        facts, key=lambda path: (not re.search(r"test|\bci\b", path.rpartition("/")[2]), -inquiry.score(path))
    )
    steps = [(path, number) for path in paths for number in facts[path][: inquiry.depth]]
    for path, number in steps[: inquiry.depth]:
        yield inquiry.cite(path, number, "CI runs this", 0.55)
    for path in (
        inquiry.best_files(is_ci, inquiry.depth) if inquiry.depth > 1 or inquiry.score("ci workflow pipeline") else ()
    ):
        for _, number in inquiry.best_lines(path)[: inquiry.depth]:
            yield inquiry.cite(path, number, "CI", 0.6)
    if paths and not steps:
        yield inquiry.cite(paths[0], 1, "CI; no step was recognised as running tests", 0.3)


def _test_steps(path: str, text: str) -> list[int]:
    return [
        number
        for number, line in enumerate(text.split("\n"), 1)
        if re.search(_RUNS_TESTS, line[:300])
        and not re.match(r"[\s-]*(?:#|name:|uses:|if:|path|[\w-]+:\s*$)|.*\b(?:pip|apt|npm) install", line[:300])
    ]
