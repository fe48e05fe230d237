"""Read an agent in Codex's form, which is TOML."""

import sys

from intent_router.formats.front_matter import Page, malformed


def parse(text: str, where: str) -> Page:
    try:
        if sys.version_info >= (3, 11):
            import tomllib
        else:
            import tomli as tomllib

        table = tomllib.loads(text)
    except (ValueError, RecursionError, ImportError) as error:
        raise malformed(where, f"can't be read as TOML: {error}", "repair it") from error
    fields = {key: " ".join(value.split()) for key, value in table.items() if isinstance(value, str)}
    return Page(fields, str(table.get("developer_instructions", "")))
