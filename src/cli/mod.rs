//! The command-line front, for pipelines.

pub fn run() -> std::process::ExitCode {
    std::process::ExitCode::from(2)
}
