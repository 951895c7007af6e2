//! `merels query`.

use crate::database::DatabaseOptions;
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  merels query";

/// Give the value of a position and of its moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.database.open()?;
    Err(Failure::failed("this build has no query command"))
}
