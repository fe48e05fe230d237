"""A project with decisions in it, made through the real commands."""

import json

from drafts import FILES, ask, draft, emit, probed

LIMITS = "".join(f"export const setting{number} = {number};\n" for number in range(1, 61))


def project_in(folder):
    folder.commit("start", FILES | {"src/limits.ts": LIMITS})
    return folder


def decide(project, text, *flags):
    return project.json("decide", text, *flags)["id"]


def answered(project, name="add_caching", **keys):
    """A contract whose one question the user answered with A. Gives that decision's id."""
    unknown = ask("invalidation_failure")
    unknown["question"] |= {
        "text": "If cache invalidation fails, what happens to the write?",
        "options": [{"id": "A", "text": "the write fails"}, {"id": "B", "text": "it succeeds and serves stale users"}],
    }
    emit(project, draft(intent=name, unknown=[unknown], constraints=[probed()], **keys))
    contract = project.json("answer", name, "A")
    return next(f"{name}#{c['id']}" for c in contract["constraints"] if c["source"] == "asked")


def why(project, *args):
    return [decision["id"] for decision in project.json("why", *args)["decisions"]]


def send(project, event, harness="claude-code", env=None, **fields):
    """The hook's answer to one event; empty if it is silent."""
    payload = {"session_id": "one", "cwd": str(project.path), "hook_event_name": event, **fields}
    payload = {key: value for key, value in payload.items() if value is not None}
    outcome = project.run("hook", harness, stdin=json.dumps(payload), env={"INTENT_HOOK": "debug", **(env or {})})
    assert outcome.code == 0
    return outcome.json if outcome.out else {}
