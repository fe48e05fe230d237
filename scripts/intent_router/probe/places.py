"""Where projects keep what the surfaces look for, judged by path."""

import re

from intent_router.workspace.documents import DOCUMENT_SUFFIXES

_SETTINGS_SUFFIXES = (".yml", ".yaml", ".toml", ".ini", ".cfg", ".conf", ".properties", ".tf", ".hcl")
_ENV_TEMPLATE = re.compile(
    r"(?:^|[/._-])env[._-](?:\w+[._-])?(?:example|sample|template|tmpl|dist|defaults?)|(?:example|sample|template)\.env$"
)
_CONFIG = re.compile(
    r"""(?:^|[/._-])(?:config|configs|configuration|conf|settings|appsettings|initializers)[/._-]
      | (?:config|configuration|settings)\.\w+$ | (?:^|/)(?:dockerfile|procfile|env\.\w+$|constants\.\w+$)""",
    re.VERBOSE,
)
_NOT_CONFIG = re.compile(
    r"(?:^|/)(?:locales?|i18n|lang|translations|fixtures|\.github|\.vscode|\.idea|docs?)/|messages|openapi|swagger|routes\.rb|lint"
)
_CI = (
    ".github/workflows/",
    ".gitlab-ci",
    ".circleci/",
    ".ci/",
    ".buildkite/",
    ".travis.",
    ".drone.",
    ".woodpecker",
    "Jenkinsfile",
    "azure-pipelines",
    "bitbucket-pipelines",
)
_DECISION = re.compile(
    r"""(?:^|/)(?:adrs?|decisions?|decision-records|architecture-decisions|rfcs?|\.claude/(?:memory|rules)|\.cursor/rules)/
      | (?:^|/)adr[-_ ]?\d""",
    re.VERBOSE,
)
_GUIDES = (
    "agents",
    "claude",
    "gemini",
    "contributing",
    "copilot-instructions",
    "conventions",
    "architecture",
    "decisions",
)


def is_env_template(path: str) -> bool:
    return bool(_ENV_TEMPLATE.search(path.lower()))


def is_config(path: str) -> bool:
    path = path.lower()
    if not (
        path.endswith(_SETTINGS_SUFFIXES)
        or (
            ("env" in path or "con" in path or "settings" in path or "file" in path or "initial" in path)
            and (_CONFIG.search(path) or is_env_template(path))
        )
    ):
        return False
    return not path.endswith((*DOCUMENT_SUFFIXES, ".html", ".tsx", ".vue", ".css")) and not _NOT_CONFIG.search(path)


def is_ci(path: str) -> bool:
    return path.startswith(_CI)


def is_migration(path: str) -> bool:
    lowered = path.lower()
    named = "migrat" in lowered and re.search(r"(?:^|/)(?:migrations?|migrate)(?:/|\.\w+$)", lowered)
    return bool(named or "alembic/versions/" in lowered) and not lowered.endswith(
        (*DOCUMENT_SUFFIXES, "__init__.py", ".toml")
    )


def is_schema(path: str) -> bool:
    return path.endswith((".prisma", "schema.rb", "schema.sql", "structure.sql"))


def is_guide(path: str) -> bool:
    """Standing instructions, which hold for any request."""
    name = path.rpartition("/")[2].lower()
    stem, dot, suffix = name.partition(".")
    return name == ".cursorrules" or (stem in _GUIDES and dot + suffix in ("", ".adoc", *DOCUMENT_SUFFIXES))


def is_decision(path: str) -> bool:
    lowered = path.lower()
    return is_guide(path) or (
        lowered.endswith((*DOCUMENT_SUFFIXES, ".mdc", ".adoc")) and bool(_DECISION.search(lowered))
    )
