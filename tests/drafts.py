"""A small project, and drafts about it."""

import json

import yaml

CACHE = """\
import { Redis } from "ioredis";

/** Seconds until an entry expires. */
export const DEFAULT_TTL = 300;

export async function cached(key, load) {
  return (await store.get(key)) ?? load();
}
"""
FILES = {
    "src/cache.ts": CACHE,
    "src/users.ts": 'export const users = router();\nusers.get("/", listUsers);\n',
    "docs/design notes.md": "# Notes\n\n## Shared cache (v2)\n\nEntries live in Redis.\n",
    "orders.csv": "order_id,total\nORD-1,14.00\nORD-2,189.00\n",
    "README.md": "# Shop\n",
}
SAVED = ".intent/add_caching.intent.yaml"


def draft(**keys):
    return {"request": "add caching", "intent": "add_caching", "objects": ["GET /users"], **keys}


def amendment(**keys):
    return {"intent": "add_caching", **keys}


def explicit(text="the suite stays green", **keys):
    return {"source": "explicit", "text": text, **keys}


def probed(evidence="src/cache.ts:4", quote="DEFAULT_TTL", text="use the shared expiry", **keys):
    return {"source": "probed", "text": text, "evidence": evidence, **({"quote": quote} if quote else {}), **keys}


def inferred(text="keys hold the id", **keys):
    return {"source": "inferred", "text": text, "evidence": "user:request", **keys}


def ask(field="stale", check=None, **keys):
    options = [{"id": "A", "text": f"{field}: skip", **({"check": check} if check else {})}, {"id": "B", "text": "no"}]
    question = {"text": f"What of {field}?", "why_human": "a trade-off", "recommended": "A", "options": options}
    return {"field": field, "kind": "ask", "question": question, **keys}


def as_text(document):
    return document if isinstance(document, str | bytes) else json.dumps(document)


def emit(project, document, *flags):
    return project.json("emit", "-", *flags, stdin=as_text(document))


def snapshot(project):
    return {path: path.read_bytes() for path in project.path.glob(".intent/**/*.yaml")}


def refused(project, *args, stdin="", code=1):
    """The problems of a command that must fail, and change nothing."""
    before = snapshot(project)
    outcome = project.run(*args, "--json", stdin=as_text(stdin))
    assert outcome.code == code, outcome.out
    assert snapshot(project) == before
    assert outcome.json["problems"]
    assert all(all(problem[key] for key in ("code", "message", "fix")) for problem in outcome.json["problems"])
    return outcome.json["problems"]


def refusal(project, document, *flags, code=1):
    """The one problem of a draft."""
    [problem] = refused(project, "emit", "-", *flags, stdin=document, code=code)
    return problem


def saved(project, name=SAVED):
    return yaml.safe_load(project.read(name))


def counters(contract):
    keys = ("unknowns_found", "resolved_by_probe", "asked", "inferred", "questions_spent")
    return tuple(contract["resolution"][key] for key in keys)
