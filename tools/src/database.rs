//! The options that choose a database: its directory and its rules.

use crate::failure::{Failure, Status};
use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use merels::command_line::{data_directory, directory_from_environment, solve_command};
use merels::{AllInMills, Error, Hands, Removals, Rules, Tablebase, UnsupportedRules, Variant};
use std::path::PathBuf;

const RULES: &str = "Rules";

const VARIANTS: [(&str, Variant); 3] = [
    ("standard", Variant::Standard),
    ("lasker", Variant::Lasker),
    ("morabaraba", Variant::Morabaraba),
];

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

    /// The game [default: standard]
    #[arg(long, help_heading = RULES, value_parser = one_of(VARIANTS))]
    variant: Option<Variant>,

    /// Stones a side, from 3 to 12, or White's and Black's as in 8-9 [default: 9; 10 in Lasker
    /// Morris, 12 in Morabaraba]
    #[arg(long, help_heading = RULES, value_name = "N|W-B")]
    stones: Option<Hands>,

    /// Three stones slide like any other number
    #[arg(long, help_heading = RULES)]
    no_flying: bool,

    /// What closing two mills at once removes [default: one]
    #[arg(long, help_heading = RULES, value_name = "RULE")]
    #[arg(value_parser = one_of([("one", Removals::One), ("per-mill", Removals::PerMill)]))]
    removals: Option<Removals>,

    /// What a mill takes when every enemy stone is in a mill [default: any]
    #[arg(long, help_heading = RULES, value_name = "RULE")]
    #[arg(value_parser = one_of([("any", AllInMills::Any), ("protected", AllInMills::Protected)]))]
    all_in_mills: Option<AllInMills>,

    /// A draw after N slides or flights in a row with no removal
    #[arg(long, help_heading = RULES, value_name = "N")]
    no_capture_limit: Option<u16>,
}

impl DatabaseOptions {
    /// The rules that the options spell, which are the standard ones if there are none.
    pub fn rules(&self) -> Result<Rules, Failure> {
        let mut rules = Rules::new(self.variant.unwrap_or(Variant::Standard));
        rules = rules.with_hands(self.stones.unwrap_or(rules.hands()));
        rules.flying = !self.no_flying;
        rules.removals = self.removals.unwrap_or(rules.removals);
        rules.all_in_mills = self.all_in_mills.unwrap_or(rules.all_in_mills);
        rules.no_capture_limit = self.no_capture_limit;
        rules.try_check()?;
        Ok(rules)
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

    /// As [`DatabaseOptions::open`], with the library's options.
    pub fn open_with(&self, options: &merels::OpenOptions) -> Result<Tablebase, Failure> {
        let (rules, directory) = (self.rules()?, self.directory()?);
        let tablebase =
            Tablebase::open_with(directory.clone(), options).map_err(|error| match error {
                Error::NoDatabase { .. } => {
                    let command = solve_command(self.named_directory().as_deref(), &rules);
                    let message = format!("{}; make one with: {command}", error.neutral());
                    Failure::new(Status::NotSolved, message)
                }
                error => error.into(),
            })?;
        if self.names_rules() && tablebase.rules() != rules {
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

    fn names_rules(&self) -> bool {
        self.variant.is_some()
            || self.stones.is_some()
            || self.no_flying
            || self.removals.is_some()
            || self.all_in_mills.is_some()
            || self.no_capture_limit.is_some()
    }
}

impl From<UnsupportedRules> for Failure {
    fn from(unsupported: UnsupportedRules) -> Failure {
        let options = match unsupported {
            UnsupportedRules::Stones(stones) => format!("--stones {stones}"),
            UnsupportedRules::ZeroLimit => "--no-capture-limit 0".to_owned(),
            UnsupportedRules::PerMillMorabaraba => {
                "--removals per-mill with --variant morabaraba".to_owned()
            }
            UnsupportedRules::HandicapAtOnePly => "--no-capture-limit 1".to_owned(),
            _ => return Failure::input(unsupported),
        };
        Failure::input(format!("{options}: {unsupported}"))
    }
}
