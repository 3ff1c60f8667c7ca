#!/usr/bin/env bash
# Breaks the solutions and their libraries in small ways, and fails if the tests miss any.
# Needs `cargo install --locked cargo-mutants`. Arguments go to it; .cargo/mutants.toml has the rest.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

cargo mutants "$@"
status=$?

# Status 3 says that a mutant hung, which is one way to be caught, and hides whether any was missed.
if ((status == 3)) && [[ -f mutants.out/missed.txt && ! -s mutants.out/missed.txt ]]; then
    status=0
fi
exit "$status"
