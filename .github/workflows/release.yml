name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  release:
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
      # The registry takes this run's identity in place of a stored token.
      id-token: write
    steps:
      - uses: actions/checkout@v6
      - uses: pnpm/action-setup@v6
      - uses: actions/setup-node@v6
        with:
          # Trusted publishing needs npm 11.5.1, which comes with this.
          node-version: 24
      - run: pnpm install --frozen-lockfile
      # With changesets waiting, this keeps a pull request that applies them. With none, it publishes what is new.
      # The action's v2 needs version 3 of the Changesets command, which needs Node 22.
      - uses: changesets/action@v1
        with:
          version: pnpm changeset version
          publish: pnpm release
          title: Version the packages
          commit: Version the packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
