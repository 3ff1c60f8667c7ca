#!/usr/bin/env bash
# Installs the tool from a git URL, and takes it from an empty folder to files that compile.
set -euo pipefail
cd "$(dirname "$0")/../../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset CARGO_TARGET_DIR

# A repository of its own, so that changes count before they are committed.
mkdir "$scratch"/{source,mine}
git ls-files -z --cached --others --exclude-standard |
    tar --create --null --ignore-failed-read --files-from - | tar --extract --directory "$scratch/source"
cd "$scratch/source"
git init --quiet
git add --all
git -c user.name=check -c user.email=check@localhost commit --quiet --message check
cargo install --quiet --debug --locked --git "file://$PWD" --root "$scratch" judge
PATH=$scratch/bin:$PATH
cd "$scratch/mine"
rm -rf "$scratch/source"

# Makes the problem NAME at URL, with ATTRIBUTE on its main, and bundles it from its own folder.
solve() {
    judge new "$1" --url "$2"
    echo 2 3 >"judge-cases/$1/sample.in"
    echo 5 >"judge-cases/$1/sample.out"
    if judge test "$1"; then
        echo "$1 passed before it was solved" >&2
        exit 1
    fi
    echo "$3 fn main() { proconio::input! { a: u8, b: u8 } println!(\"{}\", a + b); }" >"crates/$1/src/main.rs"
    (cd "crates/$1" && [[ $(echo 4 5 | judge run) == 9 ]] && judge bundle)
}

solve sum https://codeforces.com/contest/1/problem/A ""
rustc --edition 2024 -o sum target/submissions/sum.rs
[[ $(echo 20 22 | ./sum) == 42 ]]

# AtCoder has proconio, with its macros, so the file is the solution alone.
solve fast https://atcoder.jp/contests/practice/tasks/practice_1 "#[proconio::fastout]"
cmp crates/fast/src/main.rs target/submissions/fast.rs
judge test
