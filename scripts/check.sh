#!/usr/bin/env bash
# Formatting, lints, types, docs and tests.
# Usage: scripts/check.sh FOLDER_OF_RUST_1.70
# Needs rustfmt, clippy and shellcheck. The tests that `cargo test` ignores also need that old Rust,
# rustup, a C++ compiler with sanitizers, Python 3, a JDK, Xvfb and xclip.
set -euo pipefail
OLD_RUST=$(realpath "${1:?give the folder of Rust 1.70}")
export OLD_RUST
cd "$(dirname "$0")/.."
source scripts/ours.sh

cargo fmt "${our_packages[@]}" --check
shellcheck --external-sources scripts/*.sh crates/tools/scripts/*.sh .ci/run
cargo check --locked "${our_packages[@]}" --all-targets
cargo clippy "${our_packages[@]}" --all-targets -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc "${our_packages[@]}" --no-deps --document-private-items
cargo test --workspace
cargo test --package judge --test commands -- --ignored
