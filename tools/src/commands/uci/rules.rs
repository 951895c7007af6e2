//! Sanmill's rules in Merels' terms.

use super::options::{Options, REPETITION};
use merels::play::Game;
use merels::sanmill::{Asked, ENDGAME_LIMIT, LIMIT, namesake};
use merels::{IllegalMove, Rules, Side};
use merels_advice::solve_command;

/// What to tell a client at the start, as it will assume the standard game.
pub fn notice(rules: Rules) -> Option<String> {
    let theirs = namesake(rules.variant)
        .filter(|_| rules == Rules::new(rules.variant).with_hands(rules.hands()));
    let caveat = theirs.map(|game| {
        format!("; Sanmill's game differs, and is --variant {}: {}", game.name, game.about)
    });
    let caveat = caveat.unwrap_or_default();
    (rules != Rules::default()).then(|| format!("the database holds {rules}{caveat}"))
}

/// Why the database cannot play the game that the options ask for, and the mend.
pub fn conflict(options: &Options) -> Option<String> {
    let held = options.rules;
    let Asked { rules: asked, with_endgame_limit: meant, unplayed, .. } =
        Asked::new(held, |setting| options.get(setting.name));
    let mut faults = Vec::from_iter(unplayed.into_iter().map(|(setting, wanted)| {
        let (name, value) = (setting.name, options.get(setting.name).unwrap_or_default());
        let [value, wanted] = [value, wanted].map(|value| options.write(name, value));
        format!("no solve has this game with {name} {value}, so set it to {wanted}")
    }));
    faults.extend(options.unread().map(|name| format!("{name} had a bad value, so set it again")));
    if let Err(unsupported) = asked.check() {
        faults.push(unsupported.to_string());
    } else if asked != held {
        faults.push(format!(
            "the options ask for {meant}, but the database holds {held}; start merels uci on \
             the one made by: {}",
            solve_command(None, &meant)
        ));
    }
    (!faults.is_empty()).then(|| faults.join("; "))
}

/// What to tell a client that has set a limit which the database lacks.
pub fn caveat(options: &Options) -> Option<String> {
    let (held, limit) = (options.rules, options.limit(LIMIT));
    let is_lower = |plies: &u16| limit.is_none_or(|limit| *plies < limit);
    let mut exact = held;
    (exact.no_capture_limit, exact.endgame_limit) =
        (limit, options.limit(ENDGAME_LIMIT).filter(is_lower));
    let lacking =
        |name, asked: Option<u16>, own| asked.filter(|_| asked != own).map(|plies| (name, plies));
    let endgame = lacking(ENDGAME_LIMIT, exact.endgame_limit, held.endgame_limit);
    endgame.or(lacking(LIMIT, limit, held.no_capture_limit)).map(|(name, plies)| {
        format!(
            "the database is not solved for {name} {plies}, so a win may come too late; for \
             exact play, start merels uci on the one made by: {}",
            solve_command(None, &exact)
        )
    })
}

/// A game with as much history, and such draws, as Sanmill's referee gives it.
///
/// That counts a position as a repetition only if a slide or a flight led to it. To count the one
/// after a placement or a removal too would claim a draw in a game that the client plays on.
pub fn as_refereed(sent: &Game, options: &Options) -> Result<Game, IllegalMove> {
    let (positions, now) = (sent.positions(), sent.position());
    let first = positions.iter().rposition(|position| position.clock() == 0).unwrap_or(0) + 1;
    let mut game = match positions.get(first) {
        Some(&start) if now.owed() == 0 => Game::replay(start, &sent.moves()[first..])?,
        _ => Game::new(*now),
    };
    let is_endgame =
        now.subspace().is_movement() && Side::BOTH.iter().any(|&side| now.stones(side).len() == 3);
    let limits = [options.limit(LIMIT), options.limit(ENDGAME_LIMIT).filter(|_| is_endgame)];
    let mut draws = game.draw_rules();
    draws.repetition = options.get(REPETITION) == Some(1);
    draws.no_capture_limit = limits.into_iter().flatten().min();
    draws.limit_beats_block = true;
    game.set_draw_rules(draws);
    Ok(game)
}
