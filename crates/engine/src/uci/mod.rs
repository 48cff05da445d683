//! The Universal Chess Interface, as a thin adapter over [`crate::Engine`].

mod command;
mod go;
mod output;
mod render;
mod session;
mod tunables;

use std::{
    io::{self, BufRead, Read, Write},
    process,
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use command::Command;
use output::Output;
use plumb_search::lock;
use session::Session;

/// Room for the longest possible game many times over.
const MAX_LINE_BYTES: u64 = 4 << 20;

/// Answers the commands in `input` until `quit` or its end, either of which stops a running search.
/// So does a failed write to `output`, after which the next command is the last.
pub fn run(input: impl BufRead, output: impl Write + Send + 'static) -> io::Result<()> {
    answer(input, &Mutex::new(Session::new(Output::new(output))))
}

/// [`run`] on standard input and output. A closed output ends the process, even while the input stays open.
#[doc(hidden)]
pub fn run_as_process() -> io::Result<()> {
    let output = Output::new(io::stdout());
    let session = Arc::new(Mutex::new(Session::new(output.clone())));
    let watched = Arc::downgrade(&session);
    let watch = move || {
        output.wait_until_closed();
        if let Some(session) = watched.upgrade() {
            // The command in hand may be writing a file.
            let _between_commands = lock(&session);
            process::exit(0);
        }
    };
    // Without this thread, the process still ends with its next command.
    thread::Builder::new().spawn(watch).ok();
    answer(io::stdin().lock(), &session)
}

fn answer(mut input: impl BufRead, session: &Mutex<Session>) -> io::Result<()> {
    let mut line = Vec::new();
    while input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? > 0 {
        if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            lock(session).refuse_long_line();
        } else if lock(session).handle(&String::from_utf8_lossy(&line)).is_break() {
            break;
        }
        line.clear();
    }
    Ok(())
}

/// Runs commands from the command line, letting each search finish before the next command. A word
/// that is no command belongs to the one before, so quotes are optional.
#[doc(hidden)]
pub fn run_script(arguments: &[String], output: impl Write + Send + 'static) {
    let mut session = Session::new(Output::new(output));
    for words in arguments.chunk_by(|_, next| !is_command(next)) {
        if session.handle(&words.join(" ")).is_break() {
            break;
        }
        session.wait();
    }
}

/// Whether a line starts with a command's name. It is parsed but not run, which also suits a fuzzer.
#[doc(hidden)]
pub fn is_command(line: &str) -> bool {
    match Command::parse(line, plumb_board::Variant::Standard) {
        Ok(Command::Go(words)) => {
            drop(go::parse(words, &plumb_board::Position::default(), Duration::ZERO));
            true
        }
        parsed => !matches!(parsed, Ok(Command::Unknown(..) | Command::Nothing)),
    }
}
