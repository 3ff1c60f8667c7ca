//! Ctrl-C: stop the running program, finish a change to the user's files, remove our own, and go.

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, RwLock};
use std::{thread, time::Duration};

/// The signal that has arrived, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Held through work that must not be left half done.
static BUSY: RwLock<()> = RwLock::new(());

pub(crate) fn signal() -> i32 {
    SIGNAL.load(Ordering::SeqCst) as i32
}

/// The signal of a closed terminal, if it is known that `nohup` has not asked to ignore it. Only
/// Linux tells.
fn hang_up() -> Option<i32> {
    const SIGHUP: i32 = 1;
    let status = std::fs::read_to_string("/proc/self/status").ok().filter(|_| cfg!(unix))?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    (u64::from_str_radix(ignored.trim(), 16).ok()? & 1 << (SIGHUP - 1) == 0).then_some(SIGHUP)
}

/// Runs `work` with all temporary files in one folder, which goes however the work ends.
pub fn with_clean_end<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
    }
    let folder = tempfile::TempDir::with_prefix("cargo-judge-")?;
    let path = folder.path().to_owned();
    let _ = tempfile::env::override_temp_dir(&path);
    thread::spawn(move || {
        while signal() == 0 {
            thread::sleep(Duration::from_millis(10));
        }
        let _busy = BUSY.write();
        // A compiler may still be adding files.
        let _ = (0..10).any(|_| std::fs::remove_dir_all(&path).is_ok());
        let _ = signal_hook::low_level::emulate_default_handler(signal());
    });
    let outcome = work();
    stop_if_interrupted();
    outcome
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
    while signal() != 0 {
        thread::park();
    }
}
