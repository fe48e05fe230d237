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
MANUAL = ("docs", "docs/benchmarks", "references", "evals", "evals/reports", "evals/delivery")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def steps(page):
    """Each `sh` block, with the files that the fences before it name."""
    files = {}
    for language, path, body in re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        if path:
            files[path] = body
        elif language == "sh":
            yield files, body
            files = {}


def take(workspace, step):
    files, command = step
    outcome = workspace.write(files).run(*shlex.split(command)[1:], launcher=LAUNCHER)
    assert outcome.code == 0, command + outcome.out + outcome.err
    return outcome.out


@pytest.fixture
def user_api(tmp_path):
    return Folder(build("user-api", tmp_path / "user-api"))


def test_the_skill_is_short_and_approves_nothing_that_runs_a_repositorys_commands():
    assert len(SKILL) <= 12_000
    allowed = re.findall(r'intent\.py" (\w+)', re.search(r"^allowed-tools: .*", SKILL, re.MULTILINE)[0])
    assert set(allowed) == {"probe", "emit", "answer", "show", "list", "why"}
    named = re.findall(r"`(?:references/)?([\w-]+\.md)`", SKILL)
    assert len(set(named)) == 5
    assert all((PROJECT / "references" / name).is_file() for name in named)


def test_the_skills_commands_go_from_request_to_verified(user_api):
    probe, emit, answer, verify = steps(SKILL)
    assert "src/cache.ts:12" in take(user_api, probe)
    assert take(user_api, emit).startswith("ASK")
    assert re.match("(?s)ROUTE.*retry once", take(user_api, answer))

    routes = user_api.read("src/routes/users.ts")
    invalidation = "  await invalidate(`users:${user.id}`); // DEFAULT_TTL\n"
    user_api.write(
        {
            "src/routes/users.ts": routes.replace(
                "  res.json(publicUser(renamed", invalidation + "  res.json(publicUser(renamed"
            )
        }
    )
    assert take(user_api, verify).startswith("Intent check: verified")


def test_the_skills_example_by_hand_is_valid_and_real(user_api):
    [example] = blocks(SKILL, "yaml")
    assert user_api.json("validate", "-", stdin=example) == {"problems": []}
    assert user_api.json("emit", "-", stdin=example)["decision"]["state"] == "ASK"


def test_the_support_queue_draft_routes(tmp_path):
    [draft] = steps((PROJECT / "references/domains.md").read_text("utf-8"))
    said = take(Folder(build("support-queue", tmp_path / "queue")), draft)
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
    assert len(list(tmp_path.glob("*/user-api/.intent/short_sessions.intent.yaml"))) == 1


def test_the_tutorial_runs_and_prints_what_it_shows(tmp_path):
    page = (PROJECT / "docs/tutorial.md").read_text("utf-8")
    fences = re.findall(r"^```(sh|text)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    script = "".join(f"echo @@@\n{body}" for language, body in fences if language == "sh")
    python = f'python3() {{ {shlex.quote(sys.executable)} "$@"; }}\n'
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    done = subprocess.run(["bash", "-ec", python + script], cwd=PROJECT, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    outputs = iter(done.stdout.split("@@@\n")[1:])
    for language, body in fences:
        if language == "sh":
            printed = next(outputs)
        else:
            assert all(line in printed for line in body.splitlines()), body + printed


def test_every_link_in_the_manual_leads_somewhere():
    pages = [PROJECT / "README.md", *(page for folder in MANUAL for page in PROJECT.glob(f"{folder}/*.md"))]
    broken = []
    for page in pages:
        for link in re.findall(r"\]\((?!http)([^)]+)\)", re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(PROJECT)}: {link}")
    assert broken == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
