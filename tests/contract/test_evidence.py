"""Each evidence token: what is accepted, and what a refusal says."""

import pytest

from drafts import CACHE, ask, draft, emit, inferred, probed, refused
from fixtures.build import build
from support import Folder

NOTES = "docs/design%20notes.md"


def cite(project, cases):
    constraints = [probed(token, quote, f"fact {at}") for at, (token, quote, *_) in enumerate(cases)]
    return draft(constraints=constraints)


def test_real_evidence_is_saved_as_corrected(project):
    emit(project, draft(intent="earlier", unknown=[ask()]))
    project.json("answer", "earlier", "B")
    commit = project.git("rev-parse", "--short", "HEAD")
    cases = [
        ("src/cache.ts", None, "src/cache.ts"),
        ("src", None, "src"),
        ("./src/cache.ts:4", "const  DEFAULT_TTL", "src/cache.ts:4"),
        ("src\\cache.ts:1", "DEFAULT_TTL", "src/cache.ts:4"),
        ("src/cache.ts:900", "DEFAULT_TTL", "src/cache.ts:4"),
        ("src/cache.ts:3-6", "DEFAULT_TTL", "src/cache.ts:3-6"),
        ("src/cache.ts:6-90", "load", "src/cache.ts:6-8"),
        ("src/cache.ts:1", "load) {\nreturn (await", "src/cache.ts:6-7"),
        ("src/cache.ts:4", "…const … = 300…", "src/cache.ts:4"),
        (f"{project.path}/README.md", None, "README.md"),
        ("docs/design notes.md:5", "Redis", f"{NOTES}:5"),
        (f"{NOTES}#shared-cache-v2", None, f"{NOTES}#shared-cache-v2"),
        ("doc:design%20notes#shared-cache-v2", "in Redis", "doc:design%20notes#shared-cache-v2"),
        ("record:orders/ORD-2", "total: 189.00", "record:orders/ORD-2"),
        (f"git:{commit}", "shared cache", f"git:{commit}"),
        ("git:#7", None, "git:#7"),
        ("none:memcached,rate-limit", None, "none:memcached,rate-limit"),
        ("intent:earlier#c1", None, "intent:earlier#c1"),
    ]
    constraints = emit(project, cite(project, cases))["constraints"]
    assert [constraint["evidence"] for constraint in constraints] == [case[2] for case in cases]
    assert not any(constraint.get("unchecked") for constraint in constraints)


def test_what_cannot_be_checked_is_marked_and_never_run(project):
    cases = [(token, None) for token in ("run:touch ran", "url:https://example.com", "doc:wiki#x", "record:crm/1")]
    assert all(constraint["unchecked"] for constraint in emit(project, cite(project, cases))["constraints"])
    assert project.run("show", "add_caching").out.count("unchecked") == 4
    assert not (project.path / "ran").exists()


def test_invented_evidence_is_refused_with_the_nearest_real(project, tmp_path):
    emit(project, draft(intent="earlier", constraints=[inferred()], unknown=[ask()]))
    project.json("answer", "earlier", "B")
    commit = project.git("rev-parse", "--short", "HEAD")
    dangling = project.git("commit-tree", "-m", "lost", "HEAD^{tree}")
    (tmp_path / "outside.txt").write_text("private")
    (project.path / "link.txt").symlink_to(tmp_path / "outside.txt")
    project.write({".env": "TOKEN=abc123456\n"})
    (project.path / "harmless.txt").symlink_to(".env")
    cases = [
        ("src/cahce.ts:4", "DEFAULT_TTL", "no_such_file", "src/cache.ts"),
        ("lib/users.ts", None, "no_such_file", "src/users.ts"),
        ("src/cache.ts:4", None, "missing_quote", "DEFAULT_TTL = 300"),
        ("src/cache.ts:90", None, "no_such_line", "src/cache.ts:8"),
        ("src/cache.ts:4", "DEFAULT_TTL = 60", "no_such_quote", "src/cache.ts:4"),
        ("src/cache.ts:4", "…", "no_such_quote", "src/cache.ts"),
        ("src/cache.ts", "memcached", "no_such_quote", "src/cache.ts"),
        (f"{NOTES}#shared-cach", None, "no_such_heading", f"{NOTES}#shared-cache-v2"),
        ("doc:design%20notes#cache", None, "no_such_heading", "#shared-cache-v2"),
        ("record:orders/ORD-22", None, "no_such_record", "record:orders/ORD-2"),
        ("record:orders/ORD-2", "total: 14.00", "no_such_quote", "189.00"),
        ("git:0123abc", None, "no_such_commit", f"git:{commit}"),
        (f"git:{dangling}", None, "no_such_commit", f"git:{commit}"),
        ("git:#70", None, "no_such_commit", "#7"),
        ("git:HEAD", None, "no_such_commit", f"git:{commit}"),
        ("git:--output=x", None, "no_such_commit", f"git:{commit}"),
        (f"git:{commit}", "reverted for good", "no_such_quote", "Add the shared cache"),
        ("none:memcached,redis", None, "not_absent", "`redis` is there"),
        ("intent:earlier#c1", None, "no_such_answer", "intent:earlier#c2"),
        ("intent:erlier#c2", None, "no_such_answer", "intent:earlier"),
        ("user:request", None, "bad_evidence", "inferred"),
        ("../outside.txt", None, "outside_workspace", "workspace"),
        (str(tmp_path / "outside.txt"), None, "outside_workspace", "workspace"),
        ("link.txt:1", "private", "outside_workspace", "workspace"),
        ("%2E%2E/outside.txt", None, "outside_workspace", "workspace"),
        (".env:1", "TOKEN", "never_evidence", "template"),
        ("harmless.txt", None, "never_evidence", "template"),
        (".git/HEAD", None, "never_evidence", "git:"),
        (".intent/earlier.intent.yaml", None, "never_evidence", "intent:"),
        ("a%00b", None, "no_such_file", "probe"),
        ("x" * 5000, None, "no_such_file", "nearest"),
    ]
    problems = refused(project, "emit", "-", stdin=cite(project, cases))
    by_place = {problem["where"].partition(" ")[0]: problem for problem in problems}
    for at, (token, _, code, hint) in enumerate(cases):
        problem = by_place[f"constraints[{at}]"]
        assert problem["code"] == code, token
        assert hint in problem["message"] + problem["fix"], token
    assert "abc123456" not in str(problems)


def test_a_secret_in_a_quote_stays_out_of_the_contract(project):
    project.write({"app.yaml": 'api_key: "hunter2hunter2"\n'})
    emit(project, cite(project, [("app.yaml:1", 'api_key: "hunter2hunter2"'), ("app.yaml:1", 'key: "[redacted]"')]))
    assert "hunter2" not in project.read(".intent/add_caching.intent.yaml")


def test_a_file_with_a_bom_crlf_and_a_form_feed_keeps_its_line_numbers(project):
    project.write({"src/cache.ts": "\ufeff" + CACHE.replace("\n\n", "\n\f\n").replace("\n", "\r\n")})
    constraints = emit(project, cite(project, [("src/cache.ts:9", "300;"), ("src/cache.ts:1", "import")]))[
        "constraints"
    ]
    assert [constraint["evidence"] for constraint in constraints] == ["src/cache.ts:4", "src/cache.ts:1"]


def test_a_commit_that_a_shallow_clone_lacks_is_unchecked(project, tmp_path):
    first = project.git("rev-parse", "HEAD")
    project.commit("Second")
    project.git("clone", "--quiet", "--depth=1", project.path.as_uri(), str(tmp_path / "shallow"))
    shallow = Folder(tmp_path / "shallow")
    assert emit(shallow, cite(shallow, [(f"git:{first}", None)]))["constraints"][0]["unchecked"]


@pytest.mark.parametrize(
    ("fixture", "request_text"),
    [
        ("user-api", "add caching to the user API"),
        ("user-api", "refactor auth"),
        ("user-api", "add rate limiting to login"),
        ("support-queue", "refund the damaged grinder in TCK-501"),
    ],
)
def test_emit_accepts_every_pointer_that_probe_prints(tmp_path, fixture, request_text):
    workspace = Folder(build(fixture, tmp_path / fixture))
    found = workspace.json("probe", request_text, "--budget", "9000")
    cases = [(finding["evidence"], finding["excerpt"]) for finding in found["findings"]]
    cases += [(file["path"], None) for file in found["files"]]
    constraints = emit(workspace, cite(workspace, cases))["constraints"]
    assert len(cases) > 8
    assert [constraint["evidence"] for constraint in constraints] == [token for token, _ in cases]
    assert not any(constraint.get("unchecked") for constraint in constraints)
