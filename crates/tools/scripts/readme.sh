#!/usr/bin/env bash
# In a copy of the repository, runs the README's commands for cases and for a new problem, as they
# are written. They must end with a green `cargo test`, and leave no other files than they name.
set -euo pipefail
# shellcheck source=crates/tools/scripts/scratch.sh
source "$(dirname "$0")/scratch.sh"

git init --quiet
git add --all
echo /log >>.git/info/exclude

# Runs the block of commands with this NUMBER, under this HEADING of the README.
run_block() {
    awk -v heading="## $1" -v wanted="$2" '
        /^## / { is_in_section = $0 == heading }
        /^```$/ { is_in_block = 0 }
        is_in_block && number == wanted { print }
        is_in_section && /^```sh$/ { is_in_block = 1; number++ }
    ' README.md >../block.sh
    [[ -s ../block.sh ]]
    bash -ex ../block.sh
}

run_block "Run the cases" 1
run_block "Run the cases" 2

run_block "Add a problem" 1
rejects "solve the problem" --package collatz
crate=crates/collatz
cat >$crate/src/main.rs <<'RUST'
fn main() {
    proconio::input! { mut n: u64 }
    while n != 1 {
        print!("{n} ");
        n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
    }
    println!("1");
}
RUST
run_block "Add a problem" 2

# Each optional file is tested while it is there.
mkdir $crate/examples
echo 'fn main() {}' >$crate/examples/plain.rs
echo 'int main(void) { return 0; }' | tee $crate/twin.c >$crate/plain.c
rejects "1 passed; 3 failed" --test submissions collatz
rm -r $crate/{examples,twin.c,plain.c}
printf '[[mistake]]\nname = "same"\nexplanation = ""\nreplace = "3 * n"\nwith = "n * 3"\n' >$crate/mistakes.toml
rejects "no case rejects collatz's mistake same" --test mistakes collatz
rm $crate/mistakes.toml

accepts "collatz/bundle ... ok"
diff - <(git ls-files --modified --others --exclude-standard | LC_ALL=C sort) <<'FILES'
Cargo.lock
crates/collatz/Cargo.toml
crates/collatz/src/main.rs
judge-cases/collatz/sample.in
judge-cases/collatz/sample.out
judge-cases/hdu2511/move-100.in
judge-cases/hdu2511/move-100.out
FILES
