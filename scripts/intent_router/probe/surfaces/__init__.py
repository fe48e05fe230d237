"""Where answers are looked for, in order. Each surface is the module of its name."""

import importlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Protocol, cast

from intent_router.probe.finding import Failure, Finding

if TYPE_CHECKING:
    from intent_router.probe.inquiry import Inquiry

# Each name, and the others that `--surface` takes for it.
SURFACES = {
    "manifests": ("manifest", "dependencies", "packages"),
    "routes": ("route", "entry-points", "entrypoints", "endpoints"),
    "implementations": ("implementation", "same-kind", "code"),
    "config": ("configuration", "env", "migrations"),
    "tests": ("test", "ci"),
    "history": ("git", "commits"),
    "decisions": ("decision", "adr", "adrs"),
    "rules": ("rule", "contributing", "policy"),
    "records": ("record", "documents", "docs"),
}


class Surface(Protocol):
    def look(self, inquiry: "Inquiry") -> Iterator[Finding | Failure]:
        """Findings in the order to show them."""


def load(name: str) -> Surface:
    return cast(Surface, importlib.import_module(f"{__name__}.{name}"))
