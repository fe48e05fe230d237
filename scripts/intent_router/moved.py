"""Modules that a release had under another path. Programs that import the old path keep working."""

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each old module, and where its names are now. Paths are below `intent_router`.
MOVED: dict[str, tuple[str, ...]] = {
    "request": (),
    "cli.bench": ("cli.check_runner",),
    "cli.views.plan_board": ("cli.board.page", "cli.board.contract_cards", "cli.board.attention"),
    "cli.views.plan_board_graph": ("cli.board.task_graph",),
    "cli.views.plan_html": ("cli.board.markup",),
    "contract.amend": ("contract.drafting.amend",),
    "contract.answers": ("contract.drafting.answers",),
    "contract.changes": ("contract.verify.changes", "contract.verify.fingerprints"),
    "contract.checks.rules": ("contract.checks.can_fail",),
    "contract.citations": ("contract.drafting.citations",),
    "contract.codec": ("contract.storage.codec",),
    "contract.draft": ("contract.drafting.draft",),
    "contract.evidence.places": ("contract.evidence.file_pointers",),
    "contract.gate.rules": ("contract.gate.gate_rules",),
    "contract.invariants": ("contract.storage.invariants",),
    "contract.judging": ("contract.verify.judging",),
    "contract.lifecycle": ("contract.drafting.lifecycle",),
    "contract.loosening": ("contract.verify.loosening",),
    "contract.running.output": ("contract.running.output_ends",),
    "contract.scope": ("contract.verify.scope",),
    "contract.spec": ("contract.storage.spec",),
    "contract.store": ("contract.storage.store",),
    "contract.summaries": ("contract.storage.summaries",),
    "contract.typecheck": ("contract.drafting.typecheck",),
    "contract.verdicts": ("contract.verify.verdicts",),
    "contract.verification": ("contract.verify.verification", "contract.verify.baseline"),
    "contract.versions": ("contract.storage.versions",),
    "install.hookcommands": ("install.hooks.shell_commands",),
    "install.hooking": ("install.hooks.hooking",),
    "install.jsontext": ("install.hooks.json_edits",),
    "install.places": ("install.destinations",),
    "install.registration": ("install.hooks.registration",),
    "install.settings": ("install.hooks.settings_file",),
    "install.trial": ("install.hooks.trial",),
    "plan.draft": ("plan.drafting.draft",),
    "plan.edits": ("plan.drafting.edits",),
    "plan.gates": ("plan.drafting.gates",),
    "plan.layout": ("cli.board.graph_layout",),
    "plan.machine": ("plan.task_states",),
    "plan.output": ("plan.failure_output",),
    "plan.rules": ("plan.drafting.graph_rules",),
    "plan.standing": ("plan.readiness",),
    "plan.store": ("plan.plan_files",),
    "plan.terms": ("plan.contract_coverage",),
    "plan.work": ("plan.task_changes",),
    "probe.cache": ("probe.indexing.database_file",),
    "probe.closeup": ("probe.relevance.rerank",),
    "probe.commits": ("probe.indexing.commits",),
    "probe.cues": ("probe.relevance.cues",),
    "probe.digest": ("probe.indexing.digest",),
    "probe.imports": ("probe.indexing.imports",),
    "probe.index": ("probe.indexing.index",),
    "probe.kinds": ("probe.indexing.file_kinds",),
    "probe.matching": ("probe.relevance.bm25",),
    "probe.outline": ("probe.indexing.outline",),
    "probe.output": ("probe.report_text",),
    "probe.places": ("probe.known_paths",),
    "probe.query": ("probe.relevance.query",),
    "probe.ranking": ("probe.relevance.ranking",),
    "probe.refresh": ("probe.indexing.refresh",),
    "probe.signals": ("probe.relevance.signals",),
    "probe.store": ("probe.indexing.database",),
    "probe.topics": ("probe.relevance.topics",),
    "probe.weights": ("probe.relevance.weights",),
    "probe.workers": ("probe.indexing.workers",),
    "request.glossary": ("text.glossary",),
    "request.language": ("text.language",),
    "request.mentions": ("text.mentions",),
    "request.pasted": ("text.pasted",),
    "request.words": ("text.words",),
    "routing.advice": ("routing.team.advice",),
    "routing.banner": ("routing.session.banner",),
    "routing.briefing": ("routing.session.briefing",),
    "routing.catalogue": ("routing.inventory.catalogue",),
    "routing.choice": ("routing.selection.choice",),
    "routing.conversation": ("routing.session.conversation",),
    "routing.danger": ("routing.classify.danger",),
    "routing.detection": ("routing.classify.detection",),
    "routing.domains": ("routing.selection.domains",),
    "routing.effort": ("routing.classify.task_size",),
    "routing.frontmatter": ("formats.front_matter",),
    "routing.installed": ("routing.inventory.installed",),
    "routing.kind_cues": ("routing.classify.type_cues",),
    "routing.kinds": ("routing.classify.request_type", "routing.classify.reading"),
    "routing.lexicon": ("routing.inventory.triggers", "text.glossary"),
    "routing.loading": ("routing.inventory.loading",),
    "routing.matching": ("routing.selection.text_match",),
    "routing.notes": ("routing.required_reading",),
    "routing.phrases": ("routing.classify.phrases",),
    "routing.postings": ("routing.inventory.text_index", "routing.inventory.index_building"),
    "routing.reading": ("routing.classify.reading",),
    "routing.report": ("routing.selection.choice_report",),
    "routing.research": ("routing.selection.research",),
    "routing.roles": ("routing.team.roles",),
    "routing.roster": ("routing.team.roster",),
    "routing.scaffold": ("routing.inventory.new_agent",),
    "routing.scoring": ("routing.selection.scoring",),
    "routing.signals": ("routing.team.role_signals",),
    "routing.staffing": ("routing.team.staffing",),
    "routing.survey": ("stacks.detection",),
    "routing.project": ("stacks.project",),
    "routing.stacks": ("stacks.technologies",),
    "routing.subjects": ("stacks.technologies",),
    "routing.terms": ("routing.inventory.terms", "routing.selection.text_match"),
    "routing.triggers": ("routing.inventory.triggers",),
    "routing.wording": ("routing.classify.wording",),
    "workspace.bytecode": ("bootstrap.bytecode",),
    "workspace.dependencies": ("bootstrap.dependencies",),
    "workspace.folders": ("bootstrap.folders",),
    "workspace.memo": ("workspace.cache",),
    "workspace.search": ("workspace.word_search",),
    "workspace.shapes": ("formats.schemas",),
    "workspace.yamlout": ("formats.yaml_writer",),
    "workspace.yamltext": ("formats.yaml_reader",),
}


class OldPathLoader:
    """Fills a module with the names of its new homes."""

    def __init__(self, homes: tuple[str, ...]) -> None:
        self.homes = homes

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        homes = [import_module(f"intent_router.{home}") for home in self.homes]
        for home in reversed(homes):
            vars(module).update({name: value for name, value in vars(home).items() if not name.startswith("_")})


def spec_of(name: str) -> ModuleSpec | None:
    homes = MOVED.get(name.removeprefix("intent_router."))
    if homes is None:
        return None
    return ModuleSpec(name, OldPathLoader(homes), is_package=not homes)  # type: ignore[arg-type]
