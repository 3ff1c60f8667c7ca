#!/usr/bin/env bash
# Compiles and replays our five submissions in each setting that a judge may have. A warning fails.
# Usage: scripts/portability.sh PATH_OF_RUSTC_1.70      Needs gcc, g++ and gcc-multilib.
set -euo pipefail
oldest_rustc=$(realpath "${1:?give the path of rustc 1.70}")
cd "$(dirname "$0")/.."
"$oldest_rustc" --version | grep '^rustc 1\.70\.' || { echo "$1 is not rustc 1.70" >&2; exit 2; }

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

source scripts/our-crates.sh
cargo build --package judge

bundle() {
    echo "== $* ${CC:-} ${CFLAGS:-}"
    if ! cargo --quiet judge bundle "${five[@]}" --out "$scratch" "$@" 2>"$scratch/stderr" ||
        [[ -s $scratch/stderr ]]; then
        cat "$scratch/stderr" >&2
        exit 1
    fi
}

for edition in 2015 2018 2021 2024; do
    bundle --lang rust --edition "$edition"
done
for edition in 2015 2018 2021; do
    bundle --lang rust --edition "$edition" --rustc "$oldest_rustc"
done

# Our C files must pass with this compiler and these flags, and a twin with a warning must not.
strictly() {
    local -x CC=$1 CFLAGS="-pedantic -Wno-long-long -Wall -Wextra -Werror ${*:2}"
    bundle --lang c
    for problem in "${five[@]}"; do
        cargo --quiet judge test "$problem" --source "crates/$problem/plain.c" | tail -n 1
    done
    if (cd "$scratch/careless" && "$judge" bundle --lang c) 2>"$scratch/stderr" ||
        ! grep -q 'Werror=unused-variable' "$scratch/stderr"; then
        cat "$scratch/stderr" >&2
        echo "a twin with an unused variable was not refused for it" >&2
        exit 1
    fi
}

judge=$(realpath "${CARGO_TARGET_DIR:-target}/debug/judge")
mkdir -p "$scratch"/careless/{src,judge-cases/careless}
touch "$scratch"/careless/{src/main.rs,judge-cases/careless/a.{in,out}}
echo 'int main(void) { int unused; return 0; }' >"$scratch/careless/twin.c"
cat >"$scratch/careless/Cargo.toml" <<'TOML'
[package]
name = "careless"
edition = "2021"
metadata.judge = { title = "", time-limit-ms = 1000, memory-limit-mb = 32 }
TOML

strictly gcc -std=c89
strictly gcc -std=c89 -m32
strictly g++ -std=c++98 -x c++

sanitizers="-g -fsanitize=address,undefined -fno-sanitize-recover=all"
CC=gcc CFLAGS=$sanitizers cargo test --test twins

# What gcc takes but some judge does not.
for problem in "${five[@]}"; do
    twin=crates/$problem/twin.c plain=crates/$problem/plain.c
    if LC_ALL=C grep -nE '[^[:print:][:space:]]|%[-0-9]*(ll|I64)' "$twin" "$plain"; then
        echo "those lines must be ASCII, and free of %lld and %I64d" >&2
        exit 1
    elif (($(wc -c <"$twin") >= 8000 || $(wc -l <"$plain") > 70)); then
        echo "$twin must be under 8,000 bytes, and $plain at most 70 lines" >&2
        exit 1
    fi
done
