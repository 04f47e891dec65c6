name: CI

on:
  pull_request:
  # The release workflow runs this for every push to main.
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian 12 has the browser and the two other engines under the names that .ci/run installs.
    container: node:20-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run
