"""Who takes a request, and whether to ask first."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from intent_router.errors import Problem, nearest
from intent_router.routing.classify.reading import Reading, read
from intent_router.routing.classify.wording import Wording
from intent_router.routing.inventory.catalogue import Catalogue
from intent_router.routing.inventory.triggers import actions_in
from intent_router.routing.selection.domains import Gap, gap_in, is_generic
from intent_router.routing.selection.research import WORKFLOW, Research, research_in
from intent_router.routing.selection.scoring import FLOOR, Candidate, ranked, worded
from intent_router.stacks.technologies import STACKS
from intent_router.workspace.config import Config

# With no more than the first lead, two candidates are tied; with less than the second, the user confirms.
TIE, CLOSE = 2, 8
# From here an installed entry goes before the research workflow.
PLAUSIBLE = 50


class Choice(NamedTuple):
    decision: str
    candidates: Sequence[Candidate] = ()
    ranked: Sequence[Candidate] = ()
    gap: Gap | None = None
    research: Research | None = None
    # An `@name` that is not installed.
    unknown: Problem | None = None
    destructive: bool = False

    @property
    def chosen(self) -> str | None:
        return self.candidates[0].name if self.decision in ("execute", "confirm", "override") else None

    @property
    def specialist(self) -> Candidate | None:
        """The installed agent or skill that clearly fits: at `execute`, and on more than one word's evidence."""
        first = self.candidates[0] if self.decision == "execute" else None
        return first if first and first.clues > 1 else None


def choose(
    text: str,
    catalogue: Catalogue,
    config: Config,
    recent: str | None = None,
    stack: Sequence[str] = (),
    override: str | None = None,
    pasted: Sequence[str] = (),
) -> Choice:
    """`choose_for`, for a request that has not been read yet."""
    message = "".join([text, *(f"\n```\n{block}\n```" for block in pasted)])
    return choose_for(read(message), catalogue, config, recent, stack, override)


def choose_for(
    reading: Reading,
    catalogue: Catalogue,
    config: Config,
    recent: str | None,
    stack: Sequence[str],
    override: str | None,
) -> Choice:
    """`recent` is the last choice's `chosen`, and `stack` holds the project's technologies."""
    text, wording, destructive = reading.text, reading.wording, reading.destructive
    names = [override] if override else _mentions(text)
    # Claude Code completes an agent's name as `@agent-NAME`.
    entries = (catalogue.find(name) or catalogue.find(name.removeprefix("agent-")) for name in names)
    if entry := next(filter(None, entries), None):
        named = [Candidate(entry.name, entry.kind, 100, ["named by the user"], entry.call)]
        return Choice("confirm" if destructive else "override", named, named, destructive=destructive)
    unknown = _unknown(names[0], catalogue, text) if names else None
    if not config.detection_enabled:
        return Choice("unclear", unknown=unknown, destructive=destructive)
    if not config.korean_support:
        wording = Wording("".join(" " if "가" <= letter <= "힣" else letter for letter in text))
    choice = _detected(wording, catalogue, config, recent, stack)
    return choice._replace(
        decision="confirm" if destructive and choice.decision == "execute" else choice.decision,
        candidates=choice.ranked[: 1 + config.max_alternatives],
        unknown=unknown,
        destructive=destructive,
    )


def technologies_of(stacks: Iterable[str]) -> list[str]:
    """The main technology of each of a project's stacks."""
    return [(STACKS[name].words.partition(":")[0] or name).split()[0] for name in stacks]


def decide(candidates: Sequence[Candidate], config: Config) -> str:
    """For a list whose first candidate is a match."""
    first = candidates[0]
    lead = first.strength - max((other.strength for other in candidates[1:]), default=-100)
    if lead <= TIE:
        return "ambiguous"
    if first.confidence >= (config.skill_threshold if first.kind == "skill" else config.auto_execute_threshold):
        return "execute" if lead >= CLOSE else "confirm"
    if first.kind == "skill":
        return "options"
    return "confirm" if first.confidence >= config.confirm_threshold else "options"


def _detected(
    wording: Wording, catalogue: Catalogue, config: Config, recent: str | None, stack: Sequence[str]
) -> Choice:
    actions = actions_in(wording, catalogue.actions)
    generic = is_generic(wording, actions)
    found = ranked(wording, catalogue, actions, generic=generic, recent=recent, stack=stack)
    best = found[0].confidence if found else 0
    research = research_in(wording, recent == WORKFLOW, config.codex_research)
    if research and best < PLAUSIBLE:
        workflow = Candidate(WORKFLOW, "workflow", research.confidence, worded(research.reasons), WORKFLOW)
        return Choice("execute", ranked=[workflow, *found], research=research)
    if found and best >= min(FLOOR, config.confirm_threshold):
        return Choice(decide(found, config), ranked=found, research=research)
    if generic:
        able = _able(catalogue, actions, found)
        return Choice("ambiguous", ranked=able) if len(able) > 1 else Choice("unclear")
    gap = gap_in(wording, actions)
    return Choice("no_match" if gap else "unclear", ranked=found, gap=gap)


def _able(catalogue: Catalogue, actions: Mapping[str, str], found: Sequence[Candidate]) -> list[Candidate]:
    """All who could do what a request with no domain asks."""
    able = {candidate.call: candidate for candidate in found if actions}
    for trigger in catalogue.triggers:
        entry = catalogue.entry(trigger.entry)
        if action := next((action for action in trigger.actions if action in actions), None):
            reason = f"takes the action {action}, which scores only beside a keyword or a file"
            able.setdefault(entry.call, Candidate(entry.name, entry.kind, 0, [reason], entry.call))
    return list(able.values())


def _mentions(text: str) -> list[str]:
    """Each `@name`. Not an e-mail address, a package's scope, a file or a call."""
    names = []
    for word in text.split():
        if word.startswith(("@", '"@')):
            word = word.lstrip('"@')
            length = next(
                (at for at, c in enumerate(word) if not (c.isascii() and c.isalnum()) and c not in "-_:."), len(word)
            )
            if (name := word[:length].rstrip(":.") or word.strip(",:.")) and not word[length:].startswith(("/", "(")):
                names.append(name)
    return names[:10]


def _unknown(name: str, catalogue: Catalogue, text: str) -> Problem | None:
    # With a dot it is a file, and with a capital a person or an annotation.
    if "." in name or (name.istitle() and "-" not in name):
        return None
    # Further in, it is more often a person or a decorator, unless it is nearly an installed name.
    opens = text.lstrip().startswith(f"@{name}")
    if not opens and "-" not in name:
        return None
    close = nearest(name[:100], (entry.name for entry in catalogue.entries), cutoff=0 if opens else 0.8)
    fix = f"did you mean @{close}? `intent agents list` shows all" if close else "none is installed: leave the name out"
    return Problem("unknown_name", f"@{name[:100]}", "no agent or skill has this name", fix) if opens or close else None
