name: ompt-lint
description: Check OMPT sources, and annotate the findings.

inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: .
  diff:
    description: Report only what the changes since this revision caused; it must have been fetched.
    default: ""
  baseline:
    description: Report only the findings that this file does not list.
    default: ""
  sarif:
    description: Also write the findings to this SARIF file.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/ompt-lint"
        "$RUNNER_TEMP/ompt-lint/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - shell: bash
      # Inputs arrive as variables, so that the shell never reads them as code.
      env:
        PATHS: ${{ inputs.paths }}
        DIFF: ${{ inputs.diff }}
        BASELINE: ${{ inputs.baseline }}
        SARIF: ${{ inputs.sarif }}
      run: |
        mapfile -t paths < <(grep . <<<"$PATHS")
        check=("$RUNNER_TEMP/ompt-lint/bin/ompt-lint" check ${DIFF:+"--diff=$DIFF"} ${BASELINE:+"--baseline=$BASELINE"})
        # The last run gives the exit status; the cache makes it cheap.
        if [[ $SARIF ]]; then "${check[@]}" --format sarif -o "$SARIF" -- "${paths[@]}" || true; fi
        "${check[@]}" --format markdown -- "${paths[@]}" >>"$GITHUB_STEP_SUMMARY" || true
        "${check[@]}" --format github -- "${paths[@]}"
