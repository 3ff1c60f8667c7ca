//! On Ctrl-C the tool stops the running program, finishes any change to the user's files, removes its
//! temporary files, and ends.

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, RwLock};
use std::{thread, time::Duration};

/// The signal that has arrived, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Held through work that must not be left half done.
static BUSY: RwLock<()> = RwLock::new(());

pub(crate) fn is_interrupted() -> bool {
    SIGNAL.load(Ordering::SeqCst) != 0
}

/// The signal of a closed terminal, if it is known that `nohup` has not asked to ignore it. Only
/// Linux tells.
fn hang_up() -> Option<i32> {
    const SIGHUP: i32 = 1;
    if !cfg!(unix) {
        return None;
    }
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let mask = u64::from_str_radix(mask.trim(), 16).ok()?;
    let is_ignored = mask & (1 << (SIGHUP - 1)) != 0;
    if is_ignored { None } else { Some(SIGHUP) }
}

/// Runs `work` with all temporary files in one folder, which goes however the work ends.
pub fn with_clean_end<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
    }
    let folder = tempfile::TempDir::with_prefix("cargo-judge-")?;
    let path = folder.path().to_owned();
    let _ = tempfile::env::override_temp_dir(&path);
    thread::spawn(move || end_on_signal(&path));
    let outcome = work();
    stop_if_interrupted();
    outcome
}

/// Waits for a signal, removes the folder, and ends the process as that signal would have.
fn end_on_signal(folder: &Path) {
    while !is_interrupted() {
        thread::sleep(Duration::from_millis(10));
    }
    let _busy = BUSY.write();
    // A compiler may still be adding files.
    for _attempt in 0..10 {
        if std::fs::remove_dir_all(folder).is_ok() {
            break;
        }
    }
    let signal = SIGNAL.load(Ordering::SeqCst) as i32;
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// Runs `work` to its end, even if Ctrl-C comes meanwhile.
pub(crate) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    stop_if_interrupted();
    let outcome = {
        let _busy = BUSY.read();
        work()
    };
    stop_if_interrupted();
    outcome
}

/// After Ctrl-C, waits for the process to end. What failed by then failed through no fault of its own.
pub(crate) fn stop_if_interrupted() {
    while is_interrupted() {
        thread::park();
    }
}
