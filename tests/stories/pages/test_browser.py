"""The pages in headless Chromium. SCREENSHOTS=folder keeps a picture of each in every layout."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.shop import ERROR, TEST, green, job, red, report
from tests.web.pages.crowd import Size, a_test, fill
from tests.web.pages.matrix import LEGS, matrix, on_windows
from tests.web.pages.visitor import SCRIPT

pytestmark = pytest.mark.browser

PATIENCE_MS = 60_000
CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
LOWEST_CONTRAST = (Path(__file__).parent / "contrast.js").read_text()


@pytest.fixture(scope="module")
async def browser(request):
    """The parameter lists flags of Playwright's to leave out."""
    path = next(filter(None, map(shutil.which, CHROMIUM)), None)
    if path is None:
        pytest.fail(f"browser tests need one of these on PATH: {', '.join(CHROMIUM)}")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=path, ignore_default_args=getattr(request, "param", [])
        )
        yield browser
        await browser.close()


@pytest.fixture
async def page(browser, bot):
    """Fails the test if a page breaks its own policy, or loads anything from another host."""
    context = await browser.new_context(base_url=bot.url)
    context.set_default_timeout(PATIENCE_MS)
    page, messages, loaded = await context.new_page(), [], []
    page.on("console", lambda message: messages.append(message.text))
    page.on("request", lambda r: r.is_navigation_request() or loaded.append(r.url))
    yield page
    await context.close()
    assert [text for text in messages if "Content Security Policy" in text] == []
    assert [url for url in loaded if not url.startswith(f"{bot.url}/-/static/")] == []


def section(page, name):
    return page.get_by_role("region", name=name, exact=True)


async def tab_to(page, target):
    for _ in range(40):
        await page.keyboard.press("Tab")
        if await target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail("the keyboard does not reach it")


async def assert_legible(page, pages):
    for name, path in pages.items():
        for width, scheme in ((1280, "light"), (1280, "dark"), (360, "light"), (360, "dark")):
            await page.set_viewport_size({"width": width, "height": 720})
            await page.emulate_media(color_scheme=scheme)
            if scheme == "light":
                await page.goto(path)
            if folder := os.environ.get("SCREENSHOTS"):
                await page.screenshot(path=f"{folder}/{name}-{width}-{scheme}.png", full_page=True)
            assert await page.evaluate("document.documentElement.scrollWidth") <= width, name
            contrast, text = await page.evaluate(LOWEST_CONTRAST)
            assert contrast >= 4.5, (name, scheme, text)


async def test_the_board(page, on_duty):
    await page.goto(on_duty.board)

    headline = "3 jobs are failing on main: lint, shipping, unit"
    await expect(page.get_by_role("heading", level=1)).to_have_text(headline)
    group = section(page, "Open issues").get_by_role("article").first
    await expect(group.get_by_role("heading")).to_have_text(ERROR)
    await expect(group.get_by_role("listitem")).to_have_count(2)
    await expect(group.get_by_role("link", name="Failed on").last).to_be_visible()
    buttons = section(page, "Failing without an issue").get_by_role("link", name="File an issue")
    await expect(buttons).to_have_count(2)
    await expect(section(page, "Flakiest tests")).to_contain_text("failed in 2 of 6 builds")

    await section(page, "Closed by the bot").get_by_role("link", name="Refunds fail").click()
    await expect(section(page, "Decisions")).to_contain_text("this passes on main")


async def test_a_filter_by_keyboard_alone(page, on_duty):
    await page.goto(on_duty.board)
    groups = section(page, "Open issues").get_by_role("article")

    await tab_to(page, page.get_by_label("Search"))
    await page.keyboard.type("currency")
    await page.keyboard.press("Enter")
    await expect(groups).to_have_count(1)
    await expect(page.get_by_label("Search")).to_have_value("currency")

    await tab_to(page, page.get_by_label("State"))
    await page.keyboard.type("Needs")
    await tab_to(page, page.get_by_role("button", name="Filter"))
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("No open issue matches")).to_be_visible()

    await tab_to(page, page.get_by_role("link", name="Clear", exact=True))
    await page.keyboard.press("Enter")
    await expect(groups).to_have_count(2)


# Back either loads the page again or takes it from memory, which Playwright turns off.
@pytest.mark.parametrize("browser", [[], ["--disable-back-forward-cache"]], indirect=True)
async def test_back_restores_the_filter_of_that_page(page, on_duty):
    await page.goto(on_duty.board)
    groups = section(page, "Open issues").get_by_role("article")
    fields = [page.get_by_label(name, exact=True) for name in ("Search", "Job", "State")]
    for text, name, state in (("cart", "unit", "failing"), ("tidy", "lint", "waiting")):
        await fields[0].fill(text)
        await fields[1].select_option(name)
        await fields[2].select_option(state)
        await page.get_by_role("button", name="Filter").click()
        await page.wait_for_url(f"**job={name}*")

    for count, values in ((1, ("cart", "unit", "failing")), (2, ("", "", ""))):
        await page.go_back(wait_until="commit")
        await expect(groups).to_have_count(count)
        await page.wait_for_function("() => document.readyState === 'complete'")
        assert tuple([await field.input_value() for field in fields]) == values


async def test_a_tests_page(page, on_duty):
    await page.goto(on_duty.board)
    await page.get_by_role("link", name="test_total").first.click()

    await expect(page.get_by_role("heading", level=1)).to_have_text(TEST)
    row = section(page, "Results by commit").get_by_role("row", name="unit")
    await expect(row.get_by_role("link", name="Passed on")).to_have_count(4)
    await expect(row.get_by_role("link", name="Failed on")).to_have_count(2)
    await expect(section(page, "Causes seen")).to_contain_text(ERROR)

    await tab_to(page, page.locator("summary"))
    await page.keyboard.press("Enter")
    await expect(page.locator("#runs").get_by_role("link", name="unit")).to_have_count(6)


async def test_sign_in_and_refusal(page, story, visitor):
    story.repo.set_private(True)
    story.repo.grant("member", "read")
    await story.broken()
    heading = page.get_by_role("heading", level=1)

    for login, after in (("stranger", "Not found"), ("member", "1 job is failing on main: tests")):
        assert (await page.goto(visitor.board)).status == 404
        await page.get_by_role("link", name="Sign in with GitHub").click()
        await page.get_by_label("Username").fill(login)
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("banner")).to_contain_text(login)
        await expect(heading).to_have_text(after)
        await page.get_by_role("button", name="Sign out").click()
        await expect(heading).to_have_text("What is broken on main?")

    assert (await page.goto(visitor.board)).status == 404


async def test_sign_in_from_two_tabs(page, story, visitor):
    story.repo.set_private(True)
    story.repo.grant("member", "read")
    await story.broken()
    tabs = {page: visitor.board, await page.context.new_page(): visitor.history}
    for tab, path in tabs.items():
        await tab.goto(path)
        await tab.get_by_role("link", name="Sign in with GitHub").click()
        await tab.get_by_label("Username").fill("member")

    for tab, heading in zip(tabs, ("1 job is failing", TEST), strict=True):
        await tab.get_by_label("Username").press("Enter")
        await expect(tab.get_by_role("heading", level=1)).to_contain_text(heading)


async def test_an_old_clone_address_opens_the_renamed_board(page, story, visitor):
    old = story.repo.full_name
    await story.settle()
    story.repo.rename("store")
    await story.settle()

    await page.goto("/")
    await page.get_by_label("Repository").fill(f" git@github.com:{old}.git ")
    await page.keyboard.press("Enter")

    await expect(page).to_have_url(visitor.board)


async def test_a_matrix_is_one_row_until_the_reader_asks(page, story, visitor):
    error = f"{ERROR}. " + "Add one to the list, or choose a default in the settings. " * 3
    await story.land(matrix(green()))
    story.repo.merge("Read the currency from the price list", {"shop/cart.py": "def total(): 1\n"})
    await story.build(on_windows(red(error)))
    await story.land(on_windows(red(error)))
    dropped = await story.report(report(error=error), "The total is wrong")
    dropped.close("not_planned")
    await story.settle()

    await page.goto(visitor.history)
    await expect(section(page, "Issues")).to_contain_text("Not planned")
    await expect(page.get_by_role("link", name="File an issue")).to_have_count(1)
    await assert_legible(page, {"unfiled-test": visitor.history, "unfiled-board": visitor.board})
    issue = await story.report(report(error=error), "The cart's total fails on Windows")

    await page.goto(visitor.board)
    await expect(page.get_by_role("heading", level=1)).to_contain_text("only Windows, 4 of 12")
    await expect(section(page, "Open issues")).to_contain_text("Failing since")
    await page.get_by_label("Job").select_option(LEGS[-1])
    await page.get_by_role("button", name="Filter").click()
    await expect(section(page, "Open issues")).to_contain_text(f"in {LEGS[-1]}")
    for path, rows in ((visitor.issue(issue), ".row.track"), (visitor.history, ".grid tbody tr")):
        await page.goto(path)
        await expect(page.locator(rows)).to_have_count(1)
        await page.get_by_role("link", name="Show each leg").click()
        await expect(page.locator(rows).filter(has_text="windows")).to_have_count(4)
    pages = {"board": visitor.board, "issue": visitor.issue(issue), "test": visitor.history}
    await assert_legible(page, {f"matrix-{name}": path for name, path in pages.items()})


async def test_a_test_name_that_holds_a_script(browser, bot, story, visitor):
    name = f"{TEST}[{SCRIPT}]"
    await story.land(job({name: "FAILED"}))
    issue = await story.report(report(name), SCRIPT)
    # Without the policy, which would stop a script that the escaping let through.
    async with await browser.new_context(base_url=bot.url, bypass_csp=True) as context:
        page = await context.new_page()
        await page.goto(visitor.board)
        link = await page.get_by_role("link", name="<script>").last.get_attribute("href")

        for path in (visitor.board, link, visitor.issue(issue)):
            await page.goto(path)
            await expect(page.get_by_role("main")).to_contain_text(name)
            await expect(page.locator("script, main img")).to_have_count(0)
            assert (await page.title()).endswith("ci-sheriff")


async def test_the_policy_stops_a_script_that_got_into_a_page(browser, bot):
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.goto(bot.url)

        async with page.expect_console_message(lambda m: "Content Security Policy" in m.text):
            await page.evaluate(
                "text => document.head.append(Object.assign(document.createElement('script'), "
                "{text}))",
                "document.title = 'ran'",
            )

        assert await page.title() != "ran"


async def test_every_page_fits_and_is_legible(page, on_duty, day, visitor, bot, sandbox, settle):
    crowded = sandbox.repo()
    await settle()
    await bot.services.db.run(fill, crowded.id, Size(12, 45, 20, 8), sandbox.now())
    crowded_test = f"/{crowded.full_name}/tests?file={a_test(1, 0).file}&name={a_test(1, 0).name}"
    pages = {
        "board": on_duty.board,
        "test": on_duty.history,
        "issue": on_duty.issue(day.broken),
        "crowded-board": f"/{crowded.full_name}",
        "crowded-test": crowded_test,
        "empty-board": visitor.board,
        "empty-test": f"{visitor.board}/tests?name={'long' * 70}",
        "front": "/?repo=nonsense",
        "refusal": "/nobody/nothing",
    }

    await assert_legible(page, pages)

    await page.goto(crowded_test)
    newest = await page.locator(".grid tbody tr").first.locator("a").last.bounding_box()
    assert 0 < newest["x"] < 360  # a phone opens on the newest commit
