//! Sanmill's rules in Merels' terms.

use super::options::{
    DIAGONALS, ENDGAME_LIMIT, FIXED, FLYING, FLYING_STONES, FROM_MILLS, FULL_BOARD,
    FULL_BOARD_DRAWS, LIMIT, MIXED_PHASES, Options, PER_MILL, REPETITION, STONES, Setting,
};
use merels::command_line::solve_command;
use merels::play::Game;
use merels::{AllInMills, IllegalMove, Point, Removals, Rules, Side, Variant};

/// What to tell a client at the start, as it will assume the standard game.
pub fn notice(rules: Rules) -> Option<String> {
    let caveat = if rules.variant == Variant::Lasker && rules.flying {
        "; three stones fly even if some are in hand, which Sanmill does not allow"
    } else {
        ""
    };
    (rules != Rules::default()).then(|| format!("the database holds {rules}{caveat}"))
}

/// Why the database cannot play the game that the options ask for, and the mend.
pub fn conflict(options: &Options) -> Option<String> {
    let (held, asked) = (options.rules, nearest(options));
    let mut faults: Vec<String> = unplayed(options, asked)
        .map(|(setting, wanted)| {
            let [value, wanted] = [options.get(setting), wanted].map(|value| setting.write(value));
            format!("no solve has this game with {} {value}, so set it to {wanted}", setting.name)
        })
        .collect();
    let unread = |setting: &Setting| format!("{} had a bad value, so set it again", setting.name);
    faults.extend(options.unread().iter().map(unread));
    if let Err(unsupported) = asked.try_check() {
        faults.push(unsupported.to_string());
    } else if asked != held {
        faults.push(format!(
            "the options ask for {asked}, but the database holds {held}; start merels uci on \
             the one made by: {}",
            solve_command(None, &asked)
        ));
    }
    (!faults.is_empty()).then(|| faults.join("; "))
}

/// What to tell a client that has set a limit which the database lacks.
pub fn caveat(options: &Options) -> Option<String> {
    let (held, limit) = (options.rules, options.limit(LIMIT));
    let mut exact = held;
    exact.no_capture_limit = limit;
    let is_lower = |plies: &u16| limit.is_none_or(|limit| *plies < limit);
    if let Some(plies) = options.limit(ENDGAME_LIMIT).filter(is_lower) {
        return Some(format!(
            "no solve has EndgameNMoveRule {plies}, so a win may come too late for it"
        ));
    }
    limit.filter(|_| exact != held).map(|plies| {
        format!(
            "the database is not solved for NMoveRule {plies}, so a win may come too late; for \
             exact play, start merels uci on the one made by: {}",
            solve_command(None, &exact)
        )
    })
}

/// The rules that the options spell, as far as Merels has them.
fn nearest(options: &Options) -> Rules {
    let mut rules = options.rules;
    if let Some(stones) = options.sent(STONES) {
        (rules.stones, rules.handicap) = (stones as u8, 0);
    }
    rules.variant = match (options.is_on(DIAGONALS), options.is_on(MIXED_PHASES)) {
        (true, _) => Variant::Morabaraba,
        (false, true) => Variant::Lasker,
        (false, false) => Variant::Standard,
    };
    rules.flying = options.is_on(FLYING);
    rules.removals = if options.is_on(PER_MILL) { Removals::PerMill } else { Removals::One };
    if options.sent(FROM_MILLS).is_some() {
        rules.all_in_mills = AllInMills::Any;
    }
    // The player heeds any limit, but cannot play on past the database's own.
    rules.no_capture_limit =
        rules.no_capture_limit.zip(options.limit(LIMIT)).map(|(own, asked)| own.max(asked));
    rules
}

/// The options that [`nearest`] had to pass over, each with the value that it assumed.
fn unplayed(options: &Options, rules: Rules) -> impl Iterator<Item = (Setting, u64)> {
    let is_morabaraba = rules.variant == Variant::Morabaraba;
    let can_fill = usize::from(2 * rules.stones) == Point::all().count();
    let fixed = FIXED.into_iter().filter(move |&setting| rules.flying || setting != FLYING_STONES);
    fixed
        .map(|setting| (setting, setting.least()))
        .chain(is_morabaraba.then_some((MIXED_PHASES, 0)))
        .chain(can_fill.then_some((FULL_BOARD, if is_morabaraba { FULL_BOARD_DRAWS } else { 0 })))
        .filter(|&(setting, wanted)| options.get(setting) != wanted)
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
    draws.repetition = options.is_on(REPETITION);
    draws.no_capture_limit = limits.into_iter().flatten().min();
    draws.limit_beats_block = true;
    game.set_draw_rules(draws);
    Ok(game)
}
