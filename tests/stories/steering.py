"""Giving commands and changing the rules in stories, and reading the bot's answers."""

from bot.rules import REPOSITORY_FILE


async def say(story, issue, body, by="maintainer"):
    comment = issue.comment(body, by=by)
    await story.settle()
    return comment


async def set_rules(story, text):
    story.repo.commit("Change the bot's rules", {REPOSITORY_FILE: text})
    await story.settle()


def reactions(comment):
    return sorted(comment.reactions)


def replies(issue):
    answers = [c for c in issue.bot_comments if c.body.startswith("<!-- ci-sheriff:reply")]
    return [" ".join(answer.rendered.text.split()) for answer in answers]
