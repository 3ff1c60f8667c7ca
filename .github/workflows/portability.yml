name: Old compilers

# It runs when something changes that goes into a file of our five.
on:
  push:
    branches: [main, master]
    paths:
      - crates/h*/**
      - crates/judge-io/**
      - crates/tools/judge-bundle/**
      - crates/uva101-blocks/**
      - crates/wiki3145/**
      - scripts/portability.sh
  pull_request:
    paths:
      - crates/h*/**
      - crates/judge-io/**
      - crates/tools/judge-bundle/**
      - crates/uva101-blocks/**
      - crates/wiki3145/**
      - scripts/portability.sh

permissions:
  contents: read

# Pinned, so that a new release of Rust cannot fail a change. newest-rust.yml tries that once a week.
env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  portability:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: sudo apt-get update && sudo apt-get install -y gcc-multilib
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile default --no-self-update
      - run: rustup toolchain install 1.70 --profile minimal --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: scripts/portability.sh "$(rustup which --toolchain 1.70 rustc)"
