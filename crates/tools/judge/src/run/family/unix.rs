//! A family on Unix: this process's descendants, and the program's process group.

use anyhow::Result;
use judge_core::run::Usage;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{SIGKILL, killpg};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub(super) struct Group(Option<nix::unistd::Pid>);

impl Group {
    pub(super) fn new() -> Result<Group> {
        // Keeps orphans among our descendants, where they are found.
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_child_subreaper(true)?;
        Ok(Group(None))
    }

    pub(super) fn spawn(&mut self, command: &mut Command) -> Result<Child> {
        // Setting a group id, even our own, makes std fork. Its usual vfork would count all of
        // this process into the program's peak memory.
        let child = command.process_group(0).gid(nix::unistd::getegid().as_raw()).spawn()?;
        self.0 = Some(nix::unistd::Pid::from_raw(child.id() as i32));
        // The program has inherited our stdout. Its reader must see the end once the program closes it.
        nix::unistd::dup2_stdout(fs_err::File::create("/dev/null")?.file())?;
        Ok(child)
    }

    pub(super) fn members(&self, system: &mut System) -> Vec<Pid> {
        let parents_only = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, parents_only);
        let mut family = vec![Pid::from_u32(std::process::id())];
        let mut others: Vec<&Process> = system.processes().values().collect();
        let mut searched = 0;
        while let Some(&parent) = family.get(searched) {
            let children = others.extract_if(.., |process| process.parent() == Some(parent));
            family.extend(children.map(Process::pid));
            searched += 1;
        }
        family.split_off(1)
    }

    /// Collects the children that have ended, so it may be called only once the program has.
    pub(super) fn has_members(&self) -> bool {
        loop {
            match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
                Ok(WaitStatus::StillAlive) => return true,
                Ok(_) => {}
                Err(_) => return false,
            }
        }
    }

    pub(super) fn kill(&self, system: &mut System) {
        for member in self.members(system) {
            if let Some(process) = system.process(member) {
                process.kill();
            }
        }
        self.kill_process_group();
    }

    fn kill_process_group(&self) {
        if let Some(group) = self.0 {
            // It fails if nothing is left.
            let _ = killpg(group, SIGKILL);
        }
    }

    pub(super) fn end(&self, system: &mut System, _: &mut Child) -> Result<Usage> {
        self.kill_process_group();
        while self.has_members() {
            self.kill(system);
        }
        let all = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        let cpu =
            Duration::from_micros((all.user_time() + all.system_time()).num_microseconds() as u64);
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        Ok(Usage { cpu, memory: all.max_rss() as u64 * unit })
    }
}
