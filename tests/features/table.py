"""Tests of `decide` with no server and no database.

After each step, every issue gets a snapshot from memory, and the plan's writes are applied to it.
Only `advance` is choosy: it looks at the issues whose `wake_at` has come. With `only_woken`, so is
a change to one issue: the others are looked at only if a plan wakes them.
"""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count

from bot.features.commands.answers import Answer
from bot.features.commands.batch import CommandBatch, CommandTime, with_labels
from bot.features.commands.decide import Answered, Idle
from bot.features.commands.definitions import Access, Verb
from bot.features.commands.overrides import Overrides
from bot.features.commands.parser import Mistake, parse_commands
from bot.features.duplicates.decide import IndexedIssue
from bot.features.issues.decide import decide
from bot.features.issues.evidence import fill_gaps, weigh
from bot.features.issues.labels import is_wanted
from bot.features.issues.lifecycle import Lifecycle, observe
from bot.features.issues.records import Decided, IndexIssue
from bot.features.issues.snapshot import Facts, Reported, Snapshot, Written
from bot.github import threads
from bot.model import BuildkiteLink, LinkedLog, LogState, Repository, Trigger
from bot.parsing.issue import parse_issue
from bot.rules import REPOSITORY_FILE, default_rules, lay_over
from bot.sandbox.markdown import render
from bot.writes import plan as writes
from bot.writes.markers import MARKER, note_marker, reply_marker
from tests.features.main_branch import PROJECT, Main
from tests.shop import TRIGGER, green, red, report

BOT = "ci-sheriff[bot]"
REPOSITORY = Repository(1, "acme/shop", "main", False, "http://127.0.0.1/acme/shop")
STEP = timedelta(minutes=2)  # that each action takes
_ids = count(1)


@cache
def _parse(title, body, errors):
    rules = default_rules().model_copy(update={"errors": errors})
    return replace(parse_issue(title, body, rules, PROJECT), results={})


def text_of(markdown):
    return " ".join(render(markdown).text.split())


class Repo:
    def __init__(self, now=datetime(2026, 3, 2, tzinfo=UTC)):
        self.now, self.rules = now, default_rules()
        self.main, self.issues = Main(), []
        self.rules_problems, self.rules_trusted = (), True
        self.only_woken = False
        self.commit()

    def set_rules(self, text):
        self.rules = lay_over(default_rules(), text.encode(), REPOSITORY_FILE, operator=False)
        self.look()

    def commit(self, title=""):
        return self.main.commit(self.tick(), title)

    def build(self, jobs, commit=None, trigger=Trigger.PUSH, **options):
        """Of main's head, or of `commit`. One result is the job `tests`."""
        jobs = jobs if isinstance(jobs, dict) else {"tests": jobs}
        commit = commit or self.main.commits[-1]
        build = self.main.build(jobs, commit, self.tick(), trigger, **options)
        self.look()
        return build

    def land(self, *builds, **options):
        """For each: a new commit on main, and its build."""
        return [self.build(jobs, self.commit(), **options) for jobs in builds][-1]

    def retry(self, build, result, name="tests"):
        first = self.main.run_of(build, name)
        attempt = first.job.attempt + 1
        self.main.run_job(first.commit, build, first.job.key, result, self.tick(), attempt=attempt)
        self.look()

    def report(self, body=None, title="CI is red", labels=TRIGGER, links=()):
        """`links` are runs of `Main` that the report links to."""
        self.issues.append(Issue(self, title, report() if body is None else body, labels, links))
        self.changed(self.issues[-1])
        return self.issues[-1]

    def broken(self, **options):
        """Main was green, turned red, and someone reported it."""
        self.land(green(**options), red(**options))
        return self.report()

    def tick(self):
        self.now += STEP
        return self.now

    def advance(self, **time):
        self.now += timedelta(**time)
        self.look([each for each in self.issues if each.wake_at and each.wake_at <= self.now])

    def changed(self, issue):
        self.look([issue] if self.only_woken else None)

    def look(self, issues=None):
        waiting = list(self.issues if issues is None else issues)
        for _ in range(30 * len(self.issues)):
            if waiting:
                woken = waiting.pop(0).look()
                waiting += [i for i in self.issues if i.number in woken and i not in waiting]
        assert not waiting, "the issues wake each other for ever"


class Issue:
    def __init__(self, repo, title, body, labels, links):
        self.repo, self.number, self.links = repo, len(repo.issues) + 1, links
        issue = threads.Issue(
            id=next(_ids),
            number=self.number,
            title=title,
            body=body,
            author="reporter",
            created_at=repo.tick(),
        )
        self.thread = threads.Thread(issue, login=BOT)
        self._relabel("reporter", add=labels)
        self.extra = {}  # fields of the snapshot, such as `leads`
        self.plan = self.wake_at = self.card = None
        self.log = []  # every write so far
        self.reactions = {}  # by comment
        self._stored = self._written = None
        self._overrides, self._owed, self._given = Overrides(), {}, {}

    # What a reader sees.

    @property
    def state(self):
        return self.thread.issue.state

    @property
    def labels(self):
        return set(self.thread.issue.labels)

    @property
    def comment(self):
        """The triage comment's Markdown."""
        (comment,) = self.thread.marked(MARKER)
        return comment.body

    @property
    def said(self):
        return text_of(self.comment)

    @property
    def rendered(self):
        """The triage comment's links, mentions and so on."""
        return render(self.comment)

    @property
    def notes(self):
        """The Markdown of each close's and reopening's note."""
        marked = ("<!-- ci-sheriff:close", "<!-- ci-sheriff:reopen")
        return [each.body for each in self.thread.comments if each.body.startswith(marked)]

    @property
    def replies(self):
        return [text_of(each.body) for each in self.thread.marked("<!-- ci-sheriff:reply")]

    def written(self, kind):
        return [write for write in self.log if isinstance(write, kind)]

    # What people do.

    def label(self, *names, by="maintainer"):
        self.repo.tick()
        self._relabel(by, add=names)
        self.repo.changed(self)

    def unlabel(self, *names, by="maintainer"):
        self.repo.tick()
        self._relabel(by, remove=names)
        self.repo.changed(self)

    def edit(self, **fields):
        self.repo.tick()
        self.thread = self.thread.changed(**fields)
        self.repo.changed(self)

    def close(self, reason="completed", commit=None):
        self._event("closed", "maintainer", self.repo.tick(), commit_id=commit and commit.sha)
        self.edit(state="closed", state_reason=reason, closed_at=self.repo.now)

    def reopen(self, listed=True):
        """Unless `listed`, GitHub does not list the event yet."""
        if listed:
            self._event("reopened", "maintainer", self.repo.tick())
        self.edit(state="open", state_reason="reopened", closed_at=None)

    def say(self, body, by="maintainer"):
        """A comment by someone who may give any command. Returns the bot's reactions to it."""
        comment = self._post(body, by, self.repo.tick())
        answer = Answer(comment.id, by, Access.WRITE)
        for step in parse_commands(body, self.repo.rules.commands.prefix, REPOSITORY):
            if isinstance(step, Mistake):
                answer = replace(answer, advice=(*answer.advice, step.advice))
            else:
                answer = answer.accepting(step, self._overrides)
                self._obey(step, by)
            self._owed[comment.id] = answer
        self.repo.changed(self)
        return sorted(self.reactions.get(comment.id, ()))

    def _obey(self, command, by):
        self._overrides = self._overrides.after(command, by)
        self._given[command.verb.removeprefix("un").removeprefix("not-")] = CommandTime(
            self.repo.now, next(_ids)
        )
        if command.verb is Verb.UNHOLD:
            self._overrides = replace(self._overrides, lifted=self._stored.lifecycle.fired)

    # The bot's side.

    def look(self):
        """Returns the numbers of the issues that the plan wakes."""
        if not is_wanted(self.thread, self.repo.rules):
            return set()
        self.plan = decide(self.snapshot())
        self.wake_at = self.plan.wake_at
        for write in self.plan.writes:
            self.log.append(write)
            self._apply(write)
        return {n for w in self.plan.writes if isinstance(w, writes.Wake) for n in w.numbers}

    def snapshot(self):
        repo, thread, reading = self.repo, self.thread, self._reading()
        head, given = repo.main.commits[-1].sha, self._given
        batch = CommandBatch(self._overrides, owed=tuple(self._owed.values()))
        facts = Facts(
            repo.now,
            REPOSITORY,
            repo.rules,
            thread,
            reading,
            observe(thread, self._stored, reading.evidence.report, repo.now, head),
            with_labels(batch, given.get("hold"), given.get("flaky"), thread, repo.rules.labels),
            stored=self._stored,
            positions={commit.sha: commit.position for commit in repo.main.commits},
            head=head,
            rules_trusted=repo.rules_trusted,
        )
        facts = replace(facts, history=repo.main.history(facts.targets, reading.linked))
        others = (each._stored for each in repo.issues if each._stored)
        candidates = tuple(
            IndexedIssue(
                o.number,
                o.fingerprint,
                o.closed_at,
                o.closed_as,
                o.closed_by_bot,
                o.lifecycle.culprit,
            )
            for o in others
        )
        fields = {"written": self._written, "rules_problems": repo.rules_problems} | self.extra
        return Snapshot(facts, candidates, **fields)

    def _reading(self):
        issue, link = self.thread.issue, BuildkiteLink("http://127.0.0.1/builds/1", "acme", "ci", 1)
        errors = self.repo.rules.errors
        body = _parse(issue.title, issue.body, errors)
        remarks = [_parse("", c.body, errors) for c in self.thread.comments if _is_remark(c)]
        linked = tuple(LinkedLog(link, LogState.READ, r.report, r.build, r.job) for r in self.links)
        return Reported(weigh(body, fill_gaps(body, remarks), linked), linked)

    def _apply(self, write):
        match write:
            case writes.PutComment(text):
                self._put(MARKER, text)
            case writes.PostNote(marker, text):
                self._put(marker, text)
            case writes.MendComment(_, body):
                self._put(*body.split("\n", 1))
            case writes.LabelChange(add, remove):
                self._relabel(BOT, add, remove)
            case writes.SetState(transition, ordinal, note):
                if note:
                    self._put(note_marker(transition, ordinal), note)
                self.thread = self.thread.with_state(transition.reason, self.repo.now)
            case writes.CommandReply(comment_id, text, reactions):
                self.reactions[comment_id] = reactions
                if text:
                    self._put(reply_marker(comment_id), text)
        self._save(getattr(write, "record", None))

    def _save(self, record):
        match record:
            case IndexIssue(issue):
                self._stored = issue
            case Lifecycle():
                self._stored = replace(self._stored, lifecycle=record)
            case Written():
                self._written = record
            case Decided(card=card) if card:
                self.card = card
            case Answer(comment_id):
                self._owed[comment_id] = record
            case Answered(comment_id):
                del self._owed[comment_id]
            case Idle():
                self._overrides = record.withdrawn_from(self._overrides)

    def _put(self, marker, text):
        body, now = f"{marker}\n{text}", self.repo.now
        if old := self.thread.marked(marker):
            new = old[0].model_copy(update={"body": body, "updated_at": now})
            comments = (new if each is old[0] else each for each in self.thread.comments)
            self.thread = replace(self.thread, comments=tuple(comments))
        else:
            self._post(body, BOT, now)

    def _post(self, body, by, at):
        comment = threads.Comment(id=next(_ids), body=body, author=by, created_at=at)
        self.thread = replace(self.thread, comments=(*self.thread.comments, comment))
        return comment

    def _relabel(self, by, add=(), remove=()):
        for event, names in (("labeled", add), ("unlabeled", remove)):
            for name in names:
                self._event(event, by, self.repo.now, label=name)
        kept = (name for name in self.thread.issue.labels if name not in remove)
        self.thread = self.thread.changed(labels=tuple(dict.fromkeys((*kept, *add))))

    def _event(self, event, by, at, **fields):
        new = threads.IssueEvent(id=next(_ids), event=event, created_at=at, actor=by, **fields)
        self.thread = replace(self.thread, events=(*self.thread.events, new))


def _is_remark(comment):
    return comment.author != BOT and not comment.body.startswith("/")
