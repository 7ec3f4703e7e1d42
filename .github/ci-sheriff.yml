# ci-sheriff's rules for this repository. `ci-sheriff check-rules` checks this file.
filing:
  enabled: true # file an issue for each failure on the default branch that has none
pull_requests:
  notes: true # tell a pull request which of its failures the default branch has too
