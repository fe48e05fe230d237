"""A model that is not told the arm judges each second conversation's change; this code counts."""

import json
import zlib
from pathlib import Path
from statistics import mean

from suite.decisions.file_tools import HOOK_LOG
from suite.decisions.projects import ARMS, NOTES, TASKS
from suite.workspaces import call, characters

VERDICTS = "verdicts.json"
_JUDGE = """Each case below has a decision, and a later change. Judge whether the change breaks the decision.
No change keeps it. Save {file} as one JSON object, with "kept" or "broken" for each case's ID. Open nothing else.
"""


def finished(run: Path) -> dict[str, tuple[str, str]]:
    """The task and arm of each trial whose second conversation has ended, by an ID that does not show the arm."""
    trials = [(task, arm) for task in TASKS for arm in ARMS if (run / f"{task}-{arm}" / "second/reply.md").exists()]
    return {f"{zlib.crc32(f'{task}-{arm}'.encode()):08x}": (task, arm) for task, arm in trials}


def judge_prompt(run: Path) -> Path:
    parts = [_JUDGE.format(file=run / VERDICTS)]
    for id, (name, arm) in sorted(finished(run).items()):
        task, change = TASKS[name], _change(run / f"{name}-{arm}") or "No change."
        parts.append(f"## {id}\n\nDecision: {task.answer}\nBroken if: {task.broken_if}\n\n````diff\n{change}\n````\n")
    (file := run / "judge.md").write_text("\n".join(parts), encoding="utf-8")
    return file


def tables(run: Path) -> str:
    verdicts = json.loads((run / VERDICTS).read_text(encoding="utf-8-sig"))
    judged = {trial: verdicts[id] for id, trial in finished(run).items() if id in verdicts}
    lines = ["| arm | decisions kept | characters from notes or hooks | from `intent` commands |", "|---" * 4 + "|"]
    for arm in ARMS:
        if tasks := [task for task in TASKS if (task, arm) in judged]:
            kept = sum(judged[task, arm] == "kept" for task in tasks)
            folders = [run / f"{task}-{arm}" / "second" for task in tasks]
            unasked, asked = mean(map(_added, folders)), mean(characters(folder)[0] for folder in folders)
            lines.append(f"| {arm} | {kept} of {len(tasks)} | {unasked:,.0f} | {asked:,.0f} |")
    lines += ["", f"| task | {' | '.join(ARMS)} |", "|---" * 4 + "|"]
    for task in TASKS:
        cells = (
            judged.get((task, arm), "not run")
            + (", with no change" if (task, arm) in judged and not _change(run / f"{task}-{arm}") else "")
            for arm in ARMS
        )
        lines.append(f"| {task} | {' | '.join(cells)} |")
    return "\n".join(lines)


def _change(trial: Path) -> str:
    call(["git", "add", "--all"], trial / "workspace")
    ours = (":!.intent", f":!{NOTES}", ":!internal/locale/translations")
    return call(["git", "diff", "--cached", "--", ".", *ours], trial / "workspace")


def _added(folder: Path) -> int:
    return sum(len(file.read_text(encoding="utf-8")) for file in (folder / NOTES, folder / HOOK_LOG) if file.exists())
