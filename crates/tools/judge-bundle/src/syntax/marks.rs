//! Marks that tell which file and line a piece of a bundle came from.
//!
//! A mark is a comment at the start of a line, so the stages carry it along without knowing of it.

use crate::syntax::tokens::{Edits, lists, tokenize};
use anyhow::Result;
use cargo_metadata::Edition;
use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;

/// It has a character for private use, so no source holds it.
pub(crate) const OPEN: &str = "/*\u{E000}";
const CLOSE: &str = "*/";

/// Marks an argument of a macro that had to be rewritten, though it may become text.
pub(crate) const MISQUOTED: &str = "/*\u{E001}*/";
/// Marks something in the rules of a macro that does not mean the same at each of its calls.
pub(crate) const DISPUTED: &str = "/*\u{E002}*/";

/// A source file of one of the crates.
#[derive(Clone)]
pub(crate) struct File {
    pub(crate) path: PathBuf,
    pub(crate) package: String,
    pub(crate) edition: Edition,
    /// What to name in `provided` to leave its crate out, unless the crate is the user's own.
    pub(crate) providable: Option<String>,
}

pub(crate) struct Origin<'a> {
    pub(crate) file: &'a File,
    line: usize,
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", judge_core::text::shown(&self.file.path), self.line)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Files(Vec<File>);

impl Files {
    /// Marks each line of `source` that starts with a token.
    pub(crate) fn mark(&mut self, source: &str, file: File) -> Result<String> {
        let mut lines = BTreeSet::new();
        for token in lists(&tokenize(source)?).iter().flatten() {
            let before = source[..token.span().byte_range().start].trim_end_matches([' ', '\t']);
            if before.is_empty() || before.ends_with('\n') {
                lines.insert((before.len(), token.span().start().line));
            }
        }
        let mut edits = Edits::default();
        for (offset, line) in lines {
            edits.insert(offset, format!("{OPEN}{}:{line}{CLOSE}", self.0.len()));
        }
        self.0.push(file);
        Ok(edits.apply(source))
    }

    /// Where the code at this offset of a marked text came from.
    pub(crate) fn origin(&self, text: &str, offset: usize) -> Option<Origin<'_>> {
        let mark = last_mark(text.get(..offset)?)?;
        let (file, line) = mark[OPEN.len()..mark.len() - CLOSE.len()].split_once(':')?;
        let index: usize = file.parse().ok()?;
        Some(Origin { file: self.0.get(index)?, line: line.parse().ok()? })
    }
}

fn last_mark(text: &str) -> Option<&str> {
    let rest = &text[text.rfind(OPEN)?..];
    Some(&rest[..rest.find(CLOSE)? + CLOSE.len()])
}

pub(crate) fn unmarked(text: &str) -> String {
    let mut pieces = text.split(OPEN);
    let mut clean = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        if let Some((_mark, code)) = piece.split_once(CLOSE) {
            clean += code;
        }
    }
    clean.replace(MISQUOTED, "").replace(DISPUTED, "")
}
