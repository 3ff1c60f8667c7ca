name: Old compilers

# It runs when something changes that goes into a file of our five, or that makes or tests one.
on:
  push:
    branches: [main, master]
    paths:
      - .cargo/**
      - .github/workflows/portability.yml
      - Cargo.toml
      - crates/h*/**
      - crates/judge-*/**
      - crates/tools/**
      - crates/uva101-blocks/**
      - crates/wiki3145/**
      - judge-cases/h*/**
      - judge-cases/uva101-blocks/**
      - judge-cases/wiki3145/**
      - scripts/**
  pull_request:
    paths:
      - .cargo/**
      - .github/workflows/portability.yml
      - Cargo.toml
      - crates/h*/**
      - crates/judge-*/**
      - crates/tools/**
      - crates/uva101-blocks/**
      - crates/wiki3145/**
      - judge-cases/h*/**
      - judge-cases/uva101-blocks/**
      - judge-cases/wiki3145/**
      - scripts/**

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
