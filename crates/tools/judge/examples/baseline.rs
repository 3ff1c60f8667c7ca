//! The I/O baseline of `cargo judge bench`: reads a whole input and writes as many bytes as its answer
//! has, computing nothing. That size comes on an extra first line.

use std::error::Error;
use std::io::{self, Read, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let mut size = String::new();
    io::stdin().read_line(&mut size)?;
    let mut input = vec![0; 1 << 16];
    while io::stdin().read(&mut input)? > 0 {}

    // Whole lines pass straight through the line buffer of stdout. A size of whole pages
    // measured up to three times slower.
    let chunk = vec![b'\n'; 250_000];
    let size: usize = size.trim().parse()?;
    for sent in (0..size).step_by(chunk.len()) {
        io::stdout().write_all(&chunk[..chunk.len().min(size - sent)])?;
    }
    Ok(())
}
