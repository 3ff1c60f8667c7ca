//! Stands in front of a compiler in the tool's tests, and repeats what that did for the same call.
//!
//! Compiling the same small programs again would be most of the time of a warm `cargo test`. This
//! has the compiler's name in the first folder of the PATH, and keeps its records there.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

/// The tool compiles in a new folder that holds only these.
const INPUTS: [&str; 5] =
    ["main.c", "main.cpp", "main.rs", "baseline.rs", "supplied/bits/stdc++.h"];

/// With one of these, a call reads or writes more than is recorded.
const NOT_RECORDED: [&str; 2] = ["-E", "--emit=metadata="];

/// Takes the place of the random end of the scratch folder's name, which `SCRATCH` holds.
const ANYWHERE: &[u8] = b"\x01SCR\x02\x03";

fn main() -> io::Result<()> {
    let args: Vec<String> = env::args().collect();
    let has = |start: &&str| args.iter().any(|arg| arg.starts_with(start));
    let mut path: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap()).collect();
    let records = path.remove(0);
    let mut compiler = Command::new(&args[0]);
    compiler.args(&args[1..]).env("PATH", env::join_paths(path).unwrap());
    if !INPUTS.iter().any(has) || NOT_RECORDED.iter().any(has) {
        process::exit(compiler.status()?.code().unwrap_or(2));
    }

    let scratch = env::var("SCRATCH").unwrap();
    let general = |bytes: Vec<u8>| replaced(bytes, scratch.as_bytes(), ANYWHERE);
    let sources = INPUTS.map(|it| fs::read(it).ok().map(general));
    // A library holds a hash of each that it depends on.
    let libraries = args.iter().filter_map(|arg| arg.strip_prefix("--extern=")?.split_once('='));
    let libraries = Vec::from_iter(libraries.map(|(_, file)| fs::read(file).ok()));
    let call = (general(args.join("\0").into()), sources, libraries);
    let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(call);
    let record = records.join(key.to_string());
    if record.exists() {
        return repeat(&record, &scratch);
    }

    let output = compiler.args((args[0] != "rustc").then_some("-MD")).output()?;
    io::stderr().write_all(&output.stderr)?;
    let uses_scratch = fs::read_to_string("main.d").is_ok_and(|headers| headers.contains(&scratch));
    // A failure to link may be the machine's, and would not happen again.
    if !uses_scratch && (output.status.success() || has(&"--emit")) {
        let draft = record.with_extension(process::id().to_string());
        fs::create_dir(&draft)?;
        let report = if output.status.success() { "warnings" } else { "errors" };
        fs::write(draft.join(report), general(output.stderr))?;
        if let Ok(program) = fs::read("main") {
            fs::copy("main", draft.join("main"))?;
            fs::write(draft.join("main"), general(program))?;
        }
        // Another test may have been quicker.
        fs::rename(&draft, record).or_else(|_| fs::remove_dir_all(&draft))?;
    }
    process::exit(output.status.code().unwrap_or(2))
}

fn repeat(record: &Path, scratch: &str) -> io::Result<()> {
    let read =
        |name| fs::read(record.join(name)).map(|it| replaced(it, ANYWHERE, scratch.as_bytes()));
    if let Ok(program) = read("main") {
        fs::write("main", program)?;
        fs::set_permissions("main", fs::metadata(record.join("main"))?.permissions())?;
    }
    io::stderr().write_all(&read("warnings").or_else(|_| read("errors"))?)?;
    process::exit(record.join("errors").exists().into())
}

/// `old` and `new` have the same length, so a program stays whole.
fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    for at in 0..bytes.len() {
        if bytes[at] == old[0] && bytes[at..].starts_with(old) {
            bytes[at..at + new.len()].copy_from_slice(new);
        }
    }
    bytes
}
