import pytest
import yaml
from jsonschema import Draft202012Validator

from intent_router.bootstrap.folders import cache_dir
from intent_router.errors import BadInput, Refused
from intent_router.formats.schemas import load_schema
from intent_router.workspace.config import Config, load_config, merged, user_config
from support import PROJECT, Folder

EXAMPLES = PROJECT / "schema" / "examples"


def configured(folder, project="", user=""):
    Folder(user_config().parent).write({"config.yaml": user})
    return load_config(folder.write({".intent/config.yaml": project}).path)


def test_no_file_and_an_empty_file_give_the_defaults(folder):
    assert load_config(folder.path) == configured(folder, "# nothing yet\n") == Config()


def test_the_schema_and_the_code_have_the_same_keys_and_defaults():
    sections = load_schema("config")["properties"]
    defaults = {
        name: {key: rule["default"] for key, rule in section["properties"].items()}
        for name, section in sections.items()
        if name != "models"
    }
    assert merged(defaults, {}) == Config(ask_budget_set=True)
    assert sum(map(len, defaults.values())) == len(set(Config._fields) - {"models", "ignored", "ask_budget_set"})


def test_every_key_is_in_the_manual_and_the_example():
    manual = (PROJECT / "docs" / "configuration.md").read_text(encoding="utf-8")
    example = yaml.safe_load((EXAMPLES / "config.yaml").read_bytes())
    for name, section in load_schema("config")["properties"].items():
        for key in section["properties"] if name != "models" else ():
            assert f"`{name}.{key}`" in manual
            assert key in example[name]


def test_the_project_wins_key_by_key(folder):
    config = configured(
        folder,
        project="verify: {timeout_seconds: 5}\nmodels: {codex: {opus: big}}",
        user="verify: {timeout_seconds: 9, always_allow: [a]}\nmodels: {codex: {opus: old, haiku: small}}",
    )
    assert (config.timeout_seconds, config.always_allow) == (5, ("a",))
    assert config.models == {"codex": {"opus": "big", "haiku": "small"}}


def test_a_project_cannot_grant_itself_codex_or_permissions(folder):
    text = "research: {codex: true}\nagents: {permission_mode: bypassPermissions}"
    config = configured(folder, project=text)
    assert (config.codex_research, config.permission_mode) == (False, "inherit")
    assert config.ignored == ("research.codex", "agents.permission_mode")
    config = configured(folder, user=text)
    assert (config.codex_research, config.permission_mode) == (True, "bypassPermissions")


def test_a_file_as_windows_saves_it(folder):
    config = configured(folder, "\ufeffHook:\r\n\r\n  Enabled: Off\r\nagent_detector:\r\n  banner: NEVER\r\n")
    assert (config.hook_enabled, config.banner) == (False, "never")


def test_the_mistakes_of_both_files_are_named_at_once_and_every_time(folder):
    for _ in range(2):
        with pytest.raises(Refused) as caught:
            configured(folder, project="hook: {enabeld: true}", user="contract: {ask_budget: many}")
        first, second = caught.value.problems
        assert first.where == f"{user_config()}: contract.ask_budget"
        assert (second.where, second.fix) == (".intent/config.yaml: hook", "did you mean `enabled`?")


def test_broken_yaml_is_bad_input(folder):
    with pytest.raises(BadInput, match=r"config\.yaml:1"):
        configured(folder, "hook: [a")


def test_an_edit_of_the_same_size_is_seen_and_a_damaged_cache_is_not(folder):
    assert configured(folder, "contract: {ask_budget: 1}").ask_budget == 1
    assert configured(folder, "contract: {ask_budget: 2}").ask_budget == 2
    for path in (cache_dir() / "config").iterdir():
        path.write_bytes(path.read_bytes().replace(b'"ask_budget": 2', b'"ask_budget": 7'))
    assert load_config(folder.path).ask_budget == 2


@pytest.mark.parametrize("name", ["config", "agent-triggers"])
def test_the_example_is_valid(name):
    schema = load_schema(name)
    Draft202012Validator.check_schema(schema)
    assert Draft202012Validator(schema).is_valid(yaml.safe_load((EXAMPLES / f"{name}.yaml").read_bytes()))
