"""What a bisect does when the release guard keeps a job from starting."""

from tests.shop import TEST, red

KEY = "release_guard.safe_jobs"
SHIP = "Terraform apply (prod)"


def test_the_job_that_stands_in_the_way_is_named(main):
    issue = main.break_at(3, of=6, decoy=3)
    main.ci.releases = lambda run: [SHIP]
    assert (issue.say("/sheriff bisect"), main.started) == ([], [])
    (reply,) = issue.replies
    assert (SHIP in reply, KEY in reply, SHIP in issue.said) == (True, True, True)


def test_a_refusal_costs_no_runs_and_the_rules_can_lift_it(main):
    main.set_rules("bisect: {runs_per_issue: 2}")
    issue = main.break_at(3, of=6, decoy=4)
    main.ci.releases = lambda run: ["Coverage"]
    issue.say("/sheriff bisect")
    assert main.started == []
    main.set_rules("bisect: {runs_per_issue: 5}\nrelease_guard: {safe_jobs: [Coverage]}")
    issue.say(f"/sheriff suspect #{main.pulls[3]}\n/sheriff bisect")
    assert (len(main.started) > 2, "confirmed" in issue.said) == (True, True)


def test_one_commit_that_is_unsafe_is_gone_round(main):
    issue = main.break_at(3, of=8, decoy=6)
    main.ci.releases = lambda run: [SHIP] if main.place(run.commit) == 6 else []
    issue.say("/sheriff bisect")
    assert "skipped: other jobs might have started too" in issue.said
    assert (6 in main.started, "Change 3: confirmed" in issue.said) == (False, True)


def test_a_private_pipelines_jobs_are_counted_and_not_named(main):
    main.public, main.ci.releases = False, lambda run: [SHIP]
    issue = main.break_at(2, of=4, body=f"`{TEST}` fails.")
    issue.say("/sheriff bisect")
    main.land(red(), public=False)
    issue.say("/sheriff rerun")
    assert main.started == []
    assert ["1 other job of a private pipeline" in each for each in issue.replies] == [True, True]
    assert not any("Terraform" in comment.body for comment in issue.thread.comments)
