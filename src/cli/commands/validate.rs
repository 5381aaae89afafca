use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};

use crate::cli::flags::OneOf;
use crate::cli::input;
use crate::cli::protocol::{Call, KATTIS_BAD, KATTIS_GOOD, announce};
use crate::cli::status::Status;
use crate::judge::{LONGEST_OUTPUT, Protocol, Ruling, validate};
use crate::puzzle::Puzzle;
use crate::words::counted;

const EXAMPLES: &str = "Example:
  mazesmith gen roll --seed 1 --count 100 | mazesmith validate roll

testlib: exit 0 if valid, or 3 with FAIL and the line. kattis: exit 42 if valid, or 43.";

/// Check that a test input follows the judge's format, byte for byte
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// The puzzle
    #[arg(value_parser = OneOf(Puzzle::ALL))]
    puzzle: Puzzle,

    /// Whose exit codes to use
    #[arg(long, default_value_t = Protocol::Testlib, value_parser = OneOf(&Protocol::ALL[..2]))]
    protocol: Protocol,

    /// The input [default: standard input]; flags that a judge adds, such as --group G, are ignored
    #[arg(value_name = "FILE", allow_hyphen_values = true)]
    words: Vec<OsString>,
}

impl Args {
    pub(in crate::cli) fn run(self) -> Result<Status> {
        let call = Call::sort(self.protocol, self.words)?;
        let path = match &call.paths[..] {
            [] => Path::new("-"),
            [path] => path,
            _ => bail!("validate takes one file at a time"),
        };
        let verdict = validate(self.puzzle, &input::read_bytes(path, LONGEST_OUTPUT)?);
        match &verdict {
            Ok(count) => announce("ok ", &counted(count, "level")),
            Err(invalid) => announce("FAIL ", &format!("{}: {invalid}", input::name_of(path))),
        }
        call.note_others();
        Ok(Status(match (call.protocol, verdict.is_ok()) {
            (Protocol::Kattis, true) => KATTIS_GOOD,
            (Protocol::Kattis, false) => KATTIS_BAD,
            (_, true) => Ruling::Accepted as u8,
            (_, false) => Ruling::JuryFailed as u8,
        }))
    }
}
