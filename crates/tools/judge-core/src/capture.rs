//! Collecting what a program prints to a pipe, up to a limit.

use crate::run::OutputLimit;
use anyhow::Result;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

/// How long a pipe may stay open once the program has ended. Only a child that outlives it keeps it so.
const DRAIN_FOR: Duration = Duration::from_secs(5);

/// A pipe that is being read in the background.
pub(crate) struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    closed: mpsc::Receiver<()>,
}

impl Capture {
    /// Returns the end for the program too. Past the limit, it keeps one more byte and calls `stop`.
    pub(crate) fn start(
        limit: OutputLimit,
        stop: impl Fn() + Send + 'static,
    ) -> Result<(Capture, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        let (announce_close, closed) = mpsc::channel();
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = bytes.clone();
        std::thread::spawn(move || {
            read_all(reader, &shared, limit.bytes() as usize, stop);
            // Nobody listens any more if the pipe stayed open for too long.
            let _ = announce_close.send(());
        });
        Ok((Capture { bytes, closed }, writer))
    }

    /// All that came through the pipe.
    pub(crate) fn finish(self) -> Vec<u8> {
        let _ = self.closed.recv_timeout(DRAIN_FOR);
        std::mem::take(&mut self.bytes.lock().expect("nothing panics under this lock"))
    }
}

/// It reads on past the limit, or the program would complain of a broken pipe.
fn read_all(mut reader: PipeReader, bytes: &Mutex<Vec<u8>>, limit: usize, stop: impl Fn()) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(length @ 1..) = reader.read(&mut buffer) {
        let mut bytes = bytes.lock().expect("nothing panics under this lock");
        let room = limit + 1 - bytes.len();
        bytes.extend_from_slice(&buffer[..length.min(room)]);
        if bytes.len() > limit {
            stop();
        }
    }
}
