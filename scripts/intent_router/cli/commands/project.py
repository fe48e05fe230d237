"""Show what was detected about this project, or detect it again."""

import os
from argparse import ArgumentParser, Namespace
from datetime import datetime, timezone
from typing import Any

from intent_router.cli.command import Result
from intent_router.routing.required_reading import gather
from intent_router.stacks.project import load_project
from intent_router.stacks.technologies import STACKS
from intent_router.workspace.config import load_config


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("action", choices=("status", "refresh"), nargs="?", default="status")


def run(args: Namespace) -> Result:
    config = load_config(args.root)
    project = load_project(args.root, refresh=args.action == "refresh")
    notes = gather(args.root, "", None, config.conventions, os.environ)
    data: dict[str, Any] = {
        "root": str(args.root),
        "stacks": [{"name": name, "role": STACKS[name].role, "evidence": file} for name, _, file in project.stacks],
        "roles": list(dict.fromkeys(STACKS[name].role for name, _, _ in project.stacks)),
        "tests": project.tests,
        "file_patterns": project.patterns,
        "priority": [*config.priority, *project.priority],
        "conventions": notes.conventions,
        "rules": notes.rules,
        "memory": notes.memory,
        "agile": notes.agile and notes.agile._asdict(),
        "detected_at": datetime.fromtimestamp(project.detected_at, timezone.utc).isoformat(timespec="seconds"),
        "cached": project.cached,
    }
    return Result(data, _text(data))


def _text(data: dict[str, Any]) -> str:
    stacks = [f"{stack['name']} ({stack['evidence']})" for stack in data["stacks"]]
    lines = [f"stack: {', '.join(stacks) or 'none recognised'}"]
    listed = ("roles", "tests", "priority", "conventions", "rules", "memory")
    lines += [f"{key}: {', '.join(data[key])}" for key in listed if data[key]]
    if agile := data["agile"]:
        goal = f'; sprint goal "{agile["sprint_goal"]}"' if agile["sprint_goal"] else ""
        lines.append(f"agile: {agile['why']}{goal}")
    when = f"detected {data['detected_at']} (cached)" if data["cached"] else "detected just now"
    return "\n".join([*lines, f"{when}; `project refresh` looks again"])
