//! Which files of an earlier run `judge bundle` removes, though it then fails.

use crate::new::interruptions::workspace;
use crate::support::scratch::Scratch;

#[test]
fn no_file_is_touched_while_cargo_cannot_read_the_workspace() {
    let scratch = Scratch::with_problem("", "fn main() {}", ["", ""]);
    scratch.write("crates/mine/twin.c", "int main(void) { return 0; }");
    scratch.judge(&["bundle", "--lang=c"]).success();
    scratch.edit("crates/mine/Cargo.toml", "[package]", "[package");
    scratch.judge(&["bundle", "mine"]).code(2);
    assert!(scratch.path("target/submissions/mine.c").exists());
    assert!(scratch.path("target/submissions/hdu2175.c").exists());
}

#[test]
fn only_a_file_that_the_call_set_out_to_replace_is_removed() {
    let scratch = workspace("");
    for name in ["r-a", "r-b"] {
        scratch.judge(&["new", name]).success();
        scratch.write(format!("crates/{name}/src/main.rs"), "fn main() {}");
        scratch.write(format!("crates/{name}/twin.c"), "int main(void) { return 0; }");
        scratch.write(format!("judge-cases/{name}/a.in"), "");
        scratch.write(format!("judge-cases/{name}/a.out"), "");
    }
    scratch.edit("crates/r-a/Cargo.toml", "compare", "submit = { X = 'c', Y = 'rust' }\ncompare");
    scratch.judge(&["bundle"]).success();
    let files_after = |args: &[&str]| {
        let mut command = assert_cmd::Command::from_std(scratch.command(args));
        // The test must not reach the clipboard of whoever runs it.
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.current_dir(scratch.path("crates/r-a")).assert().failure();
        let mut names = vec!["r-a.c", "r-a.rs", "r-b.c", "r-b.rs"];
        names.retain(|name| scratch.path("target/submissions").join(name).exists());
        names.join(" ")
    };
    assert_eq!(files_after(&["bundle", "--copy"]), "r-a.c r-a.rs r-b.c r-b.rs");
    scratch.write("judge-cases/r-b/a.out", "1");
    assert_eq!(files_after(&["bundle", "b", "--copy"]), "r-a.c r-a.rs r-b.c");
    scratch.edit("crates/r-b/Cargo.toml", "[package]", "[package");
    assert_eq!(files_after(&["bundle", "r"]), "r-a.c r-a.rs r-b.c");
}
