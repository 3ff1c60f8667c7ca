#!/usr/bin/env bash
# Compiles and replays our five submissions in each setting that a judge may have. A warning fails.
# Usage: scripts/portability.sh PATH_OF_RUSTC_1.70      Needs gcc, g++ and gcc-multilib.
set -euo pipefail
oldest_rustc=$(realpath "${1:?give the path of rustc 1.70}")
cd "$(dirname "$0")/.."
"$oldest_rustc" --version | grep '^rustc 1\.70\.' || { echo "$1 is not rustc 1.70" >&2; exit 2; }

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The promise is ours. A problem that you add may use any Rust and any C.
five=(uva101-blocks wiki3145 hdu-hanoi8 hdu2175 hdu2511)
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

strict="-pedantic -Wno-long-long -Wall -Wextra -Werror"
CC=gcc CFLAGS="$strict -std=c89" bundle --lang c
CC=gcc CFLAGS="$strict -std=c89 -m32" bundle --lang c
CC=g++ CFLAGS="$strict -std=c++98 -x c++" bundle --lang c

sanitizers="-g -fsanitize=address,undefined -fno-sanitize-recover=all"
CC=gcc CFLAGS=$sanitizers cargo test --test twins

# What gcc takes but some judge does not.
for problem in "${five[@]}"; do
    twin=crates/$problem/twin.c
    if LC_ALL=C grep -nE '[^[:print:][:space:]]|%[-0-9]*(ll|I64)' "$twin" || (($(wc -c <"$twin") >= 4000)); then
        echo "$twin must be ASCII, under 4,000 bytes, and free of %lld and %I64d" >&2
        exit 1
    fi
done
