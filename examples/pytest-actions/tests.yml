# The workflow that goes with it: .github/workflows/tests.yml.
name: Tests
on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 4 * * *" # gives a second pass when nobody pushes

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install -e . pytest
      # -rA names the tests that pass, so one can be closed while another still fails.
      - run: pytest -rA
