# Runs ci-sheriff with no server. An event only wakes it: each pass does all that is due.
name: ci-sheriff

on:
  issues:
    types: [opened, edited, labeled, unlabeled, closed, reopened, deleted, transferred]
  issue_comment:
    types: [created, edited]
  workflow_run:
    # Add each new workflow that runs on main or on pull requests.
    workflows: ["CI"]
    types: [completed]
  status:
  workflow_dispatch:
  schedule:
    - cron: "18 */3 * * *" # for events that were dropped

permissions:
  actions: read # `write` lets /sheriff rerun and /sheriff bisect start jobs
  contents: read
  issues: write
  pull-requests: write

jobs:
  triage:
    # Anything else starts no runner.
    if: >-
      github.event_name == 'schedule' || github.event_name == 'workflow_dispatch' ||
      (github.event_name == 'status' && github.event.state != 'pending' &&
      startsWith(github.event.context, 'buildkite/')) ||
      (github.event.workflow_run.conclusion != 'skipped' &&
      contains(fromJSON('["push", "schedule", "pull_request", "merge_group", "workflow_dispatch", "repository_dispatch"]'),
      github.event.workflow_run.event)) ||
      (github.event.issue.pull_request && contains(github.event.comment.body, '/sheriff')) ||
      (!github.event.issue.pull_request && contains(github.event.issue.labels.*.name, 'ci-failure')) ||
      github.event.label.name == 'ci-failure'
    # On the job, so that a skipped run takes no waiting pass's place.
    concurrency:
      group: ci-sheriff
      cancel-in-progress: false
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: OWNER/ci-sheriff@main
        with:
          buildkite-token: ${{ secrets.BUILDKITE_API_TOKEN }}
