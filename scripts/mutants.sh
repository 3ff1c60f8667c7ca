#!/usr/bin/env bash
# Breaks the solutions and their libraries in small ways, and fails if the tests miss any.
# Needs `cargo install --locked cargo-mutants`. Arguments go to it; .cargo/mutants.toml has the rest.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

# The tests build the solutions anew for each mutant, and optimising them would take most of the time.
CARGO_PROFILE_CHECKED_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_OPT_LEVEL=0 cargo mutants "$@"
status=$?

# Status 3 says that a mutant hung, which is one way to be caught, and hides whether any was missed.
if ((status == 3)) && [[ -f mutants.out/missed.txt && ! -s mutants.out/missed.txt ]]; then
    status=0
fi
exit "$status"
