"""Each ecosystem's dependencies, with the locked version and the command that runs its tests."""

import json

import pytest

PACKAGE = json.dumps(
    {"name": "shop", "scripts": {"test": "vitest"}, "dependencies": {"left": "1.0.0", "redis": "^4.0.0"}}, indent=2
)
PYPROJECT = '[project]\nname = "shop"\ndependencies = [\n  "Redis[hiredis]>=4; os_name != \'nt\'",\n  "pytest",\n]\n'
TOML_LOCK = '[[package]]\nname = "left"\nversion = "1.0.0"\n\n[[package]]\nname = "redis"\nversion = "4.6.7"\n'
POM = """<?xml version="1.0"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <artifactId>shop</artifactId>
  <properties><redis.version>4.6.7</redis.version></properties>
  <dependencies>
    <!-- <dependency><artifactId>old-redis</artifactId></dependency> -->
    <dependency>
      <artifactId>redis-client</artifactId>
      <exclusions><exclusion><artifactId>netty</artifactId></exclusion></exclusions>
      <version>${redis.version}</version>
    </dependency>
  </dependencies>
</project>
"""
CSPROJ = """<Project Sdk="Microsoft.NET.Sdk">
  <ItemGroup>
    <PackageReference Include="StackExchange.Redis" {} />
    <PackageReference Include="Microsoft.NET.Test.Sdk" Version="17.0.0" />
  </ItemGroup>
</Project>
"""

# The files, where the dependency is declared, what is said of its version, and the test command.
CASES = {
    "npm": (
        {"package.json": PACKAGE, "package-lock.json": '{"packages": {"node_modules/redis": {"version": "4.6.7"}}}'},
        "package.json:8|locked at 4.6.7|npm test",
    ),
    "npm, first lock format": (
        {"package.json": PACKAGE, "package-lock.json": '{"dependencies": {"redis": {"version": "4.6.7"}}}'},
        "package.json:8|locked at 4.6.7|npm test",
    ),
    "npm workspace": (
        {
            "apps/shop/package.json": PACKAGE,
            "package-lock.json": """{"packages": {"node_modules/redis": {"version": "3.0.0"},
                "apps/shop/node_modules/redis": {"version": "4.6.7"}}}""",
        },
        "apps/shop/package.json:8|locked at 4.6.7|npm test (in apps/shop/)",
    ),
    "pnpm workspace": (
        {
            "apps/shop/package.json": PACKAGE,
            "pnpm-workspace.yaml": "packages:\n  - apps/*\n",
            "pnpm-lock.yaml": "importers:\n  .:\n    dependencies:\n      redis: {version: 3.0.0}\n  apps/shop:\n"
            "    dependencies:\n      redis:\n        version: 4.6.7(left@1.0.0)\n\npackages:\n  x: {}\n",
        },
        "apps/shop/package.json:8|locked at 4.6.7|pnpm test (in apps/shop/)",
    ),
    "pnpm, in two documents": (
        {
            "package.json": PACKAGE,
            "pnpm-lock.yaml": "---\nimporters:\n  .:\n    configDependencies: {}\n\npackages:\n  pnpm@11.0.0: {}\n\n"
            "---\nimporters:\n  .:\n    dependencies:\n      redis: {version: 4.6.7}\n\npackages:\n  x: {}\n",
        },
        "package.json:8|locked at 4.6.7|pnpm test",
    ),
    "bun": (
        {
            "package.json": PACKAGE,
            "bun.lock": '{\n  "packages": {\n    "redis": ["redis@4.6.7", "", {}, "sha512-x"],\n\n'
            '    "queue/redis": ["redis@3.0.0", "", {}, "sha512-y"],\n  }\n}\n',
        },
        "package.json:8|locked at 4.6.7|bun run test",
    ),
    "bun, lines that end in CR": (
        {"package.json": PACKAGE, "bun.lock": '{\r  "packages": {\r    "redis": ["redis@4.6.7", ""],\r  }\r}\r'},
        "package.json:8|locked at 4.6.7|bun run test",
    ),
    "yarn 1": (
        {
            "package.json": PACKAGE,
            "yarn.lock": '"redis@^4.0.0", redis@^4.1.0:\n  version "4.6.7"\n\nredis@^5.0.0:\n  version "5.0.1"\n',
        },
        "package.json:8|locked at 4.6.7|yarn test",
    ),
    "yarn 4": (
        {"package.json": PACKAGE, "yarn.lock": '"redis@npm:^4.0.0":\n  version: 4.6.7\n'},
        "package.json:8|locked at 4.6.7|yarn test",
    ),
    "uv": ({"pyproject.toml": PYPROJECT, "uv.lock": TOML_LOCK}, "pyproject.toml:4|locked at 4.6.7|uv run pytest"),
    "poetry": (
        {
            "pyproject.toml": '[tool.poetry]\nname = "shop"\n[tool.poetry.dependencies]\npython = "^3.11"\n'
            'redis = {version = "^4"}\n[tool.poetry.group.dev.dependencies]\npytest = "*"\n',
            "poetry.lock": TOML_LOCK,
        },
        "pyproject.toml:5|locked at 4.6.7|poetry run pytest",
    ),
    "requirements": (
        {"requirements.txt": "# pinned\n-r base.txt\nredis==4.6.7 \\\n  --hash=sha256:00\npytest\n"},
        "requirements.txt:3|locked at 4.6.7|pytest",
    ),
    "setup.cfg": (
        {"setup.cfg": "[metadata]\nname = shop\n[options]\ninstall_requires =\n    redis>=4\n[tool:pytest]\n"},
        "setup.cfg:5|version >=4|pytest",
    ),
    "setup.py": (
        {"setup.py": 'setup(\n  name="shop",\n  install_requires=[\n    "pytest",\n    "redis>=4,<5",\n  ],\n)\n'},
        "setup.py:5|version >=4,<5|pytest",
    ),
    "pipenv": (
        {
            "Pipfile": '[packages]\nredis = "*"\n[dev-packages]\npytest = "*"\n',
            "Pipfile.lock": '{"default": {"redis": {"version": "==4.6.7"}}}',
        },
        "Pipfile:2|locked at 4.6.7|pytest",
    ),
    "go": (
        {
            "go.mod": "module shop\n\nrequire (\n\tx.io/redis v0.1.0 // indirect\n"
            "\tgithub.com/redis/go-redis/v9 v9.5.1\n)\n"
        },
        "go.mod:5|version v9.5.1|go test ./...",
    ),
    "cargo": (
        {
            "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\nredis = { version = "4" }\n',
            "Cargo.lock": TOML_LOCK,
        },
        "Cargo.toml:4|locked at 4.6.7|cargo test",
    ),
    "maven": ({"pom.xml": POM, "mvnw": "#!/bin/sh\n"}, "pom.xml:8|version 4.6.7|./mvnw test"),
    "gradle": (
        {
            "build.gradle.kts": 'dependencies {\n  implementation("redis.clients:jedis:4.+")\n}\n',
            "gradle.lockfile": "redis.clients:jedis:4.6.7=compileClasspath\n",
        },
        "build.gradle.kts:2|locked at 4.6.7|gradle test",
    ),
    "gradle catalogue": (
        {
            "build.gradle": "dependencies {\n  implementation libs.jedis\n}\n",
            "gradle/libs.versions.toml": '[versions]\njedis = "4.6.7"\n[libraries]\n'
            'jedis = { module = "redis.clients:jedis", version.ref = "jedis" }\n',
        },
        "gradle/libs.versions.toml:4|version 4.6.7|gradle test",
    ),
    "composer": (
        {
            "composer.json": '{"require": {\n"predis/predis": "^2"},\n"require-dev": {"phpunit/phpunit": "^10"}}',
            "composer.lock": '{"packages": [{"name": "predis/predis", "version": "v2.2.2"}]}',
        },
        "composer.json:2|locked at v2.2.2|vendor/bin/phpunit",
    ),
    "bundler": (
        {
            "Gemfile": 'gem \'rspec\'\ngem "redis", "~> 4.0"\n',
            "Gemfile.lock": "GEM\n  specs:\n    redis (4.6.7)\n    sidekiq (7.0.0)\n      redis (>= 4.2)\n",
        },
        "Gemfile:2|locked at 4.6.7|bundle exec rspec",
    ),
    "dotnet": (
        {
            "Shop/Shop.csproj": CSPROJ.format('Version="4.*"'),
            "Shop/packages.lock.json": '{"dependencies": {"net8.0": {"StackExchange.Redis": {"resolved": "4.6.7"}}}}',
        },
        "Shop/Shop.csproj:3|locked at 4.6.7|dotnet test",
    ),
    "dotnet, central versions": (
        {
            "Shop/Shop.csproj": CSPROJ.format(""),
            "Directory.Packages.props": '<PackageVersion Include="StackExchange.Redis" Version="4.6.7"/>',
        },
        "Shop/Shop.csproj:3|locked at 4.6.7|dotnet test",
    ),
    "pub": (
        {
            "pubspec.yaml": "name: shop\ndependencies:\n  redis: ^4.0.0\ndev_dependencies:\n  test: any\n",
            "pubspec.lock": 'packages:\n  redis:\n    version: "4.10"\n',
        },
        "pubspec.yaml:3|locked at 4.10|dart test",
    ),
}


@pytest.mark.parametrize(
    "saved", [lambda text: text, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["clean", "windows"]
)
@pytest.mark.parametrize("ecosystem", CASES)
def test_a_dependency_on_the_subject_comes_with_its_version(folder, look, ecosystem, saved):
    files, expected = CASES[ecosystem]
    evidence, version, command = expected.split("|")
    folder.write({path: saved(text) for path, text in files.items()})
    notes = {found.evidence: found.note for found in look("manifests", "add caching")}
    assert version in notes[evidence].split("; ")
    assert look("tests", "add caching")[0].note == f"runs the tests: {command}"


@pytest.mark.parametrize(
    ("request_text", "first"),
    [
        ("add caching to billing", "billing"),
        ("speed up the storefront", "storefront"),
        ("fix renderCarousel", "storefront"),
    ],
)
def test_the_package_that_a_request_is_about_comes_first(folder, look, request_text, first):
    folder.write({"package.json": '{"name": "all", "workspaces": ["packages/*"], "devDependencies": {"nx": "1"}}'})
    for name in ("cache", "billing", "storefront"):
        folder.write({f"packages/{name}/package.json": PACKAGE.replace("shop", f"@acme/{name}")})
    folder.write({"packages/cache/cache.js": "export const cache = new Map();\n"})
    folder.write({"packages/storefront/view.js": "export function renderCarousel() {}\n"})
    assert look("manifests", request_text)[0].evidence == f"packages/{first}/package.json:2"
    assert look("tests", request_text)[0].note == f"runs the tests: npm test (in packages/{first}/)"


@pytest.mark.parametrize(
    ("request_text", "command"), [("fix the invoice", "composer test"), ("fix the slider", "npm test")]
)
def test_of_two_manifests_in_one_folder_the_one_for_the_code_in_question_leads(folder, look, request_text, command):
    folder.write({"package.json": PACKAGE, "composer.json": '{"name": "a/shop", "scripts": {"test": "phpunit"}}'})
    folder.write({"app/Invoice.php": "<?php\nclass Invoice {}\n", "js/slider.js": "class Slider {}\n"})
    assert look("tests", request_text)[0].note == f"runs the tests: {command}"


def test_a_lock_file_too_large_to_index_is_still_read_and_an_edit_shows(folder, look):
    for version in ("4.6.7", "4.10.0"):
        lock = {"packages": {"node_modules/redis": {"version": version}}, "padding": "x" * 1_100_000}
        folder.write({"package.json": PACKAGE, "package-lock.json": json.dumps(lock)})
        assert look("manifests", "add caching")[1].note == f"locked at {version}"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("package.json", '{"name": "shop",'),
        ("package.json", "[]"),
        ("pyproject.toml", "[project\n"),
        ("pom.xml", "<project><dependencies></project>"),
        ("pubspec.yaml", "name: [shop\n"),
        pytest.param("pubspec.yaml", "name: " + "[" * 100_000, id="deep YAML"),
        pytest.param("Cargo.toml", "a." * 400_000, id="long TOML key"),
        ("go.mod", "<<<<<<< HEAD\n"),
    ],
)
def test_a_broken_manifest_is_named_and_the_others_still_answer(folder, path, text):
    folder.write({f"broken/{path}": text, f"tests/fixtures/{path}": text, "package.json": PACKAGE})
    result = folder.json("probe", "add caching")
    assert [(failure["surface"], failure["error"].partition(":")[0]) for failure in result["failed"]] == [
        ("manifests", f"broken/{path}")
    ]
    assert "package.json:8" in [found["evidence"] for found in result["findings"]]


@pytest.mark.parametrize("ecosystem", ["package.json", "composer.json"])
def test_values_of_the_wrong_type_are_passed_over(folder, look, ecosystem):
    odd = {
        "name": 1,
        "scripts": [],
        "engines": "x",
        "workspaces": 3,
        "dependencies": {"a/redis": None},
        "require": {"a/redis": []},
    }
    folder.write({ecosystem: json.dumps(odd, indent=1)})
    assert any("a/redis" in found.excerpt for found in look("manifests", "add caching"))
