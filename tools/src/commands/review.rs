//! `merels review`.

use crate::database::DatabaseOptions;
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  merels review";

/// Find the mistakes in recorded games
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.database.open()?;
    Err(Failure::failed("this build has no review command"))
}
