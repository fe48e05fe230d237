import pytest

from intent_router.errors import Refused
from intent_router.workspace.secrets import REDACTED, is_secret, redact, redact_for_pins, without_secrets

# Joined here so that no scanner takes this file for a leak.
PROVIDER_TOKENS = [
    "ghp" + "_" + "a1B2" * 9,
    "sk" + "_live_" + "4eC39HqLyjW",
    "sk" + "-ant-api03-" + "Zx9" * 8,
    "xox" + "b-1234567890-abcdef",
    "AKIA" + "Q3EXAMPLE7EXAMPL",
    "eyJhbGciOiJIUzI1NiJ9" + ".eyJzdWIiOiIxMjM0In0." + "c2lnbmF0dXJl",
]
PLACES = [
    'password: "{}"',
    "  db_password: {}",
    "  password: {}  # rotate monthly",
    "      - POSTGRES_PASSWORD={}",
    "export DB_PASS={}",
    "ENV API_TOKEN={}",
    "spring.datasource.password={}",
    "aws_secret_access_key = {}",
    "secret_key_base: {}",
    "STRIPE_KEY={}",
    '  "clientSecret": "{}",',
    "SECRET_KEY = '{}'",
    '    SECRET_KEY: str = "{}"',
    "'password' => '{}',",
    'apiKey := "{}"',
    "config['token'] = '{}'",
    "const secret = process.env.JWT_SECRET || '{}';",
    "  PASSWORD: ${{DB_PASSWORD:-{}}}",
    "url: postgres://app:{}@db:5432/app",
    "redis://:{}@cache",
    "<password>{}</password>",
    '<add key="ApiKey" value="{}" />',
    "- name: DB_PASSWORD\n  value: {}",
    "private_key: |\n  {}\nnext: 1",
    "-----BEGIN RSA PRIVATE KEY-----\nMIIEow{}IBAAKCAQEA\n-----END RSA PRIVATE KEY-----",
]
HARMLESS = [
    "  password: string;",
    "  password: string",
    "    token = next(tokens)",
    "    self.token = token",
    "    token = following",
    "if (password == 'expected') {",
    "password: ${DB_PASSWORD}",
    "token: ${{ secrets.GITHUB_TOKEN }}",
    "  id-token: write",
    "secret: process.env.JWT_SECRET,",
    "JWT_SECRET=",
    "ENV DATABASE_PASSWORD $PASSWORD",
    "pwd = os.getcwd()",
    'tokens = ["identifier", "number"]',
    "ACCESS_TOKEN_EXPIRE_MINUTES = 11520",
    '"jsonwebtoken": "^9.0.2",',
    '"next-auth": "5.0.0-beta.4",',
    'csrf-token = "9.3.0"',
    "  firebase_auth: ^4.16.0",
    "google-auth==2.29.0",
    'tokenUrl="/login"',
    "max_token: 4096",
    'author: "Project authors"',
    "sorted(rows, key='name')",
    "https://example.com:8080/a@b",
    "def check(password: str) -> bool:",
]


@pytest.mark.parametrize("token", PROVIDER_TOKENS)
def test_a_providers_token_is_hidden_under_any_name(token):
    assert redact(f"one\nvalue: {token}\n") == f"one\nvalue: {REDACTED}\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("value", ["hunter2abc", "correcthorse"])
@pytest.mark.parametrize("place", PLACES)
def test_a_value_is_hidden_and_lines_keep_their_numbers(place, value, newline):
    text = f"İ first\n{place.format(value)}\nlast".replace("\n", newline)
    shown = redact(text)
    assert value not in shown
    assert shown.count(newline) == text.count(newline)
    assert shown.endswith("last")
    assert redact(shown) == shown


@pytest.mark.parametrize(
    "line",
    [
        "Server=db;User Id=sa;Password=hunter2abc;Encrypt=true",
        "curl https://example.com/?token=hunter2abc&page=2",
        "Authorization: Bearer hunter2abchunter2abc",
        '"Authorization": "Bearer hunter2abc"',
        "ENV DATABASE_PASSWORD hunter2abc",
        "database.password=correct horse hunter2abc",
        "  pwd: hunter2abc",
        '{"database":{"apiKeys":["first0key", "hunter2abc"]}}',
        "os.getenv('API_KEY', 'hunter2abc')",
        "hook: https://hooks.slack.com/services/T000/B000/hunter2abc",
        "url: mysql://app:p@hunter2abc@db/app",
    ],
)
def test_a_value_inside_a_line_is_hidden(line):
    assert "hunter2abc" not in redact(line)


@pytest.mark.parametrize("line", HARMLESS)
def test_code_and_references_are_left_alone(line):
    assert redact(line) == line


@pytest.mark.parametrize(
    "path", [".env", "api/.env.production", "ID_RSA", "tls/server.key", "config/secrets.yml", ".aws/config"]
)
def test_secret_files(path):
    assert is_secret(path)


@pytest.mark.parametrize("path", [".env.example", "secrets.sample.yaml", "src/secrets.py", "src/env.ts", "keys.md"])
def test_templates_and_code_are_not_secret_files(path):
    assert not is_secret(path)


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("password: |\n  first", "  second"),
        ("token: hunter22\n- name: DB_PASSWORD", "  value: hunter22"),
        ("-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0B", "AQEFAASCBKcwggSjAgEAAoIB"),
        ("a = 1\nb = 2", 'password = "hunter22"'),
    ],
)
def test_context_is_left_out_but_still_tells_what_is_secret(above, line):
    text = f"{above}\n{line}"
    assert redact(text, context=2) == redact(text).split("\n")[2] != line


@pytest.mark.parametrize(
    "command",
    [
        "mysqldump -u root -p{} shop",
        'curl -su admin:{} "$URL"',
        "curl --user 'admin:{}' localhost",
        "dbtool --password {} restore",
        "dbtool --db-password '{} too' restore",
        "dbtool --api-key={}",
        "sshpass -p {} ssh host",
        "docker login -u me -p {}",
        "redis-cli -h cache -a {} ping",
        "ldapsearch -D cn=admin -w {} -b dc=shop",
        "unzip -P {} backup.zip",
        "smbclient //files/share -U me%{}",
        "htpasswd -bc .htpasswd me {}",
        "openssl rsa -passin pass:{}",
    ],
)
def test_a_password_on_a_command_line_is_hidden_but_pins_hash_what_they_did(command):
    line = command.format("correct!Horse")
    assert "Horse" not in redact(line)
    assert redact(redact(line)) == redact(line)
    assert redact_for_pins(line) == line


@pytest.mark.parametrize(
    "text",
    [
        "add a --password flag, and a --token option.",
        "usage: tool --password PASSWORD --token <token>",
        'mysql -u root -p"$DB_PASSWORD" -P3306 shop',
        "mysql -u root -p shop",
        "docker login --password-stdin -u me && docker run -p 8080:80 -u 1000:1000 app",
        'curl -u "admin:$PASSWORD" localhost',
        "the password is argon2id hashed, and the token is base64.",
        "move the token to src/auth2/token.py, and the secret to config2.yaml",
        "the token is 32-byte random data, and set the token to 30-minute expiry",
    ],
)
def test_talk_of_passwords_is_left_alone(text):
    assert without_secrets(text) == (text, [])


def test_a_draft_loses_its_secrets_and_the_user_is_told():
    draft = {"request": "log in as admin, the password is hunter22.", "constraints": [{"text": PROVIDER_TOKENS[0]}]}
    safe, told = without_secrets({**draft, "budget": 3})
    request = f"log in as admin, the password is {REDACTED}"
    assert safe == {"request": f"{request}.", "constraints": [{"text": REDACTED}], "budget": 3}
    assert told == [f"hid a secret in request: {request}", f"hid a secret in constraints[0].text: {REDACTED}"]
    assert without_secrets(safe) == (safe, [])


def test_a_bare_answer_is_a_secret_only_under_such_a_field():
    assert without_secrets("hunter22", "db_password")[0] == REDACTED
    assert without_secrets("hunter22", "user_name")[0] == "hunter22"
    assert without_secrets("15minutes", "token_lifetime")[0] == "15minutes"


def test_a_check_with_a_secret_is_refused_without_showing_it():
    with pytest.raises(Refused) as refusal:
        without_secrets({"constraints": [{"check": "mysql -phunter22 -e 'select 1'"}]})
    assert "environment variable" in str(refusal.value)
    assert "hunter22" not in str(refusal.value)
