//! Marks that tell which file and line a piece of a bundle came from.
//!
//! A mark is a comment at the start of a line, so the stages carry it along without knowing of it.

use crate::graph::Crate;
use crate::text::{Edits, lists, place, tokenize};
use anyhow::Result;
use cargo_metadata::Edition;
use proc_macro2::TokenTree;
use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

/// It has a character for private use, so no source holds it.
pub(crate) const OPEN: &str = "/*\u{E000}";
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
        write!(f, "{}:{}", judge_core::text::shown(&self.file.path), self.line)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Files(Vec<File>);

impl Files {
    /// Marks each line of `source` that starts with a token.
    pub(crate) fn mark(&mut self, source: &str, path: &Path, krate: &Crate) -> Result<String> {
        let start_of_line = |token: &TokenTree| {
            let before = source[..place(token).start].trim_end_matches([' ', '\t']);
            let is_first = before.is_empty() || before.ends_with('\n');
            is_first.then(|| (before.len(), token.span().start().line))
        };
        let lines = BTreeSet::from_iter(
            lists(&tokenize(source)?).iter().flatten().filter_map(start_of_line),
        );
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

pub(crate) fn last_mark(text: &str) -> Option<&str> {
    let rest = &text[text.rfind(OPEN)?..];
    Some(&rest[..rest.find(CLOSE)? + CLOSE.len()])
}

pub(crate) fn unmarked(text: &str) -> String {
    let mut pieces = text.split(OPEN);
    let first = pieces.next();
    first.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once(CLOSE)?.1))).collect()
}
