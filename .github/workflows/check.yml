name: Check

on: [push, pull_request]

permissions:
  contents: read

jobs:
  make:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        # With both programs named, the page's checks cannot be skipped.
        target: [lint NPM=npm, test NPM=npm CHROMIUM=/usr/bin/google-chrome, check-cpu-paths, package]
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - run: make ${{ matrix.target }}

  workflows:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: make lint-workflows ACTIONLINT="go run github.com/rhysd/actionlint/cmd/actionlint@v1.7.12"
