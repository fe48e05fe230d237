"""What a line of code is, in any language, judged by its shape."""

import re

LONGEST = 300

_COMMENT = ("#", "//", "/*", "*", "--", '"""', "<!--", ">>>")
# An import, or one member of a list of imports.
_IMPORT = re.compile(
    r"""(?:import|from|use|using|package|namespace|require)\b|.*\brequire\(|(?:\w+ )?"[^"]*"$|(?:type )?\w+,$"""
)
_MESSAGE = re.compile(r"""(?i)["'<]|(?:\w+\.)?_?s?log(?:ger)?\.|print|console\.""")
_NUMBER = re.compile(r"""[=:(<>] ?["']?(?:[2-9]|[1-9][\d_])(?!\d* (?!if|unless|and|or)[a-z])""")
_AMOUNT = (
    r"(?i:max|min|limit|size|length|len\(|ttl|duration|timeout|interval|period|expir|lifetime|per_?page|retr|attempts|delay"
    r"|seconds|hours|days|rounds)|\b[A-Z]{2,}_[A-Z_]+ ?[:=]"
)


def code_weight(line: str) -> float:
    """How much a stripped line that has the request's words says about behaviour."""
    if not is_statement(line) or len(line) > LONGEST or _IMPORT.match(line):
        return 0.35
    return 0.6 if _MESSAGE.match(line) else 1.0


def is_statement(line: str) -> bool:
    """Whether a stripped line is neither a comment nor a list of CSS classes, such as `translate-y-1`."""
    return not line.startswith(_COMMENT) and not (line.count("-") > 3 and line.startswith(('"', "<", "class")))


def is_value(line: str) -> bool:
    """Whether a line gives a number to something that is named as an amount."""
    if len(line) > LONGEST or not _NUMBER.search(line):
        return False
    return bool(re.search(_AMOUNT, line)) and not line.lstrip().startswith(_COMMENT)
