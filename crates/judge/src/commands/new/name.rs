//! Which names a new problem may have.

use anyhow::{Result, ensure};
use judge_core::files::visible_files;
use std::path::Path;

/// Names that Rust, cargo's folders or Windows have a claim on, beside the keywords.
const RESERVED: &str =
    "alloc core std test proc_macro build deps examples incremental con prn aux nul";

pub(super) fn check(name: &str, root: &Path) -> Result<()> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(is_plain)
            && name.len() <= 64,
        "{name:?} is not a crate name: use up to 64 ASCII letters, digits, - and _, a letter first"
    );
    // Some file systems ignore letter case, and rustc reads - as _.
    let folded = |name: &str| name.to_lowercase().replace('-', "_");
    let is_keyword = syn::parse_str::<syn::Ident>(&name.replace('-', "_")).is_err();
    let is_reserved = is_keyword || RESERVED.split(' ').any(|word| word == folded(name));
    ensure!(!is_reserved, "{name:?} is not a crate name: it is reserved");

    for folder in ["crates", "judge-cases"] {
        // A folder that is missing is reported when it is needed.
        for entry in std::fs::read_dir(root.join(folder)).into_iter().flatten() {
            let (entry, is_empty) =
                (entry?, |path| visible_files(path).is_ok_and(|it| it.is_empty()));
            let (taken, path) = (entry.file_name().display().to_string(), entry.path());
            // Git leaves an empty folder behind when it switches to a branch without the problem.
            let is_free = folded(&taken) != folded(name) || is_empty(&path);
            ensure!(is_free, "{folder}/{taken} exists already");
        }
    }
    let lockfile = std::fs::read_to_string(root.join("Cargo.lock")).unwrap_or_default();
    for taken in
        lockfile.lines().filter_map(|line| line.strip_prefix("name = \"")?.strip_suffix('"'))
    {
        ensure!(
            folded(taken) != folded(name),
            "a crate called {taken} exists already in Cargo.lock"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_cargo_or_windows_would_not_take_is_refused() {
        for name in ["", "1000", "../up", "a b", "a/b", "题", "fn", "test", "deps", "NUL"] {
            let error = super::check(name, "".as_ref()).unwrap_err().to_string();
            assert!(error.contains("is not a crate name"), "{error}");
        }
    }
}
