"""Every command of every SKILL.md, and every hook command, in bash and in PowerShell."""

import json
import os
import re
import shutil
import sys
from textwrap import dedent

import pytest

from installing import SKILLS, call, install, prompt_event, with_python
from support import PROJECT, Folder

ORIGINAL_PATH = os.environ["PATH"]
NOT_ASCII = "사용자 café 😀"
# Windows PowerShell 5.1 runs only on Windows. These settings give PowerShell 7 its ways with pipes and arguments.
AS_5_1 = "$OutputEncoding = [Text.Encoding]::ASCII; $PSNativeCommandArgumentPassing = 'Legacy'; "
# What the examples in the skills cite and check.
WORKSPACE = {
    "src/cache.ts": "\n" * 11 + "export const DEFAULT_TTL = 300\n",
    "src/routes/users.ts": "export const user = (id) => load(id)\n",
}
THE_WORK = {"src/routes/users.ts": "import { DEFAULT_TTL } from '../cache'\n" + "\n" * 27 + "await invalidate(id)\n"}
FILLED_IN = {"NAME": "add_caching", "WORDS": "cache", "ID": "one"}


@pytest.fixture
def shell(request, tools, monkeypatch):
    """Runs a command in the shell that the test names. Its Python has the packages."""
    monkeypatch.setenv("PATH", with_python(sys.executable))
    if request.param == "bash":
        return lambda command, cwd, **options: call(["/bin/bash", "-c", command], cwd, **options)
    program = shutil.which("pwsh", path=f"{tools / 'powershell/bin'}{os.pathsep}{ORIGINAL_PATH}")
    if not program:
        pytest.skip("needs PowerShell")
    monkeypatch.setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
    monkeypatch.setenv("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
    first = AS_5_1 if request.param == "powershell-5.1" else ""
    return lambda command, cwd, **options: call([program, "-NoProfile", "-Command", first + command], cwd, **options)


@pytest.mark.parametrize("shell", ["bash", "powershell-7", "powershell-5.1"], indirect=True)
@pytest.mark.parametrize("skill", SKILLS)
def test_every_command_of_a_skill(skill, shell, project):
    """The blocks run in order and must succeed. A command inside a sentence must at least be understood."""
    install(project.write(WORKSPACE), "--no-hooks")
    project.commit("install")
    folder = project.path / ".claude/skills" / skill
    page = (folder / "SKILL.md").read_text(encoding="utf-8").split("---\n", 2)[2].replace("user API", NOT_ASCII)
    launcher = 'python3 "${CLAUDE_SKILL_DIR}/scripts/intent.py"'

    def run(command):
        command = re.sub("^intent ", f"{launcher} ", command).replace("${CLAUDE_SKILL_DIR}", str(folder))
        return shell(re.sub(r"\b[A-Z]+\b", lambda word: FILLED_IN.get(word[0], word[0]), command), project.path)

    commands = []
    for language, file, text in re.findall(r"(?ms)^ *```(\w*) ?(\S*)\n(.*?)^ *```$", page):
        if file:
            project.write({file: dedent(text) + ("" if language == "yaml" else NOT_ASCII)})
        for command in dedent(text).splitlines() if language in ("sh", "bash") else ():
            project.write(THE_WORK if " verify " in command else {})
            outcome = run(command)
            assert outcome.code == 0, command + outcome.out + outcome.err
            commands.append(command)
    assert commands and not list(project.path.glob(".intent/inbox/*"))
    if skill == "intent-router":
        assert NOT_ASCII in project.read(".intent/add_caching.intent.yaml")

    for command in dict.fromkeys(re.findall(rf"`((?:intent|{re.escape(launcher)}) [a-z][^`\n]*)`", page)):
        outcome = run(command)
        assert "usage: intent" not in outcome.err and "no command" not in outcome.err, command + outcome.err
        assert outcome.code == 0 or "fix: " in outcome.err or outcome.out, command + outcome.err


@pytest.mark.parametrize("shell", ["powershell-7"], indirect=True)
def test_the_hook_commands_answer_and_never_block(shell, project):
    install(project, "--harness", "all", "--skill", "intent-router")

    def first(base, file, event):
        entry = json.loads(base.read(file))["hooks"][event][0]
        return entry.get("hooks", [entry])[0]

    commands = [
        ("claude-code", first(Folder(PROJECT), "hooks/hooks.json", "UserPromptSubmit")["command"]),
        ("claude-code", first(project, ".claude/settings.json", "UserPromptSubmit")["command"]),
        ("gemini-cli", first(project, ".gemini/settings.json", "BeforeAgent")["command"]),
        ("cursor", first(project, ".cursor/hooks.json", "beforeSubmitPrompt")["command"]),
        ("codex", first(project, ".codex/hooks.json", "UserPromptSubmit")["commandWindows"]),
        ("github-copilot", first(project, ".github/hooks/intent-router.json", "userPromptSubmitted")["powershell"]),
    ]
    below, env = project.path / "src", {"CLAUDE_PLUGIN_ROOT": str(PROJECT)}
    for session, (harness, command) in enumerate(commands):
        outcome = shell(command, below, stdin=prompt_event(below, harness, str(session)), env=env)
        assert outcome.code == 0 and "irreversible" in json.dumps(outcome.json), (harness, outcome.err)

    harness, command = commands[1]
    shutil.rmtree(project.path / ".claude/skills")
    for broken in (command, command.replace("python -c", "no-python -c")):
        outcome = shell(broken, below, stdin=prompt_event(below, harness, "last"))
        assert (outcome.code, outcome.out) == (0, "")
