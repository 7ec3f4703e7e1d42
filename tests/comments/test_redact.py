import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.comments.redact import redact

# Put together here, so that secret scanners do not take this file for a leak.
BODY = "Zq7x" * 9
TOKENS = [
    *(prefix + BODY for prefix in ("ghp_", "ghs_", "github_pat_11_", "bkua_", "hf_", "npm_")),
    *(prefix + BODY for prefix in ("glpat-", "sk-", "sk-proj-", "xoxb-1-", "pypi-Ag", "AIza")),
    f"ghs_1234_eyJ{BODY}.{BODY}-_.{BODY}",
    f"eyJ{BODY}.eyJ{BODY}.{BODY}",
    "AKIA" + "ZQ7X" * 4,
]


@given(st.sampled_from(TOKENS), st.text(" \n\"'=:(/_", max_size=3), st.text(" \n\"')@", max_size=3))
def test_a_known_token_goes_wherever_it_stands(token, before, after):
    assert "zq7x" not in redact(before + token + after).lower()


@pytest.mark.parametrize(
    "line",
    [
        "fatal: https://deploy:%s@example.com/repo.git",
        "redis://:%s@cache:6379/0",
        "GET https://example.com/log?X-Amz-Signature=%s&part=1",
        "GET https://example.com/log?access_token=%s&part=1",
        "> Authorization: Bearer %s",
        "{'Authorization': 'Basic %s', 'Accept': '*/*'}",
        "X-Api-Key: %s",
        "export AWS_SECRET_ACCESS_KEY=%s",
        "  HF_TOKEN: %s",
        "environ({'DB_PASS': '%s', 'HOME': '/root'})",
        '{"client_secret": "%s"}',
        "connect(user='app', password='%s')",
        "docker login -u ci -p %s example.com",
        "curl -u ci:%s https://example.com",
        "twine upload --password %s dist/*",
        "https://hooks.slack.com/services/%s",
    ],
)
def test_a_secret_is_known_by_what_stands_before_it(line):
    assert redact(line % "s3cr3tV4lu3x9") == line % "[redacted]"


def test_a_secret_with_separators_goes_whole():
    assert redact("postgres://app:p@ss@db/app") == "postgres://app:[redacted]@db/app"
    assert redact("Cookie: a=1; session=abc") == "Cookie: [redacted]"


@pytest.mark.parametrize("lines", [slice(None), slice(0, 2), slice(1, None)])
def test_a_private_key_goes_even_when_the_excerpt_cuts_it(lines):
    key = [f"-----{edge} RSA PRIVATE KEY-----" for edge in ("BEGIN", "END")]
    key[1:1] = [BODY, BODY + "=="]
    assert "Zq7x" not in redact("\n".join(key[lines]))


@pytest.mark.parametrize(
    "line",
    [
        "SyntaxError: Unexpected token: '}'",
        "ValueError: eos_token=2, pad_token='<|endoftext|>', max_tokens=1000000",
        "tests/test_token.py::test_password::test_secret[api_key-None]",
        "token = tokenizer.convert_ids_to_tokens(ids)",
        "login(user, password=password, api_key=self.api_key)",
        "GITHUB_TOKEN: ***",
        "HF_TOKEN=$HF_TOKEN",
        "Invalid password: expected at least 8 characters",
        "assert token == 'abcdefgh12345678'",
        "KeyError: 'HF_TOKEN'",
        "Authorization: failed for user",
        "ssh://git@example.com:22/acme/shop.git at 3f786850e387550fdab836ed7e6dc881de23001b",
        "http://localhost:8000/users/@me",
        "task-scheduler-with-a-very-long-name failed in docker run -u 1000:1000",
    ],
)
def test_ordinary_lines_are_left_alone(line):
    assert redact(line) == line
