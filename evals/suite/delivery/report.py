"""The delivery report, as Markdown."""

from collections.abc import Iterable, Sequence

from suite.delivery.scores import Score, comparable, lead
from suite.delivery.tasks import ARMS, SENTENCE, SOURCES
from suite.intervals import rate

_METHOD = f"""\
The same weak request went to three arms: **bare**; **sentence**, which adds "{SENTENCE}"; and **skill**, which is
told to use intent-router, installed with no hooks. A scripted user answered only what was asked, and hidden tests
scored the code. Turns are the user's messages, the request included. Totals cover the tasks that ran in every arm.

Rates have 95% Wilson intervals. Those on single tests are too narrow, since a task's tests fail together; the skill's
lead has a 95% bootstrap interval over whole tasks. The tasks, answers and tests are model-written.
See [the method and its limits](../delivery/README.md)."""


def render(scores: Sequence[Score], not_run: Sequence[str], model: str, how: str) -> str:
    parts = ["# Delivery", f"Model: {model}. Run {how}."]
    if compared := comparable(scores):
        arms = {arm: [each for each in compared if each.arm == arm] for arm in ARMS}
        parts += [_verdict(arms), _totals(arms), _leads(compared)]
        parts += ["## Tests passed, by where the knowledge lay", _by_source(arms)]
    else:
        parts.append("No task has run in all three arms, so there is nothing to compare.")
    if scores:
        parts += ["## By task", _by_task(scores)]
    if not_run:
        parts.append(f"Not run: {', '.join(not_run)}.")
    return "\n\n".join([*parts, "## Method", _METHOD]) + "\n"


def _verdict(arms: dict[str, list[Score]]) -> str:
    passed = {arm: sum(each.passed for each in scores) for arm, scores in arms.items()}
    asked = {arm: sum(each.questions for each in scores) for arm, scores in arms.items()}
    met = passed["skill"] > max(passed["bare"], passed["sentence"]) and asked["skill"] <= asked["sentence"]
    return (
        f"**The target is {'met' if met else 'missed'}.** It is that the skill passes more hidden tests than both other"
        f" arms ({passed['skill']}, against {passed['bare']} bare and {passed['sentence']} with the sentence), with no"
        f" more questions than the sentence ({asked['skill']}, against {asked['sentence']})."
    )


def _totals(arms: dict[str, list[Score]]) -> str:
    head = ("arm", "hidden tests passed", "tasks with every test passed", "questions", 'of them "you decide"', "turns")
    rows = [
        (
            arm,
            rate(sum(each.passed for each in scores), sum(len(each.tests) for each in scores)),
            rate(sum(all(each.tests.values()) for each in scores), len(scores)),
            sum(each.questions for each in scores),
            sum(each.unanswered for each in scores),
            sum(each.turns for each in scores),
        )
        for arm, scores in arms.items()
    ]
    return _table(head, rows)


def _leads(scores: Sequence[Score]) -> str:
    if len({each.task.name for each in scores}) < 2:
        return "One task gives no interval for the skill's lead."
    lines = []
    for other in ("bare", "sentence"):
        middle, low, high = (100 * share for share in lead(scores, other))
        doubt = ", which chance could explain" if low <= 0 <= high else ""
        lines.append(f"- The skill's lead over {other}: {middle:+.0f} points ({low:+.0f} to {high:+.0f}){doubt}.")
    return "\n".join(lines)


def _by_source(arms: dict[str, list[Score]]) -> str:
    def cell(scores: list[Score], source: str) -> str:
        results = [ok for each in scores for name, ok in each.tests.items() if each.task.tests[name] == source]
        return f"{sum(results)} of {len(results)}"

    return _table(("arm", *SOURCES), [(arm, *(cell(own, source) for source in SOURCES)) for arm, own in arms.items()])


def _by_task(scores: Sequence[Score]) -> str:
    rows = [
        (
            each.task.name + (f" ({each.repeat})" if each.repeat > 1 else ""),
            each.arm,
            f"{each.passed} of {len(each.tests)}",
            each.questions,
            each.turns,
            "; ".join(name for name, ok in each.tests.items() if not ok),
        )
        for each in scores
    ]
    return _table(("task", "arm", "hidden tests passed", "questions", "turns", "failed"), rows)


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (head, ["---"] * len(head), *rows))
