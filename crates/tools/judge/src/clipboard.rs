//! Putting a text on the clipboard, where it stays after the tool has ended.
//!
//! On X11 and Wayland the clipboard holds no text: the process that has copied it hands it to whoever
//! pastes. There the copying is done by a process of its own, the holder.

use anyhow::{Result, bail};
use arboard::Clipboard;
use std::time::{Duration, Instant};

/// The argument that makes the tool a holder.
pub const HOLDER: &str = "hold-clipboard";

/// How long the text may take to arrive.
const PATIENCE: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(20);

pub(crate) use platform::copy;
pub use platform::hold;

fn open() -> Result<Clipboard> {
    let Ok(clipboard) = Clipboard::new() else { bail!("there is no clipboard here") };
    Ok(clipboard)
}

fn wait_until_pasted(text: &str, mut paste: impl FnMut() -> Result<String>) -> Result<()> {
    let deadline = Instant::now() + PATIENCE;
    while !paste().is_ok_and(|pasted| pasted == text) {
        if Instant::now() > deadline {
            bail!("a paste does not give it");
        }
        std::thread::sleep(POLL);
    }
    Ok(())
}

#[cfg(all(unix, not(target_os = "macos")))]
mod platform {
    use super::{HOLDER, PATIENCE, open, wait_until_pasted};
    use anyhow::{Result, ensure};
    use arboard::SetExtLinux;
    use std::io::Write;
    use std::os::fd::RawFd;
    use std::os::unix::process::CommandExt;
    use std::path::PathBuf;
    use std::process::{Command, Stdio};
    use wait_timeout::ChildExt;

    /// Returns once a paste gives this text.
    pub(crate) fn copy(text: &str) -> Result<()> {
        if is_wayland() {
            ensure!(
                which::which("wl-copy").is_ok() && which::which("wl-paste").is_ok(),
                "Wayland needs wl-copy and wl-paste; install the package wl-clipboard"
            );
            start_holder(text)?;
            return wait_until_pasted(text, paste_on_wayland);
        }
        let mut clipboard = open()?;
        start_holder(text)?;
        wait_until_pasted(text, || Ok(clipboard.get_text()?))
    }

    /// The variable may outlive its compositor, as it does in tmux, so the socket has to be there too.
    fn is_wayland() -> bool {
        let display = std::env::var_os("WAYLAND_DISPLAY").unwrap_or_default();
        let folder = PathBuf::from(std::env::var_os("XDG_RUNTIME_DIR").unwrap_or_default());
        !display.is_empty() && folder.join(display).exists()
    }

    fn paste_on_wayland() -> Result<String> {
        let pasted = tempfile::NamedTempFile::new()?;
        let mut command = Command::new("wl-paste");
        command.arg("--no-newline").stdout(pasted.reopen()?).stderr(Stdio::null());
        let mut child = command.spawn()?;
        // On GNOME it waits until its window has the focus, which may be never.
        child.wait_timeout(PATIENCE)?;
        child.kill()?;
        child.wait()?;
        Ok(fs_err::read_to_string(pasted.path())?)
    }

    fn start_holder(text: &str) -> Result<()> {
        let mut command = Command::new(crate::run::this_program()?);
        command.arg(HOLDER).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // The holder must keep no folder in use, and outlive a Ctrl-C at this terminal.
        command.current_dir("/").process_group(0);
        let mut holder = command.spawn()?;
        Ok(holder.stdin.take().expect("it is piped").write_all(text.as_bytes())?)
    }

    /// The holder's side of `copy`. It ends once anything else has been copied.
    pub fn hold() -> Result<()> {
        close_inherited_descriptors()?;
        if is_wayland() {
            // The holder becomes wl-copy, so this returns only with an error.
            return Err(Command::new("wl-copy").args(["--type", "text/plain"]).exec().into());
        }
        let text = std::io::read_to_string(std::io::stdin())?;
        Ok(open()?.set().wait().text(text)?)
    }

    /// Whoever reads such a pipe would wait for as long as the holder lives.
    fn close_inherited_descriptors() -> Result<()> {
        let entries: Vec<_> = fs_err::read_dir("/dev/fd")?
            .map(|entry| entry.map(|entry| entry.file_name()))
            .collect();
        for name in entries {
            let descriptor: RawFd = name?.to_string_lossy().parse()?;
            if descriptor > 2 {
                // One of them was that of the listing, and is closed already.
                let _ = nix::unistd::close(descriptor);
            }
        }
        Ok(())
    }
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
mod platform {
    use super::{open, wait_until_pasted};
    use anyhow::{Result, bail};

    /// Returns once a paste gives this text.
    pub(crate) fn copy(text: &str) -> Result<()> {
        let mut clipboard = open()?;
        clipboard.set_text(text)?;
        wait_until_pasted(text, || Ok(clipboard.get_text()?))
    }

    /// The system itself holds the text.
    pub fn hold() -> Result<()> {
        bail!("this system needs no holder")
    }
}
