#!/usr/bin/env bash
# Formatting, lints and `cargo test`. It needs only Rust and a C compiler.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/our-crates.sh
packages=("${linted[@]/#/--package=}")

cargo fmt "${packages[@]}" --check
cargo clippy --locked "${packages[@]}" --all-targets -- -D warnings
cargo test --locked
