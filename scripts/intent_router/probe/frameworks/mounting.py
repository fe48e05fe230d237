"""Follow routers through imports and mounts, to give each route its full path."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from intent_router.probe.frameworks.wiring import Mount, Wiring, joined

MAX_DEPTH = 8
MAX_PREFIXES = 4
WHOLE_FILE = "*"


class Node(NamedTuple):
    path: str
    router: str


class Endpoint(NamedTuple):
    method: str
    url: str
    path: str
    line: int
    handler: str = ""
    mounted_at: tuple[str, int] | None = None
    """The nearest line elsewhere that gives the route a prefix."""


class _Prefix(NamedTuple):
    text: str
    mounted_at: tuple[str, int] | None


def endpoints(files: Mapping[str, Wiring]) -> Iterator[Endpoint]:
    graph = _Graph(files)
    for path, wiring in files.items():
        for route in wiring.routes:
            for prefix in graph.prefixes(graph.resolve(path, route.router) or Node(path, route.router)):
                url = joined(prefix.text, route.path)
                # Only Python's frameworks serve a router's `/` with the slash.
                url = url if path.endswith(".py") or route.path != "/" else url.rstrip("/") or "/"
                yield Endpoint(route.method, url, path, route.line, route.handler, prefix.mounted_at)


class _Graph:
    def __init__(self, files: Mapping[str, Wiring]) -> None:
        self.files = files
        self.modules: dict[str, list[str]] = defaultdict(list)
        self.functions: dict[str, list[str]] = defaultdict(list)
        self.bases = [(path, router, base) for path in files for router, base in files[path].bases.items()]
        for path, wiring in files.items():
            parts = path.rpartition(".")[0].removesuffix("/index").removesuffix("/__init__").split("/")
            for at in range(len(parts)):
                self.modules["/".join(parts[at:])].append(path)
            for router in wiring.routers if path.endswith((".go", ".cs")) else ():
                self.functions[router].append(path)
        self.parents: dict[Node, list[tuple[str, Mount]]] = defaultdict(list)
        for path, wiring in files.items():
            for mount in wiring.mounts:
                if child := self.resolve(path, mount.child):
                    self.parents[child].append((path, mount))
        self.known: dict[Node, list[_Prefix]] = {}

    def resolve(self, path: str, name: str, depth: int = 0) -> Node | None:
        """The router that a name means in a file."""
        wiring = self.files[path]
        if name in wiring.routers:
            return Node(path, name)
        if path.endswith((".go", ".cs")):
            return self._function(path, name)
        local, _, member = name.partition(".") if name not in wiring.imports else (name, "", "")
        if local not in wiring.imports or depth > MAX_DEPTH:
            return None
        module, imported = wiring.imports[local]
        steps = [step for step in (imported, *member.split(".")) if step]
        # `from app import users` names a module or something in one, and the longest reading wins.
        for at in range(len(steps), -1, -1):
            if target := self._module(path, "/".join([module, *steps[:at]])):
                inner = ".".join(steps[at:]) or "default"
                return self.resolve(target, inner, depth + 1) or Node(target, WHOLE_FILE)
        return None

    def _module(self, path: str, module: str) -> str | None:
        if module.startswith("."):
            module = posixpath.normpath(posixpath.join(posixpath.dirname(path), module))
        module = module.removesuffix(".js").removesuffix(".ts").removesuffix(".mjs").removesuffix("/index")
        found = self.modules.get(module.removeprefix("@/").removeprefix("~/"), [])
        return _nearest(path, [other for other in found if other.endswith(".py") == path.endswith(".py")])

    def _function(self, path: str, name: str) -> Node | None:
        """Go and C# name a function by its package or its receiver, not by its file."""
        owner, _, function = name.rpartition(".")
        found = self.functions.get(function, [])
        in_package = [other for other in found if posixpath.basename(posixpath.dirname(other)) == owner]
        target = _nearest(path, in_package or found)
        return Node(target, function) if target else None

    def prefixes(self, node: Node, depth: int = 0) -> list[_Prefix]:
        if node not in self.known:
            own = self.files[node.path].routers.get(node.router, "")
            self.known[node] = [_Prefix(joined(self._base(node), own).rstrip("/"), None)]  # Also ends a cycle.
            mounts = self.parents.get(node) or self.parents.get(Node(node.path, WHOLE_FILE), [])
            found = {
                joined(above.text, mount.prefix, "" if mount.replaces else own).rstrip("/"): (
                    (path, mount.line) if mount.prefix else above.mounted_at
                )
                for path, mount in (mounts if depth < MAX_DEPTH else ())
                if (parent := self.resolve(path, mount.router) or Node(path, mount.router)) != node
                for above in self.prefixes(parent, depth + 1)
            }
            self.known[node] = [_Prefix(*row) for row in found.items()][:MAX_PREFIXES] or self.known[node]
        return self.known[node]

    def _base(self, node: Node) -> str:
        application = node.path.rpartition("src/")[0]
        bases = (
            base
            for path, router, base in self.bases
            if (router, path.rpartition("src/")[0]) == (node.router, application)
        )
        return next(bases, "")


def _nearest(path: str, candidates: list[str]) -> str | None:
    return max(candidates, key=lambda other: (len(posixpath.commonpath([path, other])), -len(other)), default=None)
