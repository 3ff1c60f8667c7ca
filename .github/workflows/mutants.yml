name: Mutants

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  mutants:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: cargo install --locked cargo-mutants
      - run: scripts/mutants.sh
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: mutants
          path: mutants.out
