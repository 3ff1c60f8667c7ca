//! A family on Windows: a Job Object. This process joins it first, so no child can start outside.

use super::{Usage, measures};
use anyhow::Result;
use std::mem::ManuallyDrop;
use std::process::{Child, Command};
use std::time::Duration;
use sysinfo::{Pid, Process, ProcessesToUpdate, System};
use win32job::{ExtendedLimitInfo, Job};

/// Never closed by hand, which would end this process too. It closes as this process ends, and
/// takes along whatever is left.
pub struct Group(ManuallyDrop<Job>);

fn own_pid() -> Pid {
    Pid::from_u32(std::process::id())
}

impl Group {
    pub fn new(_: &mut Command) -> Result<Group> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        job.assign_current_process()?;
        Ok(Group(ManuallyDrop::new(job)))
    }

    pub fn adopt(&mut self, _: &Child) {}

    fn pids(&self) -> Vec<Pid> {
        let all = self.0.query_process_id_list().unwrap_or_default();
        all.into_iter().map(Pid::from).filter(|&pid| pid != own_pid()).collect()
    }

    pub fn members<'a>(&self, system: &'a mut System) -> Vec<&'a Process> {
        let pids = self.pids();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, measures());
        pids.iter().filter_map(|&pid| system.process(pid)).collect()
    }

    pub fn has_members(&self) -> bool {
        !self.pids().is_empty()
    }

    pub fn kill(&self, system: &mut System) {
        for member in self.members(system) {
            member.kill();
        }
    }

    pub fn end(self, system: &mut System) -> Result<Usage> {
        let job = self.0.query_basic_and_io_accounting_info()?;
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own_pid()]), true, measures());
        let own = system.process(own_pid()).map_or(0, Process::accumulated_cpu_time);
        self.kill(system);
        let cpu = job.total_user_time + job.total_kernel_time;
        Ok(Usage { cpu: cpu.saturating_sub(Duration::from_millis(own)), memory: 0 })
    }
}
