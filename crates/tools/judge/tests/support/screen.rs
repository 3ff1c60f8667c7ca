//! Reading a report as a terminal shows it.

use predicates::prelude::*;
use predicates::str::is_match;

/// What a terminal of 80 by 24 shows of a report above its prompt, from the heading of the conclusion.
pub fn last_screen(report: &str) -> String {
    let mut rows = 0;
    let mut lines = Vec::new();
    for line in report.lines().rev() {
        rows += line.chars().count().div_ceil(80).max(1);
        assert!(rows < 24, "the verdict has scrolled away:\n{report}");
        lines.insert(0, line);
        if is_match("^[A-Z]{2,3} on ").unwrap().eval(line) {
            break;
        }
    }
    lines.join("\n")
}

#[track_caller]
pub fn assert_matches(report: &str, pattern: &str) {
    assert!(is_match(pattern).unwrap().eval(report), "{report}");
}
