//! `cargo judge bundle --copy`, on an X server of the test's own.

use crate::common::{Scratch, stdout};
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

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
        scratch.judge_with(&[("DISPLAY", &server.display)], &["bundle", problem, "--copy"])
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

#[test]
fn with_no_clipboard_the_file_is_still_written() {
    let scratch = Scratch::new();
    let mut command =
        assert_cmd::Command::from_std(scratch.command(&["bundle", "hdu2175", "--copy"]));
    let outcome = command.env_remove("DISPLAY").assert().code(2);
    outcome.stderr(contains("the file is target/submissions/hdu2175.c, but"));
    assert!(scratch.path("target/submissions/hdu2175.c").exists());
}

#[test]
fn it_takes_one_file() {
    let scratch = Scratch::with(&["hdu2175", "uva101-blocks"]);
    scratch.judge(&["bundle", "--copy"]).code(2).stderr(contains("name one problem"));
    let said = contains("Luogu P2790 takes uva101-blocks.rs").and(contains("--lang"));
    scratch.judge(&["bundle", "uva101-blocks", "--copy"]).code(2).stderr(said);
}
