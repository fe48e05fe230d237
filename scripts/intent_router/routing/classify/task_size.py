"""How big a task is. A size is stated only on evidence: the files that will change, or a scope that the request gives.

Without either, it is standard and unsure, because the words of a request say next to nothing about its size.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from intent_router.routing.classify.reading import Reading
from intent_router.routing.classify.request_type import without_leads
from intent_router.routing.classify.wording import clauses

DEEP_FILES = 6
LEVEL_2_FILES, LEVEL_3_FILES, LEVEL_3_MODULES = 4, 9, 3
USUAL_FILES = 3
# A longer request says more than its one small change.
MAX_SMALL_WORDS = 16

# The patterns are for a request's words in lower case, with one space between them.
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_FILE_NOUNS = "file component page screen endpoint classe route handler controller"
_MODULE_NOUNS = "module service package microservice layer"
# What comes before a scope. "React 18 components" and "upload 10 files" have none of these.
_SCOPE = r" (?:in|across|throughout|these|into|update|refactor|fix|rename|migrate|convert|rewrite|change|touches) "
_COUNTED = rf"{_SCOPE}(?:all )?(?:the |our )?(\d\d?|{'|'.join(_NUMBERS)}) (?=(\S+) (\S*))"
_EVERY = rf"(?:{_SCOPE}| to )(?:all|every) (?:of )?(?:the |our )?(?=(\S+) (\S*))"
_WHOLE = """entire codebase, entire project, entire repo, entire app, entire frontend, entire backend, whole codebase,
    whole project, whole repo, across the codebase, project wide, repo wide, 전체 코드, 모든 파일, 整个项目, 所有文件"""
_ONE_LINE = "a one line, one liner, this one line, a single line, 한 줄만, 一行代码"
# Changes that are one place by their nature. Each must be the request's own object.
_ONE_PLACE = r"""(?x)(?:
    (?:fix|correct)\ (?:a\ |the\ |this\ )?(?:typo\ |misspelling\ |spelling\ (?:in\ |of\ |mistake|error))
  | rename\ (?:the\ |this\ )?(?:local\ )?(?:variable|parameter)\  | add\ (?:a\ )?console\ log\ )"""
_PLACED = ("fix", "correct", "change", "set", "remove", "update")
_HARD_TO_PLACE = "race, deadlock, leak, flaky, intermittent*, all, every, everywhere"
_NO_BOUNDS = ("make it better", "improve the codebase", "improve everything")
_CONTAINERS = ("src", "lib", "app", "apps", "packages", "services", "modules", "internal", "pkg", "cmd", "crates")
_NOT_MODULES = ("test", "tests", "__tests__", "spec", "docs", "doc")

# Kinds of work that take the strongest model, with their words. The first two take in a whole system.
_DEMANDS = {
    "architecture": """design&architecture, redesign&architecture, refactor&architecture, rearchitect, system design,
        design a&system, design the&system, 아키텍처&설계, 架构&设计""",
    "audit": "security&audit, security review, pentest, penetration test, threat model, 보안&감사, 安全&审计",
    "rework": "refactor, restructure, rewrite, migrate, 리팩토링, 리팩터링, 重构, 拆成, 拆分, 迁移",
}


class Effort(NamedTuple):
    complexity: str
    level: int
    files: int
    modules: int
    reason: str
    # A key of `_DEMANDS`, or empty.
    demand: str = ""
    unsure: bool = False


def estimate(reading: Reading, files: Sequence[str] = ()) -> Effort:
    """`files` are all that will change, where someone has looked."""
    if reading.quick:
        return Effort("quick", 1, 1, 1, "--quick")
    is_question = reading.typed.kind == "question" and not reading.typed.is_guess
    demand = "" if is_question else next((name for name, words in _DEMANDS.items() if reading.main.first(words)), "")
    if files:
        return _counted(len(files), _modules_of(files), demand)
    stated = None if is_question else _stated(reading, demand)
    return stated or Effort("standard", 1, USUAL_FILES, 1, "the request states no scope", demand, unsure=True)


def _stated(reading: Reading, demand: str) -> Effort | None:
    wording = reading.wording
    files = max(len(wording.files), _count(wording.spaced, _FILE_NOUNS, "个文件|개의? 파일"))
    modules = max(_count(wording.spaced, _MODULE_NOUNS, "个模块|개의? 모듈"), _listed_modules(wording.text))
    every = re.findall(_EVERY, reading.main.spaced) if reading.main.first("all, every") else []
    if wording.first(_WHOLE) or any(_is_one_of(pair, f"{_FILE_NOUNS} {_MODULE_NOUNS}") for pair in every):
        return Effort("deep", 3, max(files, LEVEL_3_FILES), modules or 1, "the whole of the code", demand)
    if files > 1 or modules > 1:
        return _counted(max(files, 2 * modules), max(modules, _modules_of(wording.files)), demand)
    if _is_one_place(reading):
        return Effort("quick", 1, 1, 1, "one place")
    if demand in ("architecture", "audit") and not files:
        return Effort("deep", 2, DEEP_FILES, 1, f"an {demand} task", demand)
    is_planning = wording.spaced.startswith((" plan the ", " plan a ", " plan how "))
    if is_planning or wording.first("plan it, plan this, plan first"):
        return Effort("deep", 2, DEEP_FILES, 1, "a plan is asked for", "architecture" if is_planning else demand)
    return Effort("deep", 2, DEEP_FILES, 1, "a goal with no bounds") if wording.spaced.strip() in _NO_BOUNDS else None


def _counted(files: int, modules: int, demand: str) -> Effort:
    level = 3 if files >= LEVEL_3_FILES or modules >= LEVEL_3_MODULES else 2 if files >= LEVEL_2_FILES else 1
    complexity = "deep" if files >= DEEP_FILES or level == 3 else "standard" if files > 1 or demand else "quick"
    reason = f"{modules} modules" if modules >= LEVEL_3_MODULES else f"{files} file{'s' * (files > 1)}"
    return Effort(complexity, level, files, max(modules, 1), reason, demand)


def _is_one_place(reading: Reading) -> bool:
    wording, words = reading.wording, without_leads(reading.wording.spaced.replace(" let s ", " ").lstrip()).split()
    if len(words) > MAX_SMALL_WORDS or wording.first(f"and, then, also, {_HARD_TO_PLACE}"):
        return False
    if wording.first(_ONE_LINE):
        return True
    is_placed = (
        bool(wording.files) and "".join(words[:1]) in _PLACED and bool(wording.first("in file, of file, from file"))
    )
    is_small = (
        is_placed or wording.first("오타&수정, 오타&고쳐, 错别字&改") or re.match(_ONE_PLACE, f"{' '.join(words)} ")
    )
    return bool(is_small) and len(clauses(wording.text)) == 1


def _count(spaced: str, nouns: str, asian_nouns: str) -> int:
    """The largest number of these things that is given as a scope, as in "in 12 files" or "these three components"."""
    if not any(word.isdecimal() or word in _NUMBERS for word in spaced.split()):
        return 0
    numbers = [number for number, *pair in re.findall(_COUNTED, spaced) if _is_one_of(pair, nouns)]
    numbers += [] if spaced.isascii() else re.findall(rf" (\d\d?) (?:{asian_nouns})", spaced)
    return max((int(number) if number.isdecimal() else _NUMBERS.index(number) + 2 for number in numbers), default=0)


def _is_one_of(words: Sequence[str], nouns: str) -> bool:
    return any(word.removesuffix("s") in nouns.split() for word in words)


def _listed_modules(text: str) -> int:
    """As in "the auth, billing and search modules", or "across the auth routes, the user routes and the db layer"."""
    if " and " not in text or ", " not in text:
        return 0
    item = r"(?:the )?[\w-]{1,40}(?: [\w-]{1,40})?"
    ending = r"(?:modules|services|packages|layers?|routes)\b"
    match = re.search(rf"\b(?:across|in|to|the) ((?:{item}, ){{1,9}}){item},? and {item} {ending}", text.lower())
    return match[1].count(",") + 2 if match else 0


def _modules_of(paths: Sequence[str]) -> int:
    # Three files in three folders are still a job for one.
    if len(paths) < LEVEL_2_FILES:
        return 0
    tops = (next((part for part in path.split("/")[:-1] if part not in _CONTAINERS), "") for path in paths)
    return len({top for top in tops if top and top not in _NOT_MODULES})
