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

/// Returns once a paste gives this text.
pub(crate) fn copy(text: &str) -> Result<()> {
    let Ok(mut clipboard) = Clipboard::new() else { bail!("there is no clipboard here") };
    platform::offer(&mut clipboard, text)?;
    let deadline = Instant::now() + PATIENCE;
    while !clipboard.get_text().is_ok_and(|pasted| pasted == text) {
        if Instant::now() > deadline {
            bail!("a paste does not give it");
        }
        std::thread::sleep(POLL);
    }
    platform::ensure_all_programs_see_it()
}

pub use platform::hold;

#[cfg(all(unix, not(target_os = "macos")))]
mod platform {
    use anyhow::{Result, bail};
    use arboard::{Clipboard, SetExtLinux};
    use std::io::Write;
    use std::os::fd::RawFd;
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};
    use wl_clipboard_rs::utils::{PrimarySelectionCheckError, is_primary_selection_supported};

    pub(super) fn offer(_: &mut Clipboard, text: &str) -> Result<()> {
        let mut command = Command::new(crate::run::this_program()?);
        command
            .arg(super::HOLDER)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        // The holder must keep no folder in use, and outlive a Ctrl-C at this terminal.
        command.current_dir("/").process_group(0);
        let mut holder = command.spawn()?;
        Ok(holder.stdin.take().expect("it is piped").write_all(text.as_bytes())?)
    }

    /// The holder's side of `copy`. It ends once anything else has been copied.
    pub fn hold() -> Result<()> {
        close_inherited_descriptors()?;
        let text = std::io::read_to_string(std::io::stdin())?;
        Ok(Clipboard::new()?.set().wait().text(text)?)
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

    /// Without the protocol for clipboard managers, arboard copies to XWayland and pastes from there.
    /// Nothing then shows whether the compositor hands the text on to its own windows.
    pub(super) fn ensure_all_programs_see_it() -> Result<()> {
        if let Err(PrimarySelectionCheckError::MissingProtocol) = is_primary_selection_supported() {
            bail!(
                "it is on XWayland's, but this desktop lets no program check what a paste gives \
                 elsewhere"
            );
        }
        Ok(())
    }
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
mod platform {
    use anyhow::{Result, bail};
    use arboard::Clipboard;

    pub(super) fn offer(clipboard: &mut Clipboard, text: &str) -> Result<()> {
        Ok(clipboard.set_text(text)?)
    }

    /// The system itself holds the text.
    pub fn hold() -> Result<()> {
        bail!("this system needs no holder")
    }

    pub(super) fn ensure_all_programs_see_it() -> Result<()> {
        Ok(())
    }
}
