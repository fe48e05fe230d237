"""One route for a request: who takes it, from the catalogue, and how hard it is, from the detector."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from intent_router.routing.classify.detection import CHANGES, Detection, Recent, detect
from intent_router.routing.classify.reading import Reading, read
from intent_router.routing.classify.request_type import implied_type, stated_type, type_of
from intent_router.routing.inventory.catalogue import Catalogue, load_catalogue
from intent_router.routing.selection.choice import Choice, choose
from intent_router.routing.selection.scoring import FLOOR, Candidate
from intent_router.routing.team import role_signals, staffing
from intent_router.routing.team.roles import role_named
from intent_router.routing.team.staffing import Staffed
from intent_router.stacks.project import load_project
from intent_router.stacks.technologies import STACKS
from intent_router.workspace.config import Config
from intent_router.workspace.harnesses import DEFAULT_HARNESS, HARNESSES


class Route(NamedTuple):
    reading: Reading
    choice: Choice
    detection: Detection
    # Who fills each of the detection's roles.
    staff: list[Staffed]
    # The skill to invoke, or empty; then those that only inform the work.
    skill: str
    skills: list[str]
    # The harness's own name for the tier, where the config gives one.
    model_name: str

    @property
    def role(self) -> str:
        return self.detection.roles[0].role if self.detection.roles else ""

    @property
    def agent(self) -> str:
        return self.staff[0].agent if self.staff else ""

    @property
    def needs_contract(self) -> bool:
        """Whether this is more than a quick change."""
        effort, kind = self.detection.effort, self.detection.work
        has_own_procedure = self.detection.is_artefact and bool(self.skill)
        return effort.complexity != "quick" and kind in (*CHANGES, "none") and not has_own_procedure

    @property
    def is_tentative(self) -> bool:
        """Whether it names an agent or skill that is only the best of the options."""
        leader = self.choice.leader
        return leader is not None and not self.choice.chosen and leader.call in (self.agent, self.skill)

    @property
    def recent(self) -> Recent:
        return Recent(self.choice.chosen or "", self.role, self.detection.effort)


class Router:
    """A workspace with what is installed for it. With no `harness`, every harness's folders count."""

    def __init__(self, root: Path, config: Config, harness: str | None = None, cwd: Path | None = None) -> None:
        self.config = config
        self.harness = HARNESSES[harness] if harness else DEFAULT_HARNESS
        self.catalogue: Catalogue = load_catalogue(root, harness)
        self.project = load_project(root)
        self.here = os.path.relpath(os.path.realpath(cwd or root), root).replace(os.sep, "/")
        self.folder = os.path.basename(os.path.realpath(cwd or root))

    def route(
        self,
        message: str,
        recent: Recent | None = None,
        *,
        scope: Sequence[str] = (),
        kind: str = "",
        quick: bool = False,
    ) -> Route:
        """`scope` is every file that may change, and `kind` the request's type, where the caller knows them."""
        reading = read(message, quick)
        recent = Recent() if reading.pivot or not recent else recent
        stacks = self.project.near([*reading.files, *scope[:50]] or [self.here])
        repo = role_signals.from_project(stacks, self.project.patterns, self.folder)
        priority = [*self.config.priority, *self.project.priority]
        kind = kind or type_of(reading)
        choice = self._choose(reading, recent, [name for name, _, _ in stacks])
        picked = choice.leader
        skill = picked.call if picked and picked.kind == "skill" else ""
        detection = detect(reading, kind, repo, recent, priority, os.environ, scope, skill_leads=bool(skill))
        if reading.only and self.catalogue.find(reading.only):
            detection = detection._replace(roles=detection.roles[:1])
        topics = list(dict.fromkeys([*detection.topics, *(name for name, _, _ in stacks)]))
        lead, complexity = detection.roles[0].role if detection.roles else "", detection.effort.complexity
        matching = [found.call for found in choice.candidates if found.kind == "agent" and found.confidence >= FLOOR]
        staff = [self._staff(ranked.role, topics, priority, matching) for ranked in detection.roles]
        # A mere option takes the general agent's place, but not that of one who fills the role.
        takes_lead = choice.chosen or (staff and staff[0].brief)
        if picked and picked.kind == "agent" and takes_lead and (entry := self.catalogue.find(picked.call, "agent")):
            staff[:1] = [Staffed(entry.call, entry.path, "")]
        return Route(
            reading,
            choice,
            detection,
            staff,
            skill or self._follow_on(reading, detection),
            staffing.supporting_skills([t for t in topics if t in STACKS], complexity, self.catalogue) if lead else [],
            self.model_name(detection.model),
        )

    def model_name(self, tier: str) -> str:
        return self.config.models.get(self.harness.name, {}).get(tier, tier)

    def _follow_on(self, reading: Reading, detection: Detection) -> str:
        is_guess = detection.work == "fix" and not (
            reading.pasted or stated_type(reading.text) or implied_type(reading.text)
        )
        if is_guess or detection.is_artefact or not detection.roles:
            return ""
        return staffing.follow_on(detection.work, detection.roles[0].role, detection.effort.complexity, self.catalogue)

    def _choose(self, reading: Reading, recent: Recent, stacks: list[str]) -> Choice:
        only, role = reading.only, role_named(reading.only)
        if role and not self.catalogue.find(only):
            only = self._staff(role, stacks).agent
        override = only if only and self.catalogue.find(only) else None
        subjects = [STACKS[name].words.partition(":")[0] or name for name in stacks]
        stack = tuple(words.split()[0] for words in subjects)
        choice = choose(
            reading.text, self.catalogue, self.config, recent.chosen or None, stack, override, reading.pasted
        )
        if role and not override:
            general = [Candidate(only, "agent", 100, [f"takes the role {role}, which the user named"], only)]
            return Choice("confirm" if choice.destructive else "override", general, destructive=choice.destructive)
        return choice

    def _staff(
        self, role: str, topics: Sequence[str], priority: Sequence[str] = (), matching: Sequence[str] = ()
    ) -> Staffed:
        preferred = [name for name in priority if role_named(name) == role]
        return staffing.staff(role, topics, self.catalogue, self.harness.name, preferred, matching)
