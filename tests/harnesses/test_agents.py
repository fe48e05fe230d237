"""Each real harness loads the agent that `agents new` writes for it."""

import json

import pytest

from wiring.headless import HEADLESS


@pytest.mark.parametrize("harness", HEADLESS)
def test_a_new_agent_is_offered_to_the_model(harness, converse, project, home):
    project.json("agents", "new", "--domain", "Terraform", "--user", "--harness", harness)
    assert "terraform-expert" in json.dumps(converse(harness, "hello")[-1].body)
