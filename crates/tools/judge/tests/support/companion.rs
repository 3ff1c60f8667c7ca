//! Standing in for the Competitive Companion browser extension.

use crate::support::scratch::Scratch;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write, read_to_string};
use std::net::TcpStream;
use std::process::{Child, Stdio};

pub const TITLE: &str = "A+B 问题 \"sum\" \\ '''\n[lib]\r\nfn main() {} */ \u{202e}\0";

pub fn message() -> Value {
    json!({
        "name": TITLE,
        "url": "https://example.com/1\nnot code",
        "timeLimit": 9500,
        "memoryLimit": 62.5,
        "interactive": false,
        "input": { "type": "stdin" },
        "output": { "type": "stdout" },
        "tests": [{ "input": "1 2\n", "output": "3\n" }, { "input": "-5 5\n", "output": "0\n" }],
        "batch": { "id": "1", "size": 1 },
    })
}

/// The tool, and the address that it listens on.
pub fn listening(scratch: &Scratch, name: &str) -> (Child, String) {
    let mut command = scratch.command(&["new", name, "--listen", "--port", "0"]);
    let mut listener = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut announcement = String::new();
    BufReader::new(listener.stderr.as_mut().unwrap()).read_line(&mut announcement).unwrap();
    let address = announcement.split_whitespace().last().unwrap();
    assert!(address.starts_with("127.0.0.1:"), "{announcement}");
    (listener, address.into())
}

pub fn post(address: &str, content_type: &str, length: u64, body: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    let headers = format!("Content-Type: {content_type}\r\nContent-Length: {length}");
    write!(stream, "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\n{body}").unwrap();
    read_to_string(stream).unwrap()
}
