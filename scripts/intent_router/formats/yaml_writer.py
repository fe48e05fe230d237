"""Write YAML that reads well in a pull request, and reads back as the same text."""

import re
from typing import Any

import yaml

_NO_FOLDING = 1 << 30


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)  # Lists stand indented under their key.

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        # A file's name need not be UTF-8, and no YAML reader takes the half characters that stand for its bytes.
        data = data.encode("utf-8", "backslashreplace").decode()
        # YAML takes these three for line ends unless they are escaped.
        style = '"' if re.search("[\x85\u2028\u2029]", data) else "|" if "\n" in data else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


def dump(data: Any) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_NO_FOLDING)
