"""The ways in which an eval stops short, in the product's own error types and so with its exit codes."""

from intent_router.errors import BadInput, EnvironmentFailed, Problem


def bad_input(where: object, message: str, fix: str) -> BadInput:
    return BadInput(Problem("bad_input", str(where), message, fix))


class HarnessFailed(EnvironmentFailed):
    """Missing, logged out or timed out. That says nothing about the skill, so it is never a failed case."""

    def __init__(self, harness: str, reason: str, fix: str) -> None:
        super().__init__(Problem("harness_failed", harness, reason, fix))
        self.reason = reason
