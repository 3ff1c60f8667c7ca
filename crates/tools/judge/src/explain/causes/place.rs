//! Places in the user's source, as compilers name them and as a report shows them.

use judge_core::text::{indented, one_line, shown};
use std::path::Path;

pub(super) struct Place<'a> {
    pub file: &'a Path,
    /// From 1.
    pub line: usize,
}

impl Place<'_> {
    /// The place and the rest of the text, if that begins with `FILE:LINE` or `FILE:LINE:COLUMN`.
    pub(super) fn parse(text: &str) -> Option<(Place<'_>, &str)> {
        // The file's name may have colons too.
        for (colon, _) in text.match_indices(':') {
            let after = &text[colon + 1..];
            let (line, rest) = after.split_once(':').unwrap_or((after, ""));
            let Ok(line) = line.parse() else { continue };
            let after_column = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let place = Place { file: Path::new(&text[..colon]), line };
            return Some((place, after_column.trim_start_matches([':', ' '])));
        }
        None
    }

    /// A file of std or from a registry has a long path, which only matters from its crate's name on.
    fn short_name(&self) -> String {
        let name = shown(self.file);
        let source_folder = self.file.ancestors().find(|folder| folder.ends_with("src"));
        let is_far_away =
            Path::new(&name).has_root() && self.file.extension() == Some("rs".as_ref());
        if is_far_away
            && let Some(above_the_crate) = source_folder.and_then(|src| src.parent()?.parent())
            && let Ok(short) = self.file.strip_prefix(above_the_crate)
        {
            return shown(short);
        }
        name
    }

    /// A remark on this place, with its line of the source below it.
    pub(super) fn with_remark(&self, remark: &str) -> String {
        let source = std::fs::read(self.file).unwrap_or_default();
        let source = String::from_utf8_lossy(&source);
        let code = source.lines().nth(self.line.saturating_sub(1)).unwrap_or_default();
        let code: String = one_line(code.replace('\t', " ").trim()).chars().take(100).collect();
        let text = format!("{}:{}: {}\n    {code}", self.short_name(), self.line, one_line(remark));
        indented(text.trim_end())
    }
}
