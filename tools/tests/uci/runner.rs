//! A client and a referee that behave as Sanmill's match runner does.

use crate::common::conversation::Conversation;
use merels::{Position, Rules, Step};
use std::process::Command;
use std::time::{Duration, Instant};

pub struct Engine(Conversation);

impl Engine {
    /// Sends the runner's options, whether they are offered or not.
    pub fn start(command: Command, skill: u8, limit: u16) -> Engine {
        let mut engine = Conversation::start(command);
        engine.ask("uci", "uciok\n");
        let options = format!(
            "Threads 1,SkillLevel {skill},DeveloperMode false,DrawOnHumanExperience true,\
             Shuffling true,Algorithm 2,MoveTime 0,MoveTimeMs 0,NMoveRule {limit},\
             EndgameNMoveRule {limit},UsePerfectDatabase false,PatchAvoidTraps false,\
             PatchMakeTraps false"
        );
        let set = |option: &str| format!("setoption name {}\n", option.replace(' ', " value "));
        engine.ask(&(options.split(',').map(set).collect::<String>() + "isready"), "readyok\n");
        Engine(engine)
    }

    /// The word after `bestmove`, which must be in the only line of the answer.
    pub fn go(&mut self, tokens: &[String]) -> String {
        let moves = if tokens.is_empty() { "" } else { " moves " };
        let question = format!("position startpos{moves}{}\ngo depth 0", tokens.join(" "));
        let line = self.0.ask(&question, "\n");
        let (_, token) = line.split_once("bestmove ").unwrap_or_else(|| panic!("{line}"));
        token.trim().to_owned()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Won(u8),
    Repetition,
    Limit,
    /// The runner stops at 200 tokens.
    Cap,
}

pub struct Played {
    pub end: End,
    pub tokens: Vec<String>,
    pub flights: usize,
    /// From the question to the answer, for each token.
    pub times: Vec<Duration>,
}

pub fn play(engines: &mut [Engine; 2], rules: Rules, limit: u16) -> Played {
    let mut position = Position::start(rules).unwrap();
    let mut game = Played { end: End::Cap, tokens: Vec::new(), flights: 0, times: Vec::new() };
    let mut seen = Vec::new();
    for Engine(engine) in engines.iter_mut() {
        engine.ask("ucinewgame\nisready", "readyok\n");
    }
    while game.tokens.len() < 200 {
        let began = Instant::now();
        let token = engines[position.turn() as usize].go(&game.tokens);
        game.times.push(began.elapsed());

        // With 0 the engines know no limit, but a test must still end.
        let is_at_limit = seen.len() >= if limit == 0 { 1000 } else { limit.into() };
        let winner = position.ending().and_then(|ending| ending.winner()).filter(|_| !is_at_limit);
        let repeats = seen.iter().filter(|&&key| key == position.key()).count() >= 3;
        let end = (winner.map(|side| End::Won(side as u8)))
            .or(repeats.then_some(End::Repetition))
            .or(is_at_limit.then_some(End::Limit));
        if let Some(end) = end {
            assert_eq!(token, if winner.is_some() { "none" } else { "draw" }, "{:?}", game.tokens);
            return Played { end, ..game };
        }
        let step = position.steps().into_iter().find(|step| step.to_string() == token);
        let step = step.unwrap_or_else(|| panic!("{token} is not legal after {:?}", game.tokens));
        position = position.step(step).unwrap();
        match step {
            Step::Shift(from, to) if position.owed() == 0 => {
                seen.push(position.key());
                game.flights += usize::from(!rules.neighbours(from).contains(to));
            }
            _ => seen.clear(),
        }
        game.tokens.push(token);
    }
    game
}
