//! The games that have a name, and whether this machine has solved them.

use crate::options::{data_directory, directory_from_environment};
use crate::{NamedGame, Rules, Tablebase};
use serde::Serialize;

/// A named game, as `merels variants` lists it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// What `--variant` takes.
    pub name: &'static str,
    /// The same rules as options of a solve, each spelled out.
    pub options: String,
    /// How many points its board has.
    pub points: u8,
    /// What people call it.
    pub title: &'static str,
    /// Its rules in words.
    pub about: &'static str,
    /// How much of it is in its default directory, or in the one that `MERELS_DB` names.
    pub solved: Solved,
}

/// How much of a game a database holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Solved {
    /// Nothing that can be read.
    No,
    /// Some subspaces.
    Partly,
    /// The whole game.
    Yes,
}

/// Every named game.
pub fn list() -> Vec<Listed> {
    let named = directory_from_environment().and_then(|directory| Tablebase::open(directory).ok());
    let list = |game: &'static NamedGame| {
        let rules = game.rules();
        let own = data_directory(&rules).and_then(|directory| Tablebase::open(directory).ok());
        let solved = own.iter().chain(&named).map(|base| solved_in(base, rules)).max();
        let NamedGame { name, title, about, .. } = *game;
        let (options, points) = (rules.tag_in_full(), rules.board().size());
        Listed { name, options, points, title, about, solved: solved.unwrap_or(Solved::No) }
    };
    NamedGame::all().iter().map(list).collect()
}

fn solved_in(base: &Tablebase, rules: Rules) -> Solved {
    match base.tables().manifest().subspaces.len() {
        solved if solved == 0 || base.rules() != rules => Solved::No,
        solved if solved < rules.subspaces().len() => Solved::Partly,
        _ => Solved::Yes,
    }
}
