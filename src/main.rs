use std::process::ExitCode;

fn main() -> ExitCode {
    liza::run_command(std::env::args_os().skip(1)).into()
}
