//! The editor and the command line.

fn main() -> std::process::ExitCode {
    undercroft::run_command_line()
}
