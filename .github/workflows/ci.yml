name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: scripts/check.sh
      - name: Judge the release binaries, for the job summary
        run: cargo judge test

  submissions:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: sudo apt-get update && sudo apt-get install -y gcc-multilib
      - run: rustup toolchain install 1.70 --profile minimal --no-self-update
      - run: scripts/portability.sh "$(rustup which --toolchain 1.70 rustc)"
      - run: cargo judge bundle
      - uses: actions/upload-artifact@v4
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
      - uses: actions/checkout@v5
      - run: cargo test --locked
