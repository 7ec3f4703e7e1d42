"""Main's commits and builds in memory, and the `History` that an issue would be given."""

from dataclasses import replace
from functools import cache
from io import BytesIO

from benchmarks.in_memory import Commit, JobRun, history_of
from bot.model import Build, BuildRef, Job, JobKey, JobState, Project, Trigger
from bot.parsing.assertions import as_printed
from bot.parsing.job_files import merge
from bot.parsing.logs import parse_log
from bot.rules import default_rules
from tests.shop import FILES

PIPELINE = "acme/ci"
PROJECT = Project(frozenset({"shop"}), "acme/shop")
STATES = {"timed_out": "failed", "canceled": "cancelled", "skipped": "not_run"}


@cache
def read_log(log):
    report = parse_log(BytesIO(log.encode()), default_rules(), PROJECT)
    return replace(report, causes=tuple(map(as_printed, report.causes)))


def read_job(result):
    files = [read_log(text) for path, text in result.artifacts.items() if path.endswith(".xml")]
    return merge(read_log(result.log), files) if files else read_log(result.log)


class Main:
    def __init__(self):
        self.commits, self.runs = [], []
        self.files = dict(FILES)  # as the next commit will have them
        self.facts = {}  # fields of `History` that only the services could tell

    def commit(self, at, title=""):
        self.commits.append(Commit(len(self.commits) + 1, at, frozenset(self.files.items()), title))
        return self.commits[-1]

    def build(self, jobs, commit, at, trigger=Trigger.PUSH, *, read=True, public=True):
        """`jobs` maps names to the sandbox's results. A list of results is a job's shards."""
        number = len({run.build.ref for run in self.runs}) + 1
        ref, url = BuildRef("buildkite", PIPELINE, number), f"http://127.0.0.1/builds/{number}"
        build = Build(ref, commit.sha, "main", trigger, url, at, True, public)
        for name, results in jobs.items():
            shards = results if isinstance(results, list) else [results]
            for shard, result in enumerate(shards):
                place = {"shard": shard, "shards": len(shards)}
                self.run_job(commit, build, JobKey(PIPELINE, name), result, at, read, **place)
        return build

    def run_job(self, commit, build, key, result, at, read=True, **place):
        number, state = len(self.runs), JobState(STATES.get(result.state, result.state))
        ended = None if state is JobState.RUNNING else at
        steps = tuple((name, JobState(STATES.get(s, s))) for name, s in result.steps.items())
        url = f"{build.url}#{number}"
        job = Job(
            str(number), key, state, url, started_at=at, finished_at=ended, steps=steps, **place
        )
        read &= state not in (JobState.NOT_RUN, JobState.RUNNING)
        self.runs.append(JobRun(commit, build, job, read_job(result) if read else None))

    def run_of(self, build, name="tests"):
        """Its latest attempt."""
        return [r for r in self.runs if (r.build, r.job.key.name) == (build, name)][-1]

    def history(self, targets, linked=()):
        return replace(history_of(self.commits, self.runs, targets, linked), **self.facts)
