name: reslint
description: Find missing timeouts, unsafe retries and misused circuit breakers in Go code.
branding:
  icon: shield
  color: blue

inputs:
  args:
    description: Flags and packages, with spaces between.
    default: ./...
  working-directory:
    description: The folder of the module or workspace.
    default: .
  format:
    description: github (annotations), sarif, rdjson, gitlab, checkstyle, json or text.
    default: github
  output:
    description: A file for the report, from the root of the workspace. Without it the report goes to the log.
    default: ""
  fail-on-findings:
    description: Whether findings fail the step. Code that cannot be analysed always does.
    default: "true"

runs:
  using: composite
  steps:
    - name: Build reslint
      shell: bash
      env:
        GOTOOLCHAIN: auto
        GOWORK: "off"
      run: GOOS='' GOARCH='' go build -C "$GITHUB_ACTION_PATH" -mod=readonly -buildvcs=false -o "$RUNNER_TEMP/reslint/" ./cmd/reslint

    - name: Run reslint
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
        DIR: ${{ inputs.working-directory }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
        FAIL: ${{ inputs.fail-on-findings }}
      run: |
        if [ -n "$OUTPUT" ]; then exec >"$OUTPUT"; fi
        set -f # split ARGS into words, but expand no globs
        code=0
        "$RUNNER_TEMP/reslint/reslint" -C "$DIR" -format "$FORMAT" $ARGS || code=$?
        if [ "$code" = 1 ] && [ "$FAIL" = false ]; then code=0; fi
        exit "$code"
