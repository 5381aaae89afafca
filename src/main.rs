//! The `mazesmith` program.

fn main() -> std::process::ExitCode {
    mazesmith::run_cli()
}
