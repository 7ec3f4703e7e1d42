"""Makes further cases from a clone's commit messages.

    python -m benchmarks.suspects.mine CLONES OWNER/NAME FOLDER

A regression starts from a fix or a revert that names a failing test and one recent commit. A case
without a culprit starts from the fix of a flaky test that blames nothing and is older than the
window. Either report is only the test's name.
"""

import json
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

WINDOW = 40
RECENT = 150  # commits between a culprit and its fix
MAX_FLAKES = 8

TEST = re.compile(
    r"\b(?:[A-Z]\w+Test(?:[.#]|::)\w{5,}|Test[A-Z]\w{3,}(?:(?:[.#]|::)[tT]est\w+)?"
    r"|test_\w{3,}(?:\.py(?:::\w+)*)?)\b(?![:/])"
)
FAILED = re.compile(r"(?i)fail|broke|break|flak|crash|time[ds]? ?out")
# A commit, a pull request or a ticket.
REFERENCE = r"(?:https\S+/(?:pull|commit)/|#)?([0-9a-f]{7,40}|(?<=[#/])\d{3,5}|[A-Z]{4,}-\d+)\b"
BLAMES = re.compile(
    r"(?:(?i:broken|introduced|caused|regress\w+|failing|fails?|flaky|broke|follow-?up)\s+"
    r"(?:\w+\s+){0,2}?(?:by|in|since|after|from|with|to)|reverts|Since|After|With)\s+"
    rf"(?:the\s+)?(?:commit\s+|PR\s*|change\s+)?{REFERENCE}"
    rf"|{REFERENCE}\)?\s+(?:\w+\s+)?(?:broke|introduced|caused|made|changed|added)"
)
HOW_IT_WAS_TESTED = re.compile(r"(?im)^(?:testing|tests?|verification)\s*:")


def git(clone: Path, *arguments: str) -> str:
    command = ["git", "-C", str(clone), *arguments]
    return subprocess.run(command, capture_output=True, text=True, errors="replace").stdout


def failing_test(title: str, body: str) -> str | None:
    sentences = filter(FAILED.search, re.split(r"\.\s|\n\n", body))
    texts = [body] if title.startswith("Revert") else [title, *sentences]
    return next((found[0] for text in texts if (found := TEST.search(text))), None)


def fixes(messages: list[str]) -> Iterator[tuple[int, str, int | None]]:
    """The place of each fix, its test, and the place of the culprit."""
    places: dict[str, int] = {}
    for place, record in enumerate(messages):
        sha, _, message = HOW_IT_WAS_TESTED.split(record)[0].partition(" ")
        title, _, body = message.partition("\n")
        if (
            place > RECENT + WINDOW
            and FAILED.search(message)
            and (test := failing_test(title, body))
        ):
            names = map("".join, BLAMES.findall(message))
            blamed = {places.get(name, places.get(name[:7])) for name in names} - {None}
            if len(blamed) == 1 and place - (culprit := blamed.pop()) < RECENT:
                yield place, test, culprit
            elif test in title and "flak" in title.lower() and not re.search(REFERENCE, body):
                yield place, test, None
        own = [sha[:7], *re.findall(r"\(#(\d+)\)$", title), *re.findall(r"^[A-Z]+-\d+", title)]
        places |= dict.fromkeys(own, place)


def mine(clone: Path, repository: str, folder: Path) -> int:
    log = git(clone, "log", "--first-parent", "--reverse", "--format=%H %B%x00")
    messages = [record.strip() for record in log.split("\0")[:-1]]
    shas, found = [message[:40] for message in messages], list(fixes(messages))
    dice = random.Random(0)
    regressions = {case[2]: case for case in reversed(found) if case[2] is not None}
    flakes = [case for case in found if case[2] is None]
    written = 0
    for fix, test, culprit in (
        *regressions.values(),
        *dice.sample(flakes, min(len(flakes), MAX_FLAKES)),
    ):
        bad = fix - 1 if culprit is None else min(fix - 1, culprit + dice.randrange(WINDOW))
        name = re.split(r"[.#:]", test.removesuffix(".py"))[-1]
        if culprit is None and not git(clone, "grep", "-lwF", name, shas[bad - WINDOW]):
            continue
        label = {
            "repository": repository,
            "good": shas[bad - WINDOW],
            "bad": shas[bad],
            "culprit": culprit and shas[culprit],
        }
        case = f"{repository.partition('/')[2]}-{shas[fix][:8]}"
        (folder / f"{case}.md").write_text(
            f"# {test} fails\n\n`{test}` is red on the main branch.\n"
        )
        (folder / f"{case}.json").write_text(json.dumps(label))
        written += 1
    return written


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    clones, repository, folder = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    print(mine(clones / repository.replace("/", "+"), repository, folder), "cases")
