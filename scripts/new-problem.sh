#!/usr/bin/env bash
# In a copy of the repository, adds a problem as a user would. Each way of running `cargo test` must
# fail while its solution is wrong, and pass once it is right. Needs Python 3.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R .cargo .rustfmt.toml Cargo.lock Cargo.toml crates judge-cases "$scratch"
cd "$scratch"
export CARGO_TARGET_DIR=$scratch/target

# It needs a tolerance, a stack of over 8 MB, edition 2021, and a std newer than 1.70.
name=check-deep-root
cargo judge new "$name"
sed -i.old 's/^compare = .*/tolerance = 1e-6/' "crates/$name/Cargo.toml"
echo 1000000 >"judge-cases/$name/deep.in"
echo 707.1067812 >"judge-cases/$name/deep.out"

solve_with_divisor() {
    cat >"crates/$name/src/main.rs" <<RUST
fn depth(n: u64) -> u64 {
    let frame = std::hint::black_box([1_u64; 4]);
    let below = if n > 1 { depth(n - 1) } else { 0 };
    below + std::hint::black_box(&frame).iter().min().unwrap()
}

fn main() {
    proconio::input! { n: u64 }
    let levels: u64 = [depth(n), 0].into_iter().max().unwrap();
    println!("{}", (levels.div_ceil($1) as f64).sqrt());
}
RUST
}

# Runs `cargo test ARGUMENTS` on a wrong solution, whose report must hold TEXT, and on a right one.
rejects_then_accepts() {
    local text=$1
    shift
    solve_with_divisor 3
    if cargo test "$@" >log 2>&1 || ! grep -qF "$text" log; then
        cat log
        echo "cargo test $* did not reject a wrong solution" >&2
        exit 1
    fi
    solve_with_divisor 2
    cargo test "$@"
}

# `--test` spares the build of the tests that a filter would not match.
difference='expected "707.1067812'
rejects_then_accepts "$difference" --package "$name"
rejects_then_accepts "$difference" --test replay -- "$name" another-filter
rejects_then_accepts "$difference" --test replay "${name//-/_}"
rejects_then_accepts "$difference" --test submissions "${name//-/_}"

sed -i.old 's/^tolerance = .*/checker = "check.py"/' "crates/$name/Cargo.toml"
echo 'import sys; sys.exit("707.1" not in open(sys.argv[2]).read() and "too far off" or 0)' >"crates/$name/check.py"
rejects_then_accepts "too far off" --package "$name"

cargo test --test layout --test mistakes
cargo clippy --package "$name" -- -D warnings
cargo judge bundle "$name"

if cargo tree --package "$name" --edges normal,dev --prefix none | grep -E '^(judge|judge-bundle|clap) '; then
    echo "cargo test --package $name builds the command line or the bundler" >&2
    exit 1
fi
