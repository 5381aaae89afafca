use std::fmt::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;

use crate::cli::console;
use crate::cli::flags::{OneOf, ProgramWords, SeedFlag, TimeoutFlag};
use crate::cli::output::{Output, print_report};
use crate::cli::status::Status;
use crate::judge::Library;
use crate::puzzle::Budget;
use crate::puzzle::contest::Contest;
use crate::seconds::Seconds;
use crate::stress::{Failure, Runner, likely_mistake};
use crate::words::{counted, printable};

const EXAMPLES: &str = "Examples:
  mazesmith stress push --seed 1 -o failing.in -- mazesmith solve --mistake box-cell-once  # exit 1
  mazesmith stress roll --time 1 -- mazesmith solve

PROGRAM may be anything that reads the judge's input on standard input: ./a.out, python3 sol.py, java Main.";

/// The lines of a long text that a report shows.
const FIRST_LINES: usize = 10;
const LAST_LINES: usize = 40;

/// Test a solver in any language, and shrink the first input that breaks it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// The puzzle
    #[arg(value_name = "PUZZLE", value_parser = OneOf(Contest::ALL))]
    contest: &'static Contest,

    #[command(flatten)]
    seed: SeedFlag,

    /// How long to look for a failure
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    time: Seconds,

    #[command(flatten)]
    timeout: TimeoutFlag,

    /// How long to shrink a failure
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    shrink_time: Seconds,

    /// Save the shrunk input here, as judge text
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    program: ProgramWords,
}

impl Args {
    pub(in crate::cli) fn run(self, budget: Budget) -> Result<Status> {
        let program = self.program.program()?;
        let (runner, library) =
            (Runner::new(program, self.timeout.timeout.0, budget), Library::new(self.contest));
        let output = self.output.as_deref().map(|path| Output::create(Some(path))).transpose()?;
        let seed = self.seed.or_drawn(None)?;

        let (progress, passed) = (console::progress(None, "levels"), AtomicU64::new(0));
        let count = |levels| {
            passed.fetch_add(levels, Ordering::Relaxed);
            progress.inc(levels);
        };
        let Some(failure) = runner.hunt(&library, seed, self.time.0, &count)? else {
            drop(progress);
            console::say(format_args!(
                "no failure in {} ({} s)",
                counted(passed.into_inner(), "level"),
                self.time
            ));
            return Ok(Status::DONE);
        };
        progress.set_message("shrinking a failure");
        let failure = runner.reduce(self.contest, failure, self.shrink_time.0)?;
        let mistake = likely_mistake(&runner, &library, &failure)?;
        drop(progress);

        let mut report = describe(&failure, budget)?;
        if let Some(mistake) = mistake {
            writeln!(report, "This behaves like the known mistake {mistake}: {}.\n", mistake.explanation)?;
        }
        let (time, timeout, program) =
            (self.time, self.timeout.timeout, printable(&runner.program.to_string()));
        writeln!(
            report,
            "To reproduce:\n    mazesmith stress {} --seed {seed} --time {time} --timeout {timeout} -- {program}",
            self.contest
        )?;
        if let Some(path) = self.output.as_deref().and_then(|path| shlex::try_quote(path.to_str()?).ok()) {
            writeln!(report, "    {program} < {}", printable(&path))?;
        }
        let input = failure.case.input();
        output.map(|output| output.commit_bytes(&input)).transpose()?;
        print_report(&report)?;
        if self.output.is_none() && memchr::memchr_iter(b'\n', &input).count() > FIRST_LINES + LAST_LINES {
            console::note("the input is too long to show whole; -o FILE saves it");
        }
        Ok(Status::FINDING)
    }
}

fn describe(failure: &Failure, budget: Budget) -> Result<String> {
    let mut report = format!("{}\n\n", printable(&failure.to_string()));
    if failure.case.levels.len() > 1 {
        report += "No single level of these fails alone: look for state left over from an earlier one.\n\n";
    }
    let expected = failure.case.output(budget)?;
    for (title, text) in [
        ("Input", &failure.case.input()),
        ("Expected (or any other best answer)", &expected),
        ("Actual", &failure.output),
    ] {
        writeln!(report, "{title}:\n{}", excerpt(text))?;
    }
    if !failure.last_errors.trim_ascii().is_empty() {
        writeln!(report, "Standard error ended with:\n{}", excerpt(&failure.last_errors))?;
    }
    Ok(report)
}

/// Indented, harmless to a terminal, and cut to a screenful. Most of that is the end, since
/// shrinking drops the levels after the one at fault.
fn excerpt(bytes: &[u8]) -> String {
    const COLUMNS: usize = 200;
    let text = String::from_utf8_lossy(bytes.trim_ascii_end());
    let hidden = FIRST_LINES..text.lines().count().saturating_sub(LAST_LINES);
    let mut shown = String::from(if text.is_empty() { "    (nothing)\n" } else { "" });
    for (index, line) in text.lines().enumerate() {
        if !hidden.contains(&index) {
            let (head, length) = (line.chars().take(COLUMNS).collect::<String>(), line.chars().count());
            let rest = if length > COLUMNS { format!("... ({length} letters)") } else { String::new() };
            shown += format!("    {}{rest}", printable(&head)).trim_end();
            shown.push('\n');
        } else if index == hidden.start {
            shown += &format!("    ... ({})\n", counted(hidden.len(), "more line"));
        }
    }
    shown
}
