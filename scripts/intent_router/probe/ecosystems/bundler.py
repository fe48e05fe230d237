"""Gemfile, gemspecs and Gemfile.lock."""

import re

from intent_router.probe.ecosystems.manifest import Dependency, Manifest, Note

RUNNERS = {"rspec": "bundle exec rspec", "rspec-rails": "bundle exec rspec", "minitest": "bundle exec rake test"}

_GEM = re.compile(r"""(?:gem|\w+\.add_\w*dependency)[ (]+["']([\w.-]+)["'](?:, *["']([^"']+))?""")


def manifest(name: str, text: str) -> Manifest:
    gems, notes = [], []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if gem := _GEM.match(line):
            gems.append(Dependency(gem[1], gem[2] or "", number))
        elif ruby := re.match(r"""ruby ["']([^"']+)""", line):
            notes.append(Note("runtime", f"ruby {ruby[1]}", number))
    tests = [Note("test", RUNNERS[gem.name], gem.line) for gem in gems if gem.name in RUNNERS]
    notes += tests or [Note("test", "bin/rails test", gem.line) for gem in gems if gem.name == "rails"]
    return Manifest("", gems[0].line if gems else 1, gems, notes)


def locked(name: str, text: str) -> dict[str, str]:
    return dict(re.findall(r"(?m)^    ([\w.-]+) \((\d[^)\s-]*)", text.lower()))
