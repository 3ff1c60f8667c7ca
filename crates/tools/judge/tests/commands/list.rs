//! `judge list`

use crate::support::scratch::Scratch;
use predicates::str::{contains, is_match};

#[test]
fn list_says_which_file_goes_where() {
    Scratch::with(&["hdu2175", "uva101-blocks"])
        .judge(&["list"])
        .success()
        .stdout(is_match("hdu2175 +Hanoi IX +1000 ms +32 MB +hdu2175.c to HDU 2175").unwrap())
        .stdout(contains("uva101-blocks.rs to Luogu P2790"));
}
