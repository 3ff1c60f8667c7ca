#!/usr/bin/env bash
# The tool's formatting, lints and tests, and the types, docs and scripts of the whole repository.
# Usage: crates/tools/scripts/check.sh FOLDER_OF_RUST_1.70
# Needs rustfmt, clippy and shellcheck. The ignored tests also need that old Rust,
# rustup, a C++ compiler with sanitizers, Python 3, a JDK, Xvfb, xclip, sway and wl-clipboard.
set -euo pipefail
OLD_RUST=$(realpath "${1:?give the folder of Rust 1.70}")
export OLD_RUST
cd "$(dirname "$0")/../../.."
source scripts/our-crates.sh
packages=("${linted[@]/#/--package=}" "${tool[@]/#/--package=}")

cargo fmt "${tool[@]/#/--package=}" --check
shellcheck --external-sources scripts/*.sh crates/tools/scripts/*.sh .ci/run
cargo check --locked "${packages[@]}" --all-targets
cargo clippy "${packages[@]}" --all-targets -- -D warnings
# --all-targets leaves this one out, as `cargo test` does.
cargo clippy "${packages[@]}" --test slow -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc "${packages[@]}" --no-deps --document-private-items

# On macOS the temporary folder lies behind a symbolic link.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/private"
ln -s private "$scratch/var"
# sway runs as another user, in a folder below this one.
chmod a+x "$scratch"
export TMPDIR=$scratch/var

cargo test --workspace
cargo test --workspace --test commands -- --ignored
cargo test --workspace --test slow -- --include-ignored
