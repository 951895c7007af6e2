//! `merels completions`.

use crate::failure::Failure;
use clap::CommandFactory;
use clap_complete::Shell;
use std::io::{self, Write};

const EXAMPLES: &str = "\
Examples:
  merels completions bash > ~/.local/share/bash-completion/completions/merels
  merels completions zsh > ~/.zfunc/_merels
  merels completions fish > ~/.config/fish/completions/merels.fish";

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(args: Args) -> Result<(), Failure> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "merels", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
