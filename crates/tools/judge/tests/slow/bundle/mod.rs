//! `judge bundle`

#[cfg(target_os = "linux")]
pub mod clipboard;
pub mod files;
pub mod judges;
pub mod judges_crates;
pub mod library_shapes;
pub mod old_files;
pub mod pruning;
pub mod random_libraries;
pub mod same_meaning;
