"""Package manifests and lock files. Each ecosystem is a row here and a module beside this one."""

import importlib
from typing import NamedTuple, Protocol, cast

from intent_router.probe.ecosystems.manifest import Manifest


class Reader(Protocol):
    """Both raise ValueError for a file that is not what its name says. Without lock files there is no `locked`."""

    def manifest(self, name: str, text: str) -> Manifest: ...

    def locked(self, name: str, text: str) -> dict[str, str]:
        """Versions by lower-case key: `<folder>|<package>`, `<package>@<range>` or `<package>`, most exact first."""


class Ecosystem(NamedTuple):
    name: str
    manifests: tuple[str, ...]
    """File names; one that starts with a dot is a suffix."""
    locks: tuple[str, ...]
    """Looked for beside the manifest, then in each folder above it."""
    sources: tuple[str, ...]
    """Suffixes of the code that it builds."""

    def reader(self) -> Reader:
        # A warm probe finds every answer in its cache, and imports none of these.
        return cast(Reader, importlib.import_module(f"{__name__}.{self.name}"))


PYTHON = Ecosystem(
    "python",
    ("pyproject.toml", "setup.cfg", "setup.py", "Pipfile"),
    ("uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock", "requirements.txt"),
    (".py",),
)
ECOSYSTEMS = (
    Ecosystem(
        "npm",
        ("package.json", "pnpm-workspace.yaml"),
        ("pnpm-lock.yaml", "yarn.lock", "bun.lock", "package-lock.json", "npm-shrinkwrap.json"),
        (".js", ".ts", ".jsx", ".tsx", ".mjs", ".cjs", ".vue", ".svelte"),
    ),
    PYTHON,
    Ecosystem("go", ("go.mod", "go.work"), (), (".go",)),
    Ecosystem("cargo", ("Cargo.toml",), ("Cargo.lock",), (".rs",)),
    Ecosystem("maven", ("pom.xml",), (), (".java", ".kt")),
    Ecosystem(
        "gradle",
        ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts", "libs.versions.toml"),
        ("gradle.lockfile",),
        (".java", ".kt"),
    ),
    Ecosystem("composer", ("composer.json",), ("composer.lock",), (".php",)),
    Ecosystem("bundler", ("Gemfile", ".gemspec"), ("Gemfile.lock",), (".rb", ".erb")),
    Ecosystem(
        "dotnet",
        (".csproj", ".fsproj", ".vbproj"),
        ("packages.lock.json", "Directory.Packages.props"),
        (".cs", ".fs", ".vb", ".cshtml", ".razor"),
    ),
    Ecosystem("pub", ("pubspec.yaml",), ("pubspec.lock",), (".dart",)),
)
_BY_NAME = {name: ecosystem for ecosystem in ECOSYSTEMS for name in ecosystem.manifests}


def ecosystem_of(path: str) -> Ecosystem | None:
    folder, _, name = path.rpartition("/")
    suffix = name[name.rfind(".") :]
    if suffix in (".txt", ".in") and ("requirements" in name or folder.endswith("requirements")):
        return PYTHON
    return _BY_NAME.get(name) or _BY_NAME.get(suffix)
