//! The answer to each command.

use super::options::Options;
use super::{quoted, rules};
use crate::board;
use crate::terminal::safe;
use fastrand::Rng;
use merels::answer::winner;
use merels::notation::{Labels, read_game, write_sanmill_fen};
use merels::play::{Game, Player};
use merels::{Ending, Error, Position, Side, Tablebase, Value};
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Clients wait for these words, and find them anywhere in a line.
const AWAITED: [&str; 4] = ["bestmove", "uciok", "readyok", "analysis"];

/// The score of a win: more than any count of stones, at Sanmill's 5 each.
const WIN: i32 = 100;

/// What to tell a client in place of an answer.
struct Refusal(String);

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal(merels_advice::explain(&error))
    }
}

impl From<&str> for Refusal {
    fn from(why: &str) -> Refusal {
        Refusal(why.to_owned())
    }
}

pub struct Engine<'a, W> {
    tablebase: &'a Tablebase,
    options: Options,
    lots: Rng,
    start: Position,
    /// `None` after a position that was refused.
    game: Option<Game>,
    pub out: W,
}

impl<'a, W: Write> Engine<'a, W> {
    pub fn new(tablebase: &'a Tablebase, seed: Option<u64>, out: W) -> Result<Self, Error> {
        let (options, start) =
            (Options::new(tablebase.rules()), Position::start(tablebase.rules())?);
        Ok(Engine {
            tablebase,
            options,
            lots: lots(seed),
            start,
            game: Some(Game::new(start)),
            out,
        })
    }

    pub fn greet(&mut self) -> io::Result<()> {
        rules::notice(self.tablebase.rules()).map_or(Ok(()), |notice| self.say(notice))
    }

    pub fn obey(
        &mut self,
        command: &str,
        rest: &str,
        is_stopped: Arc<AtomicBool>,
    ) -> io::Result<()> {
        match command.to_ascii_lowercase().as_str() {
            "" | "stop" | "ponderhit" => Ok(()),
            "uci" => self.introduce(),
            "isready" => writeln!(self.out, "readyok"),
            "setoption" => self.set_option(rest),
            "ucinewgame" => {
                self.game = Some(Game::new(self.start));
                Ok(())
            }
            "position" => self.set_position(rest),
            "go" => {
                let answer = self.best_move(is_stopped);
                self.answer(answer, "bestmove none")
            }
            "analyze" => {
                if !rest.is_empty() {
                    self.set_position(rest)?;
                }
                self.answer(self.analysis(), "info analysis")
            }
            "fen" => self.show("fen", |position| format!("fen {}", write_sanmill_fen(position))),
            "moves" => self.show("moves", |position| listed("moves", position.steps())),
            "d" => self.show("", |position| board::draw(position, Labels::Coordinates)),
            _ => self.say(format_args!("unknown command: {}", quoted(command))),
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        writeln!(self.out, "id name Merels {}", env!("CARGO_PKG_VERSION"))?;
        writeln!(self.out, "id author the Merels project")?;
        self.options.offers().try_for_each(|offer| writeln!(self.out, "{offer}"))?;
        writeln!(self.out, "uciok")
    }

    fn set_option(&mut self, text: &str) -> io::Result<()> {
        let (before, caveat) = (rules::conflict(&self.options), rules::caveat(&self.options));
        match self.options.set(text) {
            Err(why) => return self.say(why),
            Ok(Some(seed)) => self.lots = lots(Some(seed).filter(|&seed| seed > 0)),
            Ok(None) => {}
        }
        match rules::conflict(&self.options) {
            after if after == before => {}
            Some(conflict) => return self.say(conflict),
            None => self.say("the options now ask for the database's rules")?,
        }
        let news = rules::caveat(&self.options).filter(|now| Some(now) != caveat.as_ref());
        news.map_or(Ok(()), |news| self.say(news))
    }

    fn set_position(&mut self, text: &str) -> io::Result<()> {
        let record = read_game(Some(text), "", self.tablebase.rules());
        match record.map_err(Error::from).and_then(|record| Ok(record.game()?)) {
            Ok(game) => self.game = Some(game),
            Err(error) => self.lose_position(error)?,
        }
        Ok(())
    }

    /// Neither the last position nor a part of the new one is what the client has on its board.
    pub fn lose_position(&mut self, why: Error) -> io::Result<()> {
        self.game = None;
        self.say(format_args!("no position is set: {why}"))
    }

    /// The game that was sent, unless it cannot be played as the client means it.
    fn game(&self) -> Result<&Game, Refusal> {
        if let Some(conflict) = rules::conflict(&self.options) {
            return Err(Refusal(conflict));
        }
        Ok(self.game.as_ref().ok_or("the last position was refused; send another")?)
    }

    fn refereed_game(&self) -> Result<Game, Refusal> {
        Ok(rules::as_refereed(self.game()?, &self.options).map_err(Error::from)?)
    }

    fn best_move(&mut self, is_stopped: Arc<AtomicBool>) -> Result<String, Refusal> {
        let game = self.refereed_game()?;
        let position = game.position();
        let (winner, token) = match game.ending() {
            Some(Ending::Repetition | Ending::NoCapture(_)) => (None, "draw".to_owned()),
            Some(ending) => (ending.winner(), "none".to_owned()),
            None => {
                let mut player = Player::new(self.options.level(), self.lots.u64(..));
                let step =
                    match player.choose_step(&self.tablebase.cancellable(is_stopped), &game) {
                        Err(Error::Cancelled) => {
                            self.say(
                            "stopped early: this move keeps the value, but may not make progress",
                        ).map_err(|error| Refusal(error.to_string()))?;
                            let steps =
                                self.tablebase.step_values(&[*position]).map_err(Error::from)?;
                            steps[0].iter().min_by_key(|&&(_, value)| -value).map(|&(step, _)| step)
                        }
                        chosen => chosen?,
                    };
                let step = step.ok_or("there is no move")?;
                (winner(position, Player::value(self.tablebase, &game)?), step.to_string())
            }
        };
        let score = winner.map_or(0, |side| if side == Side::White { WIN } else { -WIN });
        Ok(format!("info score cp {score} bestmove {token}"))
    }

    fn analysis(&self) -> Result<String, Refusal> {
        let steps = Player::rank_steps(self.tablebase, &self.refereed_game()?)?;
        // Sanmill's reader takes an entry to end at its bracket.
        let entries = steps.iter().map(|(step, found)| match found.value {
            Value::Win => format!("{step}=win({WIN})"),
            Value::Draw => format!("{step}=draw({})", found.draw_rank.map_or(0, |rank| rank.0)),
            Value::Loss => format!("{step}=loss(-{WIN})"),
        });
        Ok(listed("info analysis", entries))
    }

    fn show(&mut self, empty: &str, write: impl Fn(&Position) -> String) -> io::Result<()> {
        self.answer(self.game().map(|game| write(game.position())), empty)
    }

    /// A client waits for its answer without a timeout, so a refusal ends in an empty one.
    fn answer(&mut self, answer: Result<String, Refusal>, empty: &str) -> io::Result<()> {
        if let Err(Refusal(why)) = &answer {
            self.say(why)?;
        }
        writeln!(self.out, "{}", answer.as_deref().unwrap_or(empty).trim_end())
    }

    /// Writes words for people, which may quote the client or a path, and so an awaited word.
    fn say(&mut self, words: impl Display) -> io::Result<()> {
        let mut words = safe(&words.to_string());
        for awaited in AWAITED {
            while let Some(place) = words.to_ascii_lowercase().find(awaited) {
                words.insert(place + 1, '_');
            }
        }
        writeln!(self.out, "info string {words}")
    }
}

fn lots(seed: Option<u64>) -> Rng {
    seed.map_or_else(Rng::new, Rng::with_seed)
}

fn listed(head: &str, entries: impl IntoIterator<Item = impl Display>) -> String {
    entries.into_iter().fold(head.to_owned(), |line, entry| format!("{line} {entry}"))
}
