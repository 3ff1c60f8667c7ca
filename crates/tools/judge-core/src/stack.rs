//! Giving a program a stack as large as its memory limit.

use crate::program::Limits;
use anyhow::Result;

/// Calls `spawn`, so that the program which it starts gets that stack, as far as the system allows.
#[cfg(unix)]
pub fn with_stack<T>(limits: Limits, spawn: impl FnOnce() -> T) -> Result<T> {
    use crate::program::MB;
    use rlimit::Resource;
    use std::sync::Mutex;

    // A child inherits the limit of this whole process, so the threads take turns.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let (soft, hard) = Resource::STACK.get()?;
    // Each thread of a C program reserves as much, and far more than 4 GB would be refused.
    let stack = limits.memory.clamp(8 * MB, 4096 * MB);
    // On macOS only the main thread may lower the limit. A larger stack then stays, and does no harm.
    let _ = Resource::STACK.set(stack.min(hard), hard);
    let child = spawn();
    let _ = Resource::STACK.set(soft, hard);
    Ok(child)
}

/// On Windows a program's stack is fixed when it is linked.
#[cfg(not(unix))]
pub fn with_stack<T>(_limits: Limits, spawn: impl FnOnce() -> T) -> Result<T> {
    Ok(spawn())
}
