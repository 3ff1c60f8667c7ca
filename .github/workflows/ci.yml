name: CI

# Any other branch is checked through its pull request, and so only once.
on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

# Pinned, so that a new release of Rust cannot fail a change. newest-rust.yml tries that once a week.
env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile default --no-self-update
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
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile default --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked
