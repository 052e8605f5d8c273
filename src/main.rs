//! The page when built for wasm32, the command-line tool elsewhere.

fn main() -> std::process::ExitCode {
    podfit::run()
}
