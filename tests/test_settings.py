import re
from pathlib import Path

import pytest

from bot.errors import InputError
from bot.sandbox.github.accounts import App
from bot.settings import Settings, load_settings

KEY = App().private_key
APP = {"GITHUB_APP_ID": "7", "GITHUB_PRIVATE_KEY": KEY, "GITHUB_WEBHOOK_SECRET": "hook-secret"}


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Settings from these variables alone. Nothing here opens a connection."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)

    def load(variables=None, **overrides):
        for name, value in (variables or {}).items():
            monkeypatch.setenv(name, value)
        return load_settings(**overrides)

    return load


def test_the_defaults_are_private_and_need_no_server(load):
    settings = load({"PORT": "", "GITHUB_APP_ID": ""})
    assert (settings.host, settings.port, settings.has_app) == ("127.0.0.1", 8080, False)
    assert settings.database_url == "sqlite:///ci-sheriff.db"
    assert settings.github_api_url == "https://api.github.com"


def test_a_flag_beats_the_environment_which_beats_the_file(load, tmp_path):
    (tmp_path / ".env").write_text("\ufeffSWEEP_INTERVAL=5\r\nPORT=1\nHOST=file\nOTHER=x\n")
    settings = load({"PORT": "2", "HOST": "environment"}, host="flag", port=None)
    assert (settings.host, settings.port, settings.sweep_interval) == ("flag", 2, 5)


@pytest.mark.parametrize(
    ("server", "api"),
    [
        ("https://github.com/", "https://api.github.com"),
        ("https://acme.ghe.com", "https://api.acme.ghe.com"),
        ("https://git.example.com:8443", "https://git.example.com:8443/api/v3"),
    ],
)
def test_the_api_follows_the_server_unless_it_is_set(load, server, api):
    assert load({"GITHUB_SERVER_URL": server}).github_api_url == api
    assert load({"GITHUB_API_URL": "http://127.0.0.1:9/"}).github_api_url == "http://127.0.0.1:9"


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg"])
def test_every_spelling_of_postgresql_works(load, scheme):
    assert load({"DATABASE_URL": f"{scheme}://u@h/d"}).database_url == "postgresql+psycopg://u@h/d"


@pytest.mark.parametrize("written", [KEY, KEY.replace("\n", "\\n"), f'"{KEY}"'], ids=range(3))
def test_a_key_is_read_however_a_host_holds_it(load, written):
    assert load(APP | {"GITHUB_PRIVATE_KEY": written}).private_key == KEY


def test_a_key_can_be_a_file(load, tmp_path):
    (tmp_path / "app.pem").write_text(KEY)
    variables = APP | {"GITHUB_PRIVATE_KEY": "", "GITHUB_PRIVATE_KEY_PATH": "app.pem"}
    assert load(variables).private_key == KEY


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        (APP | {"GITHUB_WEBHOOK_SECRET": " "}, "GITHUB_WEBHOOK_SECRET is not set"),
        (APP | {"GITHUB_APP_ID": ""}, "GITHUB_APP_ID is not set"),
        (APP | {"GITHUB_PRIVATE_KEY": ""}, "needs GITHUB_PRIVATE_KEY"),
        (APP | {"GITHUB_PRIVATE_KEY": "hunter2"}, "GITHUB_PRIVATE_KEY is not an RSA key"),
        (
            APP | {"GITHUB_PRIVATE_KEY": "", "GITHUB_PRIVATE_KEY_PATH": "no.pem"},
            "cannot read no.pem",
        ),
        ({"DATABASE_URL": "mysql://u:hunter2@h/d"}, "DATABASE_URL: must start with"),
        ({"DATABASE_URL": "postgres://u:[hunter2]@h/d"}, "DATABASE_URL: is not a valid"),
        ({"DATABASE_URL": "sqlite:///:memory:"}, "DATABASE_URL: must name a file"),
        ({"PUBLIC_URL": "sheriff.example.com"}, "PUBLIC_URL: must be an http"),
        ({"PUBLIC_URL": "https://example.com:port"}, "PUBLIC_URL: must be an http"),
        ({"PUBLIC_URL": "https://u:hunter2@example.com"}, "PUBLIC_URL: must have no user"),
        ({"GITHUB_SERVER_URL": "example.com"}, "GITHUB_SERVER_URL: must be an http"),
        ({"PORT": "70000"}, "PORT: "),
        ({"DRY_RUN": "perhaps"}, "DRY_RUN: "),
        ({"SWEEP_INTERVAL": "0"}, "SWEEP_INTERVAL: "),
        ({"WORKER_TIMEOUT": "nan"}, "WORKER_TIMEOUT: "),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL: "),
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_its_value(load, variables, words):
    with pytest.raises(InputError, match=words) as caught:
        load(variables)
    assert "hunter2" not in str(caught.value)
    assert "\n" not in str(caught.value)


def test_an_unreadable_settings_file_is_named(load, tmp_path):
    (tmp_path / ".env").write_bytes(b"\xff\xfeP\x00")
    with pytest.raises(InputError, match=r"cannot read \.env"):
        load()


def test_secrets_are_listed_for_masking_and_stay_out_of_the_repr(load):
    settings = load(APP | {"DATABASE_URL": "postgres://u:p%40ssword@h/d"})
    assert {"hook-secret", "p%40ssword", "p@ssword", KEY} == set(settings.secrets())
    assert not any(secret in repr(settings) for secret in settings.secrets())


def test_the_docs_list_every_variable():
    page = (Path(__file__).parents[1] / "docs/settings.md").read_text()
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", page, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", first_cells)) == set(map(str.upper, Settings.model_fields))
