"""One route for a request: who takes it, from the catalogue, and how hard it is, from the detector."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from intent_router.routing.classify.detection import Detection, Recent, detect
from intent_router.routing.classify.reading import Reading, read
from intent_router.routing.classify.request_type import CHANGES, Typed
from intent_router.routing.inventory.catalogue import Catalogue, load_catalogue
from intent_router.routing.selection.choice import Choice, choose_for, technologies_of
from intent_router.routing.selection.scoring import Candidate
from intent_router.routing.team import role_signals, staffing
from intent_router.routing.team.advice import HARNESS_VARIABLES, NEUTRAL_TIERS
from intent_router.routing.team.roles import role_named
from intent_router.routing.team.staffing import Staffed
from intent_router.stacks.project import load_project
from intent_router.workspace.config import Config
from intent_router.workspace.harnesses import DEFAULT_HARNESS
from intent_router.workspace.path_patterns import relative


class Route(NamedTuple):
    reading: Reading
    choice: Choice
    detection: Detection
    # Who fills each of the detection's roles.
    staff: list[Staffed]
    # The skill to invoke, or empty; then those that only inform the work.
    skill: str
    skills: list[str]
    # What the harness calls the tier.
    model_name: str
    harness: str

    @property
    def role(self) -> str:
        return self.detection.roles[0].role if self.detection.roles else ""

    @property
    def agent(self) -> str:
        return self.staff[0].agent if self.staff else ""

    @property
    def needs_contract(self) -> bool:
        """Whether it asks for a change that is not known to be quick, nor a skill's own work outside the code."""
        detection = self.detection
        is_skills_own = bool(self.choice.chosen and self.skill) and not detection.topics
        return detection.kind in CHANGES and detection.effort.complexity != "quick" and not is_skills_own

    @property
    def recent(self) -> Recent:
        return Recent(self.choice.chosen or "", self.role, self.detection.effort)


class Router:
    """A workspace with what is installed for it. With no `harness`, every harness's folders count."""

    def __init__(self, root: Path, config: Config, harness: str | None = None, cwd: Path | None = None) -> None:
        self.config = config
        running = next((name for variable, name in HARNESS_VARIABLES.items() if os.environ.get(variable)), None)
        self.harness = harness or running or DEFAULT_HARNESS.name
        self.catalogue: Catalogue = load_catalogue(root, harness)
        self.project = load_project(root)
        self.here = relative(root, cwd or root)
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
        reading = reading._replace(typed=Typed(kind)) if kind else reading
        recent = Recent() if reading.pivot or not recent else recent
        stacks = self.project.near([*reading.wording.files, *scope[:50]] or [self.here])
        names = [name for name, _, _ in stacks]
        repo = role_signals.from_project(stacks, self.project.patterns, self.folder)
        priority = [*self.config.priority, *self.project.priority]
        choice = self._choose(reading, recent, names)
        detection = detect(reading, repo, recent, priority, os.environ, scope)
        if reading.only and self.catalogue.find(reading.only):
            detection = detection._replace(roles=detection.roles[:1])
        topics = list(dict.fromkeys([*detection.topics, *names]))
        staff = [self._staff(ranked.role, topics, priority) for ranked in detection.roles]
        picked = choice.candidates[0] if choice.chosen else None
        if picked and picked.kind == "agent" and (entry := self.catalogue.find(picked.call, "agent")):
            staff[:1] = [Staffed(entry.call, entry.path, "")]
        skill, complexity = picked.call if picked and picked.kind == "skill" else "", detection.effort.complexity
        if not skill and detection.roles and not reading.typed.is_guess:
            skill = staffing.follow_on(detection.kind, detection.roles[0].role, complexity, self.catalogue)
        skills = staffing.supporting_skills(topics, complexity, self.catalogue) if detection.roles else []
        return Route(reading, choice, detection, staff, skill, skills, self.model_name(detection.model), self.harness)

    def model_name(self, tier: str) -> str:
        usual = tier if self.harness == DEFAULT_HARNESS.name else NEUTRAL_TIERS[tier]
        return self.config.models.get(self.harness, {}).get(tier, usual)

    def _choose(self, reading: Reading, recent: Recent, stacks: list[str]) -> Choice:
        only, role = reading.only, role_named(reading.only)
        if role and not self.catalogue.find(only):
            only = self._staff(role, stacks).agent
        override = only if only and self.catalogue.find(only) else None
        choice = choose_for(
            reading, self.catalogue, self.config, recent.chosen or None, technologies_of(stacks), override
        )
        if role and not override:
            general = [Candidate(only, "agent", 100, [f"takes the role {role}, which the user named"], only)]
            return Choice("confirm" if choice.destructive else "override", general, destructive=choice.destructive)
        return choice

    def _staff(self, role: str, topics: Sequence[str], priority: Sequence[str] = ()) -> Staffed:
        preferred = [name for name in priority if role_named(name) == role]
        return staffing.staff(role, topics, self.catalogue, self.harness, preferred)
