# This workflow passes actionlint, and has not been run. Nor have the tests been run on macOS or Windows.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [24]
        include:
          - os: ubuntu-latest
            node: 20
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - name: Keep line ends as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      # Ubuntu lets only the packaged Chrome start its sandbox.
      - name: Choose the browser
        if: runner.os == 'Linux'
        run: echo "TABWITNESS_BROWSER=$(command -v google-chrome)" >> "$GITHUB_ENV"
      - run: npm start
      - run: npm test

  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: TABWITNESS_BROWSER="$(command -v google-chrome)" npm run test:apps
