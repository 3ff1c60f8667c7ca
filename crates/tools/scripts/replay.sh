#!/usr/bin/env bash
# In a copy of the repository, checks that `cargo test` runs each case once, and is never stale.
# For Linux, whose file names need not be UTF-8.
set -euo pipefail
# shellcheck source=crates/tools/scripts/scratch.sh
source "$(dirname "$0")/scratch.sh"

one=(--package hdu2511) cases=judge-cases/hdu2511 main=crates/hdu2511/src/main.rs

# Three cases will do, and no others may match a filter.
find $cases -type f ! -name 'sample.*' ! -name 'one-disk.*' ! -path '*/invalid/empty.*' -delete
count=3

accepts "$count passed; 0 failed" "${one[@]}"
[[ $(grep -c '^running' log) == 1 && $(grep -c '^test hdu2511/.* ok$' log) == "$count" ]]
if cargo tree "${one[@]}" --prefix none | grep -E '^(judge|judge-bundle|rstest|assert_cmd) '; then
    echo "cargo test ${one[*]} builds more than it needs" >&2
    exit 1
fi

accepts " 1 passed" "${one[@]}" sample
accepts " 2 passed" "${one[@]}" -- sample one_disk --no-capture --test-threads=1
accepts " 1 passed" "${one[@]}" -- --exact hdu2511/one-disk --color never -q
accepts "$((count - 1)) passed" "${one[@]}" -- --skip one-disk
accepts "hdu2511/invalid/empty: test" "${one[@]}" -- --list
accepts '"name": "hdu2511/sample", "event": "ok"' "${one[@]}" -- -Z unstable-options --format json
ends_with 2 "unexpected argument '--exct'" "${one[@]}" -- --exct
rejects "no case has this name" "${one[@]}" sample.in
rejects "no case has this name" "${one[@]}" -- sample --exact

# The rule of macOS's kernel: no thread but the main one may lower the limit on the stack.
cc -shared -fPIC -o ../macos.so -x c - <<'C'
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>
int setrlimit64(__rlimit_resource_t resource, const struct rlimit64 *wanted) {
    struct rlimit64 now;
    getrlimit64(resource, &now);
    if (resource == RLIMIT_STACK && wanted->rlim_cur < now.rlim_cur && gettid() != getpid()) {
        close(creat(getenv("REFUSED"), 0600));
        errno = EINVAL;
        return -1;
    }
    return prlimit64(0, resource, wanted, NULL);
}
int setrlimit(__rlimit_resource_t resource, const struct rlimit *wanted) {
    return setrlimit64(resource, (const struct rlimit64 *)wanted);
}
C
LD_PRELOAD=$scratch/macos.so REFUSED=$scratch/refused accepts "$count passed" "${one[@]}" -- --test-threads=2
[[ -e ../refused ]]

# A relative target folder starts from here, and not from the crate.
CARGO_TARGET_DIR=target accepts "$count passed" "${one[@]}"
[[ ! -e crates/hdu2511/target ]]

# Git leaves such a folder behind, and a problem whose metadata is wrong fails no other.
mkdir judge-cases/gone
accepts " 0 failed" --test layout
sed -i.old '/^title/d' crates/hdu2175/Cargo.toml
accepts "$count passed" "${one[@]}"
rejects "missing field" --package hdu2175
mv crates/hdu2175/Cargo.toml{.old,}

# A wrong case that is older than the build must fail, and count no more once it has gone.
wrong_case() {
    mkdir -p "$(dirname "$cases/$1")"
    printf '1\n1 1\n' | tee "$cases/$1.in" >"$cases/$1.out"
    touch -d 2001-01-01 "$cases/$1".{in,out} $cases
    rejects "---- hdu2511/$2 ----" "${one[@]}" "${@:3}"
    rm "$cases/$1".{in,out}
}
wrong_case old old
wrong_case $'\xba\xba' '\xba\xba'
wrong_case $'\xba\xba/a' '\xba\xba/a'
mkdir ../elsewhere
ln -s "$scratch/elsewhere" $cases/linked
wrong_case linked/a linked/a linked

touch $cases/lonely.in
rejects "lonely has no answer" --test our_five hdu2511
rm $cases/lonely.in

# None of these is a case.
mkdir $cases/{gen,invalid_input}
touch $cases/{gen,invalid_input}/a.in
ln -s nowhere "$cases/.#sample.in"
# Beside a .ans, a .out is only for display.
mv $cases/one-disk.{out,ans}
echo shown >$cases/one-disk.out
accepts "$count passed; 0 failed" "${one[@]}"
accepts " 0 failed" --test layout --test our_five
mv $cases/one-disk.{ans,out}
rm -r $cases/{gen,invalid_input,linked}

# A fault of the machine is no failure of the file that was being tested.
CC=no-such-cc rejects "cannot run no-such-cc" --test submissions hdu2511/plain.c
grep "plain.c fails" log && exit 1

accepts "hdu2511/sample ... ok" hdu2511/sample
accepts "hdu2175/one-disk ... ok" one-disk
accepts "hdu2511/plain.c ... ok" hdu2511/plain.c
rejects "no case has this name" hdu2511/one-dsik
accepts "crates/hanoi-moves/src/lib.rs - " -- src/lib.rs

# The solution goes wrong in a checkout that has moved, by a file that is older than its build.
mv ../clone ../moved
cd ../moved
accepts "1 passed" --package judge --test commands list_says_which_file
replace_solution() {
    echo "fn main() { $1 }" >$main
    touch -d 2001-01-01 $main
}
replace_solution 'println!("wrong")'
rejects "0 passed; $count failed" "${one[@]}"
grep -q "^$main fails: WA on $cases/sample.in" log
rejects "3 passed; 1 failed" --test submissions hdu2511
grep -q "^the bundle of $main fails" log
rejects "$main fails:" --test our_five hdu2511
[[ $(grep -c '^hdu2511/' log) == "$count" ]]
grep -q "^hdu2511/sample: stdout differs at line 1, column 1" log
replace_solution 'loop { print!("{:9999}", 7) }'
rejects "prints without end" --test our_five hdu2511

replace_solution 'std::thread::sleep(std::time::Duration::from_secs(600))'
rejects "still running after" --test our_five hdu2511
# The input of this test is more than a pipe holds.
rejects "still running after" --test towers wiki3145_lists
mkdir ../tmp
TMPDIR=$scratch/tmp timeout --signal=INT 5 cargo test "${one[@]}" >log 2>&1 || true
grep -q "^running" log
rmdir ../tmp
