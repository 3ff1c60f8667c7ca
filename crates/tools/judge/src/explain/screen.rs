//! How much of a terminal a text takes.

const COLUMNS: usize = 80;

/// The rows for a conclusion. Of 24, the others are for the command's last lines and the prompt.
pub(super) const CONCLUSION_ROWS: usize = 18;

/// A long line wraps, and so takes several.
pub(super) fn rows(text: &str) -> usize {
    text.lines().map(|line| console::measure_text_width(line).div_ceil(COLUMNS).max(1)).sum()
}

/// The text in at most `room` rows, but never in fewer than two. It loses its middle lines, and the
/// ends of long ones.
pub(super) fn squeezed(text: &str, room: usize) -> String {
    if rows(text) <= room {
        return text.into();
    }
    let mut lines: Vec<_> =
        text.lines().map(|line| console::truncate_str(line, COLUMNS, "...")).collect();
    let room = room.max(2);
    if lines.len() > room {
        let middle = room / 2..lines.len() - (room - 1) / 2;
        lines.splice(middle, ["    ...".into()]);
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_takes_a_row_for_each_80_columns() {
        assert_eq!(rows(&format!("\n{}\n{}", "x".repeat(80), "塔".repeat(41))), 4);
    }

    #[test]
    fn a_squeezed_text_keeps_both_its_ends() {
        assert_eq!(squeezed("1\n2\n3\n4\n5\n6", 5), "1\n2\n    ...\n5\n6");
        assert_eq!(rows(&squeezed(&"x".repeat(999), 3)), 1);
    }
}
