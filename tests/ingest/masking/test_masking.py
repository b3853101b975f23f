"""Which strings are secrets. In each case, «marks» stand around what must be masked."""

import random
import re

import pytest

from codehop_ingest.extract.worker import facts_of
from codehop_ingest.masking import MASK, find_secrets, mask, may_be_masked_from
from codehop_ingest.masking.files import secrets_in_folder, stored_text
from codehop_ingest.resolve.program import symbol_ids

# Tokens are put together here, so that no scanner takes this file for a leak.
RANDOM = "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8xC0fR"
KEY_LINE = RANDOM * 2
BEGIN, END = (f"-----{word} RSA PRIVATE KEY-----" for word in ("BEGIN", "END"))
TOKENS = [
    "AKIA" + "J5QW7ZP2LM4XK6RT",
    f"ghp_{RANDOM}Ab12",
    f"github_pat_{RANDOM}_{RANDOM}",
    f"glpat-{RANDOM[:20]}",
    f"sk_live_{RANDOM}",
    f"sk-ant-api03-{RANDOM}-{RANDOM}",
    f"xoxb-{'1234567890-' * 2}{RANDOM[:24]}",
    f"AIza{RANDOM}x_Y",
    f"SG.{RANDOM[:22]}.{KEY_LINE[:43]}",
    f"eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}",
    f"123456789:{RANDOM}AAb",
]

CASES = {
    "a.py": [
        'PAYMENT_SECRET_KEY = "«tralala»"',
        "db_password: Optional[str] = '«swordfish»'",
        'def connect(user="admin", password="«swordfish»", host="db"): pass',
        'def connect(password: str = "«swordfish»", host: str = "db"): pass',
        'connect(passwd=b"«swordfish»", password="«password»")',
        'D = {"USER": "shop", "PASSWORD": "«swordfish»", "HOST": "db"}',
        'config["api_key"] = r"«sword\\fish»"',
        'if password == "«swordfish»" or "«letmein»" != user.password: go("home")',
        'x = os.environ.get("DB_PASSWORD", "«swordfish»")',
        'x = os.getenv("DB_PASSWORD") or "«swordfish»"',
        'SECRET_KEY = env("KEY", default="«swordfish»")',
        'SECRET_KEY = os.environ.get(\n    "KEY",\n    "«swordfish»",\n)',
        'SECRET_KEY = (\n    "«swordfish»"  # half\n    "«marlinfish»"\n)\nname = "shop"',
        'SECRET = """\n  «swordfish»\n\n  «marlin»\n"""',
        'API_KEYS = ["«swordfish»", "«marlinfish»"]',
        'password = "«swordfish»" if mode == "testing" else "«marlinfish»"',
        'passphrase = "«correct horse battery staple»"',
        'password: SecretStr = Field(default="«swordfish»", description="for the database")',
        'parser.add_argument("--password", type=str, default="«swordfish»", help="the login")',
        'user.set_password("«swordfish»")',
        'User(password=generate_password_hash("«demo»")); make_password("«demo»", None, "md5")',
        'generate_password_hash(word, "scrypt"); rename("DB_PASSWORD", "PG_PASSWORD")',
        'a = envsecret("SECRET_KEY", "«swordfish»"); b = need("DB_PASSWORD", "Set it first.")',
        'get(url, auth=("admin", "«swordfish»"))',
        'get(url, auth=HTTPBasicAuth("admin", "«swordfish»"))',
        'URL = "postgres://shop:«sw@rdfish»@db:5432/shop"',
        'URL = f"https://{host}/v1?api_key=«swordfish»&page={page}"',
        'H = {"Authorization": "Bearer «swordfish»"}',
        'def f():\n    """Log in with password="«swordfish»", or the password is «hunter2» now."""',
        '# password = "«swordfish»"\n# DB_PASSWORD=«swordfish»\n# password: «hunter2»',
        "run(\"CREATE USER shop IDENTIFIED BY '«swordfish»'\")",
        f'STRIPE_KEY = "«{RANDOM}»"',
        'GITHUB_TOKEN = "«swordfish»"; token = "«abc123def»"',
        f'PEM = """{BEGIN}\n«{KEY_LINE}»\n«Ab1=»\n{END}"""',
        f'PEM = ("{BEGIN}\\n"\n  "«{KEY_LINE}»\\n"\n  "«Ab1=»\\n{END}")',
        *(f'use("«{token}»")' for token in TOKENS),
        'password = "«Open sesame»"; SECRET_KEY = "«This is my secret»"',
        'KEY = "«s3cr3t-k3y-v4lue»"',
        'pairs = [("password", "«hunter2»"), ("password1", "password2"), ("password", "email")]',
        'D = {"password": "Wrong password", "secret": "It is too short."}',
        'password = "«hunter2b»"; connect("db", "«hunter2b»", hunter2b, "hunter2bis")',
        'model = apps.get_model("authtoken", "Token")',
        'PASSWORD_FIELD = "password"; token_url = "/login"; key = "name"; token = "("',
        'password_label = "Enter your password"; password = ""; API_KEY_HEADER = "X-Api-Key"',
        'D = {"password": "Mot de passe", "secret": "Секрет", "reset_password": "/reset"}',
        'password = os.environ["DB_PASSWORD"]; secret = request.POST.get("shared")',
        'password = getpass("Password: "); secret = get_secret("billing")',
        'fields = ["password", "email"]; sort_key = "created_at"; token = "identifier"',
        'connect(password=password, token=token2); q = "password=%s"; r = f"password={pw}"',
        'class Password:\n    "one word"\nif password:\n    "other"',
        'def f():\n    """:param password: the password\n\n    token: str\n    """',
        'PASSWORD = "${DB_PASSWORD}"; URL = f"postgres://{user}:{password}@db"',
        f'if text.startswith("{BEGIN}"): parse_the_private_key(text)',
        f'checksum = "{RANDOM}"; public_key = "{RANDOM}"',
    ],
    "a.ts": [
        "const apiKey: string = `«swordfish»`;",
        'type PageToken = Message<"shop.api.v1.PageToken"> & { size: number };',
        "const o = { clientSecret: '«swordfish»', clientId: 'shop' };",
        "const s = process.env.JWT_SECRET ?? '«swordfish»';",
        "const s = process.env['JWT_SECRET'] || '«swordfish»';",
        "const o = {\n  secret:\n    '«swordfish»',\n};",
        "const r = /['\"]/; const password = '«swordfish»';",
        "const e = [{ name: 'DB_PASSWORD', value: '«swordfish»' }];",
        'const b = "{\\"password\\": \\"«swordfish»\\"}";',
        "/* redis://:«swordfish»@cache */ let a;",
        "const t = shown ? 'password' : 'text'; const u = a ? password : 'nothing';",
        "if (typeof password === 'string') fetch(u, { credentials: 'include' });",
        "const h = { Authorization: `Bearer ${token}` }; enum F { Password = 'password' }",
        "switch (k) { case 'password': 'other'; } const password = $('input[name=pw]');",
    ],
    "a.go": [
        'package a\nconst dbPassword string = "«swordfish»"',
        "package a\nvar jwtSecret = []byte(`«swordfish»`)",
        'package a\nfunc f() { password := "«swordfish»"; r.SetBasicAuth("admin", "«marlin»") }',
        'package a\nvar h = password.CreatePassword("«swordfish»", 5)',
        'package a\nvar c = Config{User: "shop", Password: "«swordfish»"}',
        'package a\nvar p = flag.String("password", "«swordfish»", "the login")',
        'package a\nvar dsn = "shop:«swordfish»@tcp(db:3306)/shop"',
        'package a\ntype C struct {\n\tPassword string `json:"password" default:"«swordfish»"`\n}',
    ],
    "A.java": [
        'class A { private static final String DB_PASSWORD = "«swordfish»"; }',
        'class A { void f() { s.setPassword("«swordfish»"); p.put("db.password", "«marlin»"); } }',
        'class A { boolean b = password.equals("«swordfish»") || "«marlin»".equals(password); }',
        'class A { @Value("${db.password:«swordfish»}") String p; }',
        'class A { @Source(user = "shop", password = "«swordfish»") int p; }',
        'class A { String secret = """\n    «swordfish»\n    """; }',
        'class A { Object t = new UsernamePasswordAuthenticationToken("admin", "«swordfish»"); }',
        'class A { Object c = DriverManager.getConnection(url, "shop", "«swordfish»"); }',
        'class A { @Value("${db.password}") String p; String PASSWORD = "mail.smtp.password"; }',
    ],
    "A.cs": [
        'class A { public string Password { get; set; } = @"«sword""fish\\»"; }',
        'class A { string C = "Server=db;User Id=sa;Password=«Sword@fish»;Encrypt=true"; }',
        'class A { Map m = new() { { "Password", "«Pass@word1»" } }; }',
        'class A { string ApiKey => "«swordfish»"; }',
        'class A { [DefaultValue("«swordfish»")] public string Password; }',
        'class A { object c = new NetworkCredential("admin", "«swordfish»"); }',
    ],
    "a.rs": [
        'const API_KEY: &\'static str = r#"«sword"fish»"#;',
        'static SECRET: &[u8] = b"«swordfish»";',
        'fn f<\'a>() { let c = C { password: String::from("«swordfish»"), user: "shop".into() }; }',
        'fn f() { let p = env::var("DB_PASSWORD").unwrap_or_else(|_| "«swordfish»".into()); }',
    ],
    "a.cpp": [
        '#define WIFI_PASSWORD "«swordfish»"\n#define NAME "shop"',
        'static const char password[32] = "«swordfish»"\n  "«marlin»";',
        'std::string secret{"«swordfish»"}; auto apiKey = R"x(«sword"fish»)x";',
        'std::string password("«swordfish»");',
        'int f() { return strcmp(password, "«swordfish»"); }',
    ],
    "a.yml": [
        "db:\n  user: shop\n  password: «sword fish» # ours\n  token_url: /login",
        "- name: DB_PASSWORD\n  value: «swordfish»\n- POSTGRES_PASSWORD=«marlin»",
        "secret: |\n  «swordfish»\n  «marlin»\nname: shop",
        "password: ${DB_PASSWORD:-«swordfish»}\nsecret: ${{ secrets.KEY }}\npassword:\n  min: 8",
    ],
    ".env.local": ["export DB_PASSWORD=«sword;fish»\nAPI_KEY='«marlin»'\nSECRET=\nNAME=shop"],
    "a.properties": ["spring.datasource.password = «swordfish»\nlogin.password=Your password"],
    "a.toml": ['[db]\npassword = "«swordfish»"\nname = "shop"'],
    "a.json": ['{"user": "shop", "password": "«sword\\"fish»", "secret": null}'],
    "a.xml": [
        "<password>«swordfish»</password><user>shop</user>",
        '<add key="ApiKey" value="«swordfish»"/><db password="«marlin»"/>',
        '<input type="password" name="password">Password</input>',
    ],
    "": [
        "Set the admin password to «hunter2»",
        f"Rotate «{TOKENS[1]}» (#12)",
        "Use API_KEY=«swordfish» in CI",
        "Fix password reset for OAuth2 users; auth: refresh token is expired",
    ],
}
ALL = [(path, case) for path, cases in CASES.items() for case in cases]


def written(case):
    return re.sub("[«»]", "", case)


@pytest.mark.parametrize(("path", "case"), ALL)
def test_secrets_are_masked_and_nothing_else_is(path, case):
    text, masked = written(case), re.sub("«.*?»", MASK, case)
    assert mask(text, path) == masked
    assert find_secrets(masked, path) == []
    assert all(map(may_be_masked_from, masked.split("\n"), text.split("\n")))


@pytest.mark.parametrize("path", list(CASES)[:7])
def test_masked_source_has_the_same_symbols_and_they_quote_no_secret(path):
    for case in CASES[path]:
        source = written(case).encode()
        facts = facts_of(path, source)
        again = facts_of(path, stored_text(facts, source))
        assert (symbol_ids(again), again.problems) == (symbol_ids(facts), facts.problems)
        quoted = [[(d.signature, d.doc) for d in each.definitions] for each in (facts, again)]
        assert quoted[0] == quoted[1]


def test_a_signature_that_is_cut_inside_a_secret_shows_none_of_it():
    for room in range(1, 9):
        source = f'{"A" * (107 - room)}_PASSWORD = "zq9zq9zq9zq9"\n'.replace(
            "A" * 40, "b, " * 13 + "c", 1
        )
        facts = facts_of("a.py", source.encode())
        assert facts.secrets
        assert not any("zq" in each.signature for each in facts.definitions)


def test_any_text_keeps_its_lines():
    chance = random.Random(14)
    for _ in range(1500):
        path, case = chance.choice(ALL)
        text = written(case) + chance.choice("\n\"'` \\") + written(chance.choice(ALL)[1])
        cut = chance.randrange(len(text))
        text = text[:cut] + text[cut + chance.randrange(4) :]
        assert mask(text, path).count("\n") == text.count("\n")


def test_a_folders_secrets_can_be_listed(tmp_path):
    (tmp_path / "a.py").write_bytes('# é\r\npassword = "swordfish"\r\n'.encode("utf-16"))
    assert list(secrets_in_folder(tmp_path)) == [("a.py", 2, "swordfish", "name")]
