"""How well decisions are found: records from a commit's words, and rules from a prompt.

python evals/benchmarks/decisions.py records IRONPLC_CLONE
python evals/benchmarks/decisions.py prompts CLONE PROMPTS.jsonl... [--tuning]
"""

import argparse
import json
import math
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import yaml

PROJECT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(PROJECT / "scripts"), str(PROJECT / "evals")]

from benchmarks.route_data import empty_home, read_records  # noqa: E402
from intent_router.decisions import project_records  # noqa: E402
from intent_router.decisions.by_words import clearly_bearing, matching  # noqa: E402
from intent_router.decisions.index import Index, open_index  # noqa: E402
from intent_router.decisions.model import Decision  # noqa: E402
from intent_router.workspace.git import git  # noqa: E402

CITATION = re.compile(r"(?i)\S*adrs?[-/ ]?(\d{4})\S*")
OTHER_RULES = 300
WITH_FILES = ("--no-merges", "--no-renames", "--name-only")


def plain_bm25(texts: dict[str, str]) -> Callable[[str], list[str]]:
    counts = {name: Counter(re.findall(r"\w+", text.lower())) for name, text in texts.items()}
    usual = sum(count.total() for count in counts.values()) / len(counts)
    holders = Counter(word for count in counts.values() for word in count)

    def score(count: Counter[str], words: Sequence[str]) -> float:
        damping = 1.2 * (0.25 + 0.75 * count.total() / usual)
        rarities = (math.log(1 + (len(counts) - holders[word] + 0.5) / (holders[word] + 0.5)) for word in words)
        return sum(rarity * count[word] / (count[word] + damping) for word, rarity in zip(words, rarities, strict=True))

    return lambda query: sorted(counts, key=lambda name: -score(counts[name], re.findall(r"\w+", query.lower())))


def measure_records(clone: Path) -> None:
    """Each commit that cites a record is a query, with the citation taken out."""
    found = project_records.find_records(clone)
    methods: dict[str, Callable[[str], list[str]]] = {
        "plain BM25": plain_bm25({record.decision.source: record.body for record in found}),
        "why": lambda query: [record.decision.source for record in project_records.ranked(found, query)],
    }
    rows = []
    for entry in git(clone, "log", *WITH_FILES, "--format=%x00%B%x01").split("\0")[1:]:
        message, _, changed = entry.partition("\x01")
        numbers = tuple(CITATION.findall(message))
        if cited := {r.decision.source for r in found if Path(r.decision.source).name.startswith(numbers)}:
            rows.append((CITATION.sub("", message), cited, bool(cited & set(changed.split()))))
    print(f"{len(found)} records\n| query | commits | method | first | top 3 | mean reciprocal rank |\n{'|---' * 6}|")
    for label, queries in {
        "subject": [(text.partition("\n")[0], cited) for text, cited, _ in rows],
        "whole message": [(text, cited) for text, cited, _ in rows],
        "subject, record not edited": [(text.partition("\n")[0], cited) for text, cited, edited in rows if not edited],
    }.items():
        for name, rank in methods.items():
            places = [next((n for n, p in enumerate(rank(q), 1) if p in cited), math.inf) for q, cited in queries]
            tops = " | ".join(str(sum(place <= top for place in places)) for top in (1, 3))
            print(f"| {label} | {len(places)} | {name} | {tops} | {sum(1 / p for p in places) / len(places):.2f} |")


def measure_prompts(clone: Path, files: Sequence[Path], part: str) -> None:
    """The other rules are commits' subjects. A file's even lines are for tuning, and its odd ones held out."""
    parts = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    labelled = parts[part]
    changed = {}
    for entry in git(clone, "log", *WITH_FILES, "--format=%x00%s").split("\0")[1:]:
        subject, *paths = entry.split("\n")
        if not re.search(r"(?i)bump|deps", subject):
            changed[re.sub(r"^\w+(\(.*?\))?!?: | \(#\d+\)", "", subject)] = set(paths) - {""}
    subjects, older = list(changed)[:OTHER_RULES], list(changed)[OTHER_RULES : 2 * OTHER_RULES]
    unrelated = {
        file.stem: [row.get("prompt") or row["request"] for row in read_records(file)[part != "tuning" :: 2]]
        for file in files
    }
    if part != "tuning":
        unrelated["the shop's other prompts"] = [prompt for _, prompt in parts["tuning"]]
    unrelated["older commits"] = older
    names = " | ".join(f"{name} ({len(prompts)})" for name, prompts in unrelated.items())
    print(f"| rules | method | recalled ({len(labelled)}) | {names} | those with no file in common |")
    print("|---" * (4 + len(unrelated)) + "|")
    for others in ([], subjects):
        with empty_home(), tempfile.TemporaryDirectory() as folder:
            root = Path(folder).resolve()
            write_rules(root, [{"text": text} for text in [*(rule for rule, _ in labelled), *others]])
            index = open_index(root)
        for name, method in (("any shared word", sharing_a_word), ("the hook", clearly_bearing)):
            recall = partial(method, index)
            recalled = sum(rule in [decision.text for decision in recall(prompt)] for rule, prompt in labelled)
            rates = [sum(bool(recall(prompt)) for prompt in prompts) / len(prompts) for prompts in unrelated.values()]
            given = [(changed[p], [changed.get(d.text, set()) for d in recall(p)]) for p in older]
            rates.append(sum(bool(sets) and own.isdisjoint(set().union(*sets)) for own, sets in given) / len(older))
            print(f"| {len(index.packed)} | {name} | {recalled} | {' | '.join(f'{rate:.1%}' for rate in rates)} |")


def sharing_a_word(index: Index, request: str) -> list[Decision]:
    return [index.decision(match.number) for match in matching(index, request)[:3]]


def write_rules(root: Path, rules: Sequence[dict[str, object]]) -> None:
    folder = root / ".intent" / "decisions"
    folder.mkdir(parents=True, exist_ok=True)
    for number, rule in enumerate(rules):
        text = json.dumps({"version": 1, **rule}, ensure_ascii=False)
        (folder / f"rule-{number}.yaml").write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("records", "prompts"))
    parser.add_argument("clone", type=Path)
    parser.add_argument("prompts", type=Path, nargs="*")
    parser.add_argument("--tuning", action="store_true")
    args = parser.parse_args()
    if args.what == "records":
        measure_records(args.clone.resolve())
    else:
        measure_prompts(args.clone, args.prompts, "tuning" if args.tuning else "held_out")


if __name__ == "__main__":
    main()
