//! Edits to a user's Cargo.toml. Each changes only the bytes that it is about.

use crate::user_files;
use anyhow::{Context, Result};
use judge_core::{Problem, text::shown};
use toml_edit::Document;

/// The manifest of a workspace, with one more member.
pub(crate) fn with_member(mut text: String, member: &str) -> Result<String> {
    let (manifest, end) =
        (Document::parse(text.clone())?, if text.contains('\r') { "\r\n" } else { "\n" });
    let (workspace, whole) =
        (manifest["workspace"].as_table(), format!("{end}members = [{member:?}]"));
    let Some(members) = manifest["workspace"].get("members").and_then(|it| it.as_array()) else {
        let heading = workspace.filter(|it| !it.is_implicit()).and_then(|it| it.span());
        let Some(heading) = heading else {
            return Ok(format!("{text}{end}[workspace]{whole}{end}"));
        };
        let line = text[heading.start..].lines().next().unwrap_or_default();
        text.insert_str(heading.start + line.len(), &whole);
        return Ok(text);
    };
    let close = members.span().context("the members have no place")?.end - 1;
    let (last, line) = (members.iter().last().and_then(|it| it.span()), text[..close].rfind('\n'));
    match last.map(|last| last.end) {
        None => text.insert_str(close, &format!("{member:?}")),
        Some(last) if line < Some(last) => text.insert_str(last, &format!(", {member:?}")),
        Some(last) => {
            text.insert_str(line.unwrap_or(close) + 1, &format!("    {member:?},{end}"));
            text.insert_str(last, if members.trailing_comma() { "" } else { "," });
        }
    }
    Ok(text)
}

/// Takes the mark `unsolved` from a problem that has passed, and says so.
pub(crate) fn unpark(problem: &Problem) -> Result<()> {
    if !problem.settings.unsolved {
        return Ok(());
    }
    let file = problem.package.manifest_path.as_std_path();
    let mut text = fs_err::read_to_string(file)?;
    let manifest = Document::parse(text.clone())?;
    let keys = ["package", "metadata", "judge", "unsolved"];
    let value = keys.iter().try_fold(manifest.as_item(), |table, key| table.get(key));
    let value = value.and_then(|it| it.span()).context("the manifest has changed meanwhile")?;
    let start = text[..value.start].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].split_inclusive('\n').next().unwrap_or_default();
    // A line that holds anything else, such as a comment, has to stay.
    match String::from_iter(line.split_whitespace()) == "unsolved=true" {
        true => text.replace_range(start..start + line.len(), ""),
        false => text.replace_range(value, "false"),
    }
    crate::interrupt::uninterrupted(|| user_files::replace(file, text.as_bytes()))?;
    eprintln!("note: {} passes, so {} no longer marks it unsolved", problem.name, shown(file));
    Ok(())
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
        assert_eq!(super::with_member(before.into(), "b").unwrap(), after.replace("NEW", "\"b\""));
    }
}
