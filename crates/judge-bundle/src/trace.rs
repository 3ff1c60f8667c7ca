//! Marks that tell which file and line a piece of a bundle came from.
//!
//! A mark is a comment at the start of a line, so the stages carry it along without knowing of it.

use crate::graph::Crate;
use crate::text::{Edits, list, place, tokenize};
use anyhow::Result;
use cargo_metadata::Edition;
use proc_macro2::{Span, TokenTree};
use std::fmt;
use std::path::{Path, PathBuf};

/// It has a character for private use, so no source holds it.
const OPEN: &str = "/*\u{E000}";
const CLOSE: &str = "*/";

/// A source file of one of the crates.
#[derive(Clone)]
pub(crate) struct File {
    path: PathBuf,
    pub(crate) package: String,
    pub(crate) edition: Edition,
    /// See [`Crate::providable`].
    pub(crate) providable: Option<String>,
}

pub(crate) struct Origin<'a> {
    pub(crate) file: &'a File,
    line: usize,
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (path, here) = (&self.file.path, std::env::current_dir().unwrap_or_default());
        write!(f, "{}:{}", path.strip_prefix(here).unwrap_or(path).display(), self.line)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Files(Vec<File>);

impl Files {
    /// Marks each line of `source` that starts with a token.
    pub(crate) fn mark(&mut self, source: &str, path: &Path, krate: &Crate) -> Result<String> {
        let mut lines = Vec::new();
        line_starts(&tokenize(source)?, source, &mut lines);
        lines.sort_unstable();
        lines.dedup();
        let mut edits = Edits::default();
        for (offset, line) in lines {
            edits.insert(offset, format!("{OPEN}{}:{line}{CLOSE}", self.0.len()));
        }
        self.0.push(File {
            path: path.into(),
            package: krate.package.name.to_string(),
            edition: krate.edition(),
            providable: krate.providable.clone(),
        });
        Ok(edits.apply(source))
    }

    /// Where the code at this offset of a marked text came from.
    pub(crate) fn origin(&self, text: &str, offset: usize) -> Option<Origin<'_>> {
        let mark = last_mark(text.get(..offset)?)?;
        let (file, line) = mark[OPEN.len()..mark.len() - CLOSE.len()].split_once(':')?;
        Some(Origin { file: self.0.get(file.parse::<usize>().ok()?)?, line: line.parse().ok()? })
    }
}

/// The offset and the number of each line that starts with one of `tokens`.
fn line_starts(tokens: &[TokenTree], source: &str, lines: &mut Vec<(usize, usize)>) {
    let start_of = |span: Span| {
        let before = source[..place(&span).start].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')).then(|| (before.len(), span.start().line))
    };
    for token in tokens {
        lines.extend(start_of(token.span()));
        if let TokenTree::Group(group) = token {
            line_starts(&list(group.stream()), source, lines);
        }
    }
}

pub(crate) fn last_mark(text: &str) -> Option<&str> {
    let rest = &text[text.rfind(OPEN)?..];
    Some(&rest[..rest.find(CLOSE)? + CLOSE.len()])
}

pub(crate) fn unmarked(text: &str) -> String {
    let mut pieces = text.split(OPEN);
    let first = pieces.next();
    first.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once(CLOSE)?.1))).collect()
}
