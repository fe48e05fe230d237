"""`verify --before`: how each check ends ahead of the work."""

import re
from dataclasses import replace
from pathlib import Path

from intent_router.contract.model import Baseline, Contract
from intent_router.contract.storage import store
from intent_router.contract.verify.check_litter import after_killed_runs, noting_litter
from intent_router.contract.verify.delivery import changed_if_known
from intent_router.contract.verify.judging import tail
from intent_router.contract.verify.verification import CheckRunner, checks_of
from intent_router.workspace.files import list_files, read_text

NOT_WRITTEN = "is not written yet, so the check was not run"

# An argument that names a test file, or with `::` a test in it.
_NAMED_TEST = re.compile(
    r"""(?<=[\s'"]) (?P<path> (?:[\w.@-]+/)*
        (?: test_[\w-]+\.py | [\w.-]+[._](?:test|spec)\.(?:py|rb|go|exs|[cm]?[jt]sx?) ) )
        (?: (?:::\w+)* ::(?P<name>\w+) )? (?=[\s'"\[;]|$)""",
    re.VERBOSE,
)
# With any of these, a check may well pass without the test.
_MAY_PASS_WITHOUT = re.compile(r"!|\|\||;|>\s*[\w./]*test|ignore|exclude|deselect|passWithNoTests", re.IGNORECASE)


def record_baseline(runner: CheckRunner, contract: Contract) -> Contract:
    root = runner.root
    contract = after_killed_runs(root, contract)
    # Once the work has begun, a second run says nothing about "before".
    begun = any(c.before for c in contract.constraints) and bool(changed_if_known(root, contract))
    wanted = [c.check for c in contract.constraints if c.check and not (begun and c.before)]
    missing = {check: test for check in wanted if (test := _missing_test(root, check))}
    with noting_litter(root, [contract] if checks_of(contract) else []):
        runs = runner.run(check for check in wanted if check not in missing)
    found = {check: Baseline(run.ending, None if run.passed else tail(run.output)) for check, run in runs.items()}
    found |= {check: Baseline("not_found", f"{test} {NOT_WRITTEN}") for check, test in missing.items()}

    def change(saved: Contract) -> Contract:
        for c in saved.constraints:
            if c.check in found and not (begun and c.before):
                saved = saved.with_constraint(replace(c, before=found[c.check]))
        return saved

    return store.update(root, contract.intent, change)


def _missing_test(root: Path, check: str) -> str | None:
    """A test that the check names and no file holds. The check may change folder, so the path may start anywhere."""
    for named in () if _MAY_PASS_WITHOUT.search(check) else _NAMED_TEST.finditer(check):
        path = re.sub(r"^(\.\.?/)+", "", named["path"])
        files = [path] if (root / path).exists() else [f for f in list_files(root) if f"/{f}".endswith(f"/{path}")]
        if not any((named["name"] or "") in (read_text(root, file) or "") for file in files):
            return named[0]
    return None
