//! A program and every process that it starts, measured and ended together.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use anyhow::Result;
use platform::Group;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::process::{Child, Command};
use std::time::Duration;
use sysinfo::{Pid, Process, ProcessRefreshKind, System};

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Usage {
    pub cpu: Duration,
    /// The peak of the sum, in bytes.
    pub memory: u64,
}

impl Usage {
    fn at_least(self, other: Usage) -> Usage {
        Usage { cpu: self.cpu.max(other.cpu), memory: self.memory.max(other.memory) }
    }
}

pub struct Family {
    group: Group,
    system: System,
    /// The last that was seen of each process, so that its time still counts once it has gone.
    cpu_millis: HashMap<Pid, u64>,
    usage: Usage,
}

impl Family {
    /// Prepares this process, and the command that it is about to start.
    pub fn found(command: &mut Command) -> Result<Family> {
        let (cpu_millis, usage) = Default::default();
        Ok(Family { group: Group::new(command)?, system: System::new(), cpu_millis, usage })
    }

    pub fn adopt(&mut self, child: &Child) {
        self.group.adopt(child);
    }

    /// Takes one more sample, and returns the usage so far.
    pub fn measure(&mut self) -> Usage {
        let members = self.group.members(&mut self.system);
        let times = members.iter().map(|member| (member.pid(), member.accumulated_cpu_time()));
        self.cpu_millis.extend(times);
        let mut memory = members.iter().map(|member| member.memory()).sum();
        if members.len() > 1 && memory > self.usage.memory {
            memory = members.iter().map(|member| own_share_of_memory(member)).sum();
        }
        let cpu = Duration::from_millis(self.cpu_millis.values().sum());
        self.usage = self.usage.at_least(Usage { cpu, memory });
        self.usage
    }

    pub fn kill(&mut self) {
        self.group.kill(&mut self.system);
    }

    /// Ends what the program left running. Samples can miss a peak, so the system's own figures
    /// for the program and for all that has ended count too.
    pub fn end(mut self, program: &wait4::ResourceUsage) -> Result<Usage> {
        if self.group.has_members() {
            self.measure();
        }
        let ended = self.group.end(&mut self.system)?;
        let program = Usage { cpu: program.utime + program.stime, memory: program.maxrss };
        Ok(self.usage.at_least(program).at_least(ended))
    }
}

fn measures() -> ProcessRefreshKind {
    ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu()
}

/// On Linux, a page that several processes share after a fork is divided among them.
fn own_share_of_memory(process: &Process) -> u64 {
    let proportional = || {
        let sizes =
            std::fs::read_to_string(format!("/proc/{}/smaps_rollup", process.pid())).ok()?;
        let line = sizes.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
    };
    // With no such file, a process on Linux has just ended.
    if cfg!(target_os = "linux") { proportional().unwrap_or(0) } else { process.memory() }
}
