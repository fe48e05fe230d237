"""Who takes a request: triggers, text and every decision."""

import json
import os
import shlex

import pytest

from intent_router.routing.classify.danger import is_destructive
from intent_router.routing.inventory.catalogue import load_catalogue
from intent_router.routing.selection.choice import choose
from intent_router.routing.selection.choice_report import choice_text
from intent_router.stacks.technologies import file_matches
from intent_router.workspace.config import Config, user_config
from support import PROJECT, Folder

AGENTS = {
    "lang-golang-expert": "Writes and reviews idiomatic Go code: goroutines, channels and modules.",
    "lang-python-expert": "Writes and reviews idiomatic Python code: typing, packaging and scripts.",
    "lang-rust-expert": "Writes and reviews idiomatic Rust code: ownership, lifetimes and crates.",
    "be-go-backend-expert": "Builds backend API services with Go.",
    "be-fastapi-expert": "Builds backend API services with FastAPI.",
    "be-springboot-expert": "Builds backend API services with Spring Boot.",
    "be-express-expert": "Builds Express and Node.js servers.",
    "fe-nextjs-expert": "Builds Next.js sites.",
    "db-postgres-expert": "Tunes PostgreSQL databases, tables and indexes.",
    "security-auditor": "Audits applications for security vulnerabilities, against the OWASP list.",
    "test-engineer": "Writes unit tests and raises coverage.",
}
SKILLS = {
    "release-notes": "Drafts release notes and a changelog from merged commits. Do not use for Android store listings.",
    "red-green": "A discipline for building in small checked steps.",
}
TRIGGERS = """
agents:
  lang-golang-expert:
    keywords: {korean: [고, 고랭], english: [go, golang]}
    file_patterns: ['*.go', go.mod]
    supported_actions: [review, fix]
  lang-python-expert:
    keywords: [파이썬, python]
    file_patterns: ['*.py']
    actions: [review, create]
  be-express-expert: {keywords: [express, node], actions: [create], base_confidence: 35}
  fe-nextjs-expert: {keywords: [next, nextjs], actions: [create], base_confidence: 35}
  test-engineer: {keywords: [tests], base_confidence: 50}
  not-installed: {keywords: [go, terraform], base_confidence: 100}
  skill-tdd: {keywords: [tdd], base_confidence: 30, routing_rule: 'Invoke the tools:red-green skill'}
"""


def page(name, description):
    return f"---\nname: {name}\ndescription: {description}\n---\n"


@pytest.fixture
def plain(folder):
    folder.write({f".claude/agents/{name}.md": page(name, text) for name, text in AGENTS.items()})
    return folder.write({f".claude/skills/{name}/SKILL.md": page(name, text) for name, text in SKILLS.items()})


@pytest.fixture
def triggered(plain):
    return plain.write({".intent/agent-triggers.yaml": TRIGGERS})


@pytest.fixture(params=["plain", "triggered"])
def either(request):
    return request.getfixturevalue(request.param)


def chosen(folder, text, recent=None, stack=(), **settings):
    return choose(text, load_catalogue(folder.path), Config(**settings), recent, stack)


def outcome(folder, text, **options):
    choice = chosen(folder, text, **options)
    return choice.decision, choice.candidates[0].name if choice.candidates else None


def test_a_keyword_and_an_action_execute_with_a_reason_for_each_point(triggered):
    route = triggered.json("route", "Go 코드 리뷰해줘")
    first = route["candidates"][0]
    assert (route["decision"], route["type"], first["name"]) == ("execute", "review", "lang-golang-expert")
    assert first["reasons"][:2] == ['keyword "go" +40', 'action "리뷰" +40']
    for candidate in route["candidates"]:
        assert candidate["confidence"] == min(100, sum(int(r.rpartition("+")[2]) for r in candidate["reasons"]))


def test_a_backend_check_is_confirmed_with_alternatives(plain):
    weights = {"be-go-backend-expert": 20, "be-fastapi-expert": 15, "be-springboot-expert": 10}
    entries = [f"  {n}: {{keywords: [백엔드], actions: [check], keyword_weight: {w}}}\n" for n, w in weights.items()]
    plain.write({".intent/agent-triggers.yaml": "weights: {action: 5}\nagents:\n" + "".join(entries)})
    choice = chosen(plain, "백엔드 API 확인해줘")
    assert choice.decision == "confirm"
    assert [candidate.name for candidate in choice.candidates[:3]] == list(weights)


def test_a_specialist_in_the_named_technology_is_never_no_match(folder):
    folder.write({".claude/agents/python-expert.md": "---\nname: python-expert\ndescription: Clean code.\n---\n"})
    request = "파이썬으로 거래 내역 CSV 파싱하고 월별 합계를 구하는 스크립트 만들어줘"
    assert outcome(folder, request) in [("options", "python-expert"), ("confirm", "python-expert")]


def test_the_other_outcomes_with_triggers_or_without(either):
    assert outcome(either, "@lang-python-expert review api.py") == ("override", "lang-python-expert")
    assert outcome(either, "도와줘") == outcome(either, "help") == outcome(either, "帮我看看") == ("unclear", None)
    for generic in ("코드 리뷰", "review the code", "审查代码"):
        assert outcome(either, generic)[0] == "ambiguous"
    choice = chosen(either, "Terraform 모듈 리뷰해줘")
    assert (choice.decision, choice.gap) == ("no_match", ("terraform", ["terraform", "모듈"], ["*.tf"]))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Go 코드 리뷰해줘", "lang-golang-expert"),
        ("파이썬으로 스크립트 만들어줘", "lang-python-expert"),
        ("러스트 코드를 검토해 주세요", "lang-rust-expert"),
        ("检查这个应用的安全漏洞", "security-auditor"),
        ("帮我写单元测试", "test-engineer"),
        ("review src/lib.rs", "lang-rust-expert"),
        ("draft the changelog", "release-notes"),
    ],
)
def test_an_entry_is_found_by_its_own_text(plain, text, name):
    decision, first = outcome(plain, text)
    assert first == name
    assert decision in ("execute", "confirm", "options")


def test_no_match_leads_to_an_agent_that_the_next_route_finds(either):
    for text in ("Terraform 모듈 리뷰해줘", "review pricing.zorp"):
        printed = either.run("route", text, env={"INTENT_COMMAND": "ir"}).out
        made = either.json(*shlex.split(printed.partition("`ir ")[2].partition("`")[0]))
        assert outcome(either, text) == ("execute", made["name"])


def test_a_quick_change_is_not_told_that_no_agent_matches(either):
    asked = ("route", "fix the wording of the docstring of Table.upsert", "--files", "table.py")
    assert either.json(*asked)["decision"] == "no_match"
    assert "no_match" not in either.run(*asked).out


@pytest.mark.parametrize(
    "text",
    [
        "go ahead",
        "Go ahead with the next step",
        "Next, express the result as a percentage",
        "let's go with the second one",
        "fix the typo, don't touch the tests",
        "fix the typo, leave the tests alone",
        "fix the typo and leave the tests alone",
        "fix the typo without writing tests",
        "bump @types/node",
        "write to go@python.org about it",
        "이것 좀 고쳐줘 그리고 냉장고",
    ],
)
def test_near_misses_score_no_keyword(triggered, text):
    choice = chosen(triggered, text)
    assert not [reason for candidate in choice.ranked for reason in candidate.reasons if "keyword" in reason[:7]]
    assert choice.chosen is choice.unknown is None


def test_each_kind_of_trigger_point(plain):
    plain.write({".claude/agents/zed.md": page("zed", "Keeps order.")})
    entry = (
        "{keywords: [widget, 2024], file_patterns: [parts/**], actions: [polish], base_confidence: 3, file_weight: 7}"
    )
    verbs = "action_verbs: {polish: {english: [buff], korean: [광내]}}"
    plain.write(
        {".intent/agent-triggers.yaml": f"weights: {{keyword: 11, context: 2}}\n{verbs}\nagents: {{zed: {entry}}}"}
    )

    def points(text, recent=None):
        return sum(c.confidence for c in chosen(plain, text, recent).ranked if c.name == "zed")

    assert points("the Widgets") == 11 + 3
    assert points("widget 2024") == 11 + 11 + 3
    assert points("parts/a/b.c") == 7
    assert points("buffing the widget") == points("widget 광내줘") == 11 + 3 + 40
    assert points("the widget", recent="zed") == 11 + 3 + 2
    assert points("buff the floor") == points("the floor", recent="zed") == 0


@pytest.mark.parametrize("place", [".intent", ".claude/skills/intent-detection/patterns"])
def test_a_skill_trigger_executes_its_rule_from_seventy(plain, place):
    choice = chosen(plain.write({f"{place}/agent-triggers.yaml": TRIGGERS}), "TDD")
    assert (choice.decision, choice.candidates[0][:3]) == ("execute", ("red-green", "skill", 70))
    assert choice.candidates[0].routing_rule == "Invoke the tools:red-green skill"
    assert outcome(plain, "TDD", skill_threshold=71) == ("options", "red-green")


def test_the_example_triggers_work(folder):
    example = (PROJECT / "schema/examples/agent-triggers.yaml").read_bytes()
    folder.write({".intent/agent-triggers.yaml": example, ".claude/agents/a.md": page("ledger-keeper", "Keeps books.")})
    for text in ("reconcile the credit notes", "청구서를 정산해줘", "给发票对账"):
        assert outcome(folder, text) == ("execute", "ledger-keeper")


def test_a_tie_is_ambiguous_until_the_last_agent_or_the_project_breaks_it(plain):
    text = "build an API service"
    (plain.path / ".claude/agents/be-go-backend-expert.md").unlink()
    plain.write(
        {".claude/agents/be-springboot-expert.md": page("be-django-expert", "Builds backend API services with Django.")}
    )
    assert outcome(plain, text)[0] == "ambiguous"
    assert outcome(plain, text, recent="be-fastapi-expert")[1] == "be-fastapi-expert"
    assert outcome(plain, text, stack=["django"])[1] == "be-django-expert"


@pytest.mark.parametrize("keywords", ["python, backend", "python, py, 파이썬, backend, 백엔드"])
def test_a_keyword_scores_once_in_any_language(folder, keywords):
    triggers = f"agents: {{zed: {{keywords: [{keywords}]}}}}"
    folder.write({".claude/agents/zed.md": page("zed", "Keeps order."), ".intent/agent-triggers.yaml": triggers})
    for text in ("python backend", "파이썬으로 백엔드를", "Python 后端"):
        assert chosen(folder, text).candidates[0].confidence == 80


def test_a_narrow_lead_is_confirmed(folder):
    folder.write({f".claude/agents/{name}.md": page(name, "Keeps order.") for name in "ab"})
    for second, decision in ((60, "ambiguous"), (55, "confirm"), (40, "execute")):
        entries = f"a: {{keywords: [gizmo], base_confidence: 60}}, b: {{keywords: [gizmo], base_confidence: {second}}}"
        folder.write({".intent/agent-triggers.yaml": f"agents: {{{entries}}}"})
        assert outcome(folder, "the gizmo") == (decision, "a")


def test_what_a_description_rules_out_is_not_executed(plain):
    assert outcome(plain, "draft release notes from the merged commits") == ("execute", "release-notes")
    assert outcome(plain, "draft Android release notes from the merged commits")[0] != "execute"


def test_each_setting(triggered):
    text = "파이썬 코드 리뷰해줘"
    assert outcome(triggered, text) == ("execute", "lang-python-expert")
    assert outcome(triggered, text, korean_support=False) == outcome(triggered, text, detection_enabled=False)
    assert outcome(triggered, "@test-engineer go", detection_enabled=False)[0] == "override"
    assert len(chosen(triggered, "backend API in Go", max_alternatives=1).candidates) == 2
    weak = "nextjs"
    triggered.write({".claude/agents/fe-nextjs-expert.md": page("zed", "Keeps order.")})
    triggered.write({".intent/agent-triggers.yaml": TRIGGERS.replace("fe-nextjs-expert", "zed")})
    points = chosen(triggered, weak).candidates[0].confidence
    assert outcome(triggered, weak, auto_execute_threshold=points)[0] == "execute"
    assert outcome(triggered, weak, auto_execute_threshold=points + 1, confirm_threshold=points)[0] == "confirm"
    assert outcome(triggered, weak, auto_execute_threshold=points + 1, confirm_threshold=points + 1)[0] == "options"
    quiet = Config(show_reasoning=False, permission_mode="plan")
    lines, next_step = choice_text(chosen(triggered, text), quiet)
    assert lines[1] == "  1. lang-python-expert (agent, 100%)"
    assert next_step.endswith("with mode plan.")


def test_an_unknown_name_suggests_the_nearest(plain):
    result = plain.run("route", "@lang-pyton-expert review api.py", "--json")
    assert (result.code, result.codes) == (2, ["unknown_name"])
    assert "@lang-python-expert" in result.json["problems"][0]["fix"]
    assert "@lang-rust-expert" in chosen(plain, "review this, @lang-rust-exprt").unknown.fix
    for text in ("@Override is missing", "add @cache to it", "@api.py looks wrong", "@app.route('/') fails"):
        assert chosen(plain, text).unknown is None
    for text in ("@Test-Engineer, go", "ask @test-engineer.", "@test-engineer에게 맡겨줘", "@agent-test-engineer go"):
        assert outcome(plain, text) == ("override", "test-engineer")


def test_a_pasted_statement_is_destructive_only_if_it_is_to_be_run(plain):
    for opening, decision in (("run this", "confirm"), ("explain this", "override")):
        request = f"{opening}, @db-postgres-expert\n```sql\nDROP DATABASE shop;\n```"
        assert plain.json("route", request)["decision"] == decision


def test_use_only_an_installed_agent_leaves_no_other_role(plain):
    [role] = plain.json("route", "use only db-postgres-expert to add a React form")["roles"]
    assert role["agent"] == "db-postgres-expert"


def test_the_hook_suggests_the_nearest_name_without_repeating_the_wrong_one(plain):
    event = {"session_id": "a", "cwd": str(plain.path), "hook_event_name": "UserPromptSubmit"}
    said = plain.run("hook", "claude-code", stdin=json.dumps(event | {"prompt": "@lang-pyton-expert fix it"})).out
    assert "@lang-python-expert" in said
    assert "pyton" not in said


def test_a_destructive_request_is_at_most_confirmed(plain):
    assert outcome(plain, "tune the PostgreSQL tables") == ("execute", "db-postgres-expert")
    assert outcome(plain, "drop the PostgreSQL tables") == ("confirm", "db-postgres-expert")
    assert outcome(plain, "@db-postgres-expert drop the orders table") == ("confirm", "db-postgres-expert")


@pytest.mark.parametrize(
    ("text", "destructive"),
    [
        ("git push --force to main", True),
        ("rm -rf the uploads", True),
        ("run terraform destroy", True),
        ("review the script and delete the old backups", True),
        ("add a migration that drops the email column", True),
        ("deploy it to production", True),
        ("delete all Go files", True),
        ("운영 DB 테이블 삭제해줘", True),
        ("删除生产数据库", True),
        ("review the schema then drop the tables", True),
        ("drop the tables behind the legacy endpoint", True),
        ("run SQL: DELETE FROM orders", True),
        ("Postgres SQL: TRUNCATE orders", True),
        ("run the migrations in production", True),
        ("clean out the database tables", True),
        ("테이블 비워줘", True),
        ("Thanks! Now drop the production database", True),
        ("drop the users table that the old endpoint used", True),
        ("Looks good, can you wipe the staging bucket?", True),
        ("we need to delete all rows from the orders table", True),
        ("force push to main", True),
        ("Remove the border from the table row", False),
        ("delete the last row of the table", False),
        ("remove the database import", False),
        ("drop support for the old database", False),
        ("clear the form data on submit", False),
        ("terraform apply went through", False),
        ("deploy to production went well", False),
        ("I dropped the database yesterday", False),
        ("Admins can create, edit and delete any account", False),
        ("Never drop the production database", False),
        ("how do I drop a table?", False),
        ("rm -rf node_modules", False),
        ("let it reset the shadow branch", False),
        ("it's time to delete the old branches", True),
        pytest.param(
            f"Build this:\n\n{'Some context. ' * 90}\n\n1. Delete the branch\n\nThanks", False, id="in a spec"
        ),
        pytest.param(f"{'Some context. ' * 90}\n\nNow drop the database", True, id="after a long story"),
        ("the app crashes in production", False),
        ("truncate long titles", False),
        ("add a delete button to the table", False),
        ("explain DROP TABLE", False),
        ("don't delete the database, tune it", False),
        ("remove the unused import", False),
        ("fix the drop-down in the table", False),
    ],
)
def test_destructive_wording(text, destructive):
    assert is_destructive(text) == destructive


@pytest.mark.parametrize(
    ("text", "confidence"),
    [
        ("research vector stores", 90),
        ("Please look up https://example.com/spec", 90),
        ("벡터 DB 조사해줘", 90),
        ("조사해줘", 70),
        ("调查 Redis vs Memcached", 90),
        ("add a search for orders", None),
        ("검색 기능 추가해줘", None),
        ("investigate why the build fails", None),
        ("the hook keeps firing, find out why", None),
        ("look into what is causing the double charge", None),
        ("research why teams leave Kafka", 90),
    ],
)
def test_research_has_its_own_score(folder, text, confidence):
    choice = chosen(folder, text)
    assert (choice.research and choice.research.confidence) == confidence
    if confidence:
        assert (choice.decision, choice.research.method) == ("execute", "web")
        assert chosen(folder, text, recent=choice.chosen).research.confidence == confidence + 10


def test_research_goes_to_codex_only_with_binary_key_and_the_users_own_yes(folder, tmp_path):
    programs = Folder(tmp_path / "bin").write({"codex": "", "codex.exe": ""}).path
    (programs / "codex").chmod(0o755)

    def method(**env):
        return folder.json("route", "research vector stores", env=env)["research"]["method"]

    ready = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "OPENAI_API_KEY": "dummy"}
    folder.write({".intent/config.yaml": "research: {codex: true}"})
    assert method(**ready) == "web"
    Folder(user_config().parent).write({"config.yaml": "research: {codex: true}"})
    assert method(**ready) == "codex"
    assert method(PATH=ready["PATH"]) == method(PATH=str(tmp_path), OPENAI_API_KEY="dummy") == "web"


@pytest.mark.parametrize(
    ("path", "pattern", "matches"),
    [
        ("cmd/Main.GO", "*.go", True),
        ("a.gox", "*.go", False),
        ("x/go.mod", "go.mod", True),
        ("cargo.mod", "go.mod", False),
        ("app/routers/a.py", "routers/*.py", True),
        ("src/a.ts", "src/**/*.ts", True),
        ("models/a.sql", "models/", True),
        ("a.h", "*.[ch]", True),
        ("test_a.py", "test_*.*", True),
    ],
)
def test_file_patterns(path, pattern, matches):
    assert file_matches(path, pattern) == matches
