//! Reading what the user types or pastes at a terminal.
//!
//! The terminal's own line mode cuts a line at 4,095 bytes on Linux and 1,024 on macOS, so crossterm
//! puts it in raw mode and reports each key.

use crate::interrupt::{is_interrupted, uninterrupted};
use anyhow::{Result, ensure};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use std::collections::VecDeque;
use std::io::{Write, stderr};
use std::time::Duration;

/// The time between two looks for a signal.
const POLL: Duration = Duration::from_millis(50);

/// No line mode cuts a shorter line.
const SAFE_LINE: usize = 1000;

enum Key {
    Character(char),
    CarriageReturn,
    LineFeed,
    Backspace,
    EraseLine,
    End,
}

/// The terminal in raw mode, which ends when this is dropped.
pub(crate) struct Keyboard {
    /// The keys that were waiting at the start, and so have been through line mode.
    early_keys: VecDeque<Key>,
    /// What is still to be shown.
    echo: String,
}

impl Keyboard {
    /// Calls `work`, and restores the terminal before Ctrl-C or a signal can end the tool.
    pub(crate) fn with<T>(work: impl FnOnce(&mut Keyboard) -> Result<T>) -> Result<T> {
        uninterrupted(|| {
            enable_raw_mode()?;
            let mut keyboard = Keyboard { early_keys: VecDeque::new(), echo: String::new() };
            while event::poll(Duration::from_millis(1))? {
                keyboard.early_keys.extend(read_key()?);
            }
            work(&mut keyboard)
        })
    }

    /// All that is typed up to a Ctrl-D at the start of a line.
    pub(crate) fn read(&mut self, prompt: &str) -> Result<String> {
        self.echo += &format!("{prompt}\n");
        let mut typed = Typed::default();
        let mut may_be_cut = false;
        loop {
            if !may_be_cut && !self.early_keys.is_empty() {
                may_be_cut = typed.last_line().len() >= SAFE_LINE;
            }
            match self.next_key()? {
                Key::End if typed.is_at_line_start() => break,
                key => typed.press(key, &mut self.echo),
            }
        }
        ensure!(
            !may_be_cut,
            "the terminal may have cut a long line that came before the prompt; paste it after that"
        );
        Ok(typed.text)
    }

    fn next_key(&mut self) -> Result<Key> {
        if let Some(key) = self.early_keys.pop_front() {
            return Ok(key);
        }
        loop {
            ensure!(!is_interrupted(), "interrupted");
            if !event::poll(Duration::from_millis(1))? {
                self.show_echo();
                event::poll(POLL)?;
                continue;
            }
            if let Some(key) = read_key()? {
                return Ok(key);
            }
        }
    }

    fn show_echo(&mut self) {
        let echo = std::mem::take(&mut self.echo);
        // What was typed counts even if nobody sees it.
        let _ = stderr().write_all(echo.replace('\n', "\r\n").as_bytes());
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.show_echo();
        // It fails only if the terminal has gone.
        let _ = disable_raw_mode();
    }
}

/// Returns `None` for a key that means nothing here, such as an arrow.
fn read_key() -> Result<Option<Key>> {
    let Event::Key(event) = event::read()? else { return Ok(None) };
    if event.kind == KeyEventKind::Release {
        return Ok(None);
    }
    let is_control = event.modifiers == KeyModifiers::CONTROL;
    Ok(match event.code {
        KeyCode::Enter => Some(Key::CarriageReturn),
        KeyCode::Tab => Some(Key::Character('\t')),
        KeyCode::Backspace => Some(Key::Backspace),
        KeyCode::Char(character) if !is_control => Some(Key::Character(character)),
        KeyCode::Char('j') => Some(Key::LineFeed),
        KeyCode::Char('h') => Some(Key::Backspace),
        KeyCode::Char('u') => Some(Key::EraseLine),
        // Linux turns a Ctrl-D that was typed in line mode into NUL, which is Ctrl-Space.
        KeyCode::Char('d' | ' ') => Some(Key::End),
        KeyCode::Char('z') if cfg!(windows) => Some(Key::End),
        KeyCode::Char('c') => {
            signal_hook::low_level::raise(signal_hook::consts::SIGINT)?;
            None
        }
        _ => None,
    })
}

#[derive(Default)]
struct Typed {
    text: String,
    /// A line feed after a carriage return ends no second line.
    follows_a_return: bool,
}

impl Typed {
    fn last_line(&self) -> &str {
        self.text.rsplit('\n').next().unwrap_or_default()
    }

    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    fn press(&mut self, key: Key, echo: &mut String) {
        let follows_a_return = self.follows_a_return;
        self.follows_a_return = matches!(key, Key::CarriageReturn);
        match key {
            Key::Character(character) => self.add(character, echo),
            Key::LineFeed if follows_a_return => {}
            Key::CarriageReturn | Key::LineFeed | Key::End => self.add('\n', echo),
            Key::Backspace => self.erase(echo),
            Key::EraseLine => {
                while !self.is_at_line_start() {
                    self.erase(echo);
                }
            }
        }
    }

    fn add(&mut self, character: char, echo: &mut String) {
        self.text.push(character);
        echo.push(character);
    }

    fn erase(&mut self, echo: &mut String) {
        if !self.is_at_line_start() {
            self.text.pop();
            echo.push_str("\x08 \x08");
        }
    }
}
