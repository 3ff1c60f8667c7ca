name: CI

# Any other branch is checked through its pull request, and so only once.
on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    env:
      # Pinned, so that a new release's lints cannot fail a change that did not cause them.
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: scripts/check.sh
      - name: Judge each problem under its limits
        run: cargo judge test
      - name: Make the files to submit
        run: cargo judge bundle
      - uses: actions/upload-artifact@v7
        with:
          name: submissions
          path: target/submissions
          if-no-files-found: error

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked
