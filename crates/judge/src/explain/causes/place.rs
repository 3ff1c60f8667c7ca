//! Places in the user's source, as compilers name them and as a report shows them.

use judge_core::text::{indented, one_line, shown};
use std::path::Path;

/// A remark on a line of the user's source, with that line below it.
pub(super) fn at_line(file: &Path, line: usize, remark: &str) -> String {
    let source = std::fs::read(file).unwrap_or_default();
    let text = String::from_utf8_lossy(&source);
    let code = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().replace('\t', " ");
    let code: String = one_line(code.trim()).chars().take(100).collect();
    indented(format!("{}:{line}: {}\n    {code}", shown(file), one_line(remark)).trim_end())
}

/// The file, the line and the rest, if `text` begins with `FILE:LINE` or `FILE:LINE:COLUMN`.
pub(super) fn located(text: &str) -> Option<(&Path, usize, &str)> {
    text.match_indices(':').find_map(|(colon, _)| {
        let after = &text[colon + 1..];
        let (line, rest) = after.split_once(':').unwrap_or((after, ""));
        let rest =
            rest.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches([':', ' ']);
        Some((Path::new(&text[..colon]), line.parse().ok()?, rest))
    })
}
