//! `merels query --batch` on tables.

mod common;

use common::conversation::Conversation;
use common::{Ran, merels_on, run, run_with_input, solved};
use std::fs;
use tempfile::TempDir;

const ENDINGS: &str = "--up-to 3-3 --metric dtm";
const WIN: &str = "..........BWW....B.W.B.. w 0 0";
const DRAW: &str = "............W.W.B..WB..B b 0 0";

fn batch(options: &[&str], file: impl AsRef<[u8]>) -> Ran {
    let place = TempDir::new().unwrap();
    let path = place.path().join("club.csv");
    fs::write(&path, file).unwrap();
    run(&solved(ENDINGS), &[&["query", "--batch", path.to_str().unwrap()], options].concat())
}

fn clean() -> String {
    format!("id,name,Position,round\n007,\"Berg, Zoë\",{WIN},17\n8,,{DRAW},\n")
}

#[test]
fn the_answers_are_further_columns() {
    assert_eq!(
        batch(&[], clean()).text(),
        format!(
            "id,name,Position,round,value,dtc,dtm,error\n007,\"Berg, Zoë\",{WIN},17,win,5,5,\n\
             8,,{DRAW},,draw,,,\n"
        )
    );
    assert_eq!(
        batch(&["--json"], clean()).text(),
        batch(&["--json"], format!("{WIN}\n{DRAW}")).text()
    );
    let full = batch(&["--fen", "--all-moves"], clean()).text();
    assert!(full.starts_with("id,name,Position,round,value,dtc,dtm,moves,fen,error\n"), "{full}");
    assert!(full.contains(":win:5:5 ") && full.contains(" w m s 3 0 3 0 "), "{full}");
    let again = batch(&[], batch(&[], clean()).text()).text();
    assert!(again.contains(",error,merels_value,merels_dtc,merels_dtm,merels_error\n"), "{again}");
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    let (clean, expected) = (clean(), batch(&[], clean()).text());
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let latin = clean.chars().map(|letter| letter as u8).collect();
    let texts = [
        format!("Club night; \"final\", 2026\n\n,,,\n{clean}\n,,,\n  \n"),
        format!("Position\nsep=,\n{clean}"),
        format!(
            "\"id\",name ,\"Position\", round\n\"007\",\"Berg, Zoë\",\"{WIN}\",17\n\n8,, {DRAW}"
        ),
        clean.replace('\n', "\r"),
        windows.clone(),
    ];
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16, latin]) {
        assert_eq!(batch(&[], &saved).text(), expected, "{}", String::from_utf8_lossy(&saved));
    }
    for separator in [";", "\t"] {
        let resaved = |text: &str| text.replace(',', separator);
        assert_eq!(batch(&[], resaved(&clean)).text(), resaved(&expected));
    }
    let piped =
        run_with_input(&solved(ENDINGS), &["query", "--batch", "-"], format!("Title\n{clean}"));
    assert_eq!(piped.text(), expected);
}

#[test]
fn a_column_is_chosen_by_name() {
    let file = format!("position;After\n1st;{WIN}\n");
    assert!(batch(&["--column", "after"], &file).text().ends_with(";win;5;5;\n"));
    batch(&["--column", "fen"], &file).fails(2, &["no column is named \"fen\""]);
    batch(&[], format!("position,POSITION\n{WIN},{DRAW}")).fails(2, &["more than one column"]);
    let mfen = "WW.W..../BB.B..../........ w m m 0,0";
    assert!(batch(&[], format!("position\n{mfen}\n")).text().contains(&format!("\"{mfen}\",")));
}

#[test]
fn a_bad_row_keeps_its_cells_and_spoils_no_other() {
    let file = format!(
        "note,position\n\n\"two\n\nlines\",nonsense\nnone,\nBerg, Zoë,{WIN}\nfine,{WIN}\n\"open,{DRAW}\nlast,{DRAW}\n"
    );
    let ran = batch(&["--json"], &file);
    ran.fails(2, &["4 of 5", "line 3"]);
    let answers = ran.json_lines();
    for (row, line, phrase) in
        [(0, 3, "nonsense"), (1, 6, "is empty"), (2, 7, "3 cells"), (4, 9, "not closed")]
    {
        assert_eq!(answers[row]["line_number"], line);
        assert!(answers[row]["error"].as_str().unwrap().contains(phrase), "{}", answers[row]);
    }
    assert_eq!(answers[3]["value"], "win");
    let table = batch(&[], &file).stdout;
    assert!(
        table.contains("\n\"two\n\nlines\",nonsense,,,,")
            && table.contains(&format!("quotes\",{WIN}\n")),
        "{table}"
    );
    let endless = format!("position,note\n{WIN},\"{}", ("a".repeat(1000) + "\n").repeat(1100));
    batch(&["--json"], endless).fails(2, &["line 2", "limit of 1048576 bytes"]);
}

#[test]
fn what_is_written_stays_text() {
    let fen = "@@*@****/OO*O****/******** w m s 3 0 3 0";
    let file = format!("=a,position,n\n=1+1,{fen},-1.5\n+x\u{9b}\u{202e},{WIN},-2+3\n");
    let table = batch(&["--fen"], file).text();
    for cells in [
        "'=a,",
        "\n'=1+1,'@@*@",
        ",-1.5,",
        ",'@@*@****/OO*O****/******** w m s 3 0 3 0 0",
        "\n'+x\\u{9b}\\u{202e},",
        ",'-2+3,",
    ] {
        assert!(table.contains(cells), "{cells} is not in {table}");
    }
    let positions = batch(&["--json"], &table).text();
    assert_eq!(batch(&["--json", "--column", "fen"], &table).text(), positions);
}

#[test]
fn a_line_that_may_be_a_row_is_told_how_to_be_one() {
    let cells = WIN.replace(' ', ",");
    for file in [
        format!("{WIN},17"),
        format!("17\t{WIN}"),
        format!("id,fen\n17,{WIN}"),
        format!("{cells},17"),
    ] {
        batch(&[], file).fails(2, &["line 1", "--column NAME"]);
    }
    assert_eq!(batch(&[], cells).text(), format!("{WIN}\twin\t5\t5\n"));
}

#[test]
fn a_program_gets_each_row_before_it_sends_another() {
    let mut pipe = Conversation::start(merels_on(&solved(ENDINGS), &["query", "--batch", "-"]));
    assert_eq!(pipe.ask("id,position", "\n"), "id,position,value,dtc,dtm,error\n");
    assert_eq!(pipe.ask(&format!("1,{WIN}\n"), "\n"), format!("1,{WIN},win,5,5,\n"));
}
