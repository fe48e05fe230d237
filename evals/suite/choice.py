"""The skill-choice test: shown only descriptions, does a model pick the right one of our skills, or none?"""

import random
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from suite.prompts import descriptions
from suite.workspaces import PROJECT

BATCHES = 4
NONE = "none"
# The prompts are listed by label, so they are dealt out in another order: the same one every time.
_SHUFFLE_SEED = 8
_ANSWER = re.compile(r"[\s*|-]{0,9}(\d+)[\s:.)|*`/-]+([\w-]+)")


class Prompt(NamedTuple):
    wordings: list[str]
    label: str
    near_miss: bool = False


class Pick(NamedTuple):
    text: str
    label: str
    near_miss: bool
    # None where the model gave no answer.
    answer: str | None

    @property
    def right(self) -> bool:
        """Where none of ours fits, any other listed skill is as good as none."""
        return self.answer in (NONE, *_data()["others"]) if self.label == NONE else self.answer == self.label


@cache
def _data() -> Any:
    return yaml.safe_load((PROJECT / "evals" / "choice.yaml").read_text(encoding="utf-8"))


def batches(run: Path) -> dict[Path, list[Prompt]]:
    prompts = [Prompt(**row) for row in _data()["prompts"]]
    random.Random(_SHUFFLE_SEED).shuffle(prompts)
    return {run / f"choice-{index + 1}": prompts[index::BATCHES] for index in range(BATCHES)}


def prepare(run: Path, wording: int) -> list[Path]:
    for folder, prompts in batches(run).items():
        skills = list((_data()["others"] | descriptions()).items())
        random.Random(folder.name).shuffle(skills)
        parts = [
            "You are a coding assistant, and these skills are installed:",
            "\n".join(f"- {name}: {description}" for name, description in skills),
            "Each message below opens a separate conversation in a user's repository. From the descriptions alone, "
            f"say which one skill you would load first, or `{NONE}`. Act on no message, and read no other file.",
            "\n".join(f"{number}. {prompt.wordings[wording - 1]}" for number, prompt in enumerate(prompts, 1)),
            f"Save one line for each, as `NUMBER: SKILL`, in this file:\n\n    {folder / 'answers.txt'}",
        ]
        folder.mkdir()
        (folder / "prompt.md").write_text("\n\n".join(parts) + "\n", encoding="utf-8")
    return [folder / "prompt.md" for folder in batches(run)]


def picks(run: Path, wording: int) -> list[Pick]:
    """From the batches that were run. In those, a missing answer is a wrong one."""
    found = []
    for folder, prompts in batches(run).items():
        if (file := folder / "answers.txt").is_file():
            lines = file.read_text(encoding="utf-8-sig", errors="replace").casefold().splitlines()
            answers = {int(line[1]): line[2] for line in map(_ANSWER.match, lines) if line}
            for number, (wordings, label, near_miss) in enumerate(prompts, 1):
                found.append(Pick(wordings[wording - 1], label, near_miss, answers.get(number)))
    return found


def size() -> int:
    return len(_data()["prompts"])
