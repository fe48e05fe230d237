"""Gather public collections of skills and agents, with the test prompts that their authors wrote for them.

python evals/benchmarks/route_collect.py CLONES DATA

CLONES holds a clone of each repository in `COLLECTIONS`, in a folder named OWNER+NAME.
The result is DATA/collections.jsonl.
"""

import argparse
import json
import random
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from intent_router.errors import IntentError
from intent_router.formats import front_matter

MAX_ENTRIES, MAX_PROMPTS = 60, 150

# A prompt, the entry that it was written for, and whether that entry should take it.
Prompt = tuple[str, str, bool]


class Clone:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.paths = self._git("ls-tree", "-r", "--name-only", "HEAD").splitlines()

    def files(self, pattern: str) -> Iterator[tuple[re.Match[str], str]]:
        for path in self.paths:
            if match := re.fullmatch(pattern, path):
                yield match, self._git("show", f"HEAD:{path}")

    def _git(self, *args: str) -> str:
        return subprocess.run(["git", *args], cwd=self.folder, capture_output=True, check=True).stdout.decode()


def evals_json(clone: Clone) -> Iterator[Prompt]:
    """The format of anthropics/skills' skill-creator, with the marks that some collections add for a near miss."""
    for match, text in clone.files(r".*/([^/]+)/evals/evals\.json"):
        data = json.loads(text)
        for case in data.get("evals", []) if isinstance(data, dict) else data:
            prompt = case.get("prompt") or case.get("question")
            if isinstance(prompt, str):
                is_wanted = case.get("expected_skill", match[1]) == match[1] and case.get("should_trigger", True)
                yield prompt, match[1], is_wanted


def trigger_fixtures(clone: Clone) -> Iterator[Prompt]:
    for match, text in clone.files(r"skills/([^/]+)/evals/trigger-fixtures\.json"):
        yield from ((case["q"], match[1], case["expect"] == "trigger") for case in json.loads(text)["queries"])


def activation_tests(clone: Clone) -> Iterator[Prompt]:
    for match, text in clone.files(r"tests/tasks/activation/(uipath-.+)\.jsonl"):
        yield from ((json.loads(line)["prompt"], match[1], True) for line in text.splitlines() if line.strip())


def invocation_graders(clone: Clone) -> Iterator[Prompt]:
    for _, text in clone.files(r"evals/.+/eval\.yaml"):
        for case in yaml.safe_load(text).get("stimuli", []):
            graders = [grader["config"] for grader in case.get("graders", []) if grader["type"] == "skill-invocation"]
            if "prompt" in case and graders and len(graders[0].get("required", [])) == 1:
                yield case["prompt"], graders[0]["required"][0], True


def description_examples(clone: Clone) -> Iterator[Prompt]:
    """`entries` leaves these examples out of the text that is installed."""
    for match, text in clone.files(r"[^/]+/([^/]+)\.md"):
        yield from ((prompt, match[1], True) for prompt in re.findall(r'user: "([^"]+)"', text))


COLLECTIONS: dict[str, Callable[[Clone], Iterator[Prompt]]] = {
    "coreyhaines31/marketingskills": evals_json,
    "samber/cc-skills-golang": evals_json,
    "akillness/jeo-skills": evals_json,
    "product-on-purpose/pm-skills": trigger_fixtures,
    "contains-studio/agents": description_examples,
    "microsoft/GitHub-Copilot-for-Azure": invocation_graders,
    "NVIDIA/skills": evals_json,
    "adobe/skills": evals_json,
    "UiPath/skills": activation_tests,
}


def entries(clone: Clone, kind: str) -> Iterator[dict[str, str]]:
    for match, text in clone.files(r".*/([^/]+)/SKILL\.md" if kind == "skill" else r"[^/]+/([^/]+)\.md"):
        try:
            page = front_matter.parse(re.sub(r"(?s)(Examples:\S*\s*)?<example>.*</example>", "", text), match[0])
        except IntentError:
            continue
        if description := page.fields.get("description"):
            body = " ".join(f"\n{page.body}".split("\n```")[::2])
            yield {"name": match[1], "kind": kind, "description": description, "body": body}


def collection(source: str, clone: Clone) -> dict[str, Any]:
    """A seeded sample of the entries that have prompts, and of their prompts."""
    chance, prompts = random.Random(source), sorted(set(COLLECTIONS[source](clone)))
    kind = "agent" if COLLECTIONS[source] is description_examples else "skill"
    tested = {name for _, name, _ in prompts}
    found = list({entry["name"]: entry for entry in entries(clone, kind) if entry["name"] in tested}.values())
    found = chance.sample(found, min(len(found), MAX_ENTRIES))
    prompts = [prompt for prompt in prompts if prompt[1] in {entry["name"] for entry in found}]
    rows = [
        {"set": source, "request": text, "expect": [name] if is_wanted else [], "reject": [] if is_wanted else [name]}
        for text, name, is_wanted in chance.sample(prompts, min(len(prompts), MAX_PROMPTS))
    ]
    return {"source": source, "entries": found, "rows": rows}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path)
    parser.add_argument("data", type=Path)
    args = parser.parse_args()
    gathered = [collection(source, Clone(args.clones / source.replace("/", "+"))) for source in COLLECTIONS]
    (args.data / "collections.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in gathered), "utf-8")
    for each in gathered:
        print(f"{each['source']}: {len(each['entries'])} entries, {len(each['rows'])} prompts")
