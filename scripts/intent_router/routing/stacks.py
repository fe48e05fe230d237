"""Technologies: how a request names one, how a project shows it, and who works in it."""

from typing import NamedTuple

from intent_router.routing.team.roster import ARCHITECT, GAME, MOBILE, UI


class Stack(NamedTuple):
    role: str
    # Layer 1, its names in `routing.subjects`, and after a colon any further phrases.
    words: str
    # Layer 3: `FILE`, `*.ENDING`, or `FILE=TEXT` where the file, less its white space, must hold that text.
    manifests: str
    # Layer 4: how its files' paths end.
    endings: str
    agents: str = ""
    # Stacks that this one is built on, and so hides in the same folder.
    hides: str = ""


_PYTHON = "requirements.txt pyproject.toml setup.py pipfile"

STACKS = {
    "react-native": Stack(
        MOBILE,
        "reactnative: rn",
        'app.json="expo": package.json="react-native": package.json="expo":',
        ".phone.tsx .tablet.tsx .ios.tsx .android.tsx",
        "mobile-react-native react-native-expert",
        "react javascript",
    ),
    "flutter": Stack(
        MOBILE, "flutter dart: bloc", "pubspec.yaml", ".dart", "mobile-flutter flutter-expert", "ios android"
    ),
    "ios": Stack(MOBILE, "ios swift: ipad, xcode", "podfile", ".swift", "ios-developer swift-expert"),
    "android": Stack(
        MOBILE,
        "android: jetpack compose",
        "build.gradle=com.android build.gradle.kts=android",
        "androidmanifest.xml",
        "android-developer",
        "java",
    ),
    "angular": Stack(
        UI,
        "angular: ngrx, rxjs",
        'angular.json package.json="@angular/core":',
        ".component.ts .service.ts",
        "web-angular angular-architect",
        "javascript",
    ),
    "vue": Stack(
        UI, "vue nuxt", '*.vue package.json="vue": package.json="nuxt":', ".vue", "web-vuejs vue-expert", "javascript"
    ),
    "nextjs": Stack(
        UI,
        "nextjs: app router, ssr, ssg",
        'next.config.js next.config.mjs next.config.ts package.json="next":',
        "/route.ts /page.tsx /layout.tsx",
        "web-nextjs nextjs-developer",
        "react javascript",
    ),
    "react": Stack(UI, "react: redux", 'package.json="react":', ".jsx", "web-reactjs react-specialist", "javascript"),
    "svelte": Stack(UI, "svelte", 'package.json="svelte":', ".svelte", "", "javascript"),
    "nodejs": Stack(
        ARCHITECT,
        "nodejs express nestjs: fastify",
        'package.json="express": package.json="@nestjs/core": package.json="fastify": package.json="koa":',
        ".controller.ts .module.ts",
        "backend-nodejs",
        "javascript",
    ),
    "laravel": Stack(
        ARCHITECT,
        "laravel php: eloquent, artisan",
        "artisan composer.json=laravel",
        "controller.php model.php",
        "backend-laravel laravel-specialist php-pro",
        "php javascript",
    ),
    "python": Stack(
        ARCHITECT, "python django fastapi flask", _PYTHON, ".py", "backend-python python-pro python-expert"
    ),
    "go": Stack(
        ARCHITECT,
        "golang: gin, fiber",
        "go.mod go.sum",
        ".go",
        "backend-go golang-pro go-expert",
    ),
    "rust": Stack(ARCHITECT, "rust: tokio", "cargo.toml", ".rs", "rust-pro rust-engineer"),
    "java": Stack(
        ARCHITECT,
        "java kotlin springboot",
        "pom.xml build.gradle build.gradle.kts",
        ".java .kt",
        "java-pro java-architect",
    ),
    "dotnet": Stack(ARCHITECT, "dotnet csharp", "*.csproj *.sln", ".cs", "csharp-pro csharp-developer"),
    "ruby": Stack(ARCHITECT, "ruby rails", "gemfile", ".rb", "ruby-pro rails-expert", "javascript"),
    "godot": Stack(GAME, "godot: gdscript", "project.godot", ".gd .tscn"),
    "unity": Stack(GAME, "unity: unity3d, unreal engine", "*.unity", ".unity", "unity-developer", "dotnet"),
    "php": Stack(ARCHITECT, "symfony wordpress", "composer.json", ".php", "php-pro"),
    "javascript": Stack(ARCHITECT, "", "package.json", ""),
}

# Each runner with its manifests, written as a stack's are.
TEST_RUNNERS = {
    "vitest": 'package.json="vitest":',
    "jest": 'package.json="jest": jest.config.js jest.config.ts',
    "mocha": 'package.json="mocha":',
    "playwright": 'package.json="@playwright/test":',
    "cypress": 'package.json="cypress":',
    "pytest": "pytest.ini conftest.py pyproject.toml=pytest requirements.txt=pytest",
    "phpunit": "phpunit.xml composer.json=phpunit",
    "rspec": "gemfile=rspec",
    "junit": "pom.xml=junit build.gradle=junit build.gradle.kts=junit",
    "go test": "go.mod",
    "cargo test": "cargo.toml",
    "flutter test": "pubspec.yaml=flutter_test",
}

# A folder's name speaks where its files don't.
FOLDER_ROLES = {"mobile": MOBILE, "frontend": UI, "backend": ARCHITECT, "game": GAME}


def stack_of(path: str) -> str | None:
    """The stack whose files are named like this one."""
    folded = f"/{path.lower()}"
    return next((name for name, stack in STACKS.items() if folded.endswith(tuple(stack.endings.split()))), None)
