"""Imports point down the list of layers, and never at another module's private names."""

import ast
from collections import Counter

from support import PROJECT

PACKAGE = PROJECT / "scripts" / "intent_router"
LAYERS = [
    "launch",
    "cli",
    "install",
    "hook",
    "plan",
    "routing",
    "decisions",
    "contract",
    "probe",
    "stacks",
    "text",
    "workspace",
    "formats",
    "bootstrap",
    "errors",
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_point_down():
    faults = []
    for path in PACKAGE.glob("*/**/*.py"):
        layer = path.relative_to(PACKAGE).parts[0]
        for name in imports(path):
            package, *below = name.split(".")
            if package != "intent_router" or below in ([], ["__version__"]):
                continue
            if below[0] not in LAYERS[LAYERS.index(layer) :] or below[-1].startswith("_"):
                faults.append(f"{path.relative_to(PACKAGE)} imports {name}")
    assert faults == []


def test_no_folder_is_a_heap():
    plug_ins = {"commands", "ecosystems", "frameworks", "surfaces"}
    sizes = Counter(path.parent for path in PACKAGE.rglob("*.py") if path.name != "__init__.py")
    assert [folder.name for folder, size in sizes.items() if size > 14 and folder.name not in plug_ins] == []
