"""Turns filing and notes on, and reads what they wrote."""

RULES = ".github/ci-sheriff.yml"
FILING = "filing: {enabled: true}\n"
NOTES = "pull_requests: {notes: true}\n"
LEGS = [
    f"tests ({system}, 3.{minor})"
    for system in ("ubuntu-latest", "macos-latest", "windows-latest")
    for minor in range(10, 14)
]


async def turn_on(story, rules):
    story.repo.commit("Change the rules", {RULES: rules})
    await story.settle()


def filed(story):
    issues = story.repo.issues.values()
    return [each for each in issues if not each.is_pull and each.author.login.endswith("[bot]")]


def note_of(pull):
    (comment,) = pull.bot_comments
    assert comment.body.startswith("<!-- ci-sheriff:pull -->")
    return comment.body


def headings(pull):
    return [line[4:] for line in note_of(pull).splitlines() if line.startswith("### ")]
