//! `cargo judge add` at a terminal.

use crate::support::scratch::Scratch;
use nix::sys::termios::{LocalFlags, tcgetattr};
use rstest::rstest;
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const PRINTS_ONE: &str = "fn main() { println!(\"1\") }";

/// A call of `add` on a pseudo-terminal.
struct Terminal {
    tool: Child,
    keyboard: File,
    device: OwnedFd,
    screen: Arc<Mutex<Vec<u8>>>,
}

impl Terminal {
    /// Returns once the first prompt is there. `early_keys` are typed before the tool starts.
    fn open(scratch: &Scratch, early_keys: &str) -> Terminal {
        let pty = nix::pty::openpty(None, None).unwrap();
        let mut keyboard = File::from(pty.master);
        keyboard.write_all(early_keys.as_bytes()).unwrap();
        let device = || pty.slave.try_clone().unwrap();
        let mut command = scratch.command(&["add", "mine"]);
        let tool = command.stdin(device()).stdout(device()).stderr(device()).spawn().unwrap();

        let screen = Arc::new(Mutex::new(Vec::new()));
        let shown = screen.clone();
        let mut output = keyboard.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                shown.lock().unwrap().extend(&buffer[..length]);
            }
        });
        let terminal = Terminal { tool, keyboard, device: pty.slave, screen };
        terminal.wait_for("paste the input");
        terminal
    }

    fn screen(&self) -> String {
        String::from_utf8_lossy(&self.screen.lock().unwrap()).into()
    }

    fn wait_for(&self, text: &str) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.screen().contains(text) {
            assert!(Instant::now() < deadline, "no {text:?} in {:.2000}", self.screen());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Types the last keys. The terminal must be as it was once the tool has ended.
    fn finish(&mut self, keys: &str) -> ExitStatus {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let status = self.tool.wait().unwrap();
        let modes = tcgetattr(&self.device).unwrap().local_flags;
        assert!(modes.contains(LocalFlags::ICANON | LocalFlags::ECHO | LocalFlags::ISIG));
        status
    }
}

fn problem() -> Scratch {
    Scratch::with_problem("", PRINTS_ONE, ["", "1"])
}

fn stored(scratch: &Scratch, name: &str) -> [String; 2] {
    ["in", "out"].map(|extension| scratch.read(&format!("judge-cases/mine/{name}.{extension}")))
}

#[rstest]
#[case::typed("5 6\r7\r\x04", "5 6\n7\n")]
#[case::crlf("5 6\r\n\r\n7\r\n\x04", "5 6\n\n7\n")]
#[case::one_blank_line_through_tmux("3\r\r7\r\x04", "3\n\n7\n")]
#[case::a_blank_line_after_each("5 6\r\r7\r\r\x04", "5 6\n\n7\n\n")]
#[case::a_blank_line("2\r5 6\r\r7\r\x04", "2\n5 6\n\n7\n")]
#[case::no_last_newline("5\t汉\x04\x04", "5\t汉\n")]
#[case::edited("12\x7f3\r\x7fno\x154\x1b[D\r\x04", "13\n4\n")]
fn it_asks_for_both_and_stores_what_was_typed(#[case] keys: &str, #[case] input: &str) {
    let scratch = problem();
    let mut terminal = Terminal::open(&scratch, "");
    assert!(terminal.finish(&format!("{keys}1\r\x04")).success());
    terminal.wait_for("Type the answer");
    assert_eq!(stored(&scratch, "case-1"), [input, "1\n"]);
}

#[test]
fn a_line_of_a_megabyte_is_stored_whole_and_shown() {
    let scratch = problem();
    let line = "1234567 ".repeat(1 << 17) + "end";
    let mut terminal = Terminal::open(&scratch, "");
    assert!(terminal.finish(&format!("{line}\r\x041\r\x04")).success());
    terminal.wait_for("1234567 end\r\n");
    assert!(stored(&scratch, "case-1")[0] == line + "\n");
}

#[test]
#[cfg(target_os = "linux")]
fn keys_may_come_before_the_prompt_unless_a_line_may_have_been_cut() {
    let scratch = problem();
    assert!(Terminal::open(&scratch, "5 6\n7\n\x041\n\x04").finish("").success());
    assert_eq!(stored(&scratch, "case-1"), ["5 6\n7\n", "1\n"]);
    let mut terminal = Terminal::open(&scratch, &format!("{}\n", "7".repeat(2000)));
    assert_eq!(terminal.finish("\x04").code(), Some(2));
    terminal.wait_for("may have cut a long line");
}

#[test]
fn a_short_line_before_the_prompt_does_not_count_against_a_long_one_after_it() {
    let scratch = problem();
    let long = "7".repeat(1500);
    let mut terminal = Terminal::open(&scratch, "5\n");
    assert_eq!(terminal.finish(&format!("{long}\r\x04{long}\r\x04")).code(), Some(1));
    assert_eq!(stored(&scratch, "case-1"), [format!("5\n{long}\n"), format!("{long}\n")]);
}

#[test]
fn a_blank_line_is_an_empty_answer() {
    let scratch = problem();
    assert_eq!(Terminal::open(&scratch, "").finish("5\r\x04\r\x04").code(), Some(1));
    assert_eq!(stored(&scratch, "case-1"), ["5\n", ""]);
}

#[test]
fn with_no_reference_none_is_offered_and_the_input_is_kept() {
    let scratch = problem();
    let mut terminal = Terminal::open(&scratch, "");
    assert_eq!(terminal.finish("5 6\r\x04\x04").code(), Some(2));
    terminal.wait_for(".in\r\n");
    let screen = terminal.screen();
    assert!(!screen.contains("reference's"), "{screen}");
    let kept = screen.split_whitespace().last().unwrap();
    assert_eq!(scratch.read(kept), "5 6\n");
}

#[test]
fn ctrl_c_stores_nothing_and_restores_the_terminal() {
    let scratch = problem();
    assert_eq!(Terminal::open(&scratch, "").finish("5 6\r\x03").signal(), Some(2));
    assert!(!scratch.path("judge-cases/mine/case-1.in").exists());
}

#[test]
fn two_calls_that_are_open_at_once_get_a_number_each() {
    let scratch = problem();
    let mut first = Terminal::open(&scratch, "");
    let mut second = Terminal::open(&scratch, "");
    assert!(second.finish("8\r\x041\r\x04").success());
    assert!(first.finish("9\r\x041\r\x04").success());
    assert_eq!(stored(&scratch, "case-1")[0], "8\n");
    assert_eq!(stored(&scratch, "case-2")[0], "9\n");
}
