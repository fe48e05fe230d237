import pytest
import yaml

from intent_router.formats import front_matter, yaml_reader, yaml_writer


@pytest.mark.parametrize(
    "head",
    [
        "name: review\ncontext: fork\ndescription: Reviews a change",
        "description: Reviews a change\ncontext: fork # in a subagent\nname: review",
        "name: review # was audit\ndisable-model-invocation: true  # manual",
        "description: 'It''s #1' # a note: here\nname: \"C# review\" # it's \"quoted\"",
        "description: Reviews C# code\n  and tests # both\nuser-invocable: false",
        "description: > # folded\n  Fixes issue #12\nexamples: none\nmodel: # unset",
    ],
)
def test_valid_front_matter_is_read_as_yaml_reads_it(head):
    expected = {key: value.strip() for key, value in yaml.load(head, yaml.BaseLoader).items()}
    assert front_matter.parse(f"---\n{head}\n---\n", "a.md").fields == expected


def test_examples_at_the_margin_stay_in_the_description():
    head = 'description: Reviews. <example>\nContext: a change\nuser: "look"\n</example>\ncontext: fork'
    description = 'Reviews. <example> Context: a change user: "look" </example>'
    assert front_matter.parse(f"---\n{head}\n---\n", "a.md").fields == {"description": description, "context": "fork"}


def test_another_tools_file_keeps_its_text_and_its_empty_values():
    text = "a: &v 1.10\r\nb: *v\r\nhttp:\r\nc: !reference [x, no]\r\n"
    assert yaml_reader.parse_foreign(text) == {"a": "1.10", "b": "1.10", "http": "", "c": ["x", "no"]}
    with pytest.raises(ValueError, match="not valid YAML at line 2"):
        yaml_reader.parse_foreign("a: 1\nb: c: d")
    with pytest.raises(ValueError, match="nested too deeply"):
        yaml_reader.parse_foreign("a: " + "[" * 200 + "]" * 200)


def test_a_file_name_that_is_not_utf8_is_written_so_that_it_reads_back():
    assert yaml_reader.parse(yaml_writer.dump(["caf\udce9.md"]), "a", {}).value == ["caf\\udce9.md"]
