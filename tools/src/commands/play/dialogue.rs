//! The conversation with the player.

use crate::board;
use crate::failure::Failure;
use crate::terminal::safe;
use merels::answer::{Hint, cautions};
use merels::notation::{Labels, Lines, Record, read_move, write_move, write_record};
use merels::play::{Game, Player};
use merels::review::Review;
use merels::{Board, Error, Move, Points, Side, Step, Tablebase};
use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

const HELP: &str = "\
hint               the value of the position and the best moves
why                what was wrong with your last mistake
moves              every move, by its value and best first
undo               take back your last move
draw               offer a draw, or accept one
resign             give up the game
board              draw the board again
save FILE          write the game as a record; save! FILE replaces a file that exists
quit               leave";

pub struct Dialogue {
    tablebase: Tablebase,
    game: Game,
    engine: Player,
    player: Side,
    labels: Labels,
    /// Whether the engine's offer of a draw has been announced, and still stands.
    is_offering: bool,
    out: Stdout,
}

impl Dialogue {
    pub fn new(
        tablebase: Tablebase,
        game: Game,
        engine: Player,
        player: Side,
        labels: Labels,
    ) -> Dialogue {
        Dialogue { tablebase, game, engine, player, labels, is_offering: false, out: io::stdout() }
    }

    pub fn run(mut self, seed: u64) -> Result<(), Failure> {
        let (rules, level) = (self.game.position().rules(), self.engine.level());
        writeln!(self.out, "{rules}. You are {}; level {level}, seed {seed}.", self.player)?;
        writeln!(
            self.out,
            "Type a move, or hint, why, undo, draw, resign, save FILE, help or quit."
        )?;
        let outcome = self.converse();
        // However it ended, the game is not lost: these moves go back into --moves.
        let moves = self.names(self.game.moves().iter().copied());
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
                Some(_) => write!(self.out, "why, undo, save FILE or quit> ")?,
                None if self.game.position().owed() == 0 => write!(self.out, "{}> ", self.player)?,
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
            ("help" | "?", "") => {
                let spellings = merels::notation::spellings(self.game.position().board());
                Ok(writeln!(self.out, "To play, {spellings}. Or type:\n{HELP}")?)
            }
            ("board", "") => self.show(),
            ("why", "") => self.why(),
            ("undo", "") => self.undo(),
            ("save", file) => self.save(file, false),
            ("save!", file) => self.save(file, true),
            _ if self.game.ending().is_some() => self.say("The game is over."),
            ("hint", "") => self.hint(),
            ("moves", "") => self.list_moves(),
            ("draw", "") => self.offer_draw(),
            ("resign", "") => self.resign(),
            _ if self.game.position().owed() > 0 => self.try_removal(text),
            _ => self.try_move(text),
        }
    }

    fn try_move(&mut self, text: &str) -> Result<(), Failure> {
        let error = match read_move(text, self.game.position()) {
            Ok(ply) => return self.make(ply),
            Err(error) => error,
        };
        // A move that lacks only its removal is half made.
        let is_typed = |&step: &Step| {
            let spellings = [Labels::Coordinates, Labels::Numbers]
                .map(|labels| write_move(step.into(), labels));
            spellings.iter().any(|name| name.eq_ignore_ascii_case(text))
        };
        match self.game.position().steps().into_iter().find(is_typed) {
            Some(step) if self.game.step(step).is_ok() => self.list_removals(),
            _ => self.say(&error.to_string()),
        }
    }

    /// Takes the stones alone, or the whole move again.
    fn try_removal(&mut self, text: &str) -> Result<(), Failure> {
        let before = self.game.positions().last();
        let (whole, named) = (
            before.and_then(|at| read_move(text, at).ok()),
            points_in(text, self.game.position().board()),
        );
        let is_meant =
            |&rest: &Move| Some(self.game.whole(rest)) == whole || Some(rest.removed()) == named;
        match self.game.position().moves().find(is_meant) {
            Some(rest) => self.make(rest),
            None => self.list_removals(),
        }
    }

    fn make(&mut self, ply: Move) -> Result<(), Failure> {
        self.game.play(ply).map_err(Error::from)?;
        self.answer_move()
    }

    fn list_removals(&mut self) -> Result<(), Failure> {
        let names = self.names(self.game.position().moves());
        let removals: Vec<&str> = names.iter().map(|name| name.trim_start_matches('x')).collect();
        self.say(&format!("The mill removes one of: {}. Name it, or undo.", removals.join(" ")))
    }

    /// Lets the engine move if it is its turn, and shows where that leaves the game.
    fn answer_move(&mut self) -> Result<(), Failure> {
        if self.game.position().turn() != self.player
            && self.game.ending().is_none()
            && let Some(ply) = self.engine.choose(&self.tablebase, &self.game)?
        {
            self.game.play(ply).map_err(Error::from)?;
            writeln!(self.out, "{} plays {}.", !self.player, write_move(ply, self.labels))?;
        }
        self.show()
    }

    fn show(&mut self) -> Result<(), Failure> {
        let position = *self.game.position();
        writeln!(self.out, "\n{}", board::draw(&position, self.labels))?;
        if let Some(ending) = self.game.ending() {
            self.say(&format!("{ending}."))?;
            // A partial database may lack the positions that --moves led through.
            let is_lost =
                ending.winner() == Some(!self.player) && self.tablebase.covers(self.game.start());
            let lesson = if is_lost { self.last_mistake()? } else { None };
            return lesson.map_or(Ok(()), |lesson| self.say(&lesson));
        }
        cautions(&self.game).iter().try_for_each(|caution| self.say(caution))?;
        let offers = self.engine.offers_draw(&self.tablebase, &self.game)?;
        if offers && !self.is_offering {
            self.say(&format!("{} offers a draw. Type draw to accept it.", !self.player))?;
        }
        self.is_offering = offers;
        Ok(())
    }

    fn offer_draw(&mut self) -> Result<(), Failure> {
        if !self.engine.accepts_draw(&self.tablebase, &self.game, !self.player)? {
            return self.say(&format!("{} declines the draw.", !self.player));
        }
        self.game.agree_draw().map_err(Error::from)?;
        self.show()
    }

    fn resign(&mut self) -> Result<(), Failure> {
        self.game.resign(self.player).map_err(Error::from)?;
        self.show()
    }

    fn list_moves(&mut self) -> Result<(), Failure> {
        let moves = Player::rank_moves(&self.tablebase, &self.game)?;
        for group in moves.chunk_by(|a, b| a.evaluation.value == b.evaluation.value) {
            let names = self.names(group.iter().map(|ranked| self.game.whole(ranked.ply)));
            self.say(&format!("For a {}: {}", group[0].evaluation.value, names.join(" ")))?;
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<(), Failure> {
        self.say(&Hint::in_words(&self.tablebase, &self.game, self.labels)?)
    }

    /// The player's last mistake, with its reason.
    fn last_mistake(&self) -> Result<Option<String>, Failure> {
        let review = Review::new(&self.tablebase, &Record::from(&self.game), self.labels)?;
        Ok(review.mistakes.iter().rfind(|mistake| mistake.side == self.player).map(|mistake| {
            let turn = review.turn_of(&review.moves[mistake.ply - 1]);
            format!("Your last mistake was {turn} {}. {}.", mistake.name, mistake.in_words())
        }))
    }

    fn why(&mut self) -> Result<(), Failure> {
        let words = self.last_mistake()?;
        self.say(words.as_deref().unwrap_or("You have made no mistake."))
    }

    fn undo(&mut self) -> Result<(), Failure> {
        if self.game.resume().is_some() {
            return self.say("The game goes on.").and_then(|()| self.show());
        }
        // Back to before the player's last move, whole or half made.
        let begun = self.game.moves().len() + usize::from(self.game.half_made().is_some());
        let own = self.game.positions()[..begun].iter().rposition(|at| at.turn() == self.player);
        let taken = own.and_then(|own| (own..begun).filter_map(|_| self.game.undo()).last());
        match taken.map(|ply| write_move(ply, self.labels)) {
            Some(name) => self.say(&format!("Took back {name}.")).and_then(|()| self.show()),
            None => self.say("You have no move to take back."),
        }
    }

    fn save(&mut self, name: &str, replace: bool) -> Result<(), Failure> {
        let name = name.trim_matches(['"', '\'']);
        if name.is_empty() {
            return self.say("Name the file: save game.pgn");
        }
        let record = Record::against_engine(&self.game, !self.player, self.engine.level());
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

    fn names(&self, moves: impl Iterator<Item = Move>) -> Vec<String> {
        moves.map(|ply| write_move(ply, self.labels)).collect()
    }

    fn say(&mut self, line: &str) -> Result<(), Failure> {
        Ok(writeln!(self.out, "{}", safe(line))?)
    }
}

fn is_farewell(text: &str) -> bool {
    ["quit", "exit", "q"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Reads removals alone: `g4`, `x15` or `b2 c3`.
fn points_in(text: &str, board: Board) -> Option<Points> {
    let words = text.split([' ', ',', 'x', 'X']).filter(|word| !word.is_empty());
    let point = |word| board.point_named(word).or_else(|| board.point_numbered(word.parse().ok()?));
    words.map(point).collect()
}

/// No shell stands between the prompt and the file to expand `~`.
fn from_home(name: &str) -> PathBuf {
    let within = name.strip_prefix("~/").zip(dirs::home_dir());
    within.map_or_else(|| name.into(), |(rest, home)| home.join(rest))
}
