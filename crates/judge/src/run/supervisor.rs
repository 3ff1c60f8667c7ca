//! A process that starts one program, watches it, and reports.
//!
//! It is a process of its own because the kernel counts the size of whoever starts a program into
//! that program's peak memory, and the tool may be holding a large answer.

use super::{Limits, MB, Program};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::Wait4;

const WATCH_EVERY: Duration = Duration::from_millis(20);

/// How far past its memory limit a program may go before it is stopped to protect the machine.
const MEMORY_HEADROOM: u64 = 256 * MB;

#[derive(Deserialize, Serialize)]
pub struct Job {
    pub program: Program,
    pub limits: Limits,
    pub output_limit: u64,
    pub stdout: PathBuf,
    pub stderr: PathBuf,
}

#[derive(Deserialize, Serialize)]
pub struct Report {
    /// `None` after a signal.
    pub status: Option<i32>,
    /// The status or signal, in words.
    pub ending: String,
    pub time: Duration,
    pub peak_memory: u64,
    pub flooded: bool,
}

/// Runs the job on this process's stdin.
pub fn supervise(job: &Job) -> Result<Report> {
    let (stdout, stderr) = (fs_err::File::create(&job.stdout)?, fs_err::File::create(&job.stderr)?);
    let flooded = || {
        [&stdout, &stderr]
            .iter()
            .any(|file| file.metadata().is_ok_and(|file| file.len() > job.output_limit))
    };
    let mut command = job.program.command();
    command.stdout(stdout.file().try_clone()?).stderr(stderr.file().try_clone()?);
    #[cfg(unix)]
    {
        use std::os::unix::process::CommandExt;
        // Setting a group id, even our own, makes std fork. Its usual vfork would count all of
        // this process into the program's peak memory.
        command.process_group(0).gid(nix::unistd::getegid().as_raw());
    }
    // Keeps orphans among our descendants, where they are found.
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_child_subreaper(true)?;

    let start = Instant::now();
    let mut child =
        command.spawn().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    #[cfg(unix)]
    let group = nix::unistd::Pid::from_raw(child.id() as i32);
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send((child.wait4(), start.elapsed())));

    let mut system = System::new();
    let mut memory_when_stopped = 0;
    let (usage, time) = loop {
        if let Ok((usage, time)) = receiver.recv_timeout(WATCH_EVERY) {
            break (usage?, time);
        }
        let family = descendants(&mut system);
        let memory: u64 = family.iter().map(|process| process.memory()).sum();
        let too_large = memory > job.limits.memory.saturating_add(MEMORY_HEADROOM);
        if too_large || flooded() || start.elapsed() > job.limits.time {
            // A killed shell never reports on its children, so their size is noted first.
            let largest = family.iter().map(|process| process.memory()).max().unwrap_or(0);
            memory_when_stopped = memory_when_stopped.max(if too_large { memory } else { largest });
            for process in family {
                process.kill();
            }
        }
    };
    // Ends whatever the program left in the background. It fails if nothing is left.
    #[cfg(unix)]
    let _ = nix::sys::signal::killpg(group, nix::sys::signal::SIGKILL);

    Ok(Report {
        status: usage.status.code(),
        ending: describe(usage.status),
        time,
        peak_memory: usage.rusage.maxrss.max(memory_when_stopped),
        flooded: flooded(),
    })
}

fn descendants(system: &mut System) -> Vec<&Process> {
    let memory_only = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, memory_only);
    let mut others: Vec<&Process> = system.processes().values().collect();
    let (mut family, mut parents) = (Vec::new(), vec![Pid::from_u32(std::process::id())]);
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent() == Some(parent)) {
            parents.push(child.pid());
            family.push(child);
        }
    }
    family
}

fn describe(status: ExitStatus) -> String {
    // A shell turns its command's fatal signal into a status of 128 more.
    #[cfg(unix)]
    if let Some(Ok(signal)) =
        status.code().map(|code| nix::sys::signal::Signal::try_from(code - 128))
    {
        return format!("{status} (a shell's code for {signal})");
    }
    status.to_string()
}
