# shellcheck shell=bash
# For scripts that try `cargo test` as a user would: enters a copy of the repository with no build,
# and without the problems and the template that you have added.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$(dirname "$0")/../../.." || exit
source scripts/our-crates.sh
mkdir -p "$scratch"/clone/{crates,judge-cases}
cp -R .cargo .gitignore .rustfmt.toml Cargo.lock CHANGELOG.md README.md "$scratch/clone"
cp -R "${five[@]/#/crates/}" crates/{hanoi-moves,judge-io,judge-replay,judge-tests,tools} "$scratch/clone/crates"
cp -R "${five[@]/#/judge-cases/}" "$scratch/clone/judge-cases"
grep -v '^template *=' Cargo.toml >"$scratch/clone/Cargo.toml"
cd "$scratch/clone" || exit
unset CARGO_TARGET_DIR

# Runs `cargo test ARGUMENTS`, which must end with STATUS and have TEXT in its report.
ends_with() {
    local status=0
    cargo test "${@:3}" >log 2>&1 || status=$?
    if ((status != $1)) || ! tr -s ' ' <log | grep -F -- "$2" >/dev/null; then
        cat log
        echo "cargo test ${*:3} did not end with status $1 and: $2" >&2
        exit 1
    fi
    echo "as expected: cargo test ${*:3}"
}
accepts() { ends_with 0 "$@"; }
rejects() { ends_with 101 "$@"; }
