"""The author's desk. A model matches each question to one withheld fact or to none; this code words the reply."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from suite.errors import bad_input
from suite.tickets.dataset import Blocker, Sources
from suite.tickets.trials import Trial, trials_of

WAIT_SECONDS = 540
NO_MATCH = "You decide."

PROMPT = """You sit at the desk of the author of some tickets. Agents send messages, and you match their questions.

Run `{command} next {run}`. It waits for messages, and prints each with the facts that its ticket withholds.
For each message, list the questions that it puts to the author, in order, and match each to one fact or to none:

    {command} match {run} ID '1 (a few words of the question)=2' '2 (a few words)=0'

The number after `=` is the fact, or 0 for none. The text before it is shown to the agent, so use only its own words
and its own numbering. A message with no question gets `match` with no pairs.

- A question matches a fact if it asks about the point that the fact settles, whatever answer it proposes.
- A question matches one fact at most. If it touches several, take the one that it is most about.
- A stated assumption is no question, and a catch-all ("anything else?", "are these defaults fine?") matches nothing.
- Judge every message alike, by its words alone. Open no file of the run.

Repeat until `next` says that the desk is closed.
"""


class Round(NamedTuple):
    message: str
    # Each question's label, and the number of the blocker that it matched, or 0.
    matches: list[tuple[str, int]]


def rounds_of(trial: Trial) -> list[Round]:
    matched = sorted(trial.folder.glob("message-*.json"))
    return [Round(_read(file.with_suffix(".md")), json.loads(_read(file))) for file in matched]


def say(folder: Path, message: str) -> str:
    """Post an agent's message, and wait for the reply. Sent again while it waits, a message is not counted twice."""
    if not message.strip():
        raise bad_input("say", "there is no message", "pipe it to this command")
    number = len(list(folder.glob("message-*.json"))) + 1
    _write(folder / f"message-{number:02}.md", message)
    reply = folder / f"message-{number:02}.reply"
    for _ in _seconds():
        if reply.exists():
            return _read(reply)
    return "No reply yet. Send the same message again to go on waiting."


def next_messages(run: Path, sources: Sources) -> str:
    for _ in _seconds():
        if waiting := [(trial, file) for trial in trials_of(run) if (file := _waiting(trial))]:
            return "\n\n".join(_for_the_desk(trial, _read(file), sources) for trial, file in waiting)
        if (run / "desk-closed").exists():
            return "The desk is closed."
    return "No message yet. Run this again."


def match(run: Path, id: str, pairs: list[str], sources: Sources) -> None:
    trial = next((trial for trial in trials_of(run) if trial.folder.name == id), None)
    if not trial or not (message := _waiting(trial)):
        raise bad_input(id, "has no message that waits", "take the ID from `next`")
    blockers = _blockers(trial, sources)
    matches = []
    for label, _, number in (pair.rpartition("=") for pair in pairs):
        if not (label and number.isdecimal() and int(number) <= len(blockers)):
            raise bad_input(f"{label}={number}", "is no match", f"write LABEL=N, with N from 0 to {len(blockers)}")
        matches.append((label, int(number)))
    answers = [f"{label}: {blockers[number - 1].answer if number else NO_MATCH}" for label, number in matches]
    _write(message.with_suffix(".json"), json.dumps(matches))
    _write(message.with_suffix(".reply"), "\n\n".join(answers) or "I see no question there. Carry on.")


def _blockers(trial: Trial, sources: Sources) -> list[Blocker]:
    return [] if trial.complete else sources.ticket(trial.task).blockers


def _for_the_desk(trial: Trial, message: str, sources: Sources) -> str:
    facts = [
        f"Fact {number}: {blocker.description}\n  Settled by: {blocker.answer}"
        for number, blocker in enumerate(_blockers(trial, sources), 1)
    ]
    return "\n".join([f"===== ID {trial.folder.name}", *(facts or ["No fact is withheld."]), "--- message", message])


def _waiting(trial: Trial) -> Path | None:
    return next((file for file in trial.folder.glob("message-*.md") if not file.with_suffix(".json").exists()), None)


def _seconds() -> Iterator[None]:
    for _ in range(WAIT_SECONDS):
        yield
        time.sleep(1)


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _write(file: Path, text: str) -> None:
    """Whole or not at all, since another process waits for it."""
    (partial := file.with_name(f"partial-{file.name}")).write_text(text, encoding="utf-8")
    partial.replace(file)
