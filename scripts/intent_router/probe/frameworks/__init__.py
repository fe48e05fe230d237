"""Routes and entry points. Each family of frameworks is a row here and a module beside this one."""

import importlib
import re
from typing import Any, NamedTuple, Protocol, cast

from intent_router.probe.frameworks.wiring import Wiring
from intent_router.probe.source import Source, without_comments


class Reader(Protocol):
    def read(self, path: str, source: Source, wiring: Wiring) -> None: ...


class Family(NamedTuple):
    module: str
    suffixes: tuple[str, ...]
    signs: tuple[str, ...]
    """A file is read only if it holds all the words of one of these."""


SCRIPT_SUFFIXES = (".ts", ".js", ".tsx", ".jsx", ".mts", ".mjs", ".cts", ".cjs")
FAMILIES = (
    Family(
        "express", SCRIPT_SUFFIXES, ("express", "fastify", "router", "hono", "koa", "app get", "app post", "app use")
    ),
    Family("nest", (".ts", ".js"), ("nestjs controller", "NestFactory", "setGlobalPrefix")),
    Family("decorators", (".py",), ("fastapi", "flask", "router", "blueprint", "app get", "app post")),
    Family("django", (".py",), ("urlpatterns", "router register", "middleware django")),
    Family("go", (".go",), ("http", "gin", "echo", "fiber", "chi", "mux")),
    Family(
        "spring",
        (".java", ".kt"),
        ("RequestMapping", "controller mapping", "SpringBootApplication", "filter chain", "addInterceptor"),
    ),
    Family("spring", (".properties", ".yml", ".yaml"), ("servlet context path",)),
    Family("laravel", (".php",), ("Route", "kernel middleware", "withMiddleware")),
    Family("rails", (".rb",), ("routes draw", "config middleware")),
    Family("aspnet", (".cs",), ("controller http", "app map", "MapGroup", "MapGet", "MapPost", "CreateBuilder")),
    Family("openapi", (".yaml", ".yml", ".json"), ("openapi paths", "swagger paths")),
)


def wiring_in(path: str, text: str) -> dict[str, Any]:
    """What a file declares, as JSON for the cache; empty if nothing."""
    source, wiring = Source(without_comments(path, text)), Wiring()
    for family in FAMILIES:
        if path.endswith(family.suffixes):
            cast(Reader, importlib.import_module(f"{__name__}.{family.module}")).read(path, source, wiring)
    return wiring.to_json()


def constants_in(path: str, text: str) -> dict[str, str]:
    """Names that stand for a piece of a URL, as in `API_V1 = "/api/v1"`."""
    # What stands before the text may be a setting that it is the default of.
    default = r"""(?:[\w.]{1,60} ?(?:\|\||\?\?) ?|[\w.]{1,30}\(["']\w{1,60}["'], ?)?"""
    pattern = rf"""\b(\w{{1,60}})(?: ?: ?\w{{1,20}})? ?(?::?=|:) ?{default}["'`]([\w/{{}}:.-]{{1,80}})["'`]"""
    return dict(reversed(re.findall(pattern, text)))
