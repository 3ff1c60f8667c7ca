//! A family on Windows: the members of a Job Object.

use anyhow::Result;
use judge_core::run::Usage;
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command};
use std::time::Duration;
use sysinfo::{Pid, System};
use wait_timeout::ChildExt;
use wait4::Wait4;
use win32job::{ExtendedLimitInfo, Job};

/// The program's job. Closing it ends every process in it.
pub(super) struct Group(Option<Job>);

fn new_job() -> Result<Job> {
    Ok(Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?)
}

impl Group {
    pub(super) fn new() -> Result<Group> {
        // The program joins its job only once it has started. Whatever it starts before that is
        // still in this one, which closes as this process ends.
        let outer = new_job()?;
        outer.assign_current_process()?;
        outer.into_handle();
        Ok(Group(Some(new_job()?)))
    }

    pub(super) fn spawn(&mut self, command: &mut Command) -> Result<Child> {
        let mut child = command.spawn()?;
        let Some(job) = &self.0 else { return Ok(child) };
        let joined = job.assign_process(child.as_raw_handle() as isize);
        // A program that has ended, or is just ending, can join nothing.
        if joined.is_err() && child.wait_timeout(Duration::from_secs(1))?.is_none() {
            joined?;
        }
        Ok(child)
    }

    pub(super) fn members(&self, _: &mut System) -> Vec<Pid> {
        let pids = self.0.iter().flat_map(|job| job.query_process_id_list().unwrap_or_default());
        pids.map(Pid::from).collect()
    }

    pub(super) fn has_members(&self) -> bool {
        self.0.iter().any(|job| job.query_process_id_list().is_ok_and(|pids| !pids.is_empty()))
    }

    /// The job stays open for its accounts, and ends the others a moment later.
    pub(super) fn kill(&mut self, _: &mut System) {}

    pub(super) fn end(&mut self, _: &mut System, program: &mut Child) -> Result<Usage> {
        let own = program.wait4()?.rusage;
        // Wine keeps no accounts for a job, which leaves the program's own figures.
        let mut cpu = own.utime + own.stime;
        if let Some(job) = self.0.take()
            && let Ok(accounts) = job.query_basic_and_io_accounting_info()
        {
            cpu = cpu.max(accounts.total_user_time + accounts.total_kernel_time);
        }
        Ok(Usage { cpu, memory: own.maxrss })
    }
}
