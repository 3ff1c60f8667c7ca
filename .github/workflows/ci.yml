name: CI

on: [push, pull_request]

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
      - run: rustup toolchain install 1.70 --profile minimal --no-self-update
      - run: sudo apt-get update && sudo apt-get install -y xclip xvfb
      - run: scripts/check.sh "$(rustc +1.70 --print sysroot)"
      - run: crates/tools/scripts/replay.sh
      - run: crates/tools/scripts/new-problem.sh
      - run: crates/tools/scripts/installed.sh
      - name: Judge the release binaries, for the job summary
        run: cargo judge test

  submissions:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: sudo apt-get update && sudo apt-get install -y gcc-multilib
      - run: rustup toolchain install 1.70 --profile minimal --no-self-update
      - run: scripts/portability.sh "$(rustup which --toolchain 1.70 rustc)"
      - run: cargo judge bundle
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
      - run: cargo test --locked
