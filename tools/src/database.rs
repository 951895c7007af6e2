//! The options that choose a database: its directory and its rules.

use crate::failure::{Failure, Status};
use crate::rule_flags::RuleFlags;
use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use merels::options::{data_directory, directory_from_environment};
use merels::{Error, Rules, Tablebase};
use merels_advice::solve_command;
use std::path::PathBuf;

/// Reads an option that is one of a few words.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(move |word| {
        let chosen = choices.iter().find(|(name, _)| *name == word);
        chosen.map(|&(_, choice)| choice).ok_or("it is not one of the choices")
    })
}

// No doc comment: clap would take it for the description of each command that flattens this.
#[derive(clap::Args)]
pub struct DatabaseOptions {
    /// The database directory [default: MERELS_DB, else the rules' folder in your data folder]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    db: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleFlags,
}

impl DatabaseOptions {
    /// The rules that the options spell, which are the standard ones if there are none.
    pub fn rules(&self) -> Result<Rules, Failure> {
        self.rules.rules()
    }

    /// `--db`, else `MERELS_DB`, else the rules' own folder in the platform's data folder.
    pub fn directory(&self) -> Result<PathBuf, Failure> {
        if let Some(directory) = self.named_directory() {
            return Ok(directory);
        }
        data_directory(&self.rules()?).ok_or_else(|| {
            Failure::input("this account has no data folder; name a directory with --db")
        })
    }

    /// Opens the database, and refuses it if rule options were given that it was not solved under.
    pub fn open(&self) -> Result<Tablebase, Failure> {
        self.open_with(&merels::OpenOptions::default())
    }

    /// Whether anything but the default chooses the database.
    pub fn is_chosen(&self) -> bool {
        self.named_directory().is_some() || !self.rules.is_empty()
    }

    /// Opens the database of some rules in the data folder. Failing that it opens the standard one,
    /// and failing both it names the solve of the first.
    pub fn open_preferring(&self, rules: Rules) -> Result<Tablebase, Failure> {
        match data_directory(&rules).map(Tablebase::open) {
            Some(Err(missing @ Error::NoDatabase { .. })) => {
                self.open().map_err(|_| self.absent(missing, rules))
            }
            Some(found) => Ok(found?),
            None => self.open(),
        }
    }

    fn absent(&self, error: Error, rules: Rules) -> Failure {
        let command = solve_command(self.named_directory().as_deref(), &rules);
        let mend = format!("name yours with --db or MERELS_DB, or make one with: {command}");
        Failure::new(Status::NotSolved, format!("{error}; {mend}"))
    }

    /// As [`DatabaseOptions::open`], with the library's options.
    pub fn open_with(&self, options: &merels::OpenOptions) -> Result<Tablebase, Failure> {
        let (rules, directory) = (self.rules()?, self.directory()?);
        let tablebase =
            Tablebase::open_with(directory.clone(), options).map_err(|error| match error {
                Error::NoDatabase { .. } => self.absent(error, rules),
                _ if directory.is_file() => Failure::input(format!(
                    "{} is a file, and a database is a directory; unpack it if it is an archive",
                    directory.display()
                )),
                error => error.into(),
            })?;
        if !self.rules.is_empty() && tablebase.rules() != rules {
            return Err(Failure::input(format!(
                "{} holds {}, but the rule options ask for {rules}; leave them out, \
                 or name another directory with --db",
                directory.display(),
                tablebase.rules()
            )));
        }
        Ok(tablebase)
    }

    fn named_directory(&self) -> Option<PathBuf> {
        self.db.clone().or_else(directory_from_environment)
    }
}
