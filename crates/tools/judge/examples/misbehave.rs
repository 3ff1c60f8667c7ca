//! Earns any verdict, for the tests of `cargo judge test`. The right output is the input.

use std::io::{self, Write};
use std::process::{self, Command};
use std::{env, fs, hint, thread, time::Duration};

fn main() -> io::Result<()> {
    let args: Vec<String> = env::args().collect();
    if env::current_exe()?.file_stem().is_some_and(|name| name == "interactor") {
        return interact(&args[1]);
    } else if args.get(1).is_some_and(|behaviour| behaviour == "reply") {
        return reply(&args[2..]);
    }
    let input = io::read_to_string(io::stdin())?;
    let itself = env::current_exe()?;
    // Under another name, it stands in for a program that tests/commands/windows.rs needs.
    match itself.file_stem().and_then(|name| name.to_str()) {
        Some("gcc" | "g++" | "rustc") => {
            fs::write(itself.with_extension("txt"), args.join(" "))?;
            let named = args.iter().skip_while(|arg| *arg != "-o").nth(1);
            fs::copy(&itself, named.map_or("main.exe", String::as_str))?;
        }
        Some("python") => process::exit(9009),
        Some("py") => print!("python:{}", itself.with_file_name("main.exe").display()),
        Some("main") => print!("{}", input),
        _ => behave(&args, &input)?,
    }
    Ok(())
}

fn behave(args: &[String], input: &str) -> io::Result<()> {
    match args[1].as_str() {
        "right" => print!("{}", input),
        "wrong" => print!("{}", input.replace('2', "3")),
        "debug" => eprintln!("x=42"),
        "trailing-space" => print!("{}", input.replace('\n', " \n")),
        "crlf" => print!("{}", input.replace('\n', "\r\n")),
        "fail" => {
            print!("{}", input);
            eprintln!("{}last words", "chatter\n".repeat(1000));
            process::exit(3)
        }
        "abort" => process::abort(),
        "hang" => thread::sleep(Duration::from_secs(60)),
        "nap" => {
            thread::sleep(Duration::from_millis(400));
            print!("{}", input);
        }
        "spin" => spin(),
        "recurse" => print!("{}", depth(40 << 10, input)),
        "hold-30-mb" => {
            let memory = hint::black_box(vec![1_u8; 30 << 20]);
            thread::sleep(Duration::from_secs(1));
            drop(memory);
        }
        "start-child" => {
            Command::new(&args[0]).args(["hold-file", &args[2]]).status()?;
        }
        "leave-child" => {
            leave_child(&args[0], &args[2])?;
            print!("{}", input);
        }
        "hold-file" => hold_file(&args[2])?,
        "use-64-mb" => {
            let _memory = hint::black_box(vec![1_u8; 64 << 20]);
            // Behind the `cmd` of Windows, only a sample can see it.
            thread::sleep(Duration::from_millis(if cfg!(windows) { 500 } else { 0 }));
            print!("{}", input);
        }
        "reserve-512-mb" => {
            hint::black_box(Vec::<u8>::with_capacity(512 << 20));
            print!("{}", input);
        }
        // Bounded, in case the judge fails to stop them.
        "grow" => (0..2048).for_each(|_| hint::black_box(vec![1_u8; 1 << 20]).leak().fill(2)),
        "flood" => {
            eprintln!("here goes");
            io::copy(&mut io::Read::take(io::repeat(b'y'), 1 << 26), &mut io::stdout())?;
            thread::sleep(Duration::from_secs(60));
        }
        other => panic!("unknown behaviour {}", other),
    }
    Ok(())
}

/// Returns once the child holds the file, and leaves it running.
fn leave_child(program: &str, file: &str) -> io::Result<()> {
    let mut holder = Command::new(program);
    let mut child = holder.args(["hold-file", file]).stdin(process::Stdio::null()).spawn()?;
    while child.try_wait()?.is_none() && fs::metadata(file).map_or(true, |held| held.len() == 0) {
        thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}

fn hold_file(path: &str) -> io::Result<()> {
    let file = fs::File::create(path)?;
    file.lock()?;
    writeln!(&file, "held")?;
    spin();
    Ok(())
}

/// Under the name `interactor`, it says its input and wants to hear it back.
fn interact(file: &str) -> io::Result<()> {
    let (input, mut heard) = (fs::read_to_string(file)?, String::new());
    print!("{input}");
    io::stdin().read_line(&mut heard)?;
    process::exit(i32::from(heard != input))
}

/// Says back one line, and then misbehaves.
fn reply(args: &[String]) -> io::Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    behave(&[&[env::current_exe()?.display().to_string()], args].concat(), &line)
}

/// For minutes, and not for ever, in case the judge fails to stop it.
fn spin() {
    (0..1_u64 << 38).for_each(|step| _ = hint::black_box(step));
}

/// Takes a kilobyte of stack for each level.
fn depth(levels: u32, text: &str) -> &str {
    let frame = hint::black_box([0_u8; 1024]);
    let text = if levels == 0 { text } else { depth(levels - 1, text) };
    hint::black_box(&frame);
    text
}
