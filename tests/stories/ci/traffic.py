"""What the bot asked the services for."""


def logs_read(story):
    """The id of the job of each log that was asked for, in order."""
    paths = [call.path for call in story.sandbox.calls(story.repo) if call.service != "storage"]
    return [path.split("/")[-2] for path in paths if path.endswith(("/log", "/logs"))]


def unheard(story):
    """In this block the bot gets no webhook, and GitHub lists no failed delivery."""
    return story.sandbox.webhooks.lost(story.repo, listed=False)


def slug_of(story):
    return f"{story.ci.pipeline.org}/{story.ci.pipeline.slug}"
