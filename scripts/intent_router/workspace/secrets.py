"""Keep secrets out of outputs, indexes and contracts: whole files by name, and values inside other files."""

import re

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

_TOKEN = re.compile(
    r"""\b(?: gh[pousr]_\w{20,} | github_pat_\w{20,} | glpat-[\w-]{16,} | xox[abprs]-[\w-]{10,} | npm_\w{30,}
            | [sr]k[-_](?:live|test|proj|ant)[-_][\w-]{8,} | sk-\w{20,} | (?:AKIA|ASIA)[0-9A-Z]{16} | AIza[\w-]{30,}
            | eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]+ )""",
    re.VERBOSE,
)
_URL_PASSWORD = re.compile(r"(://[^\s:/@]{0,64}:)[^\s@/$]{1,200}(?=@)")
_ASSIGNED = re.compile(
    r"""((?:secret|password|passwd|token|(?:api|access|private|secret)[_-]?key)["']?[ \t]*[:=][ \t]*)
        (?: (["'])[^"'\s$]{6,200}\2 | (?=[^\s"'$(<{\[]{0,200}\d)[^\s"'$(<{\[]{6,200}(?=\s|$) )""",
    re.VERBOSE | re.IGNORECASE,
)


def is_secret(path: str) -> bool:
    """Whether a file exists to hold secrets. Its template, such as `.env.example`, does not."""
    *folders, name = path.lower().split("/")
    if not _SECRET_FOLDERS.isdisjoint(folders):
        return True
    return bool(_SECRET_NAME.fullmatch(name)) and not _TEMPLATE.search(name)


def redact(text: str) -> str:
    """The text with each secret's value replaced, line for line."""
    text = _TOKEN.sub(REDACTED, text)
    text = _URL_PASSWORD.sub(rf"\1{REDACTED}", text)
    return _ASSIGNED.sub(rf"\1\2{REDACTED}\2", text)
