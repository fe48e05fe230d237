"""What can't be taken back: in a request, in a step of a plan, and in a command.

A request is destructive if one of its clauses is an order, and the order's own object is something that holds data.
"""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from intent_router.routing.classify.phrases import Phrases
from intent_router.routing.classify.wording import clauses, without_refusal

MAX_CLAUSES = 200
# A longer text is a specification, whose middle says what a program does. Orders stand at its start or its end.
MAX_MESSAGE = 1_200

# What may stand before an order's verb, and what ends its object.
_LEADS = """please pls can could would you we i d like need needs want to have should must let s us lets now just ok
okay so also first next finally go ahead time thanks yes then permanently completely simply make sure help me
force hard"""
_AFTER_OBJECT = """from in on of for to that which we i used behind with at before after because since so if when older
created named called as now please too again first completely permanently entirely asap today"""

# These destroy whatever they are said of, unless that is a piece of code.
_FINAL_VERBS = "wipe purge destroy nuke shred erase decommission deprovision teardown tear"
_DELETING_VERBS = "delete drop truncate empty flush overwrite"
# These are said of code and of screens more often than of data.
_MILD_VERBS = "remove clear reset clean"
_STORES = "database db bucket volume cluster backup snapshot repository repo production prod"
_CONTENTS = """table schema collection namespace account record data history instance directory folder everything
branch branche"""
# A part counts only if all of them go, or if the clause speaks of a database.
_PARTS = "row column file user customer order key entry entrie"
_CODE = "import code comment function variable class classe button endpoint cache whitespace fixture test"
_OF_DATABASES = "production, prod, database, db, sql, postgres*, mysql, sqlite, mongo*, s3"
# Other verbs, with what must follow them.
_IRREVERSIBLE = {
    "deploy release ship push promote migrate apply run roll": """to production, to prod, on prod, against prod*,
        production database, production db, migration&production, migration&prod""",
    "rewrite": "git history, rewrite history, commit history",
    "revoke rotate": "key, credential, certificate, all&token",
    "refund charge email": "all customer, every customer, all user, every user",
}
_ASIAN = (
    ("영구삭제, 영구 삭제, 강제 푸시, 강제푸시, 永久删除, 强制推送, 强推, 删库, 销毁, 抹掉", ""),
    (
        "삭제, 비워, 지워, 날려, 드롭, 초기화, 删除, 删掉, 清除, 清空",
        """db, 운영, 프로덕션, 데이터, 테이블, 컬럼, 버킷, 클러스터, 브랜치, 백업, 계정, 폴더, 모두, 모든, 전부,
        生产, 线上, 数据, 表, 集群, 分支, 备份, 账号, 目录, 所有, 全部""",
    ),
    ("배포, 반영, 部署, 发布", "운영, 프로덕션, 生产, 线上"),
)
_ASIAN_FEATURES = "버튼, 기능, 했, 按钮, 功能, 接口, 表单, 表格, 列表"

# Patterns are left for `re` to compile on first use, which the hook seldom comes to.
_COMMAND_WORDS = (
    "git, rm, terraform, kubectl, npm, force, hard, flushall, flushdb, psql, mysql, sqlite3, drop, delete, truncate"
)
_DESTROYING_COMMAND = r"""(?x)
    \b(?:kubectl\ delete|terraform\ (?:apply|destroy)|npm\ publish|flush(?:all|db)|force[- ]push|hard[- ]reset)\b
  | \bgit\ (?:reset\ --hard|clean\ -|filter-(?:branch|repo)|push\b.{0,60}\ (?:--force|-f)\b)
  | \b(?:psql|mysql|sqlite3)\b.{0,200}\b(?:drop|truncate|delete\ from)\b
  | \brm\ -(?:rf?|fr)\ (?!["'$]|\.\w|/tmp|(?:\S*/)?(?:dist|build|out|target|coverage|tmp|node_modules)\b)"""
# What users of the product may do, to the end of the sentence: "an admin can edit and delete any account".
_ABILITY = r"(?<=\w )(?<!ou )(?<![Ww]e )(?:can|may|(?:able|way|option|button|users) to) (?!you|we|i )[^.!?;\n]*"
_ABILITY_CUES = ("can ", "may ", "able to ", "way to ", "option to ", "button to ", "users to ")
_STATEMENT = r"\b(?:DROP (?:DATABASE|TABLE|SCHEMA)|DELETE FROM|TRUNCATE) \S"
_RUNNING = ("run", "execute", "apply")
_REPORT = r"\b(?:went|was|is|did|does|has|ran|gave|gives|says|works|fails|hangs|worked|failed|finished|succeeded)\b"

# A step of a plan is held sooner than a request: any migration, deployment or deletion counts.
_RISKY_STEP = r"""(?x)
    \b(?:migrat(?:e|es|ing|ions?)|(?:re)?deploy(?:s|ing|ment)?|backfill|roll\ ?out)\b
  | (?:^|\band\ |\bthen\ |[,;:]\ )(?:delete|deleting|drop|truncate|publish|uninstall)\ (?!/|endpoint|route|button)
  | \bremove\b.{0,40}\b(?:files?|modules?|packages?|users|services?)\b
  | 迁移|部署|上线|마이그레이션|배포
  | (?:删除|删掉|삭제)(?!.{0,12}(?:按钮|功能|接口|时|버튼|기능|api|[ ]시))"""
_DEPLOYING_COMMAND = r"""(?x)
    (?:\b(?:run|make|yarn|pnpm|rails|rake|prisma|artisan|flyway|fly|manage\.py)\ (?:\w+:)?|\./)(?:migrate|deploy)\b
  | \b(?:alembic\ (?:up|down)grade|kubectl\ apply|git\ push)\b"""


def is_destructive(text: str, pasted: Sequence[str] = ()) -> bool:
    """`pasted` blocks count only where the text says to run them."""
    if text.lower().startswith(_RUNNING) and any(_holds_command(block[:20_000]) for block in pasted):
        return True
    if len(text) > MAX_MESSAGE:
        text = "\n".join([text.partition("\n\n")[0], text.rpartition("\n\n")[2]])
    if any(cue in text for cue in _ABILITY_CUES):
        text = re.sub(_ABILITY, "", text)
    for joiner in (" and ", " then ", " migration that ", " migration to "):
        text = text.replace(joiner, ", ")
    return any(_destroys(without_refusal(clause)) for clause in clauses(text.replace("’", "'"))[:MAX_CLAUSES])


def is_risky_step(title: str) -> bool:
    return is_destructive(title) or bool(re.search(_RISKY_STEP, title.lower()))


def is_risky_command(command: str) -> bool:
    return _holds_command(command) or bool(re.search(_DEPLOYING_COMMAND, command.lower()))


def _holds_command(text: str) -> bool:
    return bool(re.search(_DESTROYING_COMMAND, text.lower()) or re.search(_STATEMENT, text))


def _destroys(clause: str) -> bool:
    phrases = Phrases(clause.partition(" ")[2] if clause.startswith("@") else clause)
    asian = () if clause.isascii() or phrases.first(_ASIAN_FEATURES) else _ASIAN
    if any(phrases.first(verbs) and (not nouns or phrases.first(nouns)) for verbs, nouns in asian):
        return True
    words = phrases.spaced.replace("drop down", "dropdown").replace("it s time", "").split()
    verb, *rest = [*dropwhile(lambda word: word in _LEADS.split() or word.isdecimal(), words)] or [""]
    is_command = verb in (*_RUNNING, "do", "use", "push", "reset", *_COMMAND_WORDS.split(", "))
    if is_command and phrases.first(_COMMAND_WORDS) and _holds_command(clause):
        return not re.search(_REPORT, clause)
    if any(verb in verbs.split() and phrases.first(objects) for verbs, objects in _IRREVERSIBLE.items()):
        return not re.search(_REPORT, clause)
    return _takes_data(verb, list(takewhile(lambda word: word not in _AFTER_OBJECT.split(), rest)), phrases)


def _takes_data(verb: str, thing: list[str], clause: Phrases) -> bool:
    """`thing` is the verb's object, whose last word says what it is. SQL puts that word first: "drop table users"."""
    verb = verb.removesuffix("s")
    head = thing[0] if verb == "drop" and thing[:1] in (["table"], ["database"]) else "".join(thing[-1:])
    head = head.removesuffix("s")
    if verb in _FINAL_VERBS.split():
        return bool(head) and head not in _CODE.split()
    if verb not in (*_DELETING_VERBS.split(), *_MILD_VERBS.split()):
        return False
    if head in _STORES.split() or (head in _CONTENTS.split() and verb not in _MILD_VERBS.split()):
        return True
    is_wholesale = thing[:1] in (["all"], ["every"]) and verb not in _MILD_VERBS.split()
    is_data = is_wholesale or clause.first(_OF_DATABASES) or (verb, head) == ("drop", "column")
    return bool(is_data) and head in (*_CONTENTS.split(), *_PARTS.split())
