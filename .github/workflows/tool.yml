name: The tool

on:
  push:
    branches: [main, master]
    paths:
      - .cargo/**
      - .github/workflows/tool.yml
      - CHANGELOG.md
      - Cargo.toml
      - README.md
      - crates/judge-*/**
      - crates/tools/**
      - scripts/**
  pull_request:
    paths:
      - .cargo/**
      - .github/workflows/tool.yml
      - CHANGELOG.md
      - Cargo.toml
      - README.md
      - crates/judge-*/**
      - crates/tools/**
      - scripts/**
  workflow_dispatch:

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
      - run: rustup toolchain install 1.70 --profile minimal --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: sudo apt-get update && sudo apt-get install -y sway wl-clipboard xclip xvfb
      - run: crates/tools/scripts/check.sh "$(rustc +1.70 --print sysroot)"
      - run: crates/tools/scripts/readme.sh
      - run: crates/tools/scripts/replay.sh
      - run: crates/tools/scripts/new-problem.sh
      - run: crates/tools/scripts/installed.sh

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
      - run: cargo test --locked --workspace
      - name: The tool and cargo test give the same verdicts
        run: "cargo test --locked --workspace --test slow -- --include-ignored agreement::"
