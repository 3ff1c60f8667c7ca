//! A program and every process that it starts, measured and ended together.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform; // finding and ending the processes

use anyhow::Result;
use judge_core::run::{Monitor, Usage};
use judge_core::{Limits, MB};
use platform::Group;
use std::collections::HashMap;
use std::process::{Child, Command};
use std::time::Duration;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// How far past its memory limit a program may go before it is stopped to protect the machine.
const MEMORY_HEADROOM: u64 = 256 * MB;

pub(super) struct Family {
    group: Group,
    system: System,
    /// The last that was seen of each process, so that its time still counts once it has gone.
    cpu_millis: HashMap<Pid, u64>,
    usage: Usage,
}

impl Family {
    pub(super) fn new() -> Result<Family> {
        Ok(Family {
            group: Group::new()?,
            system: System::new(),
            cpu_millis: HashMap::new(),
            usage: Usage::default(),
        })
    }

    /// Takes one more sample.
    fn measure(&mut self) {
        let pids = self.group.members(&mut self.system);
        let measures = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, measures);
        let members: Vec<_> = pids.iter().filter_map(|&pid| self.system.process(pid)).collect();
        let times = members.iter().map(|member| (member.pid(), member.accumulated_cpu_time()));
        self.cpu_millis.extend(times);
        let mut memory = members.iter().map(|member| member.memory()).sum();
        if members.len() > 1 && memory > self.usage.memory {
            memory = members.iter().map(|member| own_share_of_memory(member)).sum();
        }
        self.count(Usage { cpu: Duration::from_millis(self.cpu_millis.values().sum()), memory });
    }

    fn count(&mut self, Usage { cpu, memory }: Usage) {
        self.usage = Usage { cpu: cpu.max(self.usage.cpu), memory: memory.max(self.usage.memory) };
    }
}

impl Monitor for Family {
    fn spawn(&mut self, command: &mut Command) -> Result<Child> {
        self.group.spawn(command)
    }

    fn is_over_limits(&mut self, limits: Limits) -> bool {
        self.measure();
        self.usage.cpu > limits.time
            || self.usage.memory > limits.memory.saturating_add(MEMORY_HEADROOM)
    }

    fn cpu(&self, _: &Child) -> Option<Duration> {
        Some(self.usage.cpu)
    }

    fn kill(&mut self) {
        self.group.kill(&mut self.system);
    }

    /// Ends what the program left running. Samples can miss a peak, so the system's own figures
    /// for all that has ended count too.
    fn end(&mut self, program: &mut Child) -> Result<Option<Usage>> {
        if self.group.has_members() {
            self.measure();
        }
        let ended = self.group.end(&mut self.system, program)?;
        self.count(ended);
        Ok(Some(self.usage))
    }
}

/// On Linux, a page that several processes share after a fork is divided among them.
fn own_share_of_memory(process: &Process) -> u64 {
    if !cfg!(target_os = "linux") {
        return process.memory();
    }
    // A process that has none has just ended.
    proportional_set_size(process.pid()).unwrap_or(0)
}

fn proportional_set_size(pid: Pid) -> Option<u64> {
    let sizes = std::fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let size = sizes.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    let kilobytes: u64 = size.trim_end_matches("kB").trim().parse().ok()?;
    Some(kilobytes * 1024)
}
