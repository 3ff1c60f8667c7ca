//! Why a bundle does not compile, or would not on its judge's older Rust.

use crate::bundle::Bundle;
use crate::rustc::{Rustc, first_error, refuse};
use crate::text::Edits;
use anyhow::Result;
use cargo_metadata::diagnostic::DiagnosticSpan;
use std::{collections::BTreeMap, path::Path};

/// How rustc begins when a name leads nowhere, as one does that leads into an empty library.
const UNRESOLVED: [&str; 3] = ["unresolved import", "cannot find", "failed to resolve"];

impl Bundle {
    /// The bundle with the libraries' patterns spelt out as rustc suggests, since edition 2024 refuses
    /// a `ref` or `&` within one that borrows by itself. That changes no meaning.
    pub(crate) fn with_explicit_patterns(&self, rustc: Rustc) -> Result<Bundle> {
        let [before, _] = self.around(&self.solution, &self.libraries)?;
        let is_in_a_library = |it: &DiagnosticSpan| {
            let start = (it.byte_start as usize).checked_sub(before.len());
            let place = start.map(|start| start..it.byte_end as usize - before.len());
            Some((
                place.filter(|it| it.end < self.libraries.len())?,
                it.suggested_replacement.clone()?,
            ))
        };
        let mut errors = rustc.diagnose(&self.marked()?, &[])?;
        errors.retain(|it| it.rendered.as_ref().is_some_and(|it| it.contains("binding mod")));
        let spans = errors.iter().flat_map(|it| &it.children).flat_map(|help| &help.spans);
        let (mut edits, mut bundle) = (Edits::default(), self.clone());
        let changes =
            BTreeMap::from_iter(spans.filter_map(is_in_a_library).map(|it| (it.0.start, it)));
        changes.into_values().for_each(|(place, text)| edits.replace(place, text));
        bundle.libraries = edits.apply(&self.libraries);
        Ok(bundle)
    }

    /// rustc's `errors`, and then which crate the first is in and what may help.
    pub(crate) fn blame(&self, errors: &str, rustc: Rustc) -> Result<String> {
        let text = self.marked()?;
        let diagnostics = rustc.diagnose(&text, &[])?;
        let Some(error) = first_error(&diagnostics) else { return Ok(errors.into()) };
        let origins = self.origins(&text, error);
        let providable = origins.first().and_then(|it| it.file.providable.as_ref());
        if !self.obstacles.is_empty() && UNRESOLVED.iter().any(|it| error.message.starts_with(it)) {
            let quoted = error.spans.iter().flat_map(|span| &span.text).map(|line| &*line.text);
            let quoted = String::from_iter(quoted);
            let is_meant = |name: &String| {
                providable == Some(name) || quoted.contains(&name.replace('-', "_"))
            };
            let mut meant = self.obstacles.clone();
            if meant.iter().any(|(name, _)| is_meant(name)) {
                meant.retain(|(name, _)| is_meant(name));
            }
            meant.dedup_by(|a, b| a.0 == b.0);
            let sentence = |(name, why): &(String, String)| {
                let hint = rustc.provided_hint(Some(name));
                format!(
                    "cannot bundle {name}: {why}, and a judge compiles only the one file.{hint}"
                )
            };
            return Ok(Vec::from_iter(meant.iter().map(sentence)).join("\n"));
        }
        let Some(origin) = origins.first() else { return Ok(errors.into()) };
        let (package, own, edition) = (&origin.file.package, origin.file.edition, rustc.edition);
        let mut blame = format!("{errors}\nThe first error is in {package}, at {origin}.");
        let in_own = Rustc { edition: own, ..rustc };
        if own != edition && first_error(&in_own.diagnose(&text, &[])?).is_none() {
            blame += &format!(" It compiles in edition {own}, but not in {edition}.");
            blame += &format!(" Only if your judge has both, pass --edition {own}.");
        }
        Ok(blame + &rustc.provided_hint(providable))
    }

    /// Refuses what the standard library of the judge's Rust lacks. False if clippy could not look.
    pub(crate) fn check_version(&self, rustc: Rustc) -> Result<bool> {
        let (text, lint) = (self.marked()?, "clippy::incompatible_msrv");
        let clippy = Rustc { path: Path::new("clippy-driver"), ..rustc };
        let found = clippy.diagnose(&text, &[format!("--force-warn={lint}")]).ok();
        let Some(found) = found.filter(|found| first_error(found).is_none()) else {
            return Ok(false);
        };
        for newer in found.iter().filter(|it| it.code.as_ref().is_some_and(|it| it.code == lint)) {
            let (Some(origin), Some(line)) =
                (self.origins(&text, newer).pop(), newer.spans.first())
            else {
                continue;
            };
            let item =
                text.get(line.byte_start as usize..line.byte_end as usize).unwrap_or_default();
            let item = crate::trace::unmarked(item.split('(').next().unwrap_or_default());
            let since = newer.message.rsplit('`').nth(1).unwrap_or_default();
            let hint = rustc.provided_hint(origin.file.providable.as_ref());
            refuse!("{origin} uses `{item}`, which needs Rust {since}.{hint}");
        }
        Ok(true)
    }
}
