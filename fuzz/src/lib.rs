//! What the fuzz targets share.

use merels::notation::ReadError;
use merels::{AllInMills, Removals, Rules, Variant};

/// The rule sets that differ in what a reader accepts.
pub fn rule_sets() -> [Rules; 4] {
    let mut house = Rules::default();
    house.stones = 6;
    house.flying = false;
    house.removals = Removals::PerMill;
    house.all_in_mills = AllInMills::Protected;
    house.no_capture_limit = Some(10);
    [Rules::default(), Rules::new(Variant::Lasker), Rules::new(Variant::Morabaraba), house]
}

/// Bad text must give an error that is short and safe to print.
pub fn check_refusal(error: ReadError) {
    let message = error.to_string();
    assert!(message.len() < 10_000 && !message.contains(char::is_control), "{message:?}");
}
