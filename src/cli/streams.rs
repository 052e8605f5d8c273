//! Standard output and standard error.

use std::io::{self, Write};

use crate::text::{Phrase, Style};

pub fn print(text: &str) -> Result<(), String> {
    write(io::stdout(), text)
}

/// This stream drops the colours unless it is a terminal and NO_COLOR is unset.
pub fn print_styled(text: &str) -> Result<(), String> {
    write(anstream::stdout(), text)
}

fn write(mut stream: impl Write, text: &str) -> Result<(), String> {
    match stream.write_all(text.as_bytes()) {
        // A reader such as `head` may leave early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the report: {error}"))
        }
        _ => Ok(()),
    }
}

/// If standard error is closed there is nobody to tell, and the exit code still says it.
pub fn warn(message: &impl ToString) {
    let message = Phrase::styled(Style::Plain, &message.to_string());
    writeln!(io::stderr(), "podfit: {message}").ok();
}
