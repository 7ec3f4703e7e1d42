# Every default of ci-sheriff. To change one, put only that key in the operator's file (RULES_PATH)
# or in a repository's .github/ci-sheriff.yml. Patterns are RE2 and match anywhere in the text.

# Plan and log, but write nothing to GitHub or CI.
dry_run: false

# Letter case does not matter. null turns a label off.
labels:
  trigger: ci-failure # the bot acts only on issues that have it
  flaky: flaky # read and written: the stricter close rule applies
  keep_open: keep-open # read: never close automatically
  ignore: "sheriff:ignore" # read: leave the issue alone
  possible_duplicate: possible-duplicate # an older open issue has the same failure
  verifying: "sheriff:verifying" # it has passed on main, but not often enough yet
  not_running: "sheriff:not-running" # the test was deleted, or main builds without it
  needs_log: "sheriff:needs-log" # the report shows no test, job or error
  category: "cause:{category}" # the root cause's category, from errors.categories

# An issue whose title matches gets the trigger label from the bot, e.g. '(?i)^\[CI Failure\]'.
title_patterns: []

commands:
  prefix: /sheriff

# Import names that are this project's own code, besides those found in the repository's tree.
packages: []

duplicates:
  seen_before_days: 30 # a matching issue closed this recently is shown as "seen before"
  max_listed: 10 # issues named in one list of the comment

# Extra links beside each test. A url may use {repo}, {branch}, {test}, {file}, {name} and {job}:
#   - name: dashboard
#     url: https://ci.example.com/tests?branch={branch}&q={name}
analytics: []

close:
  enabled: true
  passes: 2 # passes on main after the last failure
  quiet_hours: 24 # one pass is enough if it is still the newest result after this long; null: never
  not_running_days: 14 # main has built this long without the test
  reopen_days: 14 # the same failure within this long of a close reopens the issue, once

suspects:
  # Paths that a job depends on:
  #   - job: '^Kernels'
  #     paths: [csrc/, cmake/]
  path_hints: []
  mention_culprit: false # mention the author once a culprit is confirmed

# The most jobs that `/sheriff bisect` may start.
bisect:
  runs_per_issue: 12
  runs_per_day: 40 # per repository

buildkite:
  # Pipelines to poll, as organization/slug. One counts only if its own repository is this one.
  pipelines: []

# Each entry fires once per issue, when everything under `when` holds:
#   - name: gpu
#     when: {category: gpu}
#     then: {add_labels: [hardware], note: "Runbook: https://wiki.example.com/gpu"}
workflows: []

# A repository's own file may not set these.
operator:
  # Writes per repository beyond these wait for the next hour.
  storm_guard:
    comments_per_hour: 500
    closes_per_hour: 50
    reopenings_per_hour: 10
  # Buildkite organizations to search for each repository's pipelines.
  buildkite_organizations: []
  # Private pipelines (organization/slug) whose logs may be quoted in a public repository.
  disclosed_pipelines: []
  # Test Engine suites by repository, e.g. {acme/shop: [acme/unit-tests]}.
  test_suites: {}

# Matched against "Type: message".
errors:
  # The first category that matches wins; an error that matches none is "other".
  categories:
    - name: oom
      generic: true
      patterns: ['(?i)out of memory']
  # Errors that only say that something else failed.
  wrappers: ['EngineDeadError']
  # Messages that unrelated bugs share, whatever their category.
  generic: []
