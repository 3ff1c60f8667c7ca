#!/usr/bin/env bash
# In a copy of the repository, adds a problem as a user would. Each way of running `cargo test` must
# fail while its solution is wrong, and pass once it is right. Needs Python 3.
set -euo pipefail
# shellcheck source=crates/tools/scripts/scratch.sh
source "$(dirname "$0")/scratch.sh"

# It needs a tolerance, a stack of over 8 MB, edition 2021, and a std newer than 1.70.
name=check-deep-root
cargo judge new "$name"

rejects "has no cases" --package "$name"
sed -i.old 's/^compare = .*/tolerance = 1e-6/' "crates/$name/Cargo.toml"
echo 1000000 >"judge-cases/$name/deep-tree.in"
echo 707.1067812 >"judge-cases/$name/deep-tree.out"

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

# As `rejects` for a wrong solution. A right one must then pass.
rejects_then_accepts() {
    solve_with_divisor 3
    rejects "$@"
    solve_with_divisor 2
    cargo test "${@:2}"
}

# `--test` spares the build of the tests that a filter would not match.
difference='expected "707.1067812'
rejects_then_accepts "$difference" --package "$name"
rejects_then_accepts "$difference" --package "$name" deep_tree
rejects_then_accepts "$difference" --package "$name" deep-tree
rejects "no case has this name" --package "$name" deep-forest
own=(--example "$name-cases")
rejects_then_accepts "$difference" "${own[@]}"
rejects_then_accepts "$difference" "${own[@]}" -- "${name//-/_}" another_filter
rejects_then_accepts "$difference" --test submissions "${name//-/_}"

# A new case counts with no change to any source, in any layout.
for files in "late.in late.out" "input1.txt output1.txt"; do
    input=judge-cases/$name/${files% *} answer=judge-cases/$name/${files#* }
    echo 8 | tee "$input" >"$answer"
    rejects "${files% *}" --package "$name"
    rm "$input" "$answer"
done

# A unit test counts, in a module too.
echo '#[cfg(test)] mod more;' >>"crates/$name/src/main.rs"
echo '#[test] fn halves() { assert_eq!(super::depth(2), 1, "not halved") }' >"crates/$name/src/more.rs"
rejects "not halved" --package "$name"
rejects "not halved" "${own[@]}" halves
sed -i.old 's/, 1,/, 2,/' "crates/$name/src/more.rs"
accepts "$name/more::halves ... ok" --package "$name"
rm "crates/$name/src/more.rs"

# So does one that a library's macro writes.
cat >"crates/$name/checks.rs" <<'RUST'
#[macro_export]
macro_rules! check { () => { #[test] fn from_a_macro() { panic!("it ran") } } }
RUST
solve_with_divisor 2
echo 'checks::check!();' >>"crates/$name/src/main.rs"
cp "crates/$name/Cargo.toml" plain.toml
printf '[lib]\nname = "checks"\npath = "checks.rs"\ntest = false\ndoctest = false\n' >>"crates/$name/Cargo.toml"
rejects "it ran" --package "$name"
mv plain.toml "crates/$name/Cargo.toml"

echo 'fn main() { loop { print!("{:9999}", 7) } }' >"crates/$name/src/main.rs"
rejects OLE --package "$name"

# Parked, the same solution fails only when it is named.
sed -i.old 's/^tolerance = .*/&\nunsolved = true/' "crates/$name/Cargo.toml"
accepts "ignored, as it is marked unsolved" "${own[@]}"
accepts "0 passed; 0 failed; 1 ignored" --test submissions -- --skip hdu --skip uva --skip wiki
for flag in --ignored --include-ignored "$name"; do
    rejects OLE "${own[@]}" -- "$flag"
done
rejects OLE --package "$name"
if cargo nextest --version >/dev/null 2>&1; then
    cargo nextest run "${own[@]}" --run-ignored all >log 2>&1 && exit 1
    grep -q "FAIL.*$name/deep-tree" log
    cargo nextest run "${own[@]}" --no-tests pass --status-level skip 2>&1 | tee log | tail -n 1
    grep -q "SKIP.*$name/deep-tree" log
else
    echo "not checked: cargo nextest, which is not installed" >&2
fi
echo '#[test] broken' >"crates/$name/src/main.rs"
accepts "hdu2511/sample ... ok" hdu2511/sample
rejects "does not build" --package "$name"
sed -i.old '/^unsolved/d' "crates/$name/Cargo.toml"

sed -i.old 's/^tolerance = .*/checker = "check.py"/' "crates/$name/Cargo.toml"
echo 'import sys; sys.exit("707.1" not in open(sys.argv[2]).read() and "too far off" or 0)' >"crates/$name/check.py"
rejects_then_accepts "too far off" --package "$name"

# With an interactor, a case is an input alone, and the checker judges what the interactor has heard.
cp "crates/$name/Cargo.toml" plain.toml
sed -i.old 's/^checker = .*/&\ninteractor = "talk.py"/' "crates/$name/Cargo.toml"
echo 'import sys; print(open(sys.argv[1]).read(), flush=True); open(sys.argv[2], "w").write(input())' >"crates/$name/talk.py"
mv "judge-cases/$name/deep-tree.out" answer
rejects "needs-answer = false" --package "$name"
sed -i.old 's/^# needs-answer/needs-answer/' "crates/$name/Cargo.toml"
rejects_then_accepts "solution: 577" --package "$name"
cargo test --test layout
cargo test --test submissions "$name"
mv answer "judge-cases/$name/deep-tree.out"
mv plain.toml "crates/$name/Cargo.toml"

cargo test --test layout --test mistakes
cargo judge bundle "$name"

# A wrong solution fails beside a right one whose programs have the same names.
cp -R "crates/$name" crates/twin-of-it
cp -R "judge-cases/$name" judge-cases/twin-of-it
sed -i.old "2s/$name/twin-of-it/" crates/twin-of-it/Cargo.toml
solve_with_divisor 3
rejects "too far off" "${own[@]}" --no-fail-fast
grep -q "twin-of-it/deep-tree .* ok" log
rm -r {crates,judge-cases}/twin-of-it

# A crate with no test target is replayed by judge-tests.
sed -i.old '/^\[dev-dependencies\]/,$d' "crates/$name/Cargo.toml"
rejects_then_accepts "too far off" --test submissions "$name/deep-tree"

# One that has tests/cases.rs is never green, is still judged, and works after the changelog's step.
printf '[dev-dependencies]\njudge-tests = { path = "../judge-tests" }\n' >>"crates/$name/Cargo.toml"
mkdir "crates/$name/tests"
for call in '#[test] fn cases() { judge_tests::replay_problem(""); }' 'judge_tests::cases!();'; do
    echo "$call" >"crates/$name/tests/cases.rs"
    rejects "could not compile" --package "$name"
done
cargo judge test "$name"
rm "crates/$name/tests/cases.rs"
sed -i.old '/^\[dev-dependencies\]/,$d' "crates/$name/Cargo.toml"
sed -n "/^\[dev-dependencies\]/,/^harness/{s/NAME/$name/;p;}" CHANGELOG.md >>"crates/$name/Cargo.toml"
rejects_then_accepts "too far off" --package "$name"

# A copy of a crate that solves another problem is told which of the copied files fail.
cp -R crates/hdu2175 crates/copy
sed -i.old 's/hdu2175/copy/' crates/copy/Cargo.toml
echo 'fn main() { println!("other") }' >crates/copy/src/main.rs
mkdir judge-cases/copy
echo 0 0 >judge-cases/copy/sample.in
echo other >judge-cases/copy/sample.out
rejects "crates/copy/plain.c, which mistakes.toml edits, fails; mend it, or delete both" --test mistakes copy
rejects "crates/copy/twin.c fails; mend it or delete it: WA on judge-cases/copy/sample.in" --test submissions copy
grep -q "crates/copy/plain.c fails; mend it or delete it" log
grep -q "crates/copy/examples/plain.rs fails; mend it, or delete it and its" log
grep -q "copy/bundle .* ok" log
