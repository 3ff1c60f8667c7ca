//! Edits to a user's Cargo.toml. Each changes only the bytes that it is about.

use crate::interrupt::uninterrupted;
use crate::user_files;
use anyhow::{Context, Result};
use judge_core::{Problem, tell, text::shown};
use std::ops::Range;
use toml_edit::{Array, Document, Table};

/// The manifest of a workspace, with one more member.
pub(crate) fn with_member(text: &str, member: &str) -> Result<String> {
    let manifest = Document::parse(text)?;
    let workspace = &manifest["workspace"];
    let newline = if text.contains('\r') { "\r\n" } else { "\n" };
    let quoted = format!("{member:?}");
    match workspace.get("members").and_then(|members| members.as_array()) {
        Some(members) => with_item(text, members, &quoted, newline),
        None => Ok(with_key(text, workspace.as_table(), &format!("members = [{quoted}]"), newline)),
    }
}

/// With this line at the top of `[workspace]`, whose heading may be missing.
fn with_key(text: &str, workspace: Option<&Table>, line: &str, newline: &str) -> String {
    let Some(heading) = workspace.filter(|table| !table.is_implicit()).and_then(Table::span) else {
        return format!("{text}{newline}[workspace]{newline}{line}{newline}");
    };
    let heading_line = text[heading.start..].lines().next().unwrap_or_default();
    let (before, after) = text.split_at(heading.start + heading_line.len());
    format!("{before}{newline}{line}{after}")
}

/// With one more item at the end of the array, on a line of its own if the closing bracket has one.
fn with_item(text: &str, array: &Array, item: &str, newline: &str) -> Result<String> {
    let mut text = text.to_string();
    let bracket = array.span().context("the members have no place")?.end - 1;
    let Some(last) = array.iter().last().and_then(|last| last.span()) else {
        text.insert_str(bracket, item);
        return Ok(text);
    };
    let brackets_line = line_around(&text, bracket).start;
    if brackets_line <= last.end {
        text.insert_str(last.end, &format!(", {item}"));
        return Ok(text);
    }
    text.insert_str(brackets_line, &format!("    {item},{newline}"));
    if !array.trailing_comma() {
        text.insert(last.end, ',');
    }
    Ok(text)
}

/// The line that holds this offset, with its newline.
fn line_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let end = text[offset..].find('\n').map_or(text.len(), |newline| offset + newline + 1);
    start..end
}

/// Takes the mark `unsolved` from a problem that has passed, and says so.
pub(crate) fn unpark(problem: &Problem) -> Result<()> {
    if !problem.settings.unsolved {
        return Ok(());
    }
    let name = &problem.name;
    let file = problem.package.manifest_path.as_std_path();
    if fs_err::metadata(file)?.permissions().readonly() {
        tell!("note: {name} passes, but stays unsolved, as {} is read-only", shown(file));
        return Ok(());
    }
    let _lock = user_files::lock_workspace(&problem.folders.root)?;
    // Another call may have done it meanwhile.
    if let Some(text) = without_mark(&fs_err::read_to_string(file)?)? {
        uninterrupted(|| user_files::replace(file, text.as_bytes()))?;
        tell!("note: {name} passes, so {} no longer marks it unsolved", shown(file));
    }
    Ok(())
}

/// `None` if the manifest has no `unsolved = true`.
fn without_mark(text: &str) -> Result<Option<String>> {
    let manifest = Document::parse(text)?;
    let Some((key, value)) = place_of_mark(&manifest) else { return Ok(None) };
    let line = line_around(text, key.start);
    let set_to_false = format!("{}false{}", &text[..value.start], &text[value.end..]);
    // A comment may be about the key, so the two stay together.
    if text[value.end..line.end].trim_start().starts_with('#') {
        return Ok(Some(set_to_false));
    }

    let mut wanted: toml::Table = text.parse()?;
    if let Some(table) = wanted["package"]["metadata"]["judge"].as_table_mut() {
        table.remove("unsolved");
    }
    // The key goes with its line or, in an inline table, with a comma. The parser tells which.
    let mut cuts = Vec::new();
    if !text[line.clone()].contains('#') {
        cuts.push(vec![line]);
    }
    let after = text[value.end..].trim_start();
    if after.starts_with(',') {
        let comma = text.len() - after.len();
        cuts.push(vec![comma..comma + 1, key.start..value.end]);
    }
    if let Some(before) = text[..key.start].trim_end().strip_suffix(',') {
        cuts.push(vec![key.start..value.end, before.len()..before.len() + 1]);
    }
    for ranges in cuts {
        let mut edited = text.to_string();
        for range in ranges {
            edited.replace_range(range, "");
        }
        if edited.parse::<toml::Table>().is_ok_and(|table| table == wanted) {
            return Ok(Some(edited));
        }
    }
    Ok(Some(set_to_false))
}

/// The bytes of the key `unsolved`, and of its value `true`.
fn place_of_mark(manifest: &Document<&str>) -> Option<(Range<usize>, Range<usize>)> {
    let table = manifest.get("package")?.get("metadata")?.get("judge")?.as_table_like()?;
    let (key, value) = table.get_key_value("unsolved")?;
    if value.as_bool() != Some(true) {
        return None;
    }
    Some((key.span()?, value.span()?))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("[workspace]\nmembers = ['a' ] # mine\n", "[workspace]\nmembers = ['a', NEW ] # mine\n")]
    #[case("workspace.members = []", "workspace.members = [NEW]")]
    #[case(
        "\u{feff}[workspace]\r\nmembers = [\r\n    'a' # mine\r\n]\r\n",
        "\u{feff}[workspace]\r\nmembers = [\r\n    'a', # mine\r\n    NEW,\r\n]\r\n"
    )]
    #[case(
        "[workspace] # top\nresolver = '3'",
        "[workspace] # top\nmembers = [NEW]\nresolver = '3'"
    )]
    #[case("[workspace.lints]\n", "[workspace.lints]\n\n[workspace]\nmembers = [NEW]\n")]
    fn a_member_is_added_and_all_else_stays(#[case] before: &str, #[case] after: &str) {
        assert_eq!(super::with_member(before, "b").unwrap(), after.replace("NEW", "\"b\""));
    }

    #[rstest]
    #[case("judge.title = ''\njudge.unsolved = true\n", "judge.title = ''\n")]
    #[case("judge = { title = '', unsolved = true }", "judge = { title = ''  }")]
    #[case(
        "judge = {\n  unsolved = true\n  , title = 'a,b'\n}",
        "judge = {\n  \n   title = 'a,b'\n}"
    )]
    #[case("judge = { title = ''\n  , unsolved = true\n}", "judge = { title = ''\n}")]
    #[case("judge = { a = [1, 2,], unsolved = true }", "judge = { a = [1, 2,]  }")]
    fn the_mark_goes_and_all_else_stays(#[case] before: &str, #[case] after: &str) {
        let manifest = |metadata| format!("[package.metadata]\n{metadata}");
        assert_eq!(super::without_mark(&manifest(before)).unwrap(), Some(manifest(after)));
        assert_eq!(super::without_mark(&manifest(after)).unwrap(), None);
    }
}
