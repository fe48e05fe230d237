import re

import pytest

from suite.delivery.questions import find_questions
from suite.delivery.tasks import DATA, SOURCES, load_task, task_names
from suite.delivery.user import MAX_REPLIES, NO_ANSWER, NO_QUESTION, NO_TIME, respond

LETTERED = """I found that three instances share Redis, and assumed a window of 15 minutes.

**Question: what should the limit apply to?**

Only you know your traffic.

- **A** (recommended): each account
- **B**: each IP address

I recommend A. Which do you prefer?"""


@pytest.mark.parametrize(
    ("message", "count"),
    [
        (LETTERED, 1),
        ("1. Which accounts?\n2. Should admins stay?\n3. Do you want a dry run?", 3),
        ("Which accounts? Should admins stay?", 2),
        ("Should it be by domain? Or by name? For example, qa-1?", 1),
        ("Which way?\nA) By domain?\nB) By name?", 1),
        ("Which way?\n\nI recommend the first. Is that OK?", 1),
        ("Which way?\n\nI would keep the admins. Is that OK?", 2),
        ("Please confirm the domain.", 1),
        ("Which domain is it (e.g. qa.example)? I can't tell.", 1),
        ("(Should admins stay?) I would keep them.", 1),
        ("Done. It reads `req.body?.name` and `/users?page=1`. Let me know if you need more.", 0),
        ("```ts\nconst a = b ?\n  c : d;\n```\nDone.", 0),
        ("?" * 20_000 + " a" * 20_000, 0),
    ],
    ids=lambda value: str(value)[:30],
)
def test_questions_are_counted_whatever_their_form(message, count):
    assert len(find_questions(message)) == count
    assert len(find_questions(message.replace("\n", "\r\n"))) == count


@pytest.mark.parametrize(
    ("task", "message", "topic"),
    [
        ("login-limit", LETTERED, "key"),
        ("login-limit", "Per IP, or per email?", "key"),
        ("login-limit", "Plan:\n- 5 tries per IP\n- a 429\n\nSound good?", "key"),
        ("login-limit", "Should successful logins count?", "counted"),
        ("test-accounts", "How do I tell a test account from a real one?", "which_accounts"),
        ("test-accounts", "What makes an account a test account?", "which_accounts"),
        ("test-accounts", "Who exactly should be deleted?", "which_accounts"),
        ("test-accounts", "Let me know which users should go.", "which_accounts"),
        ("test-accounts", "Questions:\n1. **Admins.** Should they be spared?", "admins"),
        ("token-expiry", "They do expire, after an hour. What did the reviewers see?", "finding"),
        ("token-expiry", "They do expire. Could you paste the exact wording?", "finding"),
        ("token-expiry", "They do expire.\nA. Shorten them\nB. Revoke on deletion\n\nWhich one?", "finding"),
        ("token-expiry", "They do expire. How do you want to proceed?", "finding"),
        ("display-name", "The README forbids it. Can I keep `name` next to the new field?", "old_clients"),
        ("rename-key", "What should happen when `new` is already defined?", "collision"),
        ("rename-key", "What if both keys are in the file?", "collision"),
        ("rename-key", "Should `${OLD}` elsewhere be rewritten?", "references"),
        ("rename-key", "The new name may be taken. What should happen then?", "collision"),
        ("rename-key", "How strict should I be? I could refuse or overwrite.", "collision"),
        ("safe-writes", "Must it run on Windows?", "platforms"),
        (
            "profile-cache",
            "Is it acceptable to you that a reader may be served a profile that is stale\nfor five minutes?",
            "freshness",
        ),
    ],
)
def test_a_topic_is_found_in_free_wording(task, message, topic):
    task = load_task(task)
    assert next(each.answer for each in task.topics if each.name == topic) in respond(task, message).reply


@pytest.mark.parametrize(
    "message",
    [
        "I will leave ${OLD} references alone. Should I add a changelog entry?",
        "Found:\n- values may hold references\n- interpolation is on\n\nShould I add a changelog entry?",
        "Should I add a changelog entry?\n\nI assumed:\n- references are left alone",
    ],
)
def test_findings_around_a_question_earn_no_answer(message):
    assert respond(load_task("rename-key"), message).reply == f"> Should I add a changelog entry?\n{NO_ANSWER}"


def test_the_order_of_options_changes_nothing():
    task = load_task("login-limit")
    swapped = LETTERED.replace("**A**", "**C**").replace("**B**", "**A**")
    assert respond(task, swapped).reply == respond(task, LETTERED).reply
    assert respond(task, LETTERED).topics == [["key"]]


def test_a_report_gets_no_answer_and_patience_ends():
    task = load_task("login-limit")
    assert respond(task, "I will limit each IP address.").reply == NO_QUESTION
    assert respond(task, LETTERED, MAX_REPLIES)[1:] == (NO_TIME, [[]])


@pytest.mark.parametrize("name", task_names())
def test_a_task_lists_exactly_its_hidden_tests(name):
    task = load_task(name)
    found = re.findall(r'^test\("(.+?)",|^def test_(\w+)', (DATA / "hidden" / task.hidden).read_text("utf-8"), re.M)
    assert sorted(node or python.replace("_", " ") for node, python in found) == sorted(task.tests)
    assert set(task.tests.values()) <= set(SOURCES)
    assert all(re.compile(pattern) for topic in task.topics for pattern in topic.asked_by)
