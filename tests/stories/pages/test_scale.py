from sqlalchemy import event

from tests.stories.pages.crowd import Size, a_test, fill
from tests.stories.pages.visitor import Visitor

SMALL = Size(issues=2, commits=8, jobs=10, tests_a_job=4)
LARGE = Size(issues=120, commits=45, jobs=20, tests_a_job=12)
HISTORY = f"/tests?file={a_test(1, 0).file}&name={a_test(1, 0).name}"


async def crowded(size, http, bot, sandbox, settle):
    repo = sandbox.repo()
    await settle()
    await bot.services.db.run(fill, repo.id, size, sandbox.now())
    return Visitor(http, bot, repo)


async def queries(visitor, bot):
    made, counts = [], {}

    def note(connection, cursor, statement, *_):
        # The worker polls the same database for its tasks.
        if any(table in statement for table in ("ci_", "main_", "board_", "issues", "decisions")):
            made.append(statement)

    event.listen(bot.services.db.engine, "before_cursor_execute", note)
    try:
        for page in ("", "?q=table", HISTORY, "/issues/1"):
            made.clear()
            await visitor.text(visitor.board + page)
            counts[page] = len(made)
    finally:
        event.remove(bot.services.db.engine, "before_cursor_execute", note)
    return counts


async def test_a_large_project_takes_as_many_queries_as_a_small_one(http, bot, sandbox, settle):
    small = await crowded(SMALL, http, bot, sandbox, settle)
    large = await crowded(LARGE, http, bot, sandbox, settle)

    counts = await queries(large, bot)

    assert counts == await queries(small, bot)
    assert all(0 < count <= 20 for count in counts.values()), counts


async def test_the_pages_of_a_large_board_hold_every_issue_once(http, bot, sandbox, settle):
    visitor = await crowded(LARGE, http, bot, sandbox, settle)

    pages = [await visitor.json(visitor.board, page=number) for number in (1, 2, 3)]

    listed = [number for page in pages for group in page["groups"] for number in group["numbers"]]
    assert sorted(listed) == list(range(1, LARGE.issues + 1))
    links = (await visitor.get(visitor.board, q="table", page=2)).document.links
    assert {"?q=table&page=1#open", "?q=table&page=3#open"} <= set(links)
