//! Receiving messages over HTTP, on loopback only.

use super::message::Message;
use anyhow::{Context, Result, bail, ensure};
use judge_core::MB;
use judge_core::tell;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::{thread, time::Duration};

const MAX_HEAD_BYTES: u64 = 16 << 10;
const MAX_MESSAGE_BYTES: u64 = 8 * MB;

/// How long a connection may stay silent.
const PATIENCE: Duration = Duration::from_secs(10);

/// The extension leaves up to about a second between two problems, and never marks the end.
const SILENCE: Duration = Duration::from_secs(4);

/// The messages of one click: a problem, or as many of a contest's as come.
pub(crate) fn receive_batch(port: u16) -> Result<Vec<Message>> {
    let incoming = listen(port)?;
    let mut batch = vec![incoming.recv()?];
    while batch.len() < batch[0].batch_size() {
        let Ok(next) = incoming.recv_timeout(SILENCE) else { break };
        if next.batch_id() == batch[0].batch_id() {
            batch.push(next);
        } else {
            tell!("ignored {:?}, which belongs to another batch", next.name);
        }
    }
    Ok(batch)
}

/// Each well-formed message, from now on. Any other request is turned away, with a line on stderr.
fn listen(port: u16) -> Result<Receiver<Message>> {
    let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
        Ok(listener) => listener,
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => bail!(
            "port {port} is in use: close the program that has it, or pass another --port and add \
             that to the extension's custom ports"
        ),
        Err(error) => bail!("cannot listen on port {port}: {error}"),
    };
    tell!(
        "Open the problem or the contest, and click Competitive Companion. Listening on {}",
        listener.local_addr()?
    );
    let (sender, messages) = mpsc::channel();
    let sender = Arc::new(Mutex::new(sender));
    thread::spawn(move || {
        // The extension gives up after half a second, so no request may wait for a slow one.
        for stream in listener.incoming().flatten() {
            let sender = sender.clone();
            thread::spawn(move || serve(&stream, &sender));
        }
    });
    Ok(messages)
}

/// The extension need not stay to hear the reply, so a failure to send that is ignored.
fn serve(stream: &TcpStream, sender: &Mutex<Sender<Message>>) {
    match read_request(stream) {
        Ok(message) => {
            // The reply sets off the next message, which must not overtake this one.
            let sender = sender.lock().expect("nothing panics under this lock");
            let _ = reply(stream, "200 OK", "");
            let _ = sender.send(message);
        }
        Err(error) => {
            let _ = reply(stream, "400 Bad Request", &format!("{error:#}\n"));
            // Closing with a body unread would reset the connection and lose the reply.
            let _ = io::copy(&mut stream.take(2 * MAX_MESSAGE_BYTES), &mut io::sink());
            tell!("ignored a request: {error:#}");
        }
    }
}

fn read_request(stream: &TcpStream) -> Result<Message> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut reader = BufReader::new(stream);
    let mut head = Vec::new();
    let mut head_reader = reader.by_ref().take(MAX_HEAD_BYTES);
    while head_reader.read_until(b'\n', &mut head).context("no headers came")? > "\r\n".len() {}
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    ensure!(request.parse(&head)?.is_complete(), "the headers are cut short or too long");
    let header = |name: &str| {
        let header =
            request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        str::from_utf8(header.value).ok()
    };

    ensure!(request.method == Some("POST"), "the method must be POST");
    // A web page cannot send this type to another origin without a permission that we never give.
    let media_type = header("content-type").and_then(|value| value.split(';').next());
    let is_json =
        media_type.is_some_and(|name| name.trim().eq_ignore_ascii_case("application/json"));
    ensure!(is_json, "the content type must be application/json");
    let length = header("content-length").and_then(|value| value.parse().ok());
    let length: u64 = length.context("the content length must be given")?;
    ensure!(length <= MAX_MESSAGE_BYTES, "the message is over {} MB", MAX_MESSAGE_BYTES / MB);
    let json = io::read_to_string(reader.take(length)).context("cannot read the message")?;
    Message::parse(json.as_bytes())
}

fn reply(mut stream: &TcpStream, status: &str, body: &str) -> io::Result<()> {
    let headers = "Content-Type: text/plain; charset=utf-8\r\nConnection: close";
    let response =
        format!("HTTP/1.1 {status}\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    stream.write_all(response.as_bytes())?;
    stream.shutdown(Shutdown::Write)
}
