//! `cargo judge bundle --copy`, on an X server and a Wayland compositor of the test's own.

use crate::support::output::stdout;
use crate::support::scratch::Scratch;
use crate::support::shared_builds::tool;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

struct Server {
    process: Child,
    display: String,
}

impl Server {
    fn start() -> Server {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = xvfb.spawn().expect("Xvfb should be installed");
        let number =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { process, display: format!(":{number}") }
    }

    fn paste(&self) -> String {
        let mut xclip = assert_cmd::Command::new("xclip");
        stdout(
            &xclip
                .args(["-selection", "clipboard", "-o"])
                .env("DISPLAY", &self.display)
                .assert()
                .success(),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn the_judges_file_stays_on_the_clipboard_and_a_failure_leaves_it_there() {
    let server = Server::start();
    let scratch = Scratch::with_problem("", "// 汉\nfn main() {}", ["", ""]);
    let copy = |problem| {
        scratch.judge_with(
            &[("DISPLAY", &server.display), ("WAYLAND_DISPLAY", "/none")],
            &["bundle", problem, "--copy"],
        )
    };
    copy("hdu2175").success().stdout(ends_with(
        "\nhdu2175.c is on the clipboard.\nhttps://acm.hdu.edu.cn/showproblem.php?pid=2175\n",
    ));
    assert_eq!(server.paste(), scratch.read("crates/hdu2175/twin.c"));
    copy("mine").success();
    assert_eq!(server.paste(), "// 汉\nfn main() {}\n");

    scratch.write("crates/mine/src/main.rs", "fn main() { println!(\"1\") }");
    copy("mine").code(1).stdout(ends_with("the clipboard is as it was.\n"));
    scratch.edit("crates/mine/Cargo.toml", "# checker", "checker");
    copy("mine").code(2).stderr(ends_with("the clipboard is as it was.\n"));
    assert_eq!(server.paste(), "// 汉\nfn main() {}\n");
}

/// Headless sway, with its socket in a folder of its own.
struct Compositor {
    process: Child,
    folder: tempfile::TempDir,
}

impl Compositor {
    fn start() -> Compositor {
        let folder = tempfile::tempdir().unwrap();
        let mut sway = Command::new("sway");
        if nix::unistd::geteuid().is_root() {
            // sway refuses to run as root.
            let nobody = nix::unistd::User::from_name("nobody").unwrap().unwrap();
            nix::unistd::chown(folder.path(), Some(nobody.uid), Some(nobody.gid)).unwrap();
            sway.uid(nobody.uid.as_raw()).gid(nobody.gid.as_raw());
        }
        sway.args(["--config", "/dev/null"]).current_dir("/").stderr(Stdio::null());
        sway.env("WLR_BACKENDS", "headless").env("WLR_RENDERER", "pixman");
        sway.env("XDG_RUNTIME_DIR", folder.path()).env_remove("WAYLAND_DISPLAY");
        let compositor =
            Compositor { process: sway.spawn().expect("sway should be installed"), folder };
        wait_until(|| compositor.socket().exists());
        compositor
    }

    fn socket(&self) -> PathBuf {
        self.folder.path().join("wayland-1")
    }

    fn paste(&self) -> String {
        let mut paste = assert_cmd::Command::new("wl-paste");
        stdout(&paste.arg("--no-newline").env("WAYLAND_DISPLAY", self.socket()).assert().success())
    }

    /// How many processes hold a text on this compositor.
    fn holders(&self) -> usize {
        let mut count = 0;
        for process in fs_err::read_dir("/proc").unwrap().flatten() {
            let read =
                |file| std::fs::read_to_string(process.path().join(file)).unwrap_or_default();
            let is_here = read("environ").contains(self.socket().to_str().unwrap());
            count += usize::from(is_here && read("cmdline").starts_with("wl-copy"));
        }
        count
    }
}

impl Drop for Compositor {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
#[ignore = "needs sway and wl-clipboard"]
fn on_wayland_a_paste_gives_the_file_and_one_holder_stays_with_no_pipe() {
    let compositor = Compositor::start();
    let scratch = Scratch::with_problem("", "fn main() {}", ["", ""]);
    for text in ["// first\n", "// 汉\n", "// 汉\n", "// 汉\n"] {
        let twin = format!("{text}int main(void) {{ return 0; }}\n");
        scratch.write("crates/mine/twin.c", &twin);
        // `cat` ends only once nobody has descriptor 3 open.
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", r#""$0" bundle mine --lang=c --copy 3>&1 | cat"#]).arg(tool());
        shell.current_dir(scratch.path(".")).env("WAYLAND_DISPLAY", compositor.socket());
        shell.env_remove("DISPLAY").env_remove("CARGO_TARGET_DIR").timeout(Duration::from_secs(60));
        shell.assert().success().stdout(ends_with("mine.c is on the clipboard.\n"));
        assert_eq!(compositor.paste(), twin);
    }
    wait_until(|| compositor.holders() == 1);
}

#[test]
fn on_wayland_a_missing_program_is_named() {
    let scratch = Scratch::new();
    scratch.write("socket", "");
    // Every program of the PATH but wl-copy.
    fs_err::create_dir(scratch.path("bin")).unwrap();
    for folder in std::env::split_paths(&std::env::var_os("PATH").unwrap()) {
        for program in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            let link = scratch.path("bin").join(program.file_name());
            if program.file_name() != "wl-copy" && !link.is_symlink() {
                std::os::unix::fs::symlink(program.path(), link).unwrap();
            }
        }
    }
    let mut command = scratch.command(&["bundle", "hdu2175", "--copy"]);
    command.env("PATH", scratch.path("bin")).env("WAYLAND_DISPLAY", scratch.path("socket"));
    let outcome = assert_cmd::Command::from_std(command).assert().code(2);
    outcome.stderr(contains("install the package wl-clipboard\n--stdout"));
}

#[test]
fn with_no_clipboard_the_file_is_still_written() {
    let scratch = Scratch::new();
    let mut command =
        assert_cmd::Command::from_std(scratch.command(&["bundle", "hdu2175", "--copy"]));
    let outcome = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").assert().code(2);
    let said = contains("the file is target/submissions/hdu2175.c, but");
    outcome.stderr(said.and(contains("there is no clipboard here\n--stdout")));
    assert!(scratch.path("target/submissions/hdu2175.c").exists());
}

#[test]
fn it_takes_one_file() {
    let scratch = Scratch::with(&["hdu2175", "uva101-blocks"]);
    scratch.judge(&["bundle", "--copy"]).code(2).stderr(contains("name one problem"));
    let said = contains("Luogu P2790 takes uva101-blocks.rs").and(contains("--lang"));
    scratch.judge(&["bundle", "uva101-blocks", "--copy"]).code(2).stderr(said);
}
