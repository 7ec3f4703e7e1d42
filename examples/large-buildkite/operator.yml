# The operator's rules for the same project: RULES_PATH names this file.
operator:
  buildkite_organizations: [acme]
  # A private pipeline whose errors may be quoted in the public repository.
  disclosed_pipelines: [acme/nightly]
  test_suites: {acme/engine: [acme/engine-tests]}
  # One broken commit can open, and its fix close, a hundred issues.
  storm_guard:
    closes_per_hour: 120
