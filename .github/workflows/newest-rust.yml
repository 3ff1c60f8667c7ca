name: The newest Rust

# It gates no change. It tells when the Rust that the other workflows name can move on.
on:
  schedule:
    - cron: "17 3 * * 3"
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: stable

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile default --no-self-update
      - run: cargo test --locked --workspace
