name: ci-sheriff
description: Files, triages and closes the issues of CI failures, with no server.
branding:
  icon: star
  color: yellow

inputs:
  token:
    description: A workflow's, an App's or a person's token. The bot writes under its login.
    default: ${{ github.token }}
  buildkite-token:
    description: Buildkite's API token, if it builds this repository.
    default: ""
  dry-run:
    description: If true, say what would be done, and write nothing.
    default: "false"
  time-limit:
    description: Seconds after which no more work is started. The next pass goes on from there.
    default: "600"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"

    - name: Install the pinned requirements
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        SOURCE: ${{ github.action_path }}
      run: |
        "$PYTHON" -m venv ci-sheriff
        ci-sheriff/bin/pip install --quiet --disable-pip-version-check --no-compile --no-deps \
          --requirement "$SOURCE/requirements.txt"

    # It runs outside the workspace, whose `.env` may be anyone's.
    - name: Triage
      shell: bash
      working-directory: ${{ runner.temp }}/ci-sheriff
      env:
        PYTHONPATH: ${{ github.action_path }}
        GITHUB_TOKEN: ${{ inputs.token }}
        BUILDKITE_API_TOKEN: ${{ inputs.buildkite-token }}
        DRY_RUN: ${{ inputs.dry-run }}
        TIME_LIMIT: ${{ inputs.time-limit }}
      run: bin/python -m bot run --artifact state --time-limit "$TIME_LIMIT"

    # These events cannot save to the cache. Without the state, the next pass only costs more.
    - name: Save the state
      if: ${{ !cancelled() }}
      continue-on-error: true
      uses: actions/upload-artifact@v6
      with:
        name: ci-sheriff-state
        path: ${{ runner.temp }}/ci-sheriff/state
        if-no-files-found: ignore
        overwrite: true
        retention-days: 3
