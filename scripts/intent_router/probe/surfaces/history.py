"""Was this tried before, and what changes along with it?"""

import re
from collections import Counter
from collections.abc import Iterator

from intent_router.probe.finding import Finding, listed_paths, one_line
from intent_router.probe.indexing.commits import MAX_COMMITS, Commit
from intent_router.probe.indexing.file_kinds import kind_of
from intent_router.probe.inquiry import Inquiry
from intent_router.text.listing import listed
from intent_router.workspace.git import commit_of, git, in_repository
from intent_router.workspace.secrets import redact

SHOWN = 3
MIN_SCORE = 0.5
MIN_TOGETHER = 2
MAX_SEARCHED = 200
BODY_WEIGHT = 0.6
SHORT_HISTORY = 200

_REVERT = re.compile(
    r"(?i)\W{0,3}(?:\w{1,12}(?:\([^)]*\))?: )?(?:revert|roll(?:ed)? ?back|back(?:ed)? ?out|undo|되돌|롤백|回滚|回退)"
)


def look(inquiry: Inquiry) -> Iterator[Finding]:
    root, commits = inquiry.index.root, inquiry.index.commits
    if not commits:
        # The index keeps quiet about a failing git, so ask again to learn whether that is the reason.
        if in_repository(root) and commit_of(root):
            git(root, "log", "--max-count=1", "--name-only")
        return
    scored = _on_subject(inquiry, commits)
    reverts = [row for row in scored if _REVERT.match(row[1].subject)][: 2 * inquiry.depth]
    # One that only touched the same files is worth a look, but not two.
    reverts = [row for order, row in enumerate(reverts) if order < inquiry.depth or row[0] >= MIN_SCORE + 0.3]
    others = [row for row in scored if row not in reverts and row[0] >= MIN_SCORE][: SHOWN * inquiry.depth]
    details = _details(inquiry, [commit for _, commit in (*reverts, *others)])
    for score, commit in (*reverts, *others):
        short, date, body = details[commit.sha]
        reverted = (score, commit) in reverts
        parts = [
            f"a revert, {date}" if reverted else date,
            one_line(body, 200) if reverted or inquiry.depth > 1 else "",
        ]
        parts.append(
            f"changed {listed(commit.paths, inquiry.depth)}" if commit.paths and (reverted or inquiry.depth > 1) else ""
        )
        weight = min(0.1 + 0.7 * score, 1.0) if reverted else min(0.2 + 0.25 * score, 0.65)
        yield Finding(f"git:{short}", one_line(commit.subject), "; ".join(filter(None, parts)), weight)
    yield from _changed_together(inquiry, commits)


def _on_subject(inquiry: Inquiry, commits: list[Commit]) -> list[tuple[float, Commit]]:
    """Best first, and the newer of equals."""
    best = {file.path for file in inquiry.files[:3]}
    openings = sorted({cue.opening for cue in inquiry.cues if cue.weight >= 0.5})
    strong = re.compile("|".join(map(re.escape, openings)) or "$^")
    searched = _by_message(inquiry, openings) if inquiry.depth > 1 or len(commits) < MAX_COMMITS else {}
    known = {commit.sha for commit in commits} if searched else set()
    older = [Commit(sha, subject, []) for sha, (subject, _) in searched.items() if sha not in known]
    scored = []
    for age, commit in enumerate([*commits, *older]):
        touches = not best.isdisjoint(commit.paths)
        score = inquiry.score(commit.subject) if strong.search(commit.subject.lower()) else 0.0
        if commit.sha in searched:
            score = max(score, BODY_WEIGHT * min(inquiry.score(searched[commit.sha][1]), 1.2))
        if touches or score:
            reverted = bool(_REVERT.match(commit.subject))
            # A revert's subject is often only the old one's, but its files still say what it was about.
            named = inquiry.score(" ".join(commit.paths[:5])) if reverted else 0
            score = max(score if score >= MIN_SCORE else 0, 0.7 * named if named >= MIN_SCORE else 0)
            # In a long history, any busy file has been in some revert.
            floor = 0.25 if reverted and len(commits) < SHORT_HISTORY else MIN_SCORE
            if (score := score + 0.3 * touches - age / 30_000) >= floor:
                scored.append((score, commit))
    return sorted(scored, key=lambda row: -row[0])


def _by_message(inquiry: Inquiry, openings: list[str]) -> dict[str, tuple[str, str]]:
    """The subject and body of commits of any age whose message has one of these. Slow on a long history."""
    if not openings:
        return {}
    options = (f"--max-count={MAX_SEARCHED * inquiry.depth}", "--no-merges", "-i", "-F", "-z", "--format=%H%n%s%n%b")
    log = git(inquiry.index.root, "log", *options, *(f"--grep={word}" for word in openings if word.isascii()), "--")
    rows = (entry.split("\n", 2) for entry in log.split("\0") if entry)
    return {sha: (redact(subject)[:200], body[:600]) for sha, subject, body in rows}


def _details(inquiry: Inquiry, commits: list[Commit]) -> dict[str, tuple[str, str, str]]:
    """Each commit's short id, its date, and its body without git's own sentences and trailers."""
    if not commits:
        return {}
    log = git(inquiry.index.root, "log", "--no-walk", "-z", "--format=%H %h %as %b", *(c.sha for c in commits), "--")
    rows = (redact(entry).split(" ", 3) for entry in log.split("\0") if entry)
    boilerplate = r"(?m)^This reverts commit \w+\.?|^[\w-]+-[Bb]y: .*"
    return {sha: (short, date, re.sub(boilerplate, "", body)) for sha, short, date, body in rows}


def _changed_together(inquiry: Inquiry, commits: list[Commit]) -> Iterator[Finding]:
    paths = [file.path for file in inquiry.files if kind_of(file.path) == "source"][: 1 + inquiry.depth]
    for order, path in enumerate(paths):
        own = [commit for commit in commits if path in commit.paths and len(commit.paths) <= 20]
        counts = Counter(
            other for commit in own for other in commit.paths if other != path and other in inquiry.index.lengths
        )
        if partners := [row for row in counts.most_common(3) if row[1] >= max(MIN_TOGETHER, len(own) / 5)]:
            latest = next(commit for commit in own if partners[0][0] in commit.paths)
            names = ", ".join(f"{listed_paths([other], path)} ({count} of {len(own)})" for other, count in partners)
            note = f"{path} changes together with {names}"
            yield Finding(f"git:{latest.sha[:10]}", one_line(latest.subject, 60), note, 0.35 if order else 0.5)
