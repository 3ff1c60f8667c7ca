//! Putting a text on the clipboard, where it stays after the tool has ended.
//!
//! On X11 the clipboard holds no text: the process that has copied it hands it to whoever pastes. So
//! the copying is done by a process of its own, the holder, which lives for as long as that takes.

use anyhow::{Result, bail};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

/// The argument that makes the tool a holder.
pub const HOLDER: &str = "hold-clipboard";

/// The holder's first line if all is well. Otherwise that is the error.
const COPIED: &str = "copied";

pub(crate) fn copy(text: &str) -> Result<()> {
    let mut command = Command::new(crate::run::this_program()?);
    command.arg(HOLDER).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    // It must keep no folder in use, and outlive a Ctrl-C at this terminal.
    command.current_dir(std::env::temp_dir());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut holder = command.spawn()?;

    holder.stdin.take().expect("it is piped").write_all(text.as_bytes())?;
    let mut reply = String::new();
    BufReader::new(holder.stdout.take().expect("it is piped")).read_line(&mut reply)?;
    if reply.trim_end() != COPIED {
        bail!("{}", reply.trim_end());
    }
    Ok(())
}

/// The holder's side of `copy`. It ends once something else has been copied.
pub fn hold() -> Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let mut clipboard = match clipboard_with(&text) {
        Ok(clipboard) => clipboard,
        Err(error) => return Ok(writeln!(std::io::stdout(), "{error}")?),
    };
    writeln!(std::io::stdout(), "{COPIED}")?;
    let is_x11 = cfg!(all(unix, not(target_os = "macos")));
    while is_x11 && clipboard.get_text().is_ok_and(|current| current == text) {
        std::thread::sleep(Duration::from_secs(1));
    }
    Ok(())
}

fn clipboard_with(text: &str) -> Result<arboard::Clipboard> {
    let mut clipboard = arboard::Clipboard::new()?;
    clipboard.set_text(text)?;
    Ok(clipboard)
}
