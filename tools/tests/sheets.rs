//! `merels query --batch` on tables.

use crate::common::conversation::Conversation;
use crate::common::{Ran, merels_on, run_with_input, solved};
use std::fs;
use std::process::Output;
use tempfile::TempDir;

const ENDINGS: &str = "--up-to 3-3 --metric dtm";
const WIN: &str = "..........BWW....B.W.B.. w 0 0";
const DRAW: &str = "............W.W.B..WB..B b 0 0";

fn batch_bytes(options: &[&str], file: impl AsRef<[u8]>) -> Output {
    let place = TempDir::new().unwrap();
    let path = place.path().join("club.csv");
    fs::write(&path, file).unwrap();
    let words = [&["query", "--batch", path.to_str().unwrap()], options].concat();
    merels_on(&solved(ENDINGS), &words).output().unwrap()
}

fn batch(options: &[&str], file: impl AsRef<[u8]>) -> Ran {
    batch_bytes(options, file).into()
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
        format!("```csv\n{clean}```\n"),
        format!("id, name, \"Position\", round\n007, \"Berg, Zoë\", {WIN}, 17\n8, , {DRAW}, "),
    ];
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let answers = batch(&["--json"], &clean).text();
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16, latin]) {
        assert_eq!(
            batch(&["--json"], &saved).text(),
            answers,
            "{}",
            String::from_utf8_lossy(&saved)
        );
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
fn the_users_cells_come_back_as_they_were() {
    let cells: [&[u8]; 9] = [
        b"\xa3\xf3d\x9f",
        b"\x95\x5c\x8e\xa6",
        "\u{200f}שלום".as_bytes(),
        b"\"  quoted \"",
        b" bare ",
        b"\"007\"",
        b"\"two\r\nlines\rand \"\"more\"\"\"",
        b"padded\0",
        b"-",
    ];
    for mark in ["", "\u{feff}"] {
        let table = |header_end: &str, row_end: &str| {
            let header = format!("{mark} club ;position{header_end}");
            let rows = cells.map(|cell| [cell, b";", WIN.as_bytes(), row_end.as_bytes()].concat());
            [header.into_bytes(), rows.concat()].concat()
        };
        let written = batch_bytes(&[], table("\r\n", "\r\n")).stdout;
        assert_eq!(written, table(";value;dtc;dtm;error\n", ";win;5;5;\n"));
    }
    let marked = format!("\u{feff}{}", clean());
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(batch(&[], utf16).text(), batch(&[], marked).text());
}

#[test]
fn a_row_that_is_written_anew_keeps_its_code_page() {
    let file = b"a,b,c,position\n =1+1,\x81\x81A1,\" \xa3\r\n\",\xf3\x1b\n";
    let written = batch_bytes(&[], file).stdout;
    let own = b"a,b,c,position,value,dtc,dtm,error\n' =1+1,'\x81\x81A1,\" \xa3\r\n\",\xf3\x1b,,,,";
    let error = written.strip_prefix(own).unwrap_or_else(|| panic!("{}", written.escape_ascii()));
    assert!(error.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n')), "{error:?}");
}

#[test]
fn a_stray_quote_spoils_only_its_own_row() {
    let rows = format!("b,{DRAW}\n").repeat(3);
    for last in ["c", "\"Berg, Anna\"", "\"Berg\""] {
        let ran = batch(&["--json"], format!("name,position\n\"a,{WIN}\n{rows}{last},{WIN}\n"));
        ran.fails(2, &["1 of 5 rows", "line 2", "not closed"]);
        assert_eq!(ran.json_lines()[4]["value"], "win");
    }
    let all_open = format!("name,position\n{}", "a\",\"\n".repeat(500));
    batch(&["--json"], all_open).fails(2, &["500 of 500 rows"]);
}

#[test]
fn short_rows_under_a_wide_header_are_filled_up_to_a_limit() {
    let table = |columns, rows| {
        format!("position{}\n{}", ",".repeat(columns), format!("{WIN}\n").repeat(rows))
    };
    assert!(batch(&[], table(2, 1)).text().ends_with(&format!("\n{WIN},,,win,5,5,\n")));
    let wide = table(100_000, 3000);
    let ran = batch(&[], &wide);
    ran.fails(2, &["line 12", "100,001 columns", "limit of 1,000,000 empty cells", "--json"]);
    assert_eq!(ran.stdout.lines().count(), 11);
    assert_eq!(batch(&["--json"], &wide).text().lines().count(), 3000);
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
    ran.fails(2, &["4 of 6 rows", "line 3"]);
    let answers = ran.json_lines();
    for (row, line, phrase) in
        [(0, 3, "nonsense"), (1, 6, "is empty"), (2, 7, "3 cells"), (4, 9, "not closed")]
    {
        assert_eq!(answers[row]["line_number"], line);
        assert!(answers[row]["error"].as_str().unwrap().contains(phrase), "{}", answers[row]);
    }
    assert_eq!((&answers[3]["value"], &answers[5]["value"]), (&"win".into(), &"draw".into()));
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
        "\n'+x\u{9b}\u{202e},",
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
