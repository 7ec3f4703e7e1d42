"""Random histories against a second, much simpler reading of the closing table."""

import random
from dataclasses import replace
from datetime import timedelta

from bot.model import Counts, JobKey, JobState, LogState, Outcome, Trigger
from tests.history.runs import UNIT, at, retry, run, verdict

JOBS = (UNIT, JobKey("ci.yml", "unit Nightly"))
DOTS = {"names_passes": False}
KINDS = {
    "pass": {"outcome": Outcome.PASSED},
    "pass in a red job": {"outcome": Outcome.PASSED, "state": JobState.FAILED},
    "dots": DOTS,
    "fewer dots": DOTS | {"counts": Counts(passed=9, skipped=1)},
    "fail": {"outcome": Outcome.FAILED},
    "soft fail": {"outcome": Outcome.FAILED, "state": JobState.SOFT_FAILED},
    "crash": {"state": JobState.FAILED, "cut_short": True},
    "unread": {"state": JobState.FAILED, "log": LogState.UNREAD, "counts": None},
    "skip": {"outcome": Outcome.SKIPPED},
    "xfail": {"outcome": Outcome.XFAILED},
    "absent": {},
    "cancelled": {"state": JobState.CANCELLED, "cut_short": True},
    "blocked": {"state": JobState.NOT_RUN, "log": LogState.UNREAD},
}
WEIGHTS = [14, 2, 3] + [1] * (len(KINDS) - 3)
TRIGGERS = [Trigger.PUSH] * 6 + [Trigger.SCHEDULE, Trigger.MANUAL, Trigger.ELSEWHERE]
GOOD, FAILURES = {"pass", "pass in a red job", "dots"}, {"fail", "soft fail"}


def random_history(rng):
    story = [("fail", run(1, Outcome.FAILED))]
    for position in range(2, rng.randint(3, 16)):
        for job in JOBS:
            for _ in range(rng.choice((0, 1, 1, 1, 2))):
                kind = rng.choices(list(KINDS), WEIGHTS)[0]
                # Slow jobs end long after those of later commits.
                ended = at(position) + timedelta(seconds=rng.randint(1, 6000))
                trigger = rng.choice(TRIGGERS)
                first = run(position, job=job, trigger=trigger, finished=ended, **KINDS[kind])
                story.append((kind, first))
                if kind in FAILURES and rng.random() < 0.3:
                    story.append(("pass", retry(first, Outcome.PASSED)))
    return story


def table_allows_close(story, now):
    main = [(kind, r) for kind, r in story if r.build.trigger is not Trigger.ELSEWHERE]
    main.sort(key=lambda entry: (entry[1].position, entry[1].job.finished_at))
    retried = any(r.job.attempt > 1 for _, r in main)
    for job in {r.job.key for kind, r in main if kind in FAILURES}:
        results = [(kind, r) for kind, r in main if r.job.key == job]
        passes, letters = {}, ""
        failing = {r.build.trigger for kind, r in results if kind in FAILURES}
        for kind, r in results:
            if kind in (*FAILURES, "crash", "unread"):
                passes = {}
            elif kind in GOOD and r.build.trigger is not Trigger.MANUAL:
                passes[r.job.id if r.build.trigger is Trigger.SCHEDULE else r.position] = r
                letters += "P" * (failing == {r.build.trigger} and kind != "dots")
            letters += "F" * (kind in FAILURES)
        flaky = retried or "P" in letters.strip("P")
        quiet = passes and all(
            now - r.job.finished_at >= timedelta(days=1) for r in passes.values()
        )
        if len(passes) < (10 if flaky else 1 if quiet else 2):
            return False
    return True


def test_no_close_that_the_table_forbids_and_none_depends_on_delivery_order():
    rng = random.Random(4)
    closes = 0
    for _ in range(800):
        story = random_history(rng)
        runs = [each for _, each in story]
        now = at(30) + timedelta(days=rng.choice((0, 2)))
        result = verdict(runs, now=now)
        if result.close:
            closes += 1
            assert table_allows_close(story, now), [(k, r.position, r.job) for k, r in story]
        delivered = runs + rng.sample(runs, len(runs) // 3)
        rng.shuffle(delivered)
        assert verdict(delivered, now=now) == result
        assert not verdict(runs, now=now, history={"complete": False}).close
        bisect = replace(run(40, Outcome.PASSED), bisecting=True)
        assert verdict([*runs, bisect], now=now) == result
    assert closes > 100
