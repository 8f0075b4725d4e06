//! The `sutda-host` command.

fn main() -> std::process::ExitCode {
    sutda_host::run(sutda_sandbox::EngineParts::released())
}
