//! Which names a new problem may have.

use super::home::Home;
use anyhow::{Result, bail, ensure};

/// Names that Rust, cargo's folders or Windows have a claim on, beside the keywords. In a clone,
/// `crates/tools` is the tool's own folder.
const RESERVED: &str =
    "alloc core std test proc_macro build deps examples incremental con prn aux nul tools";

/// Some file systems ignore letter case, and rustc reads - as _.
pub(super) fn are_alike(name: &str, other: &str) -> bool {
    name.replace('-', "_").eq_ignore_ascii_case(&other.replace('-', "_"))
}

/// An error if it is no name for a crate, or if a problem or a dependency has it.
pub(super) fn check(name: &str, home: &Home) -> Result<()> {
    check_form(name)?;
    if let Some(workspace) = &home.workspace
        && let Some(taken) = workspace.names().into_iter().find(|taken| are_alike(taken, name))
    {
        bail!("the problem {taken} exists already");
    }
    let lockfile = std::fs::read_to_string(home.root.join("Cargo.lock")).unwrap_or_default();
    let lockfile: toml::Table = lockfile.parse().unwrap_or_default();
    let packages = lockfile.get("package").and_then(|packages| packages.as_array());
    for package in packages.into_iter().flatten() {
        // One with no source may be a problem that has been removed since.
        if package.get("source").is_some()
            && let Some(taken) = package.get("name").and_then(|taken| taken.as_str())
            && are_alike(taken, name)
        {
            bail!("a crate called {taken} exists already in Cargo.lock");
        }
    }
    Ok(())
}

fn check_form(name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(is_plain)
            && name.len() <= 64,
        "{name:?} is not a crate name: use up to 64 ASCII letters, digits, - and _, a letter first"
    );
    let is_keyword = syn::parse_str::<syn::Ident>(&name.replace('-', "_")).is_err();
    let is_reserved = is_keyword || RESERVED.split(' ').any(|word| are_alike(word, name));
    ensure!(!is_reserved, "{name:?} is not a crate name: it is reserved");
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_cargo_or_windows_would_not_take_is_refused() {
        for name in ["", "1000", "../up", "a b", "a/b", "题", "fn", "test", "deps", "NUL", "tools"]
        {
            let error = super::check_form(name).unwrap_err().to_string();
            assert!(error.contains("is not a crate name"), "{error}");
        }
    }
}
