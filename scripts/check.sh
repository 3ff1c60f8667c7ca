#!/usr/bin/env bash
# Formatting, lints, types, docs and tests. Needs rustfmt, clippy and shellcheck; and, for the tests
# that `cargo test` ignores, a C++ compiler with sanitizers, Python 3 and a JDK.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/ours.sh

cargo fmt "${our_packages[@]}" --check
shellcheck --external-sources scripts/*.sh .ci/run
cargo check --locked "${our_packages[@]}" --all-targets
cargo clippy "${our_packages[@]}" --all-targets -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc "${our_packages[@]}" --no-deps --document-private-items
cargo test
cargo test --test commands -- --ignored
