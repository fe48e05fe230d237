"""The command that a harness runs for the hook, in each shell.

Exit code 2 blocks the user's prompt, and Python exits 2 when its script is missing. So each command ends in
`exit 0`. A project's command names no absolute path: it looks upward for the script, as far as the repository's top.
"""

import re
import shlex
from typing import NamedTuple

from intent_router.hook.reply import STOP_FLAG
from intent_router.install.destinations import Place
from intent_router.install.skills import LAUNCHER, SKILLS
from intent_router.workspace.harnesses import HARNESSES, Harness

# One of our skills' launchers and then, on the same line, `hook HARNESS` in any of the quotings below.
_OURS = re.compile(
    rf"skills/({'|'.join(SKILLS)})/{re.escape(LAUNCHER)}.{{0,600}}?\bhook\W{{1,4}}({'|'.join(HARNESSES)})\b"
)


class Call(NamedTuple):
    script: str  # Relative to the project, or absolute for the user's own settings.
    arguments: tuple[str, ...]
    relative: bool
    root_variable: str


def call(place: Place, harness: Harness, launcher: str, stop: bool = False) -> Call:
    script = launcher if place.project else place.path(launcher).absolute().as_posix()
    arguments = ("hook", harness.name, *([STOP_FLAG] if stop else []))
    return Call(script, arguments, bool(place.project), harness.hooks.root_variable)


def is_ours(command: object) -> bool:
    return isinstance(command, str) and bool(_OURS.search(command))


def posix(call: Call) -> str:
    """For sh, bash and zsh, Git's bash on Windows included. There `python3` is often a stub that fails."""
    find = f"s={shlex.quote(call.script)}"
    if call.relative:
        # Not $PWD: Gemini CLI pastes the environment's values into its settings, unquoted.
        start = f"${{{call.root_variable}:-$(pwd)}}" if call.root_variable else "$(pwd)"
        found = '[ -f "$d/$s" ] || [ -e "$d/.git" ] || [ "$d" = "${d%/*}" ]'
        find += f'; d="{start}"; until {found}; do d="${{d%/*}}"; done; s="$d/$s"'
    run = f'"$s" {" ".join(call.arguments)}'
    return f'{find}; [ -f "$s" ] && {{ python3 {run} || python {run}; }} 2>/dev/null; exit 0'


def windows(call: Call) -> str:
    """For PowerShell and cmd. It is valid in sh too, where a syntax error would exit 2 for a teammate."""
    # Python's escapes, for whatever one of those shells would expand between double quotes.
    script = re.sub(r"[^A-Za-z0-9/:._ -]", lambda found: f"\\U{ord(found[0]):08x}", call.script)
    start = f"Path(os.environ.get('{call.root_variable}', '')).absolute()" if call.root_variable else "Path.cwd()"
    program = (
        "import sys; sys.path[:] = filter(None, sys.path)",  # The workspace's modules must not stand in for Python's.
        f"import {'os, ' if call.root_variable else ''}pathlib, runpy; d = pathlib.{start}",
        f"s = '{script}'",
        "s = next((p for p in (d, *d.parents) if (p / s).is_file() or (p / '.git').exists()), d) / s",
        f"sys.argv[1:] = {list(call.arguments)}",
        "s.is_file() and runpy.run_path(str(s))",
    )
    return f'python -c "{"; ".join(program)}" ; exit 0'


def for_any_shell(call: Call) -> str:
    """For a harness with one command, which it gives to sh or, on Windows, perhaps to PowerShell.

    PowerShell skips from `<#` to `#>`. To sh, the backticks hold an empty command, and `#>` starts a comment.
    """
    return f"echo `# <#` >/dev/null; {posix(call)} #> | Out-Null; {windows(call)}"
