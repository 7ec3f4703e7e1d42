# Runs one job of tests.yml at an old commit, for ci-sheriff to bisect with.
# Copy it to .github/workflows/bisect.yml, and set `bisect.workflow: bisect.yml` in the rules.
# It runs old code: give it no secret and no environment. A concurrency group would cancel probes.
name: Bisect
run-name: Bisect ${{ inputs.probe }} at ${{ inputs.sha }} # the bot finds its run by `probe`
on:
  workflow_dispatch:
    inputs:
      sha:
        description: Full hash of a commit on the default branch
        required: true
      job:
        description: The failing job's name, with its matrix values
        required: true
      test:
        description: A test's id, or nothing for the whole job
      probe:
        description: Tells this run from the others
        required: true

permissions:
  contents: read
cache-mode: read # or old code could write main's cache. Remove it if your server does not know it.

jobs:
  probe:
    runs-on: ubuntu-latest
    timeout-minutes: 30 # adapt: a little more than the slowest job takes
    env: # In a `run:` line, an input would be code. Here it is text.
      BISECT_SHA: ${{ inputs.sha }}
      BISECT_JOB: ${{ inputs.job }}
      BISECT_TEST: ${{ inputs.test }}
      BISECT_BRANCH: ${{ github.event.repository.default_branch }}
    steps:
      # Adapt: a line for each job, named as Actions lists it. For a matrix, a line for each leg:
      #   "tests (3.13)") python=3.13 ;;
      - name: Choose the job's set-up
        id: job
        run: |
          case "$BISECT_JOB" in
            "tests") python=3.12 ;;
            *) echo "::error::The bisect workflow does not know this job."; exit 1 ;;
          esac
          echo "python=$python" >> "$GITHUB_OUTPUT"

      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      # A hash can also name a commit of an unmerged branch, or of a fork.
      - name: Check that the commit is on the default branch
        run: |
          if ! { [[ "$BISECT_SHA" =~ ^[0-9a-f]{40}$ ]] &&
            [[ "$(git cat-file -t "$BISECT_SHA")" == commit ]] &&
            git merge-base --is-ancestor "$BISECT_SHA" "refs/remotes/origin/$BISECT_BRANCH"; }
          then
            echo "::error::sha is not the full hash of a commit on the default branch."
            exit 1
          fi
      # Keep this the last checkout: the bot reads from its log which commit was tested.
      - uses: actions/checkout@v4
        with:
          ref: ${{ env.BISECT_SHA }}
          persist-credentials: false

      # Adapt: the steps of the job itself.
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ steps.job.outputs.python }}
      - run: pip install -e . pytest
      # Even after `--`, pytest takes -x for an option and @x for a file of options. ./ stops both.
      - run: pytest -v -rA ${BISECT_TEST:+"./$BISECT_TEST"}
