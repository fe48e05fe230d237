"""Check a contract's task graph, and keep its state while agents work through it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from intent_router.cli.check_runner import runner_for
from intent_router.cli.command import Result, document_name, read_document, words
from intent_router.cli.views import plan as view
from intent_router.cli.views import plan_graph
from intent_router.cli.views.escaping import block, line
from intent_router.contract.drafting.lifecycle import now
from intent_router.errors import BadInput, IntentError, Problem
from intent_router.plan import actions, browser, plan_files, task_states
from intent_router.plan.drafting import edits
from intent_router.plan.drafting.draft import MAX_DRAFT_BYTES, Draft, read_draft
from intent_router.plan.model import MAX_SUMMARY_CHARACTERS
from intent_router.plan.readiness import PlanState
from intent_router.workspace.inputs import read_stdin
from intent_router.workspace.secrets import redact


def configure(parser: ArgumentParser) -> None:
    group = parser.add_subparsers(dest="action", required=True)
    made = {}
    for name, (action, operand) in _ACTIONS.items():
        sub = made[name] = group.add_parser(name, help=action.__doc__, description=action.__doc__)
        if name in ("show", "next"):
            sub.add_argument("intent", metavar="INTENT", nargs="?", help="default: the plan last worked on")
        else:
            sub.add_argument("intent", metavar="INTENT")
        if operand == "FILE":
            sub.add_argument("file", metavar="FILE", help="the tasks, as JSON or YAML; - reads standard input")
        elif operand == "TASK":
            sub.add_argument("task", metavar="TASK", type=words)
    made["show"].add_argument("--mermaid", action="store_true", help="for a pull request's description")
    made["done"].add_argument("--summary", metavar="TEXT", type=words, default="", help="for later tasks; - reads it")
    made["done"].add_argument("--browser", metavar="TEXT", type=words, help="'passed: ...' or 'failed: ...'")


def run(args: Namespace) -> Result:
    try:
        args.intent = args.intent or _last_worked_on(args)
        return _ACTIONS[args.action][0](args)
    except IntentError as error:
        error.beside = {"dag": {"project": "", "tasks": [], "edges": []}, "ready": [], "tasks": {}}
        if args.json and args.intent:
            with suppress(IntentError):
                error.beside = view.as_json(actions.load(args.root, args.intent))
        raise


def _new(args: Namespace) -> Result:
    """Check a drafted graph, and save it."""
    return _take_draft(args, actions.new, f"; saved in {plan_files.path_of(args.intent)}")


def _append(args: Namespace) -> Result:
    """Add tasks after the last one."""
    return _take_draft(args, partial(actions.edit, how=edits.append))


def _replace(args: Namespace) -> Result:
    """Change unfinished tasks in place; their inbound edges stay."""
    return _take_draft(args, partial(actions.edit, how=edits.replace_tasks))


def _show(args: Namespace) -> Result:
    """Draw the graph, as text or as Mermaid."""
    state = actions.load(args.root, args.intent)
    if args.mermaid:
        diagram = "\n".join(plan_graph.mermaid(state))
        return Result(view.as_json(state) | {"mermaid": diagram}, f"```mermaid\n{diagram}\n```")
    return view.result(state, [view.headline(state), *plan_graph.overview(state, whole=True)])


def _next(args: Namespace) -> Result:
    """List what can start, what is running and what waits for a person."""
    state = actions.load(args.root, args.intent)
    return view.result(state, [view.headline(state), *view.how_to_run(state)])


def _sync(args: Namespace) -> Result:
    """Record that the plan still fits a contract that changed."""
    state = actions.sync(args.root, args.intent)
    return view.result(state, [f"The plan of {args.intent} stands for the contract as it is now."])


def _brief(args: Namespace) -> Result:
    """Print the prompt for a task's worker."""
    from intent_router.cli.views.plan_brief import brief  # Reads the catalogue, which only a brief needs.

    state = actions.load(args.root, args.intent)
    who, text = brief(args.root, state, state.plan.task(args.task))
    data = {"task": args.task, "role": who.role, "agent": who.agent, "model": who.model, "brief": text}
    return Result(view.as_json(state) | data, text)


def _start(args: Namespace) -> Result:
    """Claim a task. Of several claims, one wins."""
    state = actions.start(args.root, args.intent, args.task)
    named = f"{args.intent} {args.task}"
    lines = [
        f"{args.task} is running: {line(state.plan.tasks[args.task].title)}",
        *view.contract_notice(state),
        f"Next: give its worker `intent plan brief {named}`; then `intent plan done {named} --summary '...'`.",
    ]
    return Result(view.as_json(state), "\n".join(lines))


def _done(args: Namespace) -> Result:
    """Run a task's acceptance, and store its summary."""
    id, summary = args.task, _report(read_stdin() if args.summary == "-" else args.summary, "--summary")
    seen = browser.result_from(_report(args.browser or "", "--browser"), summary)
    state = actions.finish(runner_for(args.root), args.intent, id, summary, seen)
    progress = state.plan.progress[id]
    if progress.status == "done":
        return view.result(state, [f"{id} is done: its acceptance passed. {view.tally(state.plan)}."])
    fix = f"`intent plan retry {args.intent} {id}` reopens it; its next brief holds this output"
    problem = Problem("task_failed", id, progress.failure or "", fix)
    if state.closed_gates(id):
        problem = problem._replace(fix=state.approval_needed(id).fix)
    told = view.result(state, [f"{id} is not done.", *block(progress.output or "", "    ")])
    return Result({**told.data, "problems": [problem._asdict()]}, told.text, exit_code=1, outcome="failed")


def _approve(args: Namespace) -> Result:
    """Open a task's gate. Only on the user's word."""
    state = actions.update(args.root, args.intent, lambda saved: task_states.approve(saved, args.task))
    told = "is approved" if state.gates(args.task) else "has no gate, and needs no approval"
    return view.result(state, [f"{args.task} {told}."])


def _retry(args: Namespace) -> Result:
    """Reopen a failed task, or free one whose worker is gone."""
    state = actions.update(args.root, args.intent, lambda saved: task_states.retry(saved, args.task))
    return view.result(state, [f"{args.task} is pending again."])


def _cancel(args: Namespace) -> Result:
    """Drop a task that is no longer wanted. It blocks nothing."""
    state = actions.update(args.root, args.intent, lambda saved: task_states.cancel(saved.plan, args.task, now()))
    return view.result(state, [f"{args.task} is cancelled.", *view.coverage(state)])


def _last_worked_on(args: Namespace) -> str:
    for intent in actions.under_way(args.root):
        return intent
    raise BadInput(Problem("no_plan", "plan", "no unfinished contract has one", "`intent list` shows the contracts"))


def _take_draft(args: Namespace, action: Callable[[Path, str, Draft], PlanState], saved: str = "") -> Result:
    draft = read_draft(read_document(args.file, args.cwd, MAX_DRAFT_BYTES), document_name(args.file, "draft"))
    state = action(args.root, args.intent, draft)
    lines = [view.headline(state) + saved, *plan_graph.overview(state)]
    return view.result(state, lines, edits.notices(state.plan, draft))


def _report(text: str, option: str) -> str:
    """A worker's words go into a committed file."""
    if len(text) > MAX_SUMMARY_CHARACTERS:
        message = f"is over {MAX_SUMMARY_CHARACTERS:,} characters"
        raise BadInput(Problem("too_large", option, message, "keep what later tasks must know"))
    return redact(text.replace("\r\n", "\n").strip())


_ACTIONS: dict[str, tuple[Callable[[Namespace], Result], str]] = {
    "new": (_new, "FILE"),
    "append": (_append, "FILE"),
    "replace": (_replace, "FILE"),
    "show": (_show, ""),
    "next": (_next, ""),
    "sync": (_sync, ""),
    "brief": (_brief, "TASK"),
    "start": (_start, "TASK"),
    "done": (_done, "TASK"),
    "approve": (_approve, "TASK"),
    "retry": (_retry, "TASK"),
    "cancel": (_cancel, "TASK"),
}
