"""Pins: enough about a cited text to find it again, as one short string that holds none of the text."""

from base64 import urlsafe_b64encode
from collections.abc import Sequence
from hashlib import blake2s

from intent_router.workspace.secrets import redact


def make_pin(lines: Sequence[str], first: int | None, last: int | None) -> str:
    """The pin of lines `first` to `last` (from 1, inclusive), or of the whole file if `first` is None."""
    cited = lines if first is None else lines[first - 1 : last or first]
    text = " ".join(redact("\n".join(cited)).split())
    return "v1." + urlsafe_b64encode(blake2s(text.encode("utf-8", "replace"), digest_size=6).digest()).decode()
