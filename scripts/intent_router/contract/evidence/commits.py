"""`git:<sha>` and `git:#<pr>`."""

import re
from pathlib import Path

from intent_router.contract.evidence import quotes
from intent_router.contract.evidence.cited import Cited, NotThere, did_you_mean
from intent_router.workspace.files import split_lines
from intent_router.workspace.git import GitFailed, commit_of, git, in_repository, is_shallow

_SEARCHED_FOR_NEAREST = 2000


def check_commit(root: Path, reference: str, quote: str | None, claim: str) -> Cited:
    """`claim` is the constraint's text, which helps to find the commit that was meant."""
    token = f"git:{reference.lower()}"
    if not in_repository(root):
        raise NotThere("no_such_commit", "this workspace has no git history", "cite a file instead")
    try:
        commit = _find(root, reference.lower())
        if commit is None and is_shallow(root) and re.fullmatch(r"#\d+|[0-9a-f]{4,64}", reference.lower()):
            return Cited(token, unchecked=True)
        if commit is None:
            fix = did_you_mean(_nearest(root, reference, claim), "there are no commits: cite a file instead")
            raise NotThere("no_such_commit", "is not in the history", fix)
        if quote:
            _require_quote(root, commit, quote)
    except GitFailed:
        return Cited(token, unchecked=True)
    return Cited(token)


def _find(root: Path, reference: str) -> str | None:
    if re.fullmatch(r"#\d+", reference):
        pattern = f"--grep=[#!]{reference[1:]}([^0-9]|$)"
        return git(root, "log", "--all", "-1", "--format=%H", "--extended-regexp", pattern).strip() or None
    commit = commit_of(root, reference) if re.fullmatch(r"[0-9a-f]{4,64}", reference) else None
    # A commit that no branch leads to is in this clone only, and not for long.
    return commit if commit and not git(root, "rev-list", "-1", commit, "--not", "--all") else None


def _nearest(root: Path, reference: str, claim: str) -> str | None:
    log = split_lines(git(root, "log", "--all", f"-{_SEARCHED_FOR_NEAREST}", "--format=%h %s"))
    if mistyped := next((line for line in log if line.startswith(reference[:4])), None):
        return f"git:{quotes.excerpt(mistyped)}"
    close = quotes.closest(log, claim or reference)
    return f"git:{close[1]}" if close else None


def _require_quote(root: Path, commit: str, quote: str) -> None:
    message = split_lines(git(root, "show", "--no-patch", "--format=%B", commit))
    if quotes.spans(message, quote):
        return
    patch = split_lines(git(root, "show", "--format=", "--no-ext-diff", "--no-textconv", commit))
    if not quotes.spans([line[1:] for line in patch], quote):
        close = quotes.closest(message, quote)
        fix = f"leave `quote` out, or quote its message: {close[1] if close else ''}"
        raise NotThere("no_such_quote", f"the quote `{quotes.excerpt(quote)}` is not in that commit", fix)
