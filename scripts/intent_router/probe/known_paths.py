"""Where projects keep what the surfaces look for, judged by path."""

import re

from intent_router.probe.decision_records import is_decision_record
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.workspace.documents import DOCUMENT_SUFFIXES

_SETTINGS_SUFFIXES = (".yml", ".yaml", ".toml", ".ini", ".cfg", ".conf", ".properties", ".tf", ".hcl")
_ENV_TEMPLATE = re.compile(
    r"(?:^|[/._-])env[._-](?:\w+[._-])?(?:example|sample|template|tmpl|dist|defaults?)|(?:example|sample|template)\.env$"
)
_CONFIG = re.compile(
    r"""(?:^|/)(?:configs?|conf|initializers)/ | (?:^|/)settings/\w+\.py$ | (?:^|/)appsettings[\w.]*\.json$
      | (?:^|[/._-])(?:config|configuration|settings|env)\.\w+$ | (?:^|/)(?:dockerfile|procfile)[^/]*$""",
    re.VERBOSE,
)
_CONFIG_HINTS = ("con", "env", "settings", "file", "initializers")
_NOT_CONFIG = re.compile(
    r"""(?:^|/)(?:locales?|i18n|lang|translations|fixtures|views|pages|components|docs?|\.github|\.vscode|\.idea)/
      | messages[\w-]*\.properties | openapi | swagger | routes\.rb | \.ignore$""",
    re.VERBOSE,
)
_TEMPLATES = (".html", ".htm", ".erb", ".cshtml", ".blade.php", ".twig", ".hbs", ".jinja", ".j2", ".tmpl", ".ejs")
_NOT_CODE = (*_TEMPLATES, ".css", ".scss", ".sass", ".less", ".sql", ".d.ts")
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
_AGENT_NOTES = (".claude/memory/", ".claude/rules/", ".cursor/rules/")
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


def is_code(path: str) -> bool:
    """Source that is neither markup nor style."""
    return not path.endswith(_NOT_CODE) and kind_of(path) == "source"


def is_config(path: str) -> bool:
    path = path.lower()
    hinted = any(hint in path for hint in _CONFIG_HINTS)
    if not path.endswith(_SETTINGS_SUFFIXES) and not (hinted and (_CONFIG.search(path) or is_env_template(path))):
        return False
    return not path.endswith((*DOCUMENT_SUFFIXES, *_NOT_CODE, ".tsx", ".vue")) and not _NOT_CONFIG.search(path)


def is_tool_config(path: str) -> bool:
    """Settings of a linter, a formatter or a hook: they say nothing about the product."""
    return path.rpartition("/")[2].startswith(".") and not is_env_template(path)


def is_ci(path: str) -> bool:
    return path.startswith(_CI)


def is_migration(path: str) -> bool:
    lowered = path.lower()
    named = "migrat" in lowered and re.search(r"(?:^|[/_])(?:migrations?|migrate)/|(?:^|/)migrations\.\w+$", lowered)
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
    is_note = path.endswith((*DOCUMENT_SUFFIXES, ".mdc")) and any(folder in path for folder in _AGENT_NOTES)
    return is_note or is_guide(path) or is_decision_record(path)
