# A pytest project on GitHub Actions. Copy this to .github/ci-sheriff.yml.
# The bot works with no such file, so keep only what you want.

# For reports from people who cannot set labels.
title_patterns: ['(?i)^\[CI failure\]']

# Main builds a few times a week, so do not wait a day for a second pass.
close:
  quiet_hours: 6

# With bisect.yml in .github/workflows/, the bot can run the tests on earlier commits.
bisect:
  workflow: bisect.yml

workflows:
  - name: dependencies
    when: {category: install}
    then:
      add_labels: [dependencies]
      note: "Compare `pip freeze` in the last green run with the first red one."
  - name: database tests need more proof
    when: {test: '^tests/database/'}
    then: {passes: 4}
