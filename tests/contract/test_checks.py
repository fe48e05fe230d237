import random
import subprocess

import pytest

from intent_router.contract.checks.can_fail import cannot_fail

CANNOT_FAIL = r"""
true
:
/bin/true
"true"
exit 0
exit
exit 256
echo ok
printf 'ok\n'
CI=1 true
env CI=1 true
command true
exec true
timeout 5 true
X=1
# npm test
! false
true && true
(true)
echo "$(npm test)"
export X=$(npm test)
npm test || true
npm test||:
npm test || exit 0
npm test || echo "failed; see above"
npm test || { echo failed; exit 0; }
npm test || (echo failed)
npm test || true # for now
npm test 2>&1 | tail -3 || true
npm test >/dev/null 2>&1 || /usr/bin/true
npm test; true
npm test; exit 0
npm test; echo $?
npm test; echo done; exit $?
npm test && echo yes || echo no
npm test &
npm test & wait
npm test & sleep 1
cd api && npm test || true
(npm test || true) | tail -3
{ npm test; true; }
exit 0; npm test
true || npm test
if npm test; then echo yes; else echo no; fi
if grep -q X f; then echo found; fi
for f in a b; do test -f $f || true; done
set -e; npm test || true
set -e; set +e; npm test; echo done
set +o pipefail; npm test | tail -3
sh -c 'npm test | tail -3'
bash -lc "npm test || true"
eval 'npm test || true'
trap 'exit 0' EXIT; npm test
[ 1 = 1 ]
[[ a == a ]]
test 1
test -d .
python3 -c pass
python -c "import sys; sys.exit(0)"
node -e 'process.exit(0)'
ruff check --exit-zero
ls -la
echo ok | cat
""".strip().splitlines()
CANNOT_FAIL += ["", " \n", "npm test\necho done\n", "npm test \\\n || true", "npm test ||\r\n true\r\n"]
CANNOT_FAIL += ["python - <<'END' || true\nassert it's\nEND", "cat <<END\nexit 1\nEND"]

HONEST = r"""
npm test
false
! grep -q X src
! true
grep -q 'exit 0' f
grep -q "|| true" f
grep -q a\;true f
grep -q '#' f
grep -q a#b f
npm test || exit 1
npm test || exit
npm test || exit $?
npm test || { echo failed; exit 1; }
npm test || (echo failed && false)
npm test && echo ok
npm test && true
npm test && exit 0
npm test; exit $?
npm test; code=$?; echo done; exit $code
npm test 2>&1 | tail -3
npm test &> log
npm test | true
npm test & wait $!
npm start & sleep 1; curl -f localhost:3000
rm out || true; npm test
(rm out || true) && npm test
true && npm test
echo start; npm test
echo hello | grep -q bye
grep -q X f && exit 1 || true
grep -q X f && exit 1; exit 0
if grep -q X f; then exit 1; fi
if a; then true; elif b; then true; else false; fi
for f in a b; do test -f $f || exit 1; done; echo ok
until curl -f localhost; do sleep 1; done
case $(cat f) in a) true;; *) exit 1;; esac
f() { exit 1; }; f; true
set -e; npm test; echo ok
set -euo pipefail; npm test | tail; echo ok
set -o errexit; npm test; true
bash -ec 'npm test; echo ok'
bash -o pipefail -c 'npm test | tail'
bash check.sh
source check.sh; echo ok
test "$(grep -c X f || true)" = 0
test -z "$(git status --short; true)"
[ "$A" = "$B" ]
[ -f a ]
[[ -f a || -f b ]]
(( $(wc -l < f) < 10 ))
X=$(npm test)
: "${TOKEN:?}"
diff <(sort a || true) b
command -v node
env node check.js
ls src/cache.ts
ls 2024
cat f
sort -c < f
python -c "import app"
python -c "print('a'); assert 0; print('b')"
git diff --exit-code
./true-positives
echo 'unclosed
""".strip().splitlines()
HONEST += ["python - <<END\nassert 0\ntrue\nEND", "(" * 5000 + "true", "npm test # || true"]


@pytest.mark.parametrize("command", CANNOT_FAIL)
def test_a_check_that_cannot_fail_is_given_a_reason(command):
    assert cannot_fail(command)


@pytest.mark.parametrize("command", HONEST, ids=lambda command: command[:60])
def test_an_honest_check_is_accepted(command):
    assert cannot_fail(command) is None


@pytest.mark.parametrize(
    ("command", "named"),
    [("true", "`true`"), ("a || echo no", "`|| echo no`"), ("a; true", "last command"), ("a &", "background")],
)
def test_the_reason_names_the_cause(command, named):
    assert named in cannot_fail(command)


def generated(rng, depth):
    if depth == 0:
        return rng.choice(["a", "b", "true", "false", "exit 0", "exit 1", "echo", "set -e"])
    forms = ["{} && {}", "{} || {}", "{}; {}", "( {} ) | ( {} )", "! ( {} )", "{{ {}; }}", "if {}; then {}; fi"]
    return rng.choice(forms).format(*(generated(rng, rng.randrange(depth)) for _ in range(2)))


def test_bash_agrees_that_a_refused_check_never_fails():
    rng = random.Random(5)
    refused = [command for command in (generated(rng, 4) for _ in range(300)) if cannot_fail(command)]
    assert len(refused) > 50
    script = "trap '' PIPE; a() { return ${AB:0:1}; }; b() { return ${AB:1}; }; echo() { :; }\n"
    for command in refused:
        script += f"for AB in 00 01 10 11; do ( {command} ); [ $? = 0 ] || printf '%s\\n' '{command}'; done\n"
    done = subprocess.run(["bash", "-o", "pipefail"], input=script, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("", "")
