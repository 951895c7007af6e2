//! A flag for each of the library's rule options.

use crate::failure::Failure;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use merels::{RuleOption, Rules, Takes, UnplayedGame};

/// The rule options that were given, with their values.
pub struct RuleFlags(Vec<(&'static RuleOption, String)>);

impl RuleFlags {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The rules that they spell, which are the standard ones if there are none.
    pub fn rules(&self) -> Result<Rules, Failure> {
        let rules = Rules::from_options(&self.0).map_err(|bad| {
            Failure::input(format!(
                "{}: {bad}",
                format!("--{} {}", bad.option.name, bad.text).trim_end()
            ))
        })?;
        rules.check().map(|()| rules).map_err(|unsupported| {
            let given = |name: &&str| self.0.iter().find(|(option, _)| option.name == *name);
            let flags = unsupported.options().iter().filter_map(given);
            let flags =
                Vec::from_iter(flags.map(|(option, text)| {
                    format!("--{} {text}", option.name).trim_end().to_owned()
                }));
            Failure::input(format!("{}: {unsupported}", flags.join(" with ")))
        })
    }
}

fn flag(option: &RuleOption) -> Arg {
    let flag = Arg::new(option.name).long(option.name).help(option.help).help_heading("Rules");
    match option.takes {
        Takes::Nothing => flag.action(ArgAction::SetTrue),
        Takes::Word(words) => {
            // The library refuses Sanmill's other games, and says why.
            let unplayed = UnplayedGame::all().iter().filter(|_| option.name == "variant");
            let unplayed = unplayed.map(|game| PossibleValue::new(game.name).hide(true));
            let words = words.iter().map(PossibleValue::new).chain(unplayed);
            flag.value_name("WORD").value_parser(PossibleValuesParser::new(words))
        }
        Takes::Number | Takes::Stones => flag.value_name("N"),
        Takes::Hands => flag.value_name("N|W-B"),
    }
}

impl clap::Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        command.args(RuleOption::all().iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        RuleFlags::augment_args(command)
    }
}

impl clap::FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<RuleFlags, clap::Error> {
        let value = |option: &RuleOption| match option.takes {
            Takes::Nothing => matches.get_flag(option.name).then(String::new),
            _ => matches.get_one::<String>(option.name).cloned(),
        };
        let given = RuleOption::all().iter().filter_map(|option| Some((option, value(option)?)));
        Ok(RuleFlags(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        RuleFlags::from_arg_matches(matches).map(|given| *self = given)
    }
}
