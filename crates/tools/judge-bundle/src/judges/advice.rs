//! Advice that several refusals share.

use crate::judges::sites::Site;

/// A sentence, with a space before it, on how to leave the crate of this name out of the file, or
/// that this judge does not allow that.
pub(crate) fn how_to_leave_out(name: Option<&String>, site: Option<&Site>) -> String {
    let Some(name) = name else { return String::new() };
    if let Some(site) = site
        && let Some(version) = site.crates.get(name)
    {
        return format!(
            " {} has {name} {version}, which is left out if Cargo.toml asks for that version, and \
             `provided` is absent or names it.",
            site.name
        );
    }
    if let Some(site) = site
        && !site.has_crate(name)
    {
        return format!(
            " {} is not known to have {name}, so do without that part of it.",
            site.name
        );
    }
    format!(" If your judge has {name}, name it in `provided` or --provided.")
}
