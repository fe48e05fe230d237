from suite import choice, report
from suite.prompts import descriptions
from suite.runs import Manifest, begin


def test_the_prompts_show_every_description_and_no_label(tmp_path):
    files = choice.prepare(tmp_path, 2)
    prompts = [prompt for batch in choice.batches(tmp_path).values() for prompt in batch]
    assert (len(prompts), sum(prompt.near_miss for prompt in prompts)) == (48, 23)
    assert {prompt.label for prompt in prompts} == {*descriptions(), "none"}
    assert len({wording for prompt in prompts for wording in prompt.wordings}) == 96
    for file, batch in zip(files, choice.batches(tmp_path).values(), strict=True):
        text = file.read_text(encoding="utf-8")
        assert text.count("\n- ") == 23 and all(description in text for description in descriptions().values())
        assert all(f"\n{number}. {prompt.wordings[1]}\n" in text for number, prompt in enumerate(batch, 1))


def test_answers_are_read_as_a_model_saves_them(tmp_path):
    choice.prepare(tmp_path, 1)
    forms = ["{}: {}", "{}. `{}`", "- **{}**: {} (it fits)", "| {} | {} |"]
    for form, (folder, batch) in zip(forms, choice.batches(tmp_path).items(), strict=True):
        lines = [form.format(number, prompt.label.title()) for number, prompt in enumerate(batch, 1)]
        (folder / "answers.txt").write_bytes("\r\n\r\n".join(lines).encode("utf-8-sig"))
    assert [pick.right for pick in choice.picks(tmp_path, 1)] == [True] * 48


def test_another_skill_is_right_only_where_none_of_ours_is():
    def right(label, answer):
        return choice.Pick("text", label, False, answer).right

    assert right("none", "pdf-tools") and right("none", "none")
    assert not any([right("none", "intent-router"), right("none", "unlisted"), right("none", None)])
    assert not any([right("intent-router", "pdf-tools"), right("intent-router", "agent-detector")])


def test_a_batch_that_nobody_ran_is_not_counted_and_a_skipped_prompt_is_wrong(tmp_path):
    begin(tmp_path, Manifest({}, choice=True))
    choice.prepare(tmp_path, 1)
    folder, batch = next(iter(choice.batches(tmp_path).items()))
    (folder / "answers.txt").write_text("\n".join(f"{n}: {p.label}" for n, p in enumerate(batch[:-1], 1)))
    text = report.markdown([report.grade_run(tmp_path, "a model")])
    assert "| right skill chosen | 11 of 12 (92%; 65-99%) |" in text and "| choices not run | 36 |" in text
    assert f"chose nothing, not {batch[-1].label}" in text
