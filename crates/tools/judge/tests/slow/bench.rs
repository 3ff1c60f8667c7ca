//! `judge bench`

use crate::support::output::stdout;
use crate::support::scratch::Scratch;
use predicates::str::contains;

#[test]
fn bench_reports_every_program_and_fails_when_outputs_differ() {
    let scratch = Scratch::new();
    let args = ["bench", "hdu2175", "--size", "100", "--rounds", "1"];
    let table = stdout(&scratch.judge(&args).success());
    let programs: Vec<_> = table.lines().skip(1).map(|row| row.split("  ").nth(1)).collect();
    assert_eq!(programs, ["binary", "bundle", "C twin", "I/O baseline"].map(Some), "{table}");
    scratch.edit("crates/hdu2175/twin.c", ", disk);", ", disk + 1);");
    scratch.judge(&args).code(1).stdout("").stderr(contains("C twin differs"));
}
