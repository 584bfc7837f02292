//! The `xoinc` command. All of it is in the library's `cli` module.

fn main() -> std::process::ExitCode {
    xoinc::run_command()
}
