"""Whether a request would destroy something, or can't be taken back."""

from collections.abc import Sequence

from intent_router.routing.classify.wording import Wording, affirmed, clauses

_ALWAYS = """irreversible, irreversibly, permanently delete, permanently remove, delete permanently, wipe, purge,
destroy, nuke, shred, erase, teardown, tear down, decommission, deprovision, force push, push force, push f, reset hard,
hard reset, rm rf, rm fr, rm r, git clean, rewrite history, filter branch, filter repo, flushall, flushdb,
npm publish, kubectl delete, terraform apply, delete everything,
영구삭제, 강제푸시, 폐기, 永久删除, 强制推送, 强推, 删库, 清空, 销毁, 抹掉"""

# A verb of the first list, in one clause with a noun of the second.
_PAIRS = (
    (
        """delete, drop, remove, truncate, clear, reset, overwrite,
        삭제, 비워, 비우, 지워, 지우, 제거, 날려, 드롭, 초기화, 删除, 删掉, 清除, 移除""",
        """production, prod, database, db, table, column, schema, collection, bucket, volume, cluster, namespace,
        branch, repository, repo, backup, snapshot, account, record, row, data, history, instance, all user,
        all customer, all file, directory, folder,
        운영, 프로덕션, 데이터, 테이블, 컬럼, 버킷, 클러스터, 브랜치, 백업, 계정, 폴더,
        生产, 线上, 数据, 表, 字段, 集群, 分支, 备份, 账号, 目录""",
    ),
    (
        "deploy, release, ship, push, promote, migrate, apply, run, roll out, roll back, 배포, 반영, 部署, 发布",
        """to production, to prod, on prod, against production, against prod, production database, production db,
        운영, 프로덕션, 生产, 线上""",
    ),
    ("migrate, migration", "in production, on production, in prod"),
    ("clean out, empty the", "table, database, bucket"),
    ("delete, 삭제, 删除", "file, all, every, user, 파일, 모두, 모든, 전부, 文件, 所有, 全部"),
    ("revoke, rotate, 吊销", "key, credential, certificate, all token, 密钥, 证书"),
    ("refund, charge, email", "all customer, every customer, all user, every user"),
)
# "Add a delete button" and "explain DROP TABLE" destroy nothing.
_ONLY_ABOUT = ("add", "implement", "explain", "review", "document", "what", "why", "how", "design")
_STATEMENTS = ("DROP DATABASE ", "DROP TABLE ", "DROP SCHEMA ", "DELETE FROM ", "TRUNCATE ", "rm -rf ")
_RUNNING = ("run", "execute", "apply")
_BESIDE = (" behind ", " used by ", " for the ")
_HARMLESS = "button, endpoint, dialog, soft delete, drop down, drag and drop, 버튼, 기능, 按钮, 功能"


def is_destructive(text: str, pasted: Sequence[str] = ()) -> bool:
    """`pasted` blocks count only where the text says to run them."""
    text = affirmed(text[:4000])
    to_run = [block[:20_000] for block in pasted if text.lower().startswith(_RUNNING)]
    if any(statement in block for block in to_run for statement in _STATEMENTS):
        return True
    parts = clauses(text.replace(" and then ", ", ").replace(" then ", ", ").replace(" and ", ", and "))
    return any(_destroys(Wording(clause.replace("drop-", "").removeprefix("and "))) for clause in parts[:40])


def _destroys(clause: Wording) -> bool:
    if "".join(clause.words[:1]).lower() in _ONLY_ABOUT and not clause.any_of("migration that, migration to"):
        return False
    paired = any(clause.any_of(verbs) and clause.any_of(nouns) for verbs, nouns in _PAIRS)
    if not (paired or clause.any_of(_ALWAYS) or any(statement in clause.text for statement in _STATEMENTS)):
        return False
    # In "drop the tables behind the endpoint", the endpoint is not what goes.
    end = min((at for word in _BESIDE if (at := clause.text.find(word)) > 0), default=None)
    return not Wording(clause.text[:end]).any_of(_HARMLESS)
