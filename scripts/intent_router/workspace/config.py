"""The settings: the user's `config.yaml`, then the project's over it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from intent_router.bootstrap.folders import INTENT_DIR, config_dir
from intent_router.errors import IntentError, raise_together
from intent_router.workspace.settings import read_settings

PROJECT_CONFIG = f"{INTENT_DIR}/config.yaml"


class Config(NamedTuple):
    """Every setting with its default. `schema/config.schema.json` says what each means."""

    detection_enabled: bool = True
    auto_execute_threshold: int = 90
    confirm_threshold: int = 70
    skill_threshold: int = 70
    show_reasoning: bool = True
    max_alternatives: int = 3
    korean_support: bool = True
    codex_research: bool = False
    permission_mode: str = "inherit"
    ask_budget: int = 3
    questions: str = "auto"
    always_allow: tuple[str, ...] = ()
    timeout_seconds: int = 600
    waive_gates: tuple[str, ...] = ()
    hook_enabled: bool = True
    stop_reminder: bool = False
    refuse_edits: bool = True
    banner: str = "specialist"
    rules_sentinel: bool = True
    priority: tuple[str, ...] = ()
    conventions: str = ".intent/conventions.md"
    models: Mapping[str, Mapping[str, str]] = {}
    # Not a setting: the keys that the project's file holds in vain.
    ignored: tuple[str, ...] = ()
    # Not a setting: whether a file gave `ask_budget`, which is then a ceiling.
    ask_budget_set: bool = False

    @property
    def asks_for_rules_once(self) -> bool:
        return self.rules_sentinel and os.environ.get("MEOWKIT_SKIP_SAFETY_SENTINEL") != "off"


# A field is named as its key is, but for these.
RENAMED = {
    "intent_detection.enabled": "detection_enabled",
    "research.codex": "codex_research",
    "hook.enabled": "hook_enabled",
}
# A cloned repository must not send requests to another vendor, or lift an agent's permissions.
USER_ONLY = ("research.codex", "agents.permission_mode")


def user_config() -> Path:
    return config_dir() / "config.yaml"


def load_config(root: Path) -> Config:
    """Raises the problems of both files at once."""
    layers: list[dict[str, Any]] = []
    errors: list[IntentError] = []
    for path, name in ((user_config(), str(user_config())), (root / PROJECT_CONFIG, PROJECT_CONFIG)):
        try:
            layers.append(read_settings(path, name, "config"))
        except IntentError as error:
            errors.append(error)
    raise_together(errors)
    return merged(*layers)


def merged(user: Mapping[str, Any], project: Mapping[str, Any]) -> Config:
    own = _flat(project)
    values = _flat(user) | {key: value for key, value in own.items() if key not in USER_ONLY}
    fields: dict[str, Any] = {"models": {}, "ignored": tuple(key for key in own if key in USER_ONLY)}
    for key, value in values.items():
        if not key.startswith("models."):
            fields[RENAMED.get(key, key.partition(".")[2])] = tuple(value) if isinstance(value, list) else value
    for layer in (user, project):
        for harness, tiers in layer.get("models", {}).items():
            fields["models"].setdefault(harness, {}).update(tiers)
    return Config(**fields, ask_budget_set="ask_budget" in fields)


def _flat(layer: Mapping[str, Any]) -> dict[str, Any]:
    return {f"{section}.{key}": value for section, keys in layer.items() for key, value in keys.items()}
