"""Finding a repository by what was typed, or by the name that it used to have."""

import pytest

from tests.shop import ERROR


@pytest.mark.parametrize(
    "typed",
    [
        "acme/shop.js",
        "  acme / shop.js\t",
        "/acme/shop.js/",
        "acme/shop.js#12",
        "github.com/acme/shop.js",
        "www.github.com/acme/shop.js/pull/4/files",
        "HTTPS://GitHub.com/acme/shop.js/",
        "https://github.com/acme/shop.js.git",
        "https://github.com/acme/shop.js.git/",
        "https://github.com/acme/shop.js?tab=readme-ov-file",
        "https://github.com/acme/shop.js#readme",
        "https://github.com/acme/shop.js/blob/main/a b.py#L3",
        "https://ada@github.example.com:8443/acme/shop.js",
        "https://api.github.com/repos/acme/shop.js",
        "<https://github.com/acme/shop.js>",
        "git@github.com:acme/shop.js.git",
        "github.com:acme/shop.js",
        "ssh://git@ssh.github.com:443/acme/shop.js.git",
        "git+ssh://git@github.com/acme/shop.js.git",
        "git clone git://github.com/acme/shop.js.git",
        "gh repo clone acme/shop.js",
    ],
)
async def test_the_front_page_takes_any_usual_form(visitor, typed):
    answer = await visitor.get("/", repo=typed, follow=False)

    assert answer.headers.get("Location") == "/acme/shop.js"


@pytest.mark.parametrize(
    "typed",
    [
        "shop",
        "github.com/acme",
        "https://github.com/acme/",
        "git@github.com:acme",
        "acme/..",
        "a b/c",
    ],
)
async def test_the_front_page_asks_again_for_what_is_no_repository(visitor, typed):
    assert (await visitor.get("/", repo=typed, follow=False)).status == 400


async def rename(app, repo):
    old = f"/{repo.full_name}"
    repo.rename(f"{repo.name}-next")
    await app.hear()
    return old


async def test_every_old_address_leads_to_the_new_one(app, repo, table, visitor):
    issue, first = table.broken(), await rename(app, repo)
    second = await rename(app, repo)

    for old in (first, second.upper()):
        for new in (f"{visitor.board}?q=a%20b&format=json", visitor.history, visitor.issue(issue)):
            answer = await visitor.get(new.replace(visitor.board, old))
            assert (answer.status, answer.url.raw_path_qs.replace("+", "%20")) == (200, new)


async def test_a_stranger_does_not_learn_a_private_repositorys_new_name(app, repo, table, visitor):
    table.broken()
    repo.set_private(True)
    repo.grant("member", "read")
    old = await rename(app, repo)

    for login in (None, "stranger"):
        if login:
            await visitor.sign_in(login)
        answer = await visitor.get(old, follow=False)
        assert (answer.status, answer.body) == (404, (await visitor.get("/nobody/nothing")).body)

    answer = await visitor.sign_in("member", coming_from=old)
    assert (answer.url.path, ERROR in answer.document.text) == (visitor.board, True)


async def test_nor_that_of_one_that_turned_private_before_the_webhook(app, repo, visitor, sandbox):
    old = await rename(app, repo)
    with sandbox.webhooks.lost(repo):
        repo.set_private(True)

    assert (await visitor.get(old, follow=False)).status == 404


async def test_an_old_name_belongs_to_whichever_repository_had_it_last(app, repo, visitor):
    name, other = repo.name, await app.known_repo(full_name=f"{repo.full_name}-other")
    old = await rename(app, repo)
    other.rename(name)
    await app.hear()
    assert (await visitor.get(old, follow=False)).status == 200

    other.rename(f"{name}-last")
    await app.hear()
    assert (await visitor.get(old)).url.path == f"/{other.full_name}"
