//! What the fuzz targets share.

use merels::notation::ReadError;
use merels::{AllInMills, NamedGame, Removals, Rules};

/// The rule sets that differ in what a reader accepts.
pub fn rule_sets() -> [Rules; 7] {
    let mut house = Rules::default();
    house.stones = 6;
    house.flying = false;
    house.removals = Removals::PerMill;
    house.all_in_mills = AllInMills::Protected;
    house.no_capture_limit = Some(10);
    let names = ["standard", "lasker", "morabaraba", "sanmill-morabaraba", "achi", "six"];
    let [a, b, c, d, e, f] =
        names.map(|name| NamedGame::named(name).expect("a named game").rules());
    [a, b, c, house, d, e, f]
}

/// Bad text must give an error that is short and safe to print.
pub fn check_refusal(error: ReadError) {
    let message = error.to_string();
    assert!(message.len() < 10_000 && !message.contains(char::is_control), "{message:?}");
}
