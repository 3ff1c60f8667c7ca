//! Copying one program's stdout to another's stdin, and recording what passes.

use crate::transcript::{Side, Transcript};
use anyhow::Result;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

/// One direction of a dialogue. A thread does the copying.
///
/// The speaker never meets a broken pipe, and the listener meets the end of its input only after
/// [`Relay::close`]. So neither fails merely because the other has.
pub(crate) struct Relay {
    /// The listener's stdin stays open while this or the thread's copy of it does.
    to_listener: Option<PipeWriter>,
    progress: Arc<Progress>,
}

#[derive(Default)]
struct Progress {
    is_writing: AtomicBool,
    /// When the speaker closed its stdout.
    ended_at: OnceLock<Instant>,
}

/// The ends of a relay that the two programs get.
pub(crate) struct Ends {
    pub(crate) speakers_stdout: PipeWriter,
    pub(crate) listeners_stdin: PipeReader,
}

impl Relay {
    /// It calls `stop_solution` if the transcript shows that the solution has said too much.
    pub(crate) fn start(
        speaker: Side,
        transcript: Arc<Mutex<Transcript>>,
        stop_solution: impl Fn() + Send + 'static,
    ) -> Result<(Relay, Ends)> {
        let (mut from_speaker, speakers_stdout) = io::pipe()?;
        let (listeners_stdin, mut to_listener) = io::pipe()?;
        let progress = Arc::new(Progress::default());
        let relay =
            Relay { to_listener: Some(to_listener.try_clone()?), progress: progress.clone() };
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = from_speaker.read(&mut buffer) {
                let mut transcript = transcript.lock().expect("nothing panics under this lock");
                transcript.add(speaker, &buffer[..length]);
                if transcript.exceeded.is_some() {
                    stop_solution();
                }
                drop(transcript);
                progress.is_writing.store(true, Ordering::Relaxed);
                // It fails once the listener has ended, and the bytes are then dropped.
                let _ = to_listener.write_all(&buffer[..length]);
                progress.is_writing.store(false, Ordering::Relaxed);
            }
            progress.ended_at.get_or_init(Instant::now);
        });
        Ok((relay, Ends { speakers_stdout, listeners_stdin }))
    }

    /// Lets the listener see the end of its input, after all that the speaker has said.
    pub(crate) fn close(&mut self) {
        self.to_listener = None;
    }

    /// While nothing moves, this means that the listener's stdin is full.
    pub(crate) fn is_writing(&self) -> bool {
        self.progress.is_writing.load(Ordering::Relaxed)
    }

    /// For how long the speaker's stdout has been closed.
    pub(crate) fn ended_for(&self) -> Option<Duration> {
        self.progress.ended_at.get().map(Instant::elapsed)
    }
}
