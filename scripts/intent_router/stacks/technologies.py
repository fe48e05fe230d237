"""The one table of technologies: how a request names each, how a project shows it, and who works in it."""

from typing import NamedTuple

from intent_router.workspace.path_patterns import matches

# A technology is a row:
#   its name and other spellings | its files | the language that it implies | its packages
# `_` stands for a space. `?` marks an everyday word, which counts only where it is written as a name.
# A stack, which is what a project is built with, is two lines above the rows of its technologies:
#   [name] its role | its usual agents | the stacks that it is built on, and so hides | further phrases that name it
#   the files that show it: `FILE`, `*.ENDING` or `FILE=TEXT` | how the paths of its code end
# A package.json that depends on one of a stack's packages shows it too. The last block belongs to no stack.
_TABLE = """
[react-native] mobile-expert | mobile-react-native react-native-expert | react javascript | rn
app.json="expo": | .phone.tsx .tablet.tsx .ios.tsx .android.tsx
reactnative react_native expo? 리액트네이티브 | metro.config.js | javascript | react-native expo

[flutter] mobile-expert | mobile-flutter flutter-expert | ios android | bloc
pubspec.yaml | .dart
flutter 플러터 | pubspec.yaml | dart | flutter
dart? 다트 | *.dart

[ios] mobile-expert | ios-developer swift-expert | | ipad, xcode
podfile | .swift
ios iphone 아이폰 | *.xcodeproj Podfile
swift? swiftui 스위프트 | *.swift

[android] mobile-expert | android-developer | java | jetpack compose
build.gradle=com.android build.gradle.kts=android | androidmanifest.xml
android 안드로이드 安卓 | AndroidManifest.xml

[angular] ui-expert | web-angular angular-architect | javascript | ngrx, rxjs
angular.json | .component.ts .service.ts
angular angularjs 앵귤러 | angular.json *.component.ts | javascript | @angular/core

[vue] ui-expert | web-vuejs vue-expert | javascript
*.vue | .vue
vue vuejs vue3 pinia 뷰제이에스 | *.vue | javascript | vue
nuxt nuxtjs | nuxt.config.* | javascript | nuxt

[nextjs] ui-expert | web-nextjs nextjs-developer | react javascript | app router, ssr, ssg
next.config.js next.config.mjs next.config.ts | /route.ts /page.tsx /layout.tsx
nextjs next? 넥스트 | next.config.* | javascript | next

[react] ui-expert | web-reactjs react-specialist | javascript | redux
| .jsx
react? reactjs jsx 리액트 | *.jsx *.tsx | javascript | react

[svelte] ui-expert | | javascript
| .svelte
svelte sveltekit 스벨트 | *.svelte | javascript | svelte

[nodejs] architect | backend-nodejs | javascript | fastify
| .controller.ts .module.ts
nodejs node? 노드 | .nvmrc | javascript | fastify koa hono
express? expressjs 익스프레스 | | javascript | express
nestjs nest? 네스트 | nest-cli.json | javascript | @nestjs/core

[laravel] architect | backend-laravel laravel-specialist php-pro | php javascript | eloquent, artisan
artisan composer.json=laravel | controller.php model.php
laravel 라라벨 | *.blade.php | php | framework
php | *.php composer.json

[python] architect | backend-python python-pro python-expert
requirements.txt pyproject.toml setup.py pipfile | .py
python py? python3 파이썬 파이선 | *.py requirements.txt pyproject.toml
django 장고 | manage.py | python | django djangorestframework
fastapi 패스트api | | python | fastapi
flask? 플라스크 | | python | flask

[go] architect | backend-go golang-pro go-expert | | gin, fiber
go.mod go.sum | .go
golang go? goroutine goroutines 고 고랭 고루틴 go语言 | *.go go.mod go.sum | | gin echo fiber chi mux

[rust] architect | rust-pro rust-engineer | | tokio
cargo.toml | .rs
rust 러스트 | *.rs Cargo.toml | | axum actix-web rocket tokio

[java] architect | java-pro java-architect
pom.xml build.gradle build.gradle.kts | .java .kt
java jdk 자바 | *.java pom.xml | | org.springframework.boot
kotlin 코틀린 | *.kt *.kts build.gradle.kts
springboot spring_boot spring? 스프링 | application.properties | java | spring-boot-starter-parent

[dotnet] architect | csharp-pro csharp-developer
*.csproj *.sln | .cs
dotnet .net aspnet 닷넷 | *.csproj *.sln | | microsoft.entityframeworkcore
csharp c# 씨샵 | *.cs | dotnet

[ruby] architect | ruby-pro rails-expert | javascript
gemfile | .rb
ruby 루비 | *.rb Gemfile | | sinatra
rails? 레일즈 | routes.rb | ruby | rails

[godot] game-developer | | | gdscript
project.godot | .gd .tscn
godot 고도엔진 | *.gd

[unity] game-developer | unity-developer | dotnet | unity3d, unreal engine
*.unity | .unity
unity? 유니티 | *.unity | dotnet

[php] architect | php-pro
composer.json | .php
symfony | symfony.lock | php
wordpress 워드프레스 | wp-config.php | php

[javascript] architect
package.json

typescript ts? 타입스크립트 | *.ts *.tsx tsconfig.json | javascript | typescript
javascript js? ecmascript es6 자바스크립트 | *.js *.mjs *.cjs *.jsx package.json
scala 스칼라 | *.scala build.sbt
cpp c++ | *.cpp *.cc *.hpp CMakeLists.txt
elixir 엘릭서 | *.ex *.exs
erlang | *.erl
haskell 하스켈 | *.hs *.cabal
clojure | *.clj
ocaml | *.ml
julia? | *.jl
lua | *.lua
perl | *.pl *.pm
zig | *.zig
fortran | *.f90
cobol | *.cbl *.cob
matlab | *.mlx
solidity 솔리디티 | *.sol
bash shell_script 셸스크립트 쉘스크립트 | *.sh *.bash
powershell pwsh 파워셸 파워쉘 | *.ps1 *.psm1
sql | *.sql | | @prisma/client typeorm sequelize drizzle-orm sqlalchemy sqlmodel gorm sqlx diesel sqlite3
electron? 일렉트론 | | javascript
tailwind tailwindcss 테일윈드 | tailwind.config.*
css scss | *.css *.scss
pytorch 파이토치 | | python
tensorflow 텐서플로 | | python
graphql 그래프큐엘 | *.graphql *.gql
grpc protobuf | *.proto
postgres postgresql psql 포스트그레스 | postgresql.conf | | pg pq pgx
mysql mariadb | my.cnf | | mysql2
mongodb mongo 몽고 | mongod.conf | | mongoose
redis 레디스 | redis.conf | | redis ioredis go-redis
elasticsearch opensearch 엘라스틱서치 | elasticsearch.yml
kafka 카프카
spark? pyspark 스파크
airflow 에어플로 | airflow.cfg
dbt | dbt_project.yml
snowflake?
docker dockerfile dockerize 도커 | Dockerfile docker-compose.yml docker-compose.yaml compose.yaml
kubernetes k8s kubectl 쿠버네티스 | kustomization.yaml
helm? 헬름 | Chart.yaml
terraform opentofu 테라폼 | *.tf
pulumi | Pulumi.yaml
ansible 앤서블 | ansible.cfg playbook.yml
nginx 엔진엑스 | nginx.conf
jenkins 젠킨스 | Jenkinsfile
bazel | *.bzl
nix nixos | *.nix
aws 아마존 亚马逊
azure 애저 | *.bicep
gcp google_cloud
salesforce | *.apex
latex | *.tex
excel? xlsx 엑셀 | *.xlsx *.xls
powerpoint pptx 파워포인트 | *.pptx
docx | *.docx
pdf | *.pdf
"""

# Each runner with the files that show it. In `package.json=NAME`, the name is a dependency.
TEST_RUNNERS = {
    "vitest": "package.json=vitest",
    "jest": "package.json=jest jest.config.js jest.config.ts",
    "mocha": "package.json=mocha",
    "playwright": "package.json=@playwright/test",
    "cypress": "package.json=cypress",
    "pytest": "pytest.ini conftest.py pyproject.toml=pytest requirements.txt=pytest",
    "phpunit": "phpunit.xml composer.json=phpunit",
    "rspec": "gemfile=rspec",
    "junit": "pom.xml=junit build.gradle=junit build.gradle.kts=junit",
    "go test": "go.mod",
    "cargo test": "cargo.toml",
    "flutter test": "pubspec.yaml=flutter_test",
}

# A folder's name speaks where its files don't.
FOLDER_ROLES = {"mobile": "mobile-expert", "frontend": "ui-expert", "backend": "architect", "game": "game-developer"}


class Stack(NamedTuple):
    """`words` is its technologies and, after a colon, its further phrases."""

    role: str
    words: str
    manifests: str
    endings: str
    agents: str
    hides: str


STACKS: dict[str, Stack] = {}
SPELLINGS: dict[str, str] = {}
EVERYDAY: set[str] = set()
FILE_PATTERNS: dict[str, list[str]] = {}
LANGUAGE: dict[str, str] = {}
PACKAGES: dict[str, list[str]] = {}


def _columns(line: str, count: int) -> list[str]:
    return [column.strip() for column in (line + "|" * count).split("|")[:count]]


def _add_technology(row: str) -> str:
    words, files, language, packages = _columns(row, 4)
    name = words.split()[0].rstrip("?")
    FILE_PATTERNS[name], LANGUAGE[name], PACKAGES[name] = files.split(), language or name, packages.split()
    for word in words.split():
        SPELLINGS[word.rstrip("?").replace("_", " ")] = name
        if word.endswith("?"):
            EVERYDAY.add(word[:-1])
    return name


def _add_stack(heading: str, signs: str, *rows: str) -> None:
    name, _, about = heading[1:].partition("]")
    role, agents, hides, phrases = _columns(about, 4)
    files, endings = _columns(signs, 2)
    technologies = list(map(_add_technology, rows))
    on_npm = [package for own in technologies if LANGUAGE[own] == "javascript" for package in PACKAGES[own]]
    manifests = " ".join([*files.split(), *(f"package.json={package}" for package in on_npm)])
    words = " ".join(technologies) + (f": {phrases}" if phrases else "")
    STACKS[name] = Stack(role, words, manifests, endings, agents, hides)


*_stacks, _others = _TABLE.strip().split("\n\n")
for _block in _stacks:
    _add_stack(*_block.split("\n"))
for _row in _others.split("\n"):
    _add_technology(_row)


def stack_of(path: str) -> str | None:
    """The stack whose files are named like this one."""
    folded = f"/{path.lower()}"
    return next((name for name, stack in STACKS.items() if folded.endswith(tuple(stack.endings.split()))), None)


def file_matches(path: str, pattern: str) -> bool:
    """A glob against a path as a request writes it: the pattern may match any tail of it, and `dir/` all below."""
    return matches([f"**/{pattern.lower()}"], path.lower())


def subjects_of_file(path: str) -> list[str]:
    name = path.rpartition("/")[2].lower()
    suffix = name.rpartition(".")[2]
    # Only a pattern that ends as the name does, or in a star, can match.
    return [
        subject
        for subject, patterns in FILE_PATTERNS.items()
        for pattern in patterns
        if pattern.lower().endswith((suffix, "*")) and file_matches(name, pattern)
    ]
