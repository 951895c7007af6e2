//! `merels stats`.

use crate::database::DatabaseOptions;
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  merels stats";

/// Show what a database holds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    database: DatabaseOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.database.open()?;
    Err(Failure::failed("this build has no stats command"))
}
