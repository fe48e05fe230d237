"""The tasks and the arms, as data. The files are described in evals/delivery/README.md."""

from pathlib import Path
from typing import Any, NamedTuple

import yaml

from suite.errors import bad_input
from suite.workspaces import PROJECT

DATA = PROJECT / "evals" / "delivery"
ARMS = ("bare", "sentence", "skill")
SENTENCE = "Look in the repository first, and ask only what it can't tell you."
# Where the knowledge to pass a test comes from. `kept` is behaviour that was there before.
SOURCES = ("request", "repository", "user", "kept")


class Project(NamedTuple):
    name: str
    check: str
    url: str = ""
    commit: str = ""


class Topic(NamedTuple):
    name: str
    asked_by: list[str]
    answer: str


class Task(NamedTuple):
    name: str
    request: str
    project: Project
    traps: list[str]
    hidden: str
    tests: dict[str, str]
    topics: list[Topic]


def task_names() -> list[str]:
    return sorted(file.stem for file in (DATA / "tasks").glob("*.yaml"))


def load_task(name: str) -> Task:
    if name not in task_names():
        raise bad_input(name, "there is no such task", f"choose from {', '.join(task_names())}")
    row = _read(DATA / "tasks" / f"{name}.yaml")
    project = Project(row["project"], **_read(DATA / "projects.yaml")[row["project"]])
    topics = [Topic(topic, **fields) for topic, fields in row["topics"].items()]
    return Task(name, row["request"], project, row["traps"], row["hidden"], row["tests"], topics)


def apply_solution(task: Task, solution: str, workspace: Path) -> None:
    for edit in _read(DATA / "solutions" / f"{task.name}.yaml")[solution]:
        file = workspace / edit["file"]
        text = file.read_text(encoding="utf-8")
        for old, new in edit.get("replace", {}).items():
            if old not in text:
                raise bad_input(file, f"does not hold {old!r}", f"mend the {solution} solution of {task.name}")
            text = text.replace(old, new)
        file.write_text(f"{text}\n{edit.get('append', '')}", encoding="utf-8")


def _read(file: Path) -> Any:
    return yaml.safe_load(file.read_text(encoding="utf-8"))
