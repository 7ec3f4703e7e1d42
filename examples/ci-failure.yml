# An issue form. Copy it to .github/ISSUE_TEMPLATE/ci-failure.yml.
# ci-sheriff knows the fields by their labels. It also reads issues that were written without a form.
name: CI failure
description: A test or a job fails on the default branch.
title: "[CI Failure]: "
labels: [ci-failure]
body:
  - type: input
    id: link
    attributes:
      label: Link to the failed job
      description: A job on GitHub Actions or Buildkite. The link alone is enough while its log lasts.
  - type: textarea
    id: tests
    attributes:
      label: Failing tests
      description: One a line, as the test runner names them. The issue closes once all of them pass.
      placeholder: tests/test_cart.py::test_total
  - type: input
    id: job
    attributes:
      label: Failing job
      description: If you name no test, the whole job must pass.
  - type: checkboxes
    id: facts
    attributes:
      label: Basic information
      options:
        - label: Flaky test
        - label: Can be reproduced locally
  - type: textarea
    id: log
    attributes:
      label: Log output
      description: The error with its trace. Logs expire, and this does not.
      render: text
  - type: textarea
    id: context
    attributes:
      label: Additional context
      description: When it first failed, and any pull request that you suspect.
