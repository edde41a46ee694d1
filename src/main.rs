//! The `tochki` command.

fn main() -> std::process::ExitCode {
    tochki::cli::run()
}
