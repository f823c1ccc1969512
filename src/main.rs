use std::process::ExitCode;

/// Loading large rules is a third quicker than with the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    liza::run_command(std::env::args_os().skip(1)).into()
}
