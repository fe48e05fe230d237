"""What a plan keeps of a failed acceptance's output, for the next attempt to go by."""

import re

from intent_router.contract.verify.judging import KEPT_OUTPUT_LINES, tail

_FAILURE = re.compile(r"\s*(?:not ok\b|FAIL|--- FAIL|[✖✗●] |E {3}|Traceback|error\b)|.{0,200}: error\b")


def kept(output: str) -> str | None:
    """The tail. Test runners end with their counts, so the first failure goes before it if it came earlier."""
    lines = [line for line in output.splitlines() if line.strip()]
    earlier = lines[:-KEPT_OUTPUT_LINES]
    first = next((at for at, line in enumerate(earlier) if _FAILURE.match(line)), None)
    if first is None:
        return tail(output)
    failure = "\n".join(earlier[first : first + KEPT_OUTPUT_LINES])
    return f"{tail(failure)}\n…\n{tail(output)}"
