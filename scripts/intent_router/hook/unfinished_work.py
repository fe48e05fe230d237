"""What the hook says of unfinished contracts: at a start, at a prompt that is about one, and at a stop."""

import os
import time
from pathlib import Path

from intent_router.contract.storage.summaries import Summary, unfinished
from intent_router.hook.events import Event
from intent_router.routing.classify.reading import Reading
from intent_router.routing.session.conversation import Conversation
from intent_router.text.listing import listed, tidy
from intent_router.text.words import INSTRUCTION_TERMS, terms

# File systems stamp a file with a coarser clock than `time.time()`.
_CLOCK_SLACK_SECONDS = 0.02
_TRANSCRIPT_TAIL_BYTES = 8 * 1024 * 1024


def mention(root: Path, conversation: Conversation, request: Reading | None) -> str:
    """Those that the request is about; with no request, all."""
    found = [each for each in unfinished(root, time.time()) if not request or _is_about(request, each, conversation)]
    names = listed([f"{tidy(contract.intent, 50)} ({contract.state})" for contract in found])
    return f"Unfinished contracts in .intent/: {names}. The intent-router skill resumes one." if found else ""


def stop_reminder(root: Path, conversation: Conversation, event: Event) -> str:
    # A reminder forces another turn. One that could not be recorded would come again, for ever.
    if event.after_stop_hook or not conversation.is_kept:
        return ""
    since = conversation.started - _CLOCK_SLACK_SECONDS
    routed = [c.intent for c in unfinished(root, time.time()) if c.state == "ROUTE" and c.modified >= since]
    transcript = _tail(event.transcript) if routed else b""
    ours = [intent for intent in routed if not transcript or intent.encode() in transcript]
    due = listed([tidy(intent, 50) for intent in ours if conversation.first_reminder(intent)])
    return due and (
        f"Intent Router: routed in this conversation and not verified: {due}. If the work is done, run the"
        " intent-router skill's `verify`; if not, tell the user what is left. This reminder comes once."
    )


def _is_about(request: Reading, contract: Summary, conversation: Conversation) -> bool:
    """Whether the request names work left by an earlier conversation, of which this one has not been reminded."""
    name = set(terms(contract.intent)) - INSTRUCTION_TERMS
    enough = 1 if request.typed.kind == "continue" else 2
    is_named = len(name.intersection(terms(request.text))) >= enough or contract.intent in request.text
    is_earlier = contract.modified < conversation.started
    return is_named and is_earlier and conversation.is_news(f"contract {contract.intent}")


def _tail(transcript: str) -> bytes:
    """It tells this conversation's contracts from those of another that runs beside it."""
    if not os.path.isfile(transcript):
        return b""
    with open(transcript, "rb") as file:
        file.seek(max(os.path.getsize(transcript) - _TRANSCRIPT_TAIL_BYTES, 0))
        return file.read()
