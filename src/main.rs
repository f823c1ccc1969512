use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [_, name] = &arguments[..] else {
        eprintln!("usage: liza check RULES|SCENARIO");
        return ExitCode::from(2);
    };
    liza::check(name).inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}
