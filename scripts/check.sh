#!/usr/bin/env bash
# Formatting, lints, types, docs and tests. Needs rustfmt, clippy and shellcheck.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo fmt --all --check
shellcheck scripts/*.sh .ci/run
cargo check --locked --workspace --all-targets
cargo clippy --workspace --all-targets -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps --document-private-items
cargo test
