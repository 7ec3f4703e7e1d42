import pytest

from bot.sandbox import Step, failed, passed


@pytest.mark.parametrize(
    ("step", "for_all", "status"),
    [
        (failed(), False, 200),
        (passed(), False, 400),
        (passed(), True, 200),
        (Step(passed(), permit_on_passed=True), False, 200),
        (Step(passed(), permit_on_passed=False), True, 400),
        (Step(permit_on_passed=True), False, 400),  # still running
    ],
)
async def test_a_passed_job_is_retried_only_if_permitted(sandbox, repo, ask, step, for_all, status):
    pipeline = sandbox.buildkite.pipeline(repo)
    pipeline.permit_on_passed = for_all
    job = pipeline.build({"tests": step}).job("tests")
    url = f"{pipeline.api_url}/builds/1/jobs/{job.id}/retry"
    assert (await ask("PUT", url, sandbox.buildkite.token)).status == status
    assert (job.retried_in is not None) == (status == 200)
    assert (await ask("PUT", url, sandbox.buildkite.token)).status == 400
