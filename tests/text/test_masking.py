"""Credentials are hidden and everything else is left as written. Every value here is made up."""

import subprocess
import sys

import pytest

from autodream.text.masking import MASK, has_secret, mask
from support import FINISH, Scripted, remember, revise, rules_of

BODY = "q7Rk2mXv9LpT4wZc8NbY3hJd6FsA1gUe5KoW"

# The credential stands between « and ».
HIDDEN = [
    "The wifi password is «Otter-Pond-42» and the router is upstairs.",
    "the wifi password is «sunflower».",
    "password: «sunflower»",
    "**Password:** `«blue moon 7»`",
    "**Password**: «84211937»",
    "password for server01 is «tulip77x»",
    "Password (NAS): «tulip77x»",
    "She changed the password to «Tulip#77».",
    "password «Tulip77x» works again",
    "«Tulip77xyz» is the new wifi password",
    "passphrase: «correct horse battery staple»",
    "my password's «tulip7»",
    "Her app password is «qwer asdf zxcv tyui»",
    "password: «mira.lane»",
    "password: «4tulips»",
    "mot de passe\xa0: «tournesol»",
    f"AWS_SECRET_ACCESS_KEY=«{BODY}/x»",
    "DB_PASSWORD=«s3cretvalue»",
    "PGPASSWORD=«s3cretvalue» psql",
    '{"dbPassword": "«s3cretvalue»", "port": 5432}',
    "user: mira, pass: «Tulip77x»",
    "login: mira / «Tulip77x!»",
    "the card PIN is «4821».",
    "Das WLAN-Passwort lautet «Sonnenblume77».",
    "Datenbankpasswort: «Blümchen77»",
    "Le mot de passe du routeur est «tournesol77».",
    "mot de passe wifi : «tournesol77»",
    "La contraseña es «cigüeña77».",
    "la clave es «girasol77»",
    "La password è «girasole77».",
    "A senha do banco é «girassol77».",
    "Пароль от роутера: «Солнышко77»",
    "пароль администратора — «qwerty777»",
    "数据库密码是«xiangri77»，别外传",
    "后台密码：«88213377»。",
    "パスワードは«himawari77»です",
    "パスワードは「«himawari»」です",
    "短信平台的 token 是 «crane_elm_38zp_1106»，查一下余额",
    "he pasted the sandbox token, `«lark_tin_52vb_field_7719»`, into the chat",
    f"The Stripe key is «{BODY}».",
    "api_key=«0f3a9c1b7d5e2f4a6b8c0d1e»",
    "API token: «123e4567-e89b-42d3-a456-426614174000»",
    f"Authorization: Bearer «{BODY}»",
    f"https://example.org/feed?token=«{BODY}»&page=2",
    "postgres://app:«p@ss77»@db.example.org/shop",
    "curl -u mira:«tulips» https://example.org",
    "mysql -u root -p«tulips» shop",
    f"use «sk-ant-{BODY}» for now",
    f"«ghp_{BODY}»",
    f"«glpat-{BODY[:20]}»",
    f"«AKIA{BODY[:16].upper()}» was found",
    f"bot «1234567890:{BODY[:35]}»",
    f"«eyJ{BODY}.{BODY}.{BODY}»",
    "Password:\n«tulip77x»\nThe door sticks.",
    "- Router password:\n  - `«sunflower»`",
    "API key:\n```\n«0f3a9c1b7d5e2f4a6b8c0d1e»\n```",
    "## Passwords\n- router: «Tulip77x»\n- NAS: «Otter-Pond-42»\n- printer: none",
    "| Password | «tulip77x» |",
    "| Service | User | Password |\n|---|---|---|\n| NAS | mira | «sunflower» |\n| Shop | jo | see vault |",
    "| 服务 | 密码 |\n|-|-|\n| 路由器 | «88213377» |",
    "Password: «tango(77)Blue»",
    "Password: «/xK9mP2vQ7z»",
    "Password: «Blue Falcon 1987!»",
    "PASSWORD=«#Zt5kq»",
    "Password: «#BlueFalcon»",
    "The wifi password is «#BlueFalcon»",
    "The NAS password is «butterfly»",
    "Grafana: admin / «Zq8!mmT4rr»",
    "WPA PSK: «g7Hq2LmZp9Xw»",
    "redis-cli -a «R3d1sXyz99Qq»",
    "postgres://app:«Ab9/xY7+kQ2z»@db",
    "Recovery codes: «4f9a-77c1», «0b3e-d218»",
    "2FA seed: «JBSW Y3DP EHPK 3PXP»",
    "Wallet seed phrase: «ridge cable oyster lunar spoil tenant mimic harbor elbow donate crisp vault»",
    "Visa «4111 1111 1111 1111», exp 04/29, CVV «737»",
    "user: What is the password?\nassistant: «Tulip77x»",
    "**PIN**: «4821» for the till",
    "📌 PIN: «4821»",
    r"Password:\n«Tulip77x»\nThe door sticks.",
    "Jo is away «<private>in hospital</private>» until May.",
]

KEPT = [
    "Quote from the garage for the clutch: 1 180 €.",
    "How to unlock growth. Tags: #SmallShops, #OpenAPI, #SaaS",
    "Wrote a post on password hygiene #CyberSecurity",
    "Never store passwords in the repo.",
    "The token budget is 5000.",
    "Tokens: 45210 in, 4100 out",
    "Token limit: 128000 for claude-sonnet-4-5-20250929",
    "The API key for gpt-4o-mini-2024-07-18 is in OPENAI_API_KEY.",
    "Cheapest per token: deepseek/deepseek-chat-v3-0324",
    "token: GITHUB_TOKEN",
    "password: $DB_PASSWORD",
    "api_key = os.environ['SHOP_KEY']",
    "Fixed the token refresh in a1b2c3d4e5f6.",
    "Password reset bug fixed in 3f2a9c1, see SHOP-1234.",
    "Token rotation landed as commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
    "Password reset ticket: SHOP-1234",
    "Token refresh branch is fix/token-refresh-v2",
    "The password is in 1Password.",
    "The password manager is Bitwarden.",
    "Password manager: KeePassXC",
    "The password is stored in the team vault.",
    "The password was changed on 2026-03-01.",
    "The admin password is expired.",
    "Password: ask Mira",
    "- [mem_009] (2026-03-10) Change the shop password every 90 days.",
    "Password: same as the router",
    "Password policy: 12 characters, rotated every 90 days",
    "Password hashing is argon2id.",
    "The password for db-prod-01 is kept by Jo.",
    "Password login is disabled on web01.",
    "Sent the password to Mira.",
    "The token is in ~/.config/shop/token2.json",
    "The SSH key is ~/.ssh/id_ed25519",
    "Cache key: user-profile-v2-1234",
    "Key decision: migrate-to-postgres-16",
    f"The token reminds me of {'a' * 60}7x",
    "Set PASSWORD_MIN_LENGTH=12",
    "The password prompt appears on Ubuntu24.04",
    "The password is case-sensitive",
    "Password: rotate every quarter",
    "Token bucket: 100req/min-per-user",
    "The password for the NAS is Jo's responsibility.",
    "Key: ship before 2026-04-01",
    "First pass: rewrite the intro. Tests pass: 1204",
    "The secret is patience.",
    "The secretary is on extension 448812.",
    "📌 PIN: 2026",
    "📌 PIN: the vet is on 555-0188",
    "Connection strings look like postgres://USER:PASSWORD@HOST/DB",
    "Login is at https://shop.example.org/admin2024",
    "Das Passwort ist abgelaufen.",
    "Le mot de passe est expiré.",
    "La contraseña es incorrecta.",
    "Пароль хранится в сейфе.",
    "密码不要写在群里，token 上限是 8000",
    "Try sk-learn-compatible-estimators-v2 next.",
    "Wrap such notes in `<private>` from now on. The <private> tag is documented.",
    "| Model | Token limit |\n|---|---|\n| large | 200000 |",
    "| Key | Value |\n|---|---|\n| retry_count_2 | 3 |",
    "## Password rules\n- Length: 12\n- Owner: Mira",
]


@pytest.mark.parametrize("marked", HIDDEN)
def test_a_credential_is_hidden_and_its_sentence_survives(marked):
    text = marked.replace("«", "").replace("»", "")
    parts = marked.replace("»", "«").split("«")
    assert mask(text) == MASK.join(parts[::2])
    assert has_secret(text)


@pytest.mark.parametrize("text", KEPT)
def test_talk_of_credentials_is_left_alone(text):
    assert mask(text) == text
    assert not has_secret(text)


@pytest.mark.parametrize("ending", ["\n-----END OPENSSH PRIVATE KEY-----", ""])
def test_a_private_key_is_hidden_whole_and_lines_keep_their_numbers(ending):
    text = f"-----BEGIN OPENSSH PRIVATE KEY-----\n{BODY}\n{BODY}{ending}\n- The kiln is mended."
    assert mask(text) == MASK + "\n" * text.count("\n") + "- The kiln is mended."


def test_long_words_alone_do_not_import_the_pattern_library():
    code = (
        "import sys; from autodream.text.masking import mask;"
        "mask('See https://example.org/a-long-article-name-2026 and 9fceb02d0ae598e95dc970b74767f19372d61af8');"
        "sys.exit('detect_secrets' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", f"import sys; sys.path[:] = {sys.path!r}; {code}"]).returncode == 0


SECRETS_IN_MEMORY = """
## Access
| Service | Password |
|---|---|
| Kiln controller | sunflower |

- Router password:
  - Tulip77x

<private>
Jo owes the bank

a great deal.
</private>
"""


def test_no_secret_reaches_the_model_or_a_file_of_ours(home):
    home.append("MEMORY.md", SECRETS_IN_MEMORY)
    home.log("The shop password is Otter-Pond-42 and the shop opens at 9.")
    looks = [("search", {"query": "kiln controller router bank"}), ("read", {"path": "memory/2026-03-09.md"})]
    model = Scripted([*looks, ("read", {"path": "MEMORY.md"})], [remember("The shop opens at 9."), FINISH])
    home.dream(model)
    assert "and the shop opens at 9." in model.prompt
    assert "The shop opens at 9." in home.read()
    exact_copies = ("MEMORY.md", "2026-03-09.md", ".bak", ".gz", ".zst")
    ours = [path for path in home.root.rglob("*") if path.is_file() and not path.name.endswith(exact_copies)]
    seen = "\n".join([model.prompt, *model.answers, *(p.read_bytes().decode(errors="replace") for p in ours)])
    for secret in ("sunflower", "Tulip77x", "Otter-Pond-42", "owes the bank", "great deal"):
        assert secret not in seen


def test_a_row_with_a_credential_is_frozen_and_a_rule_about_passwords_is_not(home):
    home.append("MEMORY.md", SECRETS_IN_MEMORY + "\n- Change the shop password every 90 days.\n")
    home.log("Change the shop password every 30 days.", "The kiln controller was replaced.")
    run = home.dream(
        Scripted(
            lambda prompt: [
                revise(prompt.id("every 90 days"), "Change the shop password every 30 days."),
                revise(prompt.id("Kiln controller"), "| Kiln controller | replaced |", ["p2"]),
            ]
        )
    )
    assert rules_of(run) == {"secrets"}
    assert "every 30 days" in home.read()
    assert "| Kiln controller | sunflower |" in home.read()


@pytest.mark.parametrize("ending", ["<private>\nJo is ill.\n", "## Passwords\n- router: Tulip77x\n"])
def test_a_memory_file_that_ends_in_secrets_still_takes_entries(home, ending):
    home.append("MEMORY.md", f"\n{ending}")
    home.log("The shop opens at 9.")
    run = home.dream(model := Scripted([remember("The shop opens at 9.", "Shop"), FINISH]))
    assert (run.failure, run.refused) == (None, ())
    assert ending.split("\n")[1] not in model.prompt
    assert ending in home.read()
    assert "The shop opens at 9." in home.read()


def test_the_speaker_of_a_chat_names_no_account():
    chat = "user: That's odd. Which firing was that?\n\nassistant: Certainly! The one in 1998.\n"
    assert mask(chat) == chat
    assert "Zq8!mmT4rr" not in mask(chat + "\nuser: admin\npass: Zq8!mmT4rr\n")


def test_the_section_on_the_user_introduces_no_account():
    assert mask(page := "## 👤 User\n\n- Music: dislikes R.E.M.'s albums\n- Drives a B&M-40\n") == page
    assert "Zq8!mmT4rr" not in mask(page + "- NAS password: Zq8!mmT4rr\n")


def test_digital_is_no_order_to_type():
    text = "A proposal for engaging, performance-driven fashion narratives across digital platforms"
    assert mask(text) == text
