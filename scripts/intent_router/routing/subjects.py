"""The technologies that a request can name. Add a row to teach the router one."""

# Its name, its other spellings (`_` for a space) | its files | the language that it implies.
# A `?` marks an everyday word, which counts only where it is written as a name: see `wording.Wording`.
_TABLE = """
python py? python3 파이썬 파이선 | *.py requirements.txt pyproject.toml |
golang go? goroutine goroutines 고 고랭 고루틴 go语言 | *.go go.mod go.sum |
rust 러스트 | *.rs Cargo.toml |
typescript ts? 타입스크립트 | *.ts *.tsx tsconfig.json | javascript
javascript js? ecmascript es6 자바스크립트 | *.js *.mjs *.cjs *.jsx package.json |
java jdk 자바 | *.java pom.xml |
kotlin 코틀린 | *.kt *.kts build.gradle.kts |
scala 스칼라 | *.scala build.sbt |
swift? swiftui 스위프트 | *.swift |
csharp c# 씨샵 | *.cs | dotnet
dotnet .net aspnet 닷넷 | *.csproj *.sln |
cpp c++ | *.cpp *.cc *.hpp CMakeLists.txt |
ruby 루비 | *.rb Gemfile |
php | *.php composer.json |
elixir 엘릭서 | *.ex *.exs |
erlang | *.erl |
haskell 하스켈 | *.hs *.cabal |
clojure | *.clj |
ocaml | *.ml |
julia? | *.jl |
lua | *.lua |
perl | *.pl *.pm |
zig | *.zig |
fortran | *.f90 |
cobol | *.cbl *.cob |
matlab | *.mlx |
dart? 다트 | *.dart |
solidity 솔리디티 | *.sol |
bash shell_script 셸스크립트 쉘스크립트 | *.sh *.bash |
powershell pwsh 파워셸 파워쉘 | *.ps1 *.psm1 |
sql | *.sql |
react? reactjs jsx 리액트 | *.jsx *.tsx | javascript
reactnative react_native expo? 리액트네이티브 | metro.config.js | javascript
nextjs next? 넥스트 | next.config.* | javascript
vue vuejs vue3 pinia 뷰제이에스 | *.vue | javascript
nuxt nuxtjs | nuxt.config.* | javascript
angular angularjs 앵귤러 | angular.json *.component.ts | javascript
svelte sveltekit 스벨트 | *.svelte | javascript
nodejs node? 노드 | .nvmrc | javascript
express? expressjs 익스프레스 | | javascript
nestjs nest? 네스트 | nest-cli.json | javascript
electron? 일렉트론 | | javascript
tailwind tailwindcss 테일윈드 | tailwind.config.* |
css scss | *.css *.scss |
django 장고 | manage.py | python
fastapi 패스트api | | python
flask? 플라스크 | | python
pytorch 파이토치 | | python
tensorflow 텐서플로 | | python
springboot spring_boot spring? 스프링 | application.properties | java
rails? 레일즈 | routes.rb | ruby
laravel 라라벨 | *.blade.php | php
symfony | symfony.lock | php
wordpress 워드프레스 | wp-config.php | php
flutter 플러터 | pubspec.yaml | dart
android 안드로이드 安卓 | AndroidManifest.xml |
ios iphone 아이폰 | *.xcodeproj Podfile |
unity? 유니티 | *.unity | dotnet
godot 고도엔진 | *.gd |
graphql 그래프큐엘 | *.graphql *.gql |
grpc protobuf | *.proto |
postgres postgresql psql 포스트그레스 | postgresql.conf |
mysql mariadb | my.cnf |
mongodb mongo 몽고 | mongod.conf |
redis 레디스 | redis.conf |
elasticsearch opensearch 엘라스틱서치 | elasticsearch.yml |
kafka 카프카 | |
spark? pyspark 스파크 | |
airflow 에어플로 | airflow.cfg |
dbt | dbt_project.yml |
snowflake? | |
docker dockerfile dockerize 도커 | Dockerfile docker-compose.yml docker-compose.yaml compose.yaml |
kubernetes k8s kubectl 쿠버네티스 | kustomization.yaml |
helm? 헬름 | Chart.yaml |
terraform opentofu 테라폼 | *.tf |
pulumi | Pulumi.yaml |
ansible 앤서블 | ansible.cfg playbook.yml |
nginx 엔진엑스 | nginx.conf |
jenkins 젠킨스 | Jenkinsfile |
bazel | *.bzl |
nix nixos | *.nix |
aws 아마존 亚马逊 | |
azure 애저 | *.bicep |
gcp google_cloud | |
salesforce | *.apex |
latex | *.tex |
excel? xlsx 엑셀 | *.xlsx *.xls |
powerpoint pptx 파워포인트 | *.pptx |
docx | *.docx |
pdf | *.pdf |
"""

SPELLINGS: dict[str, str] = {}
EVERYDAY: set[str] = set()
FILE_PATTERNS: dict[str, list[str]] = {}
LANGUAGE: dict[str, str] = {}

for _row in _TABLE.strip().split("\n"):
    _words, _files, _language = _row.split("|")
    _name = _words.split()[0].rstrip("?")
    FILE_PATTERNS[_name] = _files.split()
    LANGUAGE[_name] = _language.strip() or _name
    for _word in _words.replace("?", "").split():
        SPELLINGS[_word.replace("_", " ")] = _name
        if f"{_word}?" in _words:
            EVERYDAY.add(_word)


def file_matches(path: str, pattern: str) -> bool:
    """A glob against a path as a request writes it: the pattern may match any tail of it, and `dir/` all below."""
    path, pattern = f"/{path.lower()}", pattern.lower().removeprefix("**/").removeprefix("./")
    if pattern.endswith("/"):
        return f"/{pattern}" in path
    # The usual shapes need no `fnmatch`, which compiles a regular expression for each pattern.
    pieces = pattern.replace("?", "*").split("*")
    if "[" not in pattern and not all(piece.strip("/") in path for piece in pieces):
        return False
    if "[" not in pattern and pattern.removeprefix("*") == pieces[-1]:
        return path.endswith(pieces[-1] if pattern.startswith("*") else f"/{pattern}")
    from fnmatch import fnmatchcase

    return any(fnmatchcase(path, f"*/{form}") for form in {pattern, pattern.replace("**/", "")})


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
