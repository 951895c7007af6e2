//! The names of rule options, which folders and records hold.

use crate::common::rules;
use merels_game::sanmill::{Asked, Setting};
use merels_game::{NamedGame, RuleOption, Rules, Takes};

/// Each option away from its default, one at a time.
fn changed() -> impl Iterator<Item = (&'static RuleOption, Rules)> {
    RuleOption::all().iter().flat_map(|option| {
        let texts = match option.takes {
            Takes::Nothing => &[""][..],
            Takes::Word(words) => words,
            Takes::Number | Takes::Stones => &["4"],
            Takes::Hands => &["5", "8-9"],
        };
        let all = texts.iter().map(move |text| Rules::from_options(&[(option, text)]).unwrap());
        let changed = Vec::from_iter(all.filter(|rules| *rules != Rules::default()));
        assert!(!changed.is_empty(), "{} changes nothing", option.name);
        changed.into_iter().map(move |rules| (option, rules))
    })
}

#[test]
fn folder_names_and_tags_stay_as_they_were_released() {
    let all = rules("lasker stones=8-9 no-flying per-mill protected limit=40");
    assert_eq!(
        all.tag(),
        "--variant lasker --stones 8-9 --no-flying --removals per-mill --all-in-mills protected \
         --no-capture-limit 40"
    );
    assert_eq!(
        all.folder_name(),
        "lasker-stones-8-9-no-flying-removals-per-mill-all-in-mills-protected-no-capture-limit-40"
    );
    assert_eq!((rules("").folder_name(), rules("").tag()), ("standard".to_owned(), String::new()));
    assert_eq!(rules("morabaraba stones=12").folder_name(), "morabaraba");
    assert_eq!(rules("tournament").folder_name(), "standard-removals-per-mill");
}

#[test]
fn every_option_shows_in_each_name_of_its_rules_and_reads_back() {
    let usual = Rules::default();
    for (option, rules) in changed() {
        assert_eq!(Rules::from_tag(&rules.tag()), Some(rules), "{}", option.name);
        assert_ne!(rules.folder_name(), usual.folder_name(), "{}", option.name);
        assert_ne!(rules.to_string(), usual.to_string(), "{} has no words", option.name);
        assert_eq!(Asked::new(rules, |setting| setting.value(&rules)).rules, rules);
    }
    assert_eq!([Rules::from_tag("--stones 2"), Rules::from_tag("--hop")], [None; 2]);
}

/// A manifest of the standard game must stay readable by, and from, every release.
#[test]
fn the_standard_rules_are_stored_as_they_were_released() {
    let stored = r#"{"variant":"standard","stones":9,"flying":true,"removals":"one","all_in_mills":"any","no_capture_limit":null}"#;
    assert_eq!(serde_json::to_string(&Rules::default()).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Rules>(stored).unwrap(), Rules::default());
    for (_, rules) in changed() {
        assert_eq!(serde_json::from_value::<Rules>(serde_json::json!(rules)).unwrap(), rules);
    }
}

#[test]
fn no_setting_of_sanmill_stands_twice() {
    for setting in Setting::all() {
        assert!(std::ptr::eq(Setting::named(setting.name).unwrap(), setting), "{}", setting.name);
    }
}

#[test]
fn the_manual_has_every_option_and_game() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/rules.md"));
    let manual = manual.unwrap();
    for NamedGame { name, .. } in NamedGame::all() {
        assert!(manual.contains(&format!("| `{name}` |")), "docs/rules.md lacks {name}");
    }
    for option in RuleOption::all() {
        assert!(
            manual.contains(&format!("| `--{}", option.name)),
            "docs/rules.md lacks --{}",
            option.name
        );
    }
}
