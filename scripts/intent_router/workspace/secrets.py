"""Keep secrets out of outputs, indexes and contracts: whole files by name, and values inside other files."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from intent_router.errors import Problem, Refused

REDACTED = "[redacted]"

_TEMPLATE = re.compile(r"(^|[._-])(example|sample|template|tmpl|dist|defaults?)([._-]|$)")
_SECRET_NAME = re.compile(
    r"""\.env([._-].*)? | .*\.env | \.envrc | \.dev\.vars | \.(npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials)
      | id_(rsa|dsa|ecdsa|ed25519).* | .*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate)
      | (.*[._-])?(credentials?|secrets?)(\.(json|ya?ml|toml|ini|cfg|conf|txt|xml|properties|csv|enc))*
      | (service[_-]?account|client_secret).*\.json | kubeconfig""",
    re.VERBOSE,
)
_SECRET_FOLDERS = {".ssh", ".aws", ".gnupg", ".kube", ".secrets"}

# A secret's line holds one of these, in any case. Looking for them is many times quicker than running the patterns.
_HINTS = (b"key", b"secret", b"pass", b"pwd", b"token", b"credential", b"auth", b"bearer", b"://")
# Or it holds a long word, as every provider's token is.
_AS_LETTERS = bytes(97 if chr(byte).isalnum() or chr(byte) in "_-" else byte for byte in range(128)).ljust(256)
_LONG_WORD = b"a" * 15
# Far cheaper to compile and to run than the patterns that they stand guard for.
_MAY_BE_NAMED = (
    r"(?:secret\w{0,9}|pass(?:word|wd|phrase)?|pwd|token|credentials?|auth|[\w.-]key)"
    r"(?:s|.?(?:value|hash|prod|dev|\d))?"
    r"""["'\])]{0,2}(?:\s{0,40}(?:[:=>|?]|or |value=)|,(?<=["'],))|^\s{0,9}env """
)
_MAY_BE_UNNAMED = r"://[^\s/]{0,300}@|hooks[./]|(?:bearer|basic) \S{8}"
# Compiled on first use: most commands never meet such a line.
_compiled = cache(re.compile)

SECRET_FIELD = r"(?i)passw|secret|token|api[ _-]?key|card[ _-]?n|cvv|\bssn\b"

_TOKEN = r"""(?x)(?<![A-Za-z0-9_-])
    (?: gh[pousr]_\w{20,} | github_pat_\w{20,} | glpat-[\w-]{16,} | xox[abeprs]-[\w-]{10,} | npm_[A-Za-z0-9]{30,}
      | [sr]k[-_](?:live|test|proj|ant)[-_][\w-]{8,} | sk-(?=[\w-]{0,99}\d)[\w-]{20,} | (?:AKIA|ASIA)[0-9A-Z]{16}
      | AIza[\w-]{30,} | SG\.[\w-]{16,}\.[\w-]{16,} | hf_[A-Za-z0-9]{30,} | shpat_\w{30,}
      | eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]+ )"""
# How each of those starts. A new kind of token goes in both.
_TOKEN_START = rb"(?:.*[\x80-\xff])?(?:gh._|github_pat_|glpat|xox|npm_|[sr]k(?![a-z])|A[KS]IA|AIza|SG|hf_|shpat_|eyJ)"
_NAME = r"""(?i: secret(?:[_.-]?key[_.-]?base)? | pass(?:word|wd|phrase) | (?<![a-z])pass | (?<=[_;])pwd
    | (?<![\w$])(?-i:pwd)(?=["']?:) | (?<!web)(?<!tik)token
    | credentials? | (?<![a-z])_?auth | (?:api|app|access|private|secret|signing|encryption|master|license|account
    |auth|jwt|session|client|service)[_.-]?key | (?-i:(?<=[A-Z]_)KEY) )(?i:[_-]?(?:value|hash|prod|dev|\d))?"""
_IS = r"""["'\]]{0,2}(?::[ ]?str(?:ing)?(?=[ ]?=))?[ \t]{0,40}(?::=|=>|=(?!=)|:(?![:=]))[ \t]{0,40}"""
# A package may be called `csrf-token` or `next-auth`, and its version is no secret.
_VERSION = r"""[~^<>=v ]{0,3}\d{1,4}\.[\dx*][\w.*+-]{0,20}["' ,]|workspace:|catalog:|latest["']"""
# In each, the first group is kept and the rest is the secret.
_UNNAMED_VALUES = (
    r"(://[^\s:/@]{0,64}:)(?![$<{%])[^\s/]{1,200}(?=@)",
    r"(hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/)[\w/-]{16,}",
    r"((?i:bearer|basic) )(?=[\w.~+/=-]{0,99}[\d=])[\w.~+/=-]{16,}",
    r"""((?i:authorization)["']?: ["']?(?i:bearer|basic) )(?=[\w.~+/=-]{0,99}[\d=])[\w.~+/=-]{8,}""",
)
_NAMED_VALUES = (
    rf"""(?x)({_NAME}{_IS}[bru]?(?P<quote>["'`]))(?![$<{{%]|\[redacted|{_VERSION})
        (?:(?!(?P=quote)).){{4,4000}}(?=(?P=quote))""",
    # With no quotes it may be code, such as `token = next(tokens)`; code is rarely a lone word with a digit in it.
    rf"""(?x)({_NAME}{_IS})(?![$<{{%!*&^~>=]|\d{{1,5}}\b|u?int\d)(?=[^\s"'`]{{0,200}}\d)
        [^\s"'`(\[;,&]{{6,4000}}(?![^\s"'`;,&])""",
    # A whole line of YAML, `.properties` or a shell's environment, unless its value is a type or a reference.
    rf"""(?x)(^(?:[ \t\#-]{{0,40}}(?:export[ ]|ENV[ ]|ARG[ ])?["']?[\w.-]{{0,80}}{_NAME}(?::[ \t]+|=)
                |[\w.-]{{0,80}}{_NAME}[ \t]+=[ \t]+))
        (?!(?i:str(?:ing)?|bytes|bool(?:ean)?|number|true|false|null|none|write|read|\w*token|password)\b[^\w-]*$)
        (?![\w.]{{1,80}}\.\w+\s*$|\d{{1,5}}\b)[^\s"'`$<{{%!*&|>=^~(\[][^\s"'`(\[]{{3,4000}}(?<![,;])
        (?=["']?\s*$|[ \t]+\#)""",
    # A Dockerfile's `ENV NAME value`, and a value of several words in `.properties`.
    rf"""(?x)(^[ ]{{0,9}}ENV[ ]+\w{{0,80}}{_NAME}[ ]+|^[\w-]{{1,40}}\.[\w.-]{{0,80}}{_NAME}=(?=\S+[ ]\w))
        (?![$\\]|\[redacted)\S[^\r]{{3,4000}}""",
    # The strings of a list.
    rf"""(?x)({_NAME}s?{_IS}\[[ ]?["'])(?=[^"'\s]{{0,99}}\d)[^\[\]\s"']{{8}}[^\[\]]{{0,4000}}(?=["'][ ]?\])""",
    rf"""(?x)({_NAME}(?:>(?=[^<]{{4,400}}</)|["'][ ]value=["']))(?![$<{{%])[^<"'\s]{{4,400}}""",
    rf"""(?x)({_NAME}["']?(?::-|["'],[ ]?["'](?=[^"'\s]{{0,99}}\d)|["']?[)\]]?[ ](?:\|\||\?\?|or)[ ]["']))
        [^\s"'}}$]{{4,400}}""",
)
_PRIVATE_KEY = r"(?s)(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)((?:[\w+/=\s\\:,\"'.]|-(?!----))*)"

# A value on a command line. It is no variable, placeholder or next option.
_ARGUMENT = (
    r"""(?![-$<{%\[(]|["'][$<{%\[]|[A-Z_]+\b[^\w!@#-]|[A-Z_]+$)(?:"[^"]{1,200}"|'[^']{1,200}'|[^\s"'`]{3,200})"""
)
_SECRET_OPTION = r"(?<![\w-])--?(?:[a-z]{1,20}-){0,3}(?:pass(?:word|wd|phrase)?|storepass|secret|token|api-?key)"
_LATER = r"\b[^|;&]{0,300}?\s"
_PROGRAMS = (b"curl", b"mysql", b"maria", b"mongo", b"login", b"redis", b"sqlc", b"ldap", b"smbc", b"zip")
_COMMAND_HINTS = (b"pass", b"secret", b"token", b"key", *_PROGRAMS)
_MAY_BE_COMMAND = r"\s--?[A-Za-z]"
_COMMAND_VALUES = (
    rf"({_SECRET_OPTION}=){_ARGUMENT}",
    # After a space, a plain word is most often prose: "add a --password flag".
    rf"({_SECRET_OPTION} +)(?![A-Za-z][a-z]*[.,:;)]*(?:$|`|\s(?!-))){_ARGUMENT}",
    rf"(\b(?:mysql|mariadb)\w*{_LATER}-p){_ARGUMENT}",
    rf"(\b(?:sshpass|mongo(?:sh|dump|restore|import|export)|(?:docker|podman|az|oc) login){_LATER}-p +){_ARGUMENT}",
    rf"(\b(?:redis-cli{_LATER}-a|(?:sqlcmd|(?:un)?zip){_LATER}-P|ldap\w+{_LATER}-w) +){_ARGUMENT}",
    rf"(\bsmbclient{_LATER}-U *[^\s%]{{1,100}}%|\bhtpasswd +-\w{{0,5}}b\w{{0,5}} +\S+ +\S+ +){_ARGUMENT}",
    rf"""(\bcurl{_LATER}(?:-[a-zA-Z]{{0,5}}u *|--user[ =])["']?[^\s:"']{{1,100}}:){_ARGUMENT}""",
    rf"(\s-pass(?:in|out)? pass:){_ARGUMENT}",
)
# In a person's words: a lone word of letters and digits, which is no algorithm (`sha256`) or amount (`32-byte`).
_LONE_WORD = r"""(?!(?i:sha|base|utf|argon|pbkdf|oauth|aes|[hre]s)-?\d|\d+-?[a-z]+\b)(?=\S{0,99}\d)(?=\S{0,99}[A-Za-z])
    [^\s"'`$<{/.,;()\[][^\s"'`/.,;()]{5,200}(?![^\s"'`.,;)]|\.\w)"""
_SAID_VALUE = rf"""(?x)((?i:\b(?:pass(?:word|phrase)|secret|token|api[ ]key)(?:[ ]for[ ][^.\n]{{1,40}}?)?
    (?:[ ]is|[ ]to|:)?[ ]["'`]?)){_LONE_WORD}"""
_ANY_HINT = b"|".join((*_HINTS, *_COMMAND_HINTS))
_COMMAND_KEYS = ("check", "acceptance")


def is_secret(path: str) -> bool:
    """Whether a file exists to hold secrets. Its template, such as `.env.example`, does not."""
    *folders, name = path.lower().split("/")
    if not _SECRET_FOLDERS.isdisjoint(folders):
        return True
    return bool(_SECRET_NAME.fullmatch(name)) and not _TEMPLATE.search(name)


def redact(text: str, context: int = 0) -> str:
    """The text with each secret's value replaced, line for line.

    The first `context` lines are left out. They only tell whether a line below is part of a key or a secret's block.
    """
    text = redact_for_pins(text, context)
    lines = text.split("\n")
    for at in _lines_holding(text.encode("utf-8", "replace").lower(), _COMMAND_HINTS):
        for pattern in _COMMAND_VALUES if _compiled(_MAY_BE_COMMAND).search(lines[at]) else ():
            lines[at] = _compiled(pattern).sub(rf"\1{REDACTED}", lines[at])
    return "\n".join(lines)


def without_secrets(value: Any, where: str = "") -> tuple[Any, list[str]]:
    """A person's text, or a draft, made safe to save; and a line for the user about each place that hid something.

    A command would no longer work with its secret hidden, so it is refused.
    """
    told: list[str] = []

    def safe(item: Any, place: str) -> Any:
        if isinstance(item, dict):
            return {key: safe(inner, f"{place}.{key}".lstrip(".")) for key, inner in item.items()}
        if isinstance(item, list):
            return [safe(inner, f"{place}[{number}]") for number, inner in enumerate(item)]
        if not isinstance(item, str) or (shown := _redact_words(item, place)) == item:
            return item
        if place.rpartition(".")[2] in _COMMAND_KEYS:
            fix = "read the value from an environment variable, or move the command into a script"
            raise Refused(Problem("secret_in_check", place, f"would save a secret: {shown}", fix))
        for line in (new for old, new in zip(item.split("\n"), shown.split("\n"), strict=True) if old != new):
            end = line.rfind(REDACTED) + len(REDACTED)
            told.append(f"hid a secret in {place or 'the text'}: {line[max(0, end - 70) : end].strip()}")
        return shown

    return safe(value, where), list(dict.fromkeys(told))


def _redact_words(text: str, place: str) -> str:
    if re.search(r"(?i)(password|secret|token|key)$", place) and _compiled(rf"(?x){_LONE_WORD}").fullmatch(
        text.strip()
    ):
        return text.replace(text.strip(), REDACTED)
    return re.sub(_SAID_VALUE, rf"\1{REDACTED}", redact(text))


def redact_for_pins(text: str, context: int = 0) -> str:
    """The part of `redact` whose result saved `v1.` pins hash. A new kind of secret goes in `redact`, not here."""
    if "PRIVATE KEY" in text:
        text = re.sub(_PRIVATE_KEY, lambda key: key[1] + re.sub(r"[\w+/=]{16,}|[\w+/]+=+", REDACTED, key[2]), text)
    data = text.encode("utf-8", "replace")
    lines = text.split("\n")
    for at in _lines_holding(data.translate(_AS_LETTERS), (_LONG_WORD,)):
        lines[at] = _compiled(_TOKEN).sub(REDACTED, lines[at])
    for at in _lines_holding(data.lower(), _HINTS):
        for guard, patterns in ((_MAY_BE_UNNAMED, _UNNAMED_VALUES), (_MAY_BE_NAMED, _NAMED_VALUES)):
            for pattern in patterns if at >= context and _compiled(guard).search(lines[at].lower()) else ():
                lines[at] = _compiled(pattern).sub(rf"\1{REDACTED}", lines[at])
        _redact_below(lines, at)
    return "\n".join(lines[context:])


def hints_in(word: bytes) -> list[bytes]:
    """What in a run of letters, digits and `_` may put a secret on its line. `://` is the only other sign of one."""
    lowered = word.lower()
    hints = _compiled(_ANY_HINT).findall(lowered)
    return [*hints, lowered] if _compiled(_TOKEN_START).match(word) else hints


def _lines_holding(data: bytes, hints: Iterable[bytes]) -> Iterator[int]:
    ends = set()
    for hint in hints:
        end = 0
        while (start := data.find(hint, end)) >= 0:
            end = data.find(b"\n", start) % (len(data) + 1)  # -1, on the last line, becomes the end of the text.
            ends.add(end)
    line = counted = 0
    for end in sorted(ends):
        line += data.count(b"\n", counted, end)
        counted = end
        yield line


def _redact_below(lines: list[str], at: int) -> None:
    """A value on the lines below its name: a YAML block, or the `value` of a Kubernetes `name`."""
    line = lines[at].rstrip()
    if line.lstrip(" -").startswith("name: ") and _compiled(rf"""(?x){_NAME}["']?$""").search(line):
        lines[at + 1 : at + 2] = [
            re.sub(r"^( *value: +)[^$\s][^\r]*", rf"\1{REDACTED}", below) for below in lines[at + 1 : at + 2]
        ]
    elif line.endswith((" |", " >", " |-", " >-")) and _compiled(rf"(?x){_NAME}:[ ]+[|>]-?$").search(line):
        deeper = " " * (len(line) - len(line.lstrip(" -")) + 1)
        while (at := at + 1) < len(lines) and lines[at].startswith(deeper):
            lines[at] = re.sub(r"\S[^\r]*", REDACTED, lines[at])
