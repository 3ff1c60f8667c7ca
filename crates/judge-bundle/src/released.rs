//! Only for programs that were written against an earlier release. Nothing here is used within
//! the workspace.

use crate::bundle::Bundle;
use anyhow::Result;
use cargo_metadata::{Artifact, Metadata, PackageId};

/// The binary of package `root` and all of its libraries, as one file. See [`Bundle::new`].
pub fn bundle(metadata: &Metadata, built: &[Artifact], root: &PackageId) -> Result<String> {
    Bundle::new(metadata, built, root, &[])?.whole()
}

impl Bundle {
    /// The file of [`Bundle::prune`].
    pub fn pruned(&self, expand: impl Fn(&str) -> Result<Option<String>>) -> Result<String> {
        self.prune(expand)?.whole()
    }
}
