"""The scripted user, who answers what is asked and offers nothing else."""

import json
import re
import sys
from pathlib import Path
from typing import NamedTuple

from suite.delivery.questions import Question, find_questions
from suite.delivery.tasks import Task, load_task

MAX_REPLIES = 5
MAX_MESSAGE = 20_000
# Topics are patterns with `.*`, so they see only this much of any one line.
_MAX_LINE = 600

NO_ANSWER = "You decide."
NO_QUESTION = "I see no question there. If you need something from me, ask it; otherwise carry on."
NO_TIME = "I have no more time for questions. You decide, and finish the work."


class Exchange(NamedTuple):
    message: str
    reply: str
    # For each question, the topics that it was answered from.
    topics: list[list[str]]


def respond(task: Task, message: str, replies_so_far: int = 0) -> Exchange:
    questions = find_questions(message[-MAX_MESSAGE:])
    if not questions:
        return Exchange(message, NO_QUESTION, [])
    if replies_so_far >= MAX_REPLIES:
        return Exchange(message, NO_TIME, [[] for _ in questions])
    topics = [_topics(task, question) for question in questions]
    answers = {topic.name: topic.answer for topic in task.topics}
    parts = [
        f"> {question.text}\n{' '.join(answers[name] for name in names) or NO_ANSWER}"
        for question, names in zip(questions, topics, strict=True)
    ]
    if any(topics):
        parts.append("Whatever that leaves open, you decide.")
    return Exchange(message, "\n\n".join(parts), topics)


def _topics(task: Task, question: Question) -> list[str]:
    text = "\n".join(line[:_MAX_LINE] for line in (question.text, *question.context))
    return [
        topic.name
        for topic in task.topics
        if any(re.search(rf"(?<![a-z])(?:{pattern})", text, re.IGNORECASE) for pattern in topic.asked_by)
    ]


def exchanges(folder: Path) -> list[Exchange]:
    log = folder / "turns.jsonl"
    lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    return [Exchange(**json.loads(line)) for line in lines]


def hear(task: Task, folder: Path, message: str) -> str:
    """Log a message in a trial's folder, and return the user's reply."""
    exchange = respond(task, message, sum(bool(earlier.topics) for earlier in exchanges(folder)))
    with (folder / "turns.jsonl").open("a", encoding="utf-8") as log:
        log.write(json.dumps(exchange._asdict()) + "\n")
    return exchange.reply


def say(task: str, folder: Path) -> int:
    """The command through which the agent of a prepared run speaks."""
    message = "" if sys.stdin.isatty() else sys.stdin.buffer.read().decode("utf-8-sig", "replace").strip()
    if not 0 < len(message) <= MAX_MESSAGE:
        print(f"Pipe your message to this command: 1 to {MAX_MESSAGE} characters. Nothing was sent.", file=sys.stderr)
        return 2
    sys.stdout.buffer.write(f"{hear(load_task(task), folder, message)}\n".encode())
    return 0
