"""What re-running one job may run besides."""

import pytest

from bot.ci.actions.dependents import Dependents, Workflow
from bot.github.code import Entry

FOLDER, SHA = ".github/workflows/", "a" * 40
WORKFLOW = Workflow(f"{FOLDER}ci.yml", SHA, "main")
ALONE = "name: CI\njobs: {test: {}}"


class Files:
    """The workflows at the run's commit, and at main's head."""

    def __init__(self, then, now):
        self._at = {SHA: then, None: now}

    async def file(self, path, ref):
        text = self._at[ref].get(path.removeprefix(FOLDER).removesuffix(".yml"))
        return None if text is None else text.encode()

    async def directory(self, path):
        return [Entry(path=f"{path}/{name}.yml") for name in self._at[None]]


async def released(job, then, now=None, others=("other",)):
    return await Dependents(Files(then, now or {}), WORKFLOW, job, others).find()


@pytest.mark.parametrize(
    ("job", "jobs", "expected"),
    [
        ("test", "{lint: {}, test: {needs: lint}, ship: {needs: [lint]}}", []),
        ("test", "{ship: {name: Ship, needs: [a]}, a: {needs: TEST}, test: {}}", ["Ship", "a"]),
        ("test", "{test: {}, ship: {needs: test, if: always()}}", ["ship"]),
        ("test", "{test: {}, a: &a {needs: &n [test]}, b: *a, c: {needs: *n}}", ["a", "b", "c"]),
        (
            "Unit",
            "{test: {name: Unit}, Unit: {name: x}, a: {needs: test}, b: {needs: Unit}}",
            ["a"],
        ),
        ("test (3.12, x)", "{test: {strategy: {matrix: {}}}, ship: {needs: test}}", ["ship"]),
        ("test (3.12)", "{test: {strategy: {matrix: {}}}, tes: {}, ship: {needs: tes}}", []),
        ("Py 3 unit", "{t: {name: 'Py ${{ matrix.v }} unit'}, ship: {needs: t}}", ["ship"]),
        ("Py 3 unit", "{t: {name: 'Py ${{ a }} unit'}, u: {name: 'Py ${{ a }} e2e'}}", []),
        ("test", "{test: {}, any: {name: '${{ a }}'}, ship: {needs: any}}", []),
        ("test", "{test: {uses: x}, any: {name: '${{ a }}'}, ship: {needs: any}}", ["ship"]),
        (
            "x e2e",
            "{t: {name: '${{ a }} e2e'}, b: {name: '${{ a }} on ${{ b }}'}, c: {needs: b}}",
            [],
        ),
        ("x on y", "{b: {name: '${{ a }} on ${{ b }}'}, ship: {needs: b}}", ["ship"]),
        ("{x} y", "{b: {name: \"${{ format('{{x}} y') }}\"}, ship: {needs: b}}", ["ship"]),
        ("test", "{test: {}, ship: {name: '${{ a }}', needs: test}}", ["ship"]),
        ("on", "{on: {}, 1: {needs: on}}", ["1"]),
    ],
)
async def test_dependents_come_from_the_file_at_the_runs_commit(job, jobs, expected):
    assert await released(job, {"ci": f"jobs: {jobs}"}, {"ci": ALONE}) == expected


@pytest.mark.parametrize(
    "text",
    [
        None,
        "",
        "jobs: [",
        "jobs: {tests: {}}",
        "jobs: {test: {needs: {a: b}}}",
        "a: &a {needs: test}\njobs: {test: {}, ship: {<<: *a}}",
        "jobs: " + "[" * 1000,
        ALONE + "\n#" + "x" * 600_000,
    ],
    ids=["missing", "empty", "broken", "no-such-job", "odd", "merge-key", "deep", "large"],
)
async def test_without_a_usable_file_every_other_job_may_run(text):
    assert await released("test", {"ci": text}) == ["other"]


async def test_a_name_that_the_run_lists_twice_may_be_either_job():
    then = {"ci": "jobs: {test: {}, any: {name: '${{ a }}'}, ship: {needs: any}}"}
    assert await released("test", then, others=["test", "ship"]) == ["ship"]


async def test_a_name_that_was_cut_short_matches_no_job():
    assert await released("te...", {"ci": "jobs: {a: {name: '${{ a }}'}}"}) == ["other"]


@pytest.mark.parametrize(
    ("job", "uses", "expected"),
    [
        ("call / test", f"./{FOLDER}inner.yml", ["after", "call / ship"]),
        ("call / ship", f"./{FOLDER}inner.yml", ["after"]),
        ("call / deep / leaf", f"./{FOLDER}inner.yml", ["after"]),
        ("call / test", "acme/ci/.github/workflows/inner.yml@v1", ["after", "call / x"]),
        ("call / test", f"./{FOLDER}gone.yml", ["after", "call / x"]),
    ],
)
async def test_reusable_workflows_are_followed(job, uses, expected):
    deep = f"deep: {{uses: ./{FOLDER}leaf.yml}}"
    files = {
        "ci": f"jobs: {{call: {{uses: '{uses}'}}, after: {{needs: call}}, lint: {{}}}}",
        "inner": f"jobs: {{test: {{}}, ship: {{needs: test}}, {deep}}}",
        "leaf": "jobs: {leaf: {}}",
    }
    others = ["lint", "call / x"] + ["call / deep / y"] * ("deep" in job)
    assert await released(job, files, others=others) == expected


@pytest.mark.parametrize(
    ("on", "follows"),
    [
        ("{workflow_run: {workflows: [CI], types: [completed]}}", True),
        ("{workflow_run: {workflows: ci, branches: ['ma*']}}", True),
        ("{workflow_run: {workflows: ['C*']}}", True),
        ("{workflow_run: {workflows: ['CX?I']}}", True),
        ("{workflow_run: }", True),
        ("[push, workflow_run]", True),
        ("{workflow_run: {workflows: [CI nightly, 'Docs*']}}", False),
        ("{workflow_run: {workflows: [CI], branches: ['release/**']}}", False),
        ("{workflow_run: {workflows: [CI], branches-ignore: [main]}}", False),
        ("push # not workflow_run", False),
    ],
)
async def test_a_workflow_that_follows_the_run_counts(on, follows):
    now = {"cd": f"name: CD\non: {on}\njobs: {{ship: {{}}}}"}
    assert await released("test", {"ci": ALONE}, now) == ["CD / ship"] * follows


async def test_followers_of_followers_count_and_so_does_one_that_cannot_be_read():
    def follower(name, of):
        return f"name: {name}\non: {{workflow_run: {{workflows: [{of}]}}}}\njobs: {{go: {{}}}}"

    now = {"b": follower("B", "A"), "a": follower("A", "CI, B"), "x": "on: [workflow_run", "y": "["}
    assert await released("test", {"ci": ALONE}, now) == [f"{FOLDER}x.yml", "A / go", "B / go"]
