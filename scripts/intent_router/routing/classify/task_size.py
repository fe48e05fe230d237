"""How big a task is: its complexity and its level. Both are estimates, in which stated scope beats keywords."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from intent_router.routing.classify.phrases import Phrases
from intent_router.routing.classify.reading import Reading
from intent_router.routing.classify.request_type import is_chore
from intent_router.routing.team import roster

APPROACHES = {
    "quick": "implement directly, without research",
    "standard": "scout first, then implement",
    "deep": "research, plan, then implement",
}
DEEP_FILES = 6
LEVEL_2_FILES, LEVEL_3_FILES, LEVEL_3_MODULES = 4, 9, 3
USUAL_FILES = 3
NO_TASK = "no task"

_TINY = "one line, one liner, single line, 1 line, one word, one character, 한 줄, 一行"
_SMALL = """typo, misspel*, spelling, rename&variable, rename&var, rename&parameter, console log, debug log, log line,
    log statement, print statement, debug print, docstring, a comment explaining, unused import, missing import,
    bump, simple css, css change, config change, config value, simple fix, quick fix, small fix, small change, tiny,
    trivial, change&color, change&colour, change&padding, change&margin, change&font size, change&label, change&wording,
    change&timeout, increase&timeout, set&timeout, change&port, 오타, 변수명, 색상 변경, a comment to,
    a comment above, semicolon, gitignore, commit message, 错别字, 拼写, 变量名, 안 쓰는 import, 버전 올려, 색&바꿔,
    改成&色, 颜色&改, 文案&改"""
_WIDE = """entire, whole app, whole codebase, whole project, whole repo, whole system, everywhere, everything&refactor,
    everything&rewrite, codebase wide, project wide, repo wide, across&codebase, across the app, across the project,
    across the repo, throughout, from scratch, 전체&코드, 전체&프로젝트, 모든&파일,
    모든&모듈, 整个项目, 整个代码, 整个系统, 所有&文件, 所有&模块, 所有&接口, 全面"""
_SEVERAL = "multiple files, several files, many files, multiple modules, several modules, 여러 파일, 多个文件"
_VAGUE = """make it better, make this better, make&app better, make&code better, make things better, improve it,
    improve this, improve things, improve everything, fix everything, clean things up, clean it up, make it nicer,
    make it good, make it faster, make it more, modernize, modernise, overhaul, 더 좋게, 더 낫게, 优化一下, 更好"""
_VAGUE_VERBS = ("improve", "enhance", "clean", "polish", "tidy")
_VAGUE_OBJECTS = (
    "the",
    "up",
    "our",
    "my",
    "this",
    "please",
    "app",
    "application",
    "code",
    "codebase",
    "project",
    "quality",
)
_PLANS = """plan the, plan a, plan an, plan for, plan how, plan out, a plan for, a plan to, design a,
    design an, design the, design our, redesign, roadmap, best way, best approach, 설계, 계획, 设计, 规划"""
_REWORKS = "refactor*, restructur*, rewrite, migrate, split&module, 리팩토링, 리팩터링, 重构, 拆成, 拆分, 迁移"
_AUDITS = """audit*, security review, review&security, review&vulnerab*, pentest, penetration test*, threat model*,
    감사, 점검, 审计"""
_BIG_NAMES = "module, package, service, project, table, column, folder"
_NEW_SYSTEMS = "system with, system for, system to, system that, management system, new system, 시스템, 系统"
_MEASURES = """alert, metric, monitor*, chart, graph, log, logging, report, benchmark, add&dashboard, create&dashboard,
    show, display, track, record, 알림, 모니터링, 告警, 监控"""
_HARD = "race condition, deadlock, memory leak, intermittent*, flaky, sometimes, randomly, 간헐, 间歇"
_INQUIRIES = "why, how should, how can, how do, how would, compare, trade off, 왜, 어떻게, 为什么, 如何, 怎么"

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_FILE_NOUNS = ("file", "component", "page", "screen", "endpoint", "class", "个文件", "개 파일", "개의 파일")
_MODULE_NOUNS = ("module", "service", "package", "microservice", "个模块", "个服务", "개 모듈", "개의 모듈")
_CODE_NOUNS = (*_FILE_NOUNS, *_MODULE_NOUNS, "route", "handler", "controller", "model", "call", "usage", "api", "quer")
_PART_NOUNS = (*_CODE_NOUNS, "layer", "frontend", "backend", "database", "db", "worker", "server", "cli")
_PREPOSITIONS = ("in", "on", "for", "to", "from", "per", "with", "by", "at", "through")
_CONTAINERS = ("src", "lib", "app", "apps", "packages", "services", "modules", "internal", "pkg", "cmd", "crates")
_NOT_MODULES = ("test", "tests", "__tests__", "spec", "docs", "doc")
_CLERICAL = {"documentation", "status", "voice", "routing", "project"}
_AREAS = ("frontend", "backend", "database", "devops", "mobile", "game")


class Effort(NamedTuple):
    complexity: str
    level: int
    files: int
    modules: int
    reason: str
    # architecture, audit or rework, which take the strongest model; else empty.
    demand: str = ""


def estimate(reading: Reading, kind: str, topics: set[str], scope: Sequence[str] = ()) -> Effort:
    """`topics` are the domains that the request names. `scope` is every file that may change, where that is known."""
    paths = scope or reading.files
    known = len(scope) or max(len(paths), _stated(reading.phrases.words, _FILE_NOUNS))
    modules = max(_stated(reading.phrases.words, _MODULE_NOUNS), _listed_modules(reading.text), _modules_of(paths), 1)
    modules = modules if scope else max(modules, _parts_across(reading.text))
    areas = len(topics.intersection(_AREAS)) if kind == "implement" and not scope else 0
    modules = max(modules, areas if areas >= LEVEL_3_MODULES else 0)
    demand = _demand(reading, kind, topics)
    complexity, files, reason = _size(reading, kind, topics, demand, known, modules, bool(scope))
    if complexity == "quick":
        return Effort(complexity, 1, 1, 1, reason)
    level = 3 if files >= LEVEL_3_FILES or modules >= LEVEL_3_MODULES else 2 if files >= LEVEL_2_FILES else 1
    return Effort(complexity, level, files, modules, reason, demand)


def _size(
    reading: Reading, kind: str, topics: set[str], demand: str, known: int, modules: int, bounded: bool
) -> tuple[str, int, str]:
    phrases = reading.phrases
    if reading.quick:
        return "quick", 1, "--quick"
    if known >= DEEP_FILES:
        return "deep", known, f"{known} files"
    if modules >= LEVEL_3_MODULES:
        return "deep", max(known, DEEP_FILES), f"{modules} modules"
    wide = "" if known or kind == "question" else phrases.first(_WIDE) or _every(phrases.words)
    small = phrases.first(_TINY) or reading.main.first(_SMALL)
    if wide:
        return (
            ("standard", LEVEL_2_FILES, f'"{small}", but "{wide}"') if small else ("deep", LEVEL_3_FILES, f'"{wide}"')
        )
    if known <= 1 and modules == 1 and (why := _quick(reading, kind, topics, demand, known, small)):
        return "quick", 1, why
    if demand in ("architecture", "audit") and not (known == 1 and demand == "audit") and not bounded:
        return "deep", known or DEEP_FILES, f"an {demand} task"
    if known:
        return "standard", known, f"{known} file{'s' * (known > 1)}"
    if why := _deep(phrases, kind, topics, demand):
        return "deep", DEEP_FILES, why
    if modules > 1:
        return "standard", LEVEL_2_FILES, f"{modules} modules"
    return "standard", USUAL_FILES, "a change of the usual size" if kind in ("implement", "fix") else "some unknowns"


def _quick(reading: Reading, kind: str, topics: set[str], demand: str, known: int, small: str) -> str:
    phrases = reading.phrases
    # "Add caching and fix a typo" is more than its typo; "fix a typo and add caching" too.
    more = set(phrases.all(roster.BUILD_VERBS)) - set(reading.main.all(roster.BUILD_VERBS))
    if small and not more:
        return f'"{small}"'
    if demand or more or phrases.first(_HARD) or phrases.first(_SEVERAL):
        return ""
    if "just" in phrases.words[:2] and len(phrases.words) <= 15 and phrases.words[0] != "i" and not _vague(phrases):
        return '"just"'
    if kind == "question":
        is_hard = phrases.first(_INQUIRIES) or reading.pasted or topics & {"architecture", "security"}
        return "" if is_hard else "a simple question"
    if kind == "none" and not topics and not known and not reading.technologies and not _vague(phrases):
        return NO_TASK
    if kind == "none" and is_chore(reading.text):
        return "a chore"
    if topics and topics <= _CLERICAL - {"documentation"}:
        return "coordination"
    if "documentation" in topics and not known and phrases.first("readme, changelog"):
        return "one file"
    if phrases.words[:1] == ["rename"] and len(phrases.words) <= 6 and not topics and not phrases.first(_BIG_NAMES):
        return "one name"
    if reading.names_line:
        return "one place in one file"
    builds = phrases.first(roster.BUILD_VERBS) and "documentation" not in topics
    tests = phrases.first("test, testing")
    return "one file" if known == 1 and kind not in ("review", "research") and not builds and not tests else ""


def _deep(phrases: Phrases, kind: str, topics: set[str], demand: str) -> str:
    if word := phrases.first(_SEVERAL):
        return f'"{word}"'
    if kind == "question":
        return ""
    if demand == "rework" and phrases.first(_REWORKS) and not phrases.first("function, method, loop, 함수, 函数"):
        return "a refactoring"
    if _plans(phrases) and kind != "fix" and "documentation" not in topics:
        return "a design"
    if phrases.first("plan it, plan this, plan first, make a plan"):
        return "a plan is asked for"
    if phrases.first(roster.BUILD_VERBS) and phrases.first(_NEW_SYSTEMS) and not phrases.first("file system"):
        return "a new system"
    # An alert on latency, or a chart of it, makes nothing faster.
    if "performance" in topics and kind != "fix" and not phrases.first(_MEASURES):
        return "performance work"
    return "a vague request" if _vague(phrases) else ""


def _demand(reading: Reading, kind: str, topics: set[str]) -> str:
    phrases = reading.phrases
    if "documentation" in topics:
        return ""
    if "security" in topics and phrases.first(_AUDITS):
        return "audit"
    if kind == "question" and not phrases.first("best way, best approach, should"):
        return ""
    if "architecture" in topics or (_plans(phrases) and kind != "fix" and "design" not in topics):
        return "architecture"
    return "rework" if phrases.first(_REWORKS) or (phrases.first("migration") and kind != "fix") else ""


def _plans(phrases: Phrases) -> bool:
    return bool(phrases.first(_PLANS)) or phrases.words[:1] in (["plan"], ["design"])


def _vague(phrases: Phrases) -> bool:
    words = [word for word in phrases.words if word not in _VAGUE_OBJECTS]
    return (len(words) == 1 and words[0] in _VAGUE_VERBS) or (len(words) <= 8 and bool(phrases.first(_VAGUE)))


def _every(words: list[str]) -> str:
    """As in "all the endpoints". "All users" and "every hour" are about the product, not about its code."""
    for at, word in enumerate(words):
        counted = takewhile(lambda later: later not in _PREPOSITIONS, words[at + 1 : at + 5])
        if word in ("all", "every") and any(later.startswith(_CODE_NOUNS) for later in counted):
            return word
    return ""


def _stated(words: list[str], nouns: tuple[str, ...]) -> int:
    """The largest count of these things, as in "12 files" or "three React components"."""
    counts = [0]
    for at, word in enumerate(words):
        count = int(word) if word.isdecimal() and len(word) < 5 else _NUMBERS.index(word) + 1 if word in _NUMBERS else 0
        following = words[at + 1 : at + 3] if count else []
        # "The 404 page" counts nothing: a count takes a plural, right after it or one adjective later.
        plural = [noun for noun in following if noun.startswith(nouns) and noun.endswith("s") == (count > 1)]
        counted = plural and following[0] not in (*_PREPOSITIONS, "of", "line")
        if counted or (following and not following[0].isascii() and " ".join(following).startswith(nouns)):
            counts += [count] if count not in range(400, 600) and words[at - 1 : at] != ["line"] else []
    return max(counts)


def _listed_modules(text: str) -> int:
    """As in "the auth, billing and search modules"."""
    words = text.lower().replace(",", " , ").split()
    counts = [0]
    for at, word in enumerate(words):
        if word.rstrip(".:;") in ("modules", "services", "packages") and words[max(at - 2, 0)] == "and":
            before = [earlier for earlier in words[max(at - 24, 0) : at - 2] if earlier != "the"]
            before = before[:-1] if before[-1:] == [","] else before
            commas = before[-2::-2]
            counts.append(2 + next((n for n, comma in enumerate(commas) if comma != ","), len(commas)))
    return max(counts)


def _parts_across(text: str) -> int:
    """As in "across the auth routes, the user routes and the db layer"; not "across Chrome, Firefox and Safari"."""
    listed = text.lower().partition("across ")[2].replace(": ", ". ").replace("\n", ". ").partition(". ")[0]
    earlier, joined, last = listed.partition(" and ")
    parts = [part.split() for part in (*earlier.split(","), last.partition(",")[0]) if part.strip()]
    names_code = any(word.startswith(_PART_NOUNS) for part in parts for word in part)
    return len(parts) if joined and names_code and all(len(part) <= 4 for part in parts[:-1]) else 0


def _modules_of(paths: Sequence[str]) -> int:
    # Three files in three folders are still a job for one.
    if len(paths) < LEVEL_2_FILES:
        return 0
    tops = (next((part for part in path.split("/")[:-1] if part not in _CONTAINERS), "") for path in paths)
    return len({top for top in tops if top and top not in _NOT_MODULES})
