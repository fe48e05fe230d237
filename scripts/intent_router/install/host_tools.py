"""Keep a project's own linters, formatters and reviews off the files that we install, without editing its settings."""

import json
import re
from pathlib import Path

from intent_router.install.skills import SKILLS
from intent_router.workspace.files import read_text

HEADERS = {
    # Ruff obeys flake8's line too, and its rule PGH004 would object to that line. Formatters read the last.
    ".py": "# ruff: noqa: PGH004\n# flake8: noqa\n# mypy: ignore-errors\n# fmt: off\n",
    # ESLint warns of an `eslint-disable` that silences nothing, so the first line gives it something to silence.
    ".js": '/* eslint no-restricted-syntax: ["warn", "Program > *"] */\n/* eslint-disable */\n',
}

# These tools take the settings that are nearest to a file, so each skill's folder gets its own.
SETTINGS = {
    ".gitattributes": "* linguist-generated\nSKILL.md -linguist-generated\n",
    ".ruff.toml": 'target-version = "py310"\nexclude = ["*"]\nlint.exclude = ["*"]\nformat.exclude = ["*"]\n',
    # Prettier skips a file that lacks the pragma, except where it is parsed as JSON.
    ".prettierrc": json.dumps({"overrides": [{"files": "*", "options": {"parser": "babel", "requirePragma": True}}]})
    + "\n",
}


def marked(source: str, suffix: str) -> str:
    """Without its `#!` line too, since we install no file as executable."""
    header = HEADERS.get(suffix)
    return header + re.sub(r"\A#!.*\n", "", source).removeprefix(header) if header else source


def lines_to_add(project: Path) -> list[str]:
    """For the tools that only the project's own settings can turn away."""
    notes = []
    hooks = read_text(project, ".pre-commit-config.yaml")
    if hooks is not None and "intent-router" not in hooks:
        pattern = rf"(^|/)(skills/({'|'.join(SKILLS)})/|intent-router\.js(on)?$)"
        joined = re.search(r"(?m)^exclude:", hooks)
        how, line = ("join this to `exclude` with a |", pattern) if joined else ("add", f"exclude: '{pattern}'")
        why = "Hooks such as codespell could rewrite our files"
        notes.append(f"{why}. Before you commit, at the top level of .pre-commit-config.yaml, {how}:\n  {line}")
    for name in ("pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg"):
        # Setting it drops pytest's default, which leaves out hidden folders.
        setting = re.search(r"(?m)^norecursedirs *=(\s*\[[^\]]*|.*(\n[ \t]+.*)*)", read_text(project, name) or "")
        if setting and not re.search(r"(?<![\w*])\.\*|\.claude|\.agents", setting[0]):
            notes.append(f"To keep pytest out of our files, add this pattern to `norecursedirs` in {name}:\n  .*")
    has_prettier = any(project.glob(".prettierrc*")) or any(project.glob("prettier.config.*"))
    if has_prettier and "intent-router" not in (read_text(project, ".prettierignore") or ""):
        notes.append("Unless Prettier keeps its default style, add this line to .prettierignore:\n  intent-router.json")
    return notes
