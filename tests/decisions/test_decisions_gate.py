import os
import sys

import pytest

from deciding import LIMITS, answered, decide
from support import Folder

NO_LODASH = "! grep -rq lodash src"
LODASH = {"src/new.ts": "import lodash\n"}


def gate(project, *flags, env=None):
    return project.run("check", "--base", "main", "--json", *flags, env=env)


def branch(project):
    project.commit("decided")
    project.git("checkout", "-qb", "work")


def warnings(outcome):
    return [warning["code"] for warning in outcome.json["warnings"]]


@pytest.fixture
def rule(project):
    id = decide(project, "Never use lodash", "--check", NO_LODASH)
    branch(project)
    return id


def test_a_change_with_no_contract_that_breaks_a_check_fails_when_checks_are_run(project, rule):
    assert gate(project, "--run").code == 0
    project.commit("break it", LODASH)
    assert gate(project).code == 0
    outcome = gate(project, "--run")
    assert (outcome.code, outcome.codes) == (1, ["decision_broken"])
    assert f"{rule}: Never use lodash" in outcome.json["problems"][0]["message"]


def test_the_gate_says_whether_it_ran_the_decisions_checks(project, rule):
    assert "1 decision check not run without --run)" in project.run("check", "--base", "main").out
    assert "1 decision check run)" in project.run("check", "--base", "main", "--run").out


def test_a_change_that_replaces_the_decision_passes_and_shows_it(project, rule):
    new = decide(project.write(LODASH), "Lodash is fine now", "--replaces", rule)
    outcome = gate(project, "--run")
    assert outcome.code == 0
    assert [(entry["id"], entry["replaced_by"]) for entry in outcome.json["decisions"]] == [(rule, new)]
    for form in ("text", "markdown", "github"):
        assert "Lodash is fine now" in project.run("check", "--base", "main", "--format", form).out


def test_deleting_or_editing_the_rule_does_not_get_past_its_check(project, rule):
    path = f".intent/decisions/{rule}.yaml"
    project.write(LODASH | {path: "version: 1\ntext: Never use lodash\n"})
    outcome = gate(project, "--run")
    assert (outcome.codes, warnings(outcome)) == (["decision_broken"], ["decision_edited"])
    (project.path / path).unlink()
    assert gate(project, "--run").codes == ["decision_removed", "decision_broken"]
    project.write({path: "text: ["})
    assert gate(project).code == 1


def test_a_check_that_failed_at_the_base_is_a_warning(project):
    decide(project.write(LODASH), "Never use lodash", "--check", NO_LODASH)
    branch(project)
    project.commit("unrelated", {"README.md": "# New\n"})
    outcome = gate(project, "--run")
    assert (outcome.code, warnings(outcome)) == (0, ["decision_already_broken"])


def test_the_base_has_the_ignored_tools_and_the_users_checkout_is_left_alone(project):
    project.write({".gitignore": "tools/\n", "tools/lint.sh": "! git grep -q lodash -- src"})
    decide(project, "Never use lodash", "--check", "bash tools/lint.sh")
    branch(project)
    project.commit("break it", LODASH)
    assert gate(project, "--run", env={"GIT_INDEX_FILE": str(project.path / ".git/index")}).codes == ["decision_broken"]
    assert project.git("status", "--short", "--branch") == "## work"
    assert project.read("tools/lint.sh")


def test_an_editable_install_does_not_make_the_base_look_broken(project):
    project.write({"pyproject.toml": "", "src/shop.py": "LIMIT = 5\n"})
    # As an editable install does, this puts the checkout's own folder last on the path.
    program = f"import sys; sys.path.append(r'{project.path / 'src'}'); import shop; assert shop.LIMIT == 5"
    decide(project, "Five is fixed", "--check", f"'{sys.executable}' -B -c \"{program}\"")
    branch(project)
    assert gate(project.write({"src/shop.py": "LIMIT = 6\n"}), "--run").codes == ["decision_broken"]


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_nor_does_a_workspace_package_in_node_modules(project):
    project.write({".gitignore": "node_modules/\n", "node_modules/@shop/other/index.js": ""})
    (project.path / "node_modules/@shop/api").symlink_to("../../src")
    decide(project, "Never use lodash", "--check", "! grep -rq lodash node_modules/@shop/api/")
    branch(project)
    assert gate(project.write(LODASH), "--run").codes == ["decision_broken"]


def test_an_edit_to_a_checks_script_lists_its_decision(project):
    id = decide(project.write({"lint.sh": NO_LODASH}), "Never use lodash", "--check", "sh lint.sh")
    branch(project)
    listed = gate(project.write({"lint.sh": "true", **LODASH}), "--run").json["decisions"]
    assert [(entry["id"], entry["where"]) for entry in listed] == [(id, "lint.sh")]


@pytest.mark.parametrize("depth", [[], ["--depth=1"]])
def test_in_a_ci_clone_a_check_can_name_a_remote_branch(project, home, depth):
    decide(project, "The readme is frozen", "--check", "git diff --exit-code origin/main -- README.md")
    project.commit("decided")
    home.git("clone", "--quiet", *depth, project.path.as_uri(), "ci")
    clone = Folder(home.path / "ci")
    clone.git("checkout", "--quiet", "--detach")
    clone.git("branch", "-D", "main")
    clone.commit("break it", {"README.md": "# New\n"})
    assert clone.run("check", "--base", "origin/main", "--run", "--json").codes == ["decision_broken"]


def test_decisions_whose_lines_or_paths_are_touched_are_listed(project):
    lines = decide(project, "Five is fixed", "--applies", "src/limits.ts:5")
    paths = decide(project, "Migrations are generated", "--applies", "db/")
    project.write({"src/limits.ts": "// moved\n" * 9 + LIMITS})
    branch(project)
    project.write({"src/limits.ts": project.read("src/limits.ts").replace("= 40;", "= 0;")})
    outcome = gate(project)
    assert (outcome.json["decisions"], warnings(outcome)) == ([], ["decision_unmatched"])
    project.write({"src/limits.ts": project.read("src/limits.ts").replace("= 5;", "= 0;"), "db/1.sql": ""})
    outcome = gate(project)
    listed = {entry["id"]: entry["where"] for entry in outcome.json["decisions"]}
    assert (outcome.code, listed, warnings(outcome)) == (0, {lines: "src/limits.ts:14", paths: "db/1.sql"}, [])


def test_a_replaced_answer_is_no_longer_listed(project):
    id = answered(project)
    branch(project)
    project.write({"src/cache.ts": project.read("src/cache.ts").replace("300", "5")})
    assert [entry["id"] for entry in gate(project).json["decisions"]] == [id]
    assert project.run("check", "--base", "main").out.count("the write fails") == 1
    decide(project, "Stale is fine", "--replaces", id)
    assert gate(project).json["answers"] == []
