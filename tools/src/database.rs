//! The options that choose a database: its directory and its rules.

use crate::failure::{Failure, Status};
use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use merels::{AllInMills, Error, Removals, Rules, Tablebase, Variant};
use std::env;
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

    /// Stones a side, from 3 to 12 [default: 9; 10 in Lasker Morris, 12 in Morabaraba]
    #[arg(long, help_heading = RULES, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u8).range(3..=12))]
    stones: Option<u8>,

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
        rules.stones = self.stones.unwrap_or(rules.stones);
        rules.flying = !self.no_flying;
        rules.removals = self.removals.unwrap_or(rules.removals);
        rules.all_in_mills = self.all_in_mills.unwrap_or(rules.all_in_mills);
        rules.no_capture_limit = self.no_capture_limit;
        rules.check()?;
        Ok(rules)
    }

    /// `--db`, else `MERELS_DB`, else the rules' own folder in the platform's data folder.
    pub fn directory(&self) -> Result<PathBuf, Failure> {
        if let Some(directory) = self.named_directory() {
            return Ok(directory);
        }
        let data = dirs::data_local_dir().ok_or_else(|| {
            Failure::input("this account has no data folder; name a directory with --db")
        })?;
        Ok(data.join("merels").join(folder_name(&self.rules()?)))
    }

    /// Opens the database, and refuses it if rule options were given that it was not solved under.
    pub fn open(&self) -> Result<Tablebase, Failure> {
        let (rules, directory) = (self.rules()?, self.directory()?);
        let tablebase = Tablebase::open(&directory).map_err(|error| match error {
            Error::NoDatabase { .. } => {
                let (place, command) = (directory.display(), self.solve_command(&rules));
                let message = format!("there is no database in {place}; make one with: {command}");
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

    /// The command that would make this database, ready to paste.
    fn solve_command(&self, rules: &Rules) -> String {
        let option = |path: PathBuf| format!("--db {}", shell_word(&path.to_string_lossy()));
        let words = self.named_directory().map(option).into_iter().chain(rules.options());
        words.fold("merels solve".to_owned(), |command, word| format!("{command} {word}"))
    }

    fn named_directory(&self) -> Option<PathBuf> {
        let from_environment = || env::var_os("MERELS_DB").filter(|path| !path.is_empty());
        self.db.clone().or_else(|| from_environment().map(PathBuf::from))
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

/// `standard`, `lasker`, `standard-stones-6-no-flying` and so on.
fn folder_name(rules: &Rules) -> String {
    let options = rules.options().join(" ").replace("--", "");
    let options = options
        .strip_prefix("variant ")
        .map_or_else(|| format!("standard {options}"), str::to_owned);
    options.trim_end().replace(' ', "-")
}

fn shell_word(text: &str) -> String {
    if text.chars().all(|letter| letter.is_alphanumeric() || "/._-+:,@".contains(letter)) {
        text.to_owned()
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
