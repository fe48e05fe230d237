"""Express and Fastify, and the routers that share their shape (Koa, Hono)."""

import re

from intent_router.probe.frameworks.wiring import ANY, METHODS, Mount, Route, Wiring, lines_matching, url_part
from intent_router.probe.source import Source, literal

_VERBS = "|".join((*METHODS, "all"))
_MAKER = r"(?:await |new )?(?:[\w$]+\.|require\([^()\n]*\)\.?)?(?:express|\w*Router|[Ff]astify|Hono|Koa|)(?<=[\w)])"
_MADE = re.compile(rf"(?:\b([\w$]+)(?:: ?[\w.<>]+)? ?=|export default|return) ?({_MAKER})(?:<[^<>\n]*>)?\(")
_CALL = re.compile(rf"\.({_VERBS}|use|route|register|addHook)(?:<[^()]{{0,300}}>)?\(")
_USUAL_NAME = re.compile(r"(?i)app|server|fastify|instance|\w*router|\w*routes")
_LOADED = re.compile(r"""(?:require|import)\(["']([^"'\n]+)["']\)(?:\.(\w+))?""")
_FUNCTION = re.compile(r"(?:async\s*)?(?:function\b[^(]*\(|\(|(?=\w+\s*=>))\s*(\w*)")


def read(path: str, source: Source, wiring: Wiring) -> None:
    _read_imports(source.text, wiring)
    made = _read_routers(source, wiring)
    calls = {found.start(): found for found in _CALL.finditer(source.text)}
    router = chained = ""
    plugins: list[
        tuple[str, str, int]
    ] = []  # Each inline Fastify plug-in: its parameter, its name here, its last line.
    for at in sorted(made.keys() | calls.keys()):
        if at in made:
            router, chained = made[at], ""
            continue
        line, verb = source.line_at(at), calls[at][1]
        if receiver := re.split(r"[^\w$]", source.text[max(at - 60, 0) : at].rstrip())[-1]:
            inner = next((name for seen, name, last in reversed(plugins) if seen == receiver and line <= last), "")
            known = receiver in wiring.routers or _USUAL_NAME.fullmatch(receiver)
            router, chained = inner or (receiver if known else ""), ""
        if not router or not (arguments := source.arguments(calls[at].end())):
            continue
        if verb == "register" and (plugin := _FUNCTION.match(arguments[0])):
            last = source.block_end(line)
            name = f"{plugin[1]}@{line}"
            plugins.append((plugin[1], name, last))
            wiring.routers[name] = ""
            options = source.lines[line - 1] + "".join(source.lines[last : last + 2]) + "".join(arguments[1:])
            wiring.mounts.append(Mount(router, _option(options, "prefix"), name, line))
        elif verb == "route" and len(arguments) == 1 and literal(arguments[0]) is not None:
            chained = url_part(arguments[0])
        elif verb in (*METHODS, "all"):
            _read_route(Route(router, verb, chained, line), arguments, wiring)
        else:
            _read_use(Mount(router, "", verb, line), arguments, wiring)
    wiring.entries += lines_matching(source, r"\b(?:app|server|fastify)\.listen\(")


def _read_imports(text: str, wiring: Wiring) -> None:
    imported = re.findall(r"""\b(?:import|export) ([\w$\s{},*]{1,600}?) from ["']([^"'\n]+)""", text)
    required = re.findall(r"""\b(?:const|let|var) ([\w$\s{},:]{1,600}?) ?= ?require\(["']([^"'\n]+)""", text)
    for names, module in (*imported, *required):
        whole, _, members = names.partition("{")
        for name in re.findall(r"[\w$]+", whole)[-1:]:
            wiring.imports[name] = [module, ""]
        for name, alias in re.findall(r"([\w$]+)(?:(?: as |: ?)([\w$]+))?", members):
            wiring.imports[alias or name] = [module, name]


def _read_routers(source: Source, wiring: Wiring) -> dict[int, str]:
    """Each router that the file makes, by where it is made."""
    made = {}
    for found in _MADE.finditer(source.text):
        if re.search(r"express|(?<!use)Router|astify|Hono|Koa", found[2]):
            name = made[found.start()] = found[1] or "default"
            wiring.routers[name] = _option("".join(source.arguments(found.end())), "prefix")
    # A Fastify plug-in is a function of the server.
    for name, server in re.findall(
        r"(?:function|const) (\w+)[^\n(]{0,80}\((fastify|app|server|instance)\b", source.text
    ):
        if server not in wiring.routers and len(re.findall(rf"register\({name}\b", source.text)) == 1:
            wiring.routers[server] = wiring.routers[name] = ""
            wiring.mounts.append(Mount(name, "", server, 0))
    return made


def _read_route(route: Route, arguments: list[str], wiring: Wiring) -> None:
    """`app.get('env')` reads a setting, and a client's `get` has no handler: neither is a route."""
    url = route.path or url_part(arguments[0])
    if route.path or (len(arguments) > 1 and url.startswith(("/", "*", "<<"))):
        method = ANY if route.method == "all" else route.method.upper()
        handler = arguments[-1] if re.fullmatch(r"[\w$.]+", arguments[-1]) else ""
        wiring.routes.append(Route(route.router, method, url, route.line, handler))


def _read_use(call: Mount, arguments: list[str], wiring: Wiring) -> None:
    """`use`, `register`, `route` or `addHook`, named by `call.child`."""
    if call.child == "route" and (url := _option(arguments[0], "url") or _option(arguments[0], "path")):
        methods = re.findall(rf"""(?i)["']({_VERBS})["']""", arguments[0].partition("method")[2][:80])
        wiring.routes.append(Route(call.router, ",".join(methods).upper() or ANY, url, call.line))
        return
    if call.child == "register":
        prefix, children = _option("".join(arguments[1:]), "prefix"), arguments[:1]
    elif len(arguments) > 1 and (
        literal(arguments[0]) is not None or re.search(r"(?i)prefix|path|api|url", arguments[0])
    ):
        prefix, children = url_part(arguments[0]), arguments[1:]
    else:
        prefix, children = "", arguments
    for child in children:
        if loaded := _LOADED.match(child):
            child = f"module@{call.line}"
            wiring.imports[child] = [loaded[1], loaded[2] or ""]
        name = child.partition("(")[0].removesuffix(".routes") if "(" in child else child
        wiring.mounts.append(Mount(call.router, prefix, name[:80], call.line))
    if not re.search(r"(?i)rout|controller", children[-1][:80]) and not prefix:
        wiring.middleware.append(call.line)


def _option(text: str, key: str) -> str:
    found = re.search(rf"""\b{key}["']?\s*:\s*(["'`][^"'`\n]*["'`]|[\w.]+)""", text)
    return url_part(found[1]) if found else ""
