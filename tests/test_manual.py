"""What the skill, the references and the README show is run as it is written."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from fixtures.build import build
from support import LAUNCHER, PROJECT, Folder

SKILL = (PROJECT / "skills/intent-router/SKILL.md").read_text("utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def shell(workspace, script):
    alias = f'intent() {{ {shlex.quote(sys.executable)} {shlex.quote(str(LAUNCHER))} "$@"; }}\n'
    done = subprocess.run(["bash", "-ec", alias + script], cwd=workspace.path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, script + done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def user_api(tmp_path):
    return Folder(build("user-api", tmp_path / "user-api"))


def test_the_skill_is_short_and_approves_nothing_that_runs_a_repositorys_commands():
    assert len(SKILL) <= 12_000
    allowed = re.findall(r'intent\.py" (\w+)', re.search(r"^allowed-tools: .*", SKILL, re.MULTILINE)[0])
    assert set(allowed) == {"probe", "emit", "answer", "show", "list"}
    named = re.findall(r"`(?:references/)?([\w-]+\.md)`", SKILL)
    assert len(named) == 5
    assert all((PROJECT / "references" / name).is_file() for name in named)


def test_the_skills_commands_go_from_request_to_verified(user_api):
    probe, emit, answer, amend, verify = blocks(SKILL, "sh")
    assert "src/cache.ts:12" in shell(user_api, probe)
    assert shell(user_api, emit).startswith("ASK")
    assert shell(user_api, answer).startswith("ROUTE")
    assert "retry once" in shell(user_api, amend)

    routes = user_api.read("src/routes/users.ts")
    invalidation = "  await invalidate(`users:${user.id}`); // DEFAULT_TTL\n"
    user_api.write(
        {
            "src/routes/users.ts": routes.replace(
                "  res.json(publicUser(renamed", invalidation + "  res.json(publicUser(renamed"
            )
        }
    )
    assert shell(user_api, verify).startswith("Intent check: verified")


def test_the_skills_example_by_hand_is_valid_and_real(user_api):
    [example] = blocks(SKILL, "yaml")
    assert user_api.json("validate", "-", stdin=example) == {"problems": []}
    assert user_api.json("emit", "-", stdin=example)["decision"]["state"] == "ASK"


def test_the_support_queue_draft_routes(tmp_path):
    [draft] = blocks((PROJECT / "references/domains.md").read_text("utf-8"), "sh")
    said = shell(Folder(build("support-queue", tmp_path / "queue")), draft)
    assert said.startswith("ROUTE")
    assert "unchecked" not in said


def test_the_demo_prints_what_the_readme_shows(tmp_path):
    readme = (PROJECT / "README.md").read_text("utf-8")
    assert "python3 evals/demo.py" in readme
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "evals/demo.py"], cwd=PROJECT, env=env, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    for line in blocks(readme, "console")[0].splitlines():
        assert line.removesuffix("…").strip() in done.stdout
    assert len(list(tmp_path.glob("*/user-api/.intent/add_caching.intent.yaml"))) == 1
