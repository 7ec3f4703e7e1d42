"""A link to GitHub's form for a new issue, filled in as the bot would file it."""

from urllib.parse import quote, urlencode

from bot.features.filing.render import Room, plain_title, report
from bot.history.model.unreported import Failure
from bot.web.pages.views import Site

MAX_URL = 6000  # GitHub answers 414 at about 8 kB, and sooner on the way through its sign-in
# From the fullest report to the barest. The log has the error, so the tests are kept longest.
_ROOMS = (
    Room(error=1500),
    Room(jobs=3, logs=1, error=300),
    Room(tests=40, jobs=1, logs=1, error=0),
    Room(tests=10, jobs=1, logs=1, error=0),
    Room(tests=0, jobs=1, logs=1, error=0),
)


def new_issue_url(site: Site, failure: Failure) -> str | None:
    form = site.github("issues", "new")
    # GitHub drops the label of a reporter without triage rights; `title_patterns` can go by this.
    fields = {"title": f"[CI Failure]: {plain_title(failure, site.repository)}"}
    fields |= {"labels": site.label} if site.label else {}
    for room in _ROOMS:
        body = report(failure, room)
        query = urlencode(fields | {"body": body}, quote_via=quote, errors="replace")
        if len(query) <= MAX_URL:
            break
    return form and f"{form}?{query}"
