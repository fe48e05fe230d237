"""Python's imports, in the form that `Wiring.imports` keeps."""

import re


def imports(text: str) -> dict[str, list[str]]:
    found = {}
    for module, names in re.findall(r"(?m)^[ \t]*from ([\w.]+) import (\([^()]*\)|.*)", text):
        for name, alias in re.findall(r"(\w+)(?: as (\w+))?", re.sub("#.*", "", names)):
            found[alias or name] = [module_path(module), name]
    for module, alias in re.findall(r"(?m)^[ \t]*import ([\w.]+)(?: as (\w+))?", text):
        package = module.partition(".")[0]
        found[alias or package] = [module_path(module) if alias else package, ""]
    return found


def module_path(module: str) -> str:
    """`..api.users` as `./../api/users`."""
    name = module.lstrip(".")
    dots = len(module) - len(name)
    return "/".join(filter(None, ["." * bool(dots), *[".."] * (dots - 1), *name.split(".")]))
