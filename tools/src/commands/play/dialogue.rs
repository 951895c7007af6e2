//! The conversation with the player.

use super::engine::Engine;
use super::game::Game;
use crate::answer::{self, MoveAnswer};
use crate::board;
use crate::commands::query::write_moves;
use crate::failure::Failure;
use crate::terminal::safe;
use merels::notation::{Labels, Lines, read_move, write_move, write_record};
use merels::{Error, Move, Point, Points, RankedMove, Side};
use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

const HELP: &str = "\
d6  a1-d1  d5xg4   place, move, or close a mill and remove; the numbers 1 to 24 work too
hint               the value of the position and the best moves
moves              the value of every move
undo               take back your last move
board              draw the board again
save FILE          write the game as a record; save! FILE replaces a file that exists
quit               leave";

/// The plies before the no-capture limit from which the player is told of it.
const NOTICE_OF_LIMIT: u16 = 20;

pub struct Dialogue {
    game: Game,
    engine: Engine,
    player: Side,
    labels: Labels,
    /// The ways to finish a move that closed a mill and was typed without its removal.
    unfinished: Vec<Move>,
    out: Stdout,
}

impl Dialogue {
    pub fn new(game: Game, engine: Engine, player: Side, labels: Labels) -> Dialogue {
        Dialogue { game, engine, player, labels, unfinished: Vec::new(), out: io::stdout() }
    }

    pub fn run(mut self, seed: u64) -> Result<(), Failure> {
        let (rules, level) = (self.game.position().rules(), self.engine.level.name());
        writeln!(self.out, "{rules}. You are {}; level {level}, seed {seed}.", self.player)?;
        writeln!(self.out, "Type a move, or hint, undo, save FILE, help or quit.")?;
        let outcome = self.converse();
        // However it ended, the game is not lost: these moves go back into --moves.
        let moves = self.names(&self.game.record().moves);
        let shown = match &moves[..] {
            [] => Ok(()),
            moves => writeln!(self.out, "Moves: {}", moves.join(" ")),
        };
        outcome.and(shown.map_err(Failure::from))
    }

    fn converse(&mut self) -> Result<(), Failure> {
        let mut lines = Lines::new(io::stdin());
        self.answer_move()?;
        loop {
            match self.game.ending() {
                Some(_) => write!(self.out, "undo, save FILE or quit> ")?,
                None if self.removals().is_empty() => write!(self.out, "{}> ", self.player)?,
                None => write!(self.out, "Remove> ")?,
            }
            self.out.flush()?;
            let line = lines.next().transpose();
            let line = line.map_err(|error| Failure::file(Path::new("standard input"), error))?;
            if line.is_none() || !io::stdin().is_terminal() {
                // Nobody's Enter key has ended the prompt's line.
                writeln!(self.out)?;
            }
            match line.map(|line| line.text) {
                None => return Ok(()),
                Some(Err(error)) => self.say(&error.to_string())?,
                Some(Ok(text)) if is_farewell(text.trim()) => return Ok(()),
                Some(Ok(text)) => self.obey(text.trim())?,
            }
        }
    }

    fn obey(&mut self, text: &str) -> Result<(), Failure> {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("", _) => Ok(()),
            ("help" | "?", "") => Ok(writeln!(self.out, "{HELP}")?),
            ("board", "") => self.show(),
            ("undo", "") => self.undo(),
            ("save", file) => self.save(file, false),
            ("save!", file) => self.save(file, true),
            _ if self.game.ending().is_some() => self.say("The game is over."),
            ("hint", "") => self.hint(),
            ("moves", "") => {
                let answer = |ranked| MoveAnswer::new(ranked, self.labels);
                let moves: Vec<_> = self.open_moves()?.into_iter().map(answer).collect();
                Ok(write_moves(&mut self.out, &moves)?)
            }
            _ => self.try_move(text),
        }
    }

    fn try_move(&mut self, text: &str) -> Result<(), Failure> {
        let (whole, removals) = (read_move(text, self.game.position()), self.removals());
        let ply = if removals.is_empty() {
            match whole {
                Ok(ply) => ply,
                Err(error) => return self.ask_for_removal(text, &error),
            }
        } else {
            let (whole, named) = (whole.ok(), points_in(text));
            let meant = |ply: &&Move| Some(**ply) == whole || Some(ply.removed()) == named;
            let Some(&ply) = removals.iter().find(meant) else {
                return self.list_removals();
            };
            ply
        };
        self.unfinished.clear();
        self.game.play(ply)?;
        self.answer_move()
    }

    /// Goes on with a move that lacks only its removal, or else says what is wrong with it.
    fn ask_for_removal(&mut self, text: &str, error: &Error) -> Result<(), Failure> {
        let is_typed = |ply| {
            let spellings = [Labels::Coordinates, Labels::Numbers].map(|labels| step(ply, labels));
            spellings.iter().any(|step| step.eq_ignore_ascii_case(text))
        };
        self.unfinished = self.game.position().legal_moves();
        self.unfinished.retain(|&ply| is_typed(ply));
        if self.unfinished.is_empty() { self.say(&error.to_string()) } else { self.list_removals() }
    }

    /// The moves to choose among if a removal is due: after a half-made move, or from the start.
    fn removals(&self) -> Vec<Move> {
        let position = self.game.position();
        if position.setup().owed > 0 { position.legal_moves() } else { self.unfinished.clone() }
    }

    fn list_removals(&mut self) -> Result<(), Failure> {
        let names = self.names(&self.removals());
        let removals: Vec<&str> =
            names.iter().filter_map(|name| Some(name.split_once('x')?.1)).collect();
        self.say(&format!("The mill removes one of: {}. Name it, or undo.", removals.join(" ")))
    }

    /// Lets the engine move if it is its turn, and shows where that leaves the game.
    fn answer_move(&mut self) -> Result<(), Failure> {
        if self.game.position().turn() != self.player
            && self.game.ending().is_none()
            && let Some(ply) = self.engine.choose(&self.game)?
        {
            self.game.play(ply)?;
            writeln!(self.out, "{} plays {}.", !self.player, write_move(ply, self.labels))?;
        }
        self.show()
    }

    fn show(&mut self) -> Result<(), Failure> {
        let position = *self.game.position();
        writeln!(self.out, "\n{}", board::draw(&position, self.labels))?;
        if let Some(ending) = self.game.ending() {
            return self.say(&format!("{}.", ending.words));
        }
        if self.game.occurrences(&position) == 2 {
            self.say("This position has come up twice; a third time draws.")?;
        }
        let (clock, limit) = (position.setup().clock, self.game.limit());
        if clock > 0 && limit - clock <= NOTICE_OF_LIMIT {
            self.say(&format!("Plies without a removal: {clock} of the {limit} that draw."))?;
        }
        Ok(())
    }

    /// The moves that can still be made, best first.
    fn open_moves(&self) -> Result<Vec<RankedMove>, Error> {
        let mut moves = self.engine.tablebase.rank_moves(self.game.position())?;
        moves.retain(|ranked| self.unfinished.is_empty() || self.unfinished.contains(&ranked.ply));
        Ok(moves)
    }

    fn hint(&mut self) -> Result<(), Failure> {
        let moves = self.open_moves()?;
        // A half-made mill is worth what its best removal is.
        let evaluation = match moves.first() {
            Some(best) if !self.unfinished.is_empty() => best.evaluation,
            _ => self.engine.tablebase.probe(self.game.position())?,
        };
        let best = self.names(&self.engine.best_of(&self.game, &moves)?);
        let verdict = answer::verdict(self.game.position(), &evaluation);
        let left = self.game.limit() - self.game.position().setup().clock;
        let too_slow = evaluation.dtc.is_some_and(|dtc| dtc.0 > left);
        let caveat = if too_slow { ", but the no-capture limit draws the game first" } else { "" };
        self.say(&format!("{verdict}{caveat}. Best: {}", best.join(" ")))
    }

    fn undo(&mut self) -> Result<(), Failure> {
        let half_made = self.unfinished.drain(..).next().map(|ply| step(ply, self.labels));
        let whole = || self.game.take_back(self.player).map(|ply| write_move(ply, self.labels));
        match half_made.or_else(whole) {
            Some(name) => self.say(&format!("Took back {name}.")).and_then(|()| self.show()),
            None => self.say("You have no move to take back."),
        }
    }

    fn save(&mut self, name: &str, replace: bool) -> Result<(), Failure> {
        let name = name.trim_matches(['"', '\'']);
        if name.is_empty() {
            return self.say("Name the file: save game.pgn");
        }
        let mut record = self.game.record();
        for side in [Side::White, Side::Black] {
            let engine = format!("Merels ({})", self.engine.level.name());
            let name = if side == self.player { "Player".to_owned() } else { engine };
            record.tags.push((side.to_string(), name));
        }
        let (path, text) = (from_home(name), write_record(&record, self.labels));
        let written = if replace {
            fs::write(&path, text)
        } else {
            File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()))
        };
        self.say(&match written {
            Ok(()) => format!("Saved the game in {}.", path.display()),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                format!("Not saved: {name} exists. Choose another name, or replace it with: save! {name}")
            }
            Err(error) => format!("Not saved: {name}: {error}. Choose another name."),
        })
    }

    fn names(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&ply| write_move(ply, self.labels)).collect()
    }

    fn say(&mut self, line: &str) -> Result<(), Failure> {
        Ok(writeln!(self.out, "{}", safe(line))?)
    }
}

fn is_farewell(text: &str) -> bool {
    ["quit", "exit", "q"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Reads removals alone: `g4`, `x15` or `b2 c3`.
fn points_in(text: &str) -> Option<Points> {
    let words = text.split([' ', ',', 'x', 'X']).filter(|word| !word.is_empty());
    let point = |word| Point::from_name(word).or_else(|| Point::from_number(word.parse().ok()?));
    words.map(point).collect()
}

/// A move's name without its removals.
fn step(ply: Move, labels: Labels) -> String {
    write_move(ply, labels).chars().take_while(|&letter| letter != 'x').collect()
}

/// No shell stands between the prompt and the file to expand `~`.
fn from_home(name: &str) -> PathBuf {
    let within = name.strip_prefix("~/").zip(dirs::home_dir());
    within.map_or_else(|| name.into(), |(rest, home)| home.join(rest))
}
