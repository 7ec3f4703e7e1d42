"""Linking issues that show the same failure."""

from sqlalchemy import select

from bot.db.tables import issue_keys, issues
from bot.features.issues.store.issues import known_numbers
from tests.shop import OTHER, OTHER_ERROR, TEST, TRIGGER, green, red, report
from tests.stories.story import comment_of, said


async def test_two_reports_in_the_same_second_find_each_other(story):
    first, second = (story.repo.open_issue("Red", report(), labels=TRIGGER) for _ in range(2))
    await story.settle()
    assert f"#{second.number}" in said(first)
    assert f"#{first.number}" in said(second)


async def test_an_edit_that_changes_the_signature_updates_both_sides(story):
    first, second = await story.report(), await story.report()
    second.edit(report(OTHER, OTHER_ERROR))
    await story.settle()
    assert "Same signature" not in said(first) + said(second)
    assert "possible-duplicate" not in second.labels


async def test_an_issue_that_loses_its_label_or_is_deleted_is_no_longer_listed(story, bot):
    first, second, third = [await story.report() for _ in range(3)]
    assert "possible-duplicate" in second.labels
    first.delete()
    third.unlabel("ci-failure")
    await story.settle()
    assert ("Same signature" in said(second), "possible-duplicate" in second.labels) == (
        False,
        False,
    )
    assert not await bot.services.db.read(known_numbers, story.repo.id, [first.number])


async def test_signatures_of_an_older_version_are_computed_again(story, bot):
    first = await story.report()

    def age(connection):
        old, mine = {"version": 0}, issues.c.repo_id == story.repo.id
        memory = connection.scalar(select(issues.c.memory).where(mine)) | {"announced": old}
        aged = issues.update().values(signature_version=0, fingerprint=old, memory=memory)
        connection.execute(aged.where(mine))
        connection.execute(issue_keys.delete().filter_by(repo_id=story.repo.id))

    await bot.services.db.run(age)
    second = await story.report()
    assert "Same signature" not in comment_of(second).body
    await bot.sweep()
    assert f"Same signature: #{first.number}" in said(second)


async def test_people_link_issues_but_make_no_duplicate(story):
    first = await story.report()
    plain = story.repo.open_issue("An old one", "")
    plain.close()
    body = f"{report(OTHER, OTHER_ERROR)}\nSimilar to #{first.number}, #{plain.number} and #999."
    second = await story.report(body)
    related = f"#{first.number} (called similar here), #{plain.number} (called similar here)."
    assert f"Related: {related}" in said(second)
    assert f"Related: #{second.number} (called similar there)." in said(first)
    assert ("possible-duplicate" in second.labels, plain.bot_comments) == (False, [])

    second.edit(report(OTHER, OTHER_ERROR))
    await story.settle()
    assert "Related" not in said(first) + said(second)


async def test_only_trusted_comments_link_issues_until_they_are_unlinked(story):
    first, second = await story.report(), await story.report(report(OTHER, OTHER_ERROR))
    second.comment(f"Duplicate of #{first.number}", by="passer-by")
    await story.settle()
    assert "Related" not in said(first) + said(second)

    story.repo.grant("helper", "triage")
    second.comment(f"Duplicate of #{first.number}", by="helper")
    second.close("duplicate")
    await story.settle()
    assert f"Related: #{second.number}" in said(first)

    first.comment(f"/sheriff not-duplicate #{second.number}")
    await story.settle()
    assert "Related" not in said(first)


async def test_copies_of_a_report_without_findings_are_duplicates(story):
    first, second = [await story.report("The site has not been published.") for _ in range(2)]
    assert f"Same text: #{first.number}" in said(second)
    first.comment(f"/sheriff track {TEST}")
    second.comment(f"/sheriff track {OTHER}")
    await story.settle()
    assert "possible-duplicate" not in second.labels


async def test_one_text_about_two_failures_of_main_is_no_copy(story):
    await story.land(green(), red())
    await story.report("test_total fails on main.")
    await story.land(green(), green())
    story.sandbox.advance(days=20)
    await story.land(red(OTHER_ERROR))
    assert "Seen before" not in said(await story.report("test_total fails on main."))
