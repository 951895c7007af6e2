//! The games of a file: where each begins and ends.

use super::error::{Cause, ReadError};
use super::lexer::Lexer;
use super::lines::{Line, Lines, MAX_LINE_BYTES};
use super::pending::PendingGame;
use super::record::Record;
use super::remarks::{LogFinder, labelled_remark, remark};
use super::settings::{Settings, setting_in};
use super::survey::{Content, may_be_play, start_in, survey, take_label};
use super::text::{is_blank, quote};
use super::token::{Token, TokenKind};
use crate::Rules;
use std::io::{self, Read};
use std::mem;

const TITLE_CHARACTERS: usize = 200;

/// A stream in which no game ends within so many lines or bytes may never end, and is given up.
const MAX_GAME_LINES: usize = 1_000_000;
const MAX_GAME_BYTES: usize = 64 << 20;

/// One game of a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct GameInFile {
    /// Its place in the file, counted from 1, bad games included.
    pub number: u64,
    /// The line on which it begins.
    pub line: u64,
    /// The game, or an error that names the game, the line, the move and the reason.
    pub record: Result<Record, ReadError>,
}

/// The games of a stream of Sanmill, PlayOK or GoldToken records or plain lists of moves.
///
/// One game is held at a time. The iterator goes on after a bad game, and ends after an I/O error.
///
/// ```
/// use merels_game::notation::Games;
///
/// let file = "Club night\n1. d6 f4 2. d7 *\n1. 5 5 *";
/// let mut games = Games::new(file.as_bytes(), Default::default());
/// assert_eq!(games.next().unwrap()?.record?.moves.len(), 3);
/// let error = games.next().unwrap()?.record.unwrap_err();
/// assert!(error.to_string().starts_with("game 2, line 3: \"5\" (ply 2, Black)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Games<R> {
    lines: Option<Lines<R>>,
    splitter: Splitter,
    /// What is left of the current line, which may hold many games.
    tokens: std::vec::IntoIter<Token>,
    /// The lines and bytes since the last game.
    passed: (usize, usize),
}

/// The rules that the first game of a file states, by its tags or settings. Else the standard ones.
pub fn rules_of_record(start_of_file: &[u8]) -> Rules {
    let first = Games::new(start_of_file, Rules::default()).next().and_then(Result::ok);
    let stated = first.and_then(|game| match game.record {
        Ok(record) => record.meant_rules,
        Err(error) => error.needs.filter(|_| error.cause == Cause::OtherRules),
    });
    stated.unwrap_or_default()
}

impl<R: Read> Games<R> {
    /// Reads games played under `rules`, in any encoding that [`Lines`] takes.
    pub fn new(source: R, rules: Rules) -> Games<R> {
        let splitter = Splitter { rules, lexer: Lexer::new(rules.board()), ..Splitter::default() };
        let tokens = Vec::new().into_iter();
        Games { lines: Some(Lines::new(source)), splitter, tokens, passed: (0, 0) }
    }

    fn take_line(&mut self, Line { number, text }: Line) {
        self.passed.0 += 1;
        self.passed.1 += text.as_ref().map_or(MAX_LINE_BYTES, String::len);
        if self.passed.0 > MAX_GAME_LINES || self.passed.1 > MAX_GAME_BYTES {
            let words = format!(
                "no game ends within the limit of {MAX_GAME_LINES} lines and {} MiB, so the rest \
                 is not read; give a file of games",
                MAX_GAME_BYTES >> 20
            );
            self.splitter.pending = PendingGame::unread(self.splitter.pending.line);
            self.splitter.pending.refuse(number, Cause::TooLong, words);
            return self.give_up();
        }
        match text {
            Ok(text) => self.tokens = self.splitter.begin_line(&text, number).into_iter(),
            Err(error) => {
                // A file that is not text from the outset may be huge, and holds no games.
                let is_hopeless = self.splitter.games == 0 && self.splitter.pending.line.is_none();
                self.splitter.pending.refuse(number, Cause::Malformed, error.to_string());
                if is_hopeless {
                    self.give_up();
                }
            }
        }
    }

    fn give_up(&mut self) {
        self.splitter.close(false);
        self.lines = None;
    }
}

impl<R: Read> Iterator for Games<R> {
    type Item = io::Result<GameInFile>;

    fn next(&mut self) -> Option<io::Result<GameInFile>> {
        while self.splitter.finished.is_empty() {
            if let Some(token) = self.tokens.next() {
                self.splitter.take(token, self.tokens.as_slice());
                continue;
            }
            match self.lines.as_mut()?.next() {
                Some(Ok(line)) => self.take_line(line),
                Some(Err(error)) => {
                    self.lines = None;
                    return Some(Err(error));
                }
                None => {
                    self.splitter.end_of_file();
                    self.lines = None;
                }
            }
        }
        self.passed = (0, 0);
        Some(Ok(self.splitter.finished.remove(0)))
    }
}

/// What has come since the last line of play.
#[derive(Default)]
struct Interlude {
    blank: bool,
    title: Option<String>,
    /// The last line of prose that hangs on the game before, with no blank line between.
    caption: Option<String>,
    /// The refusal of the first line of prose, should it need one, and whether it may be moves.
    remark: Option<(ReadError, bool)>,
    log: LogFinder,
    settings: Option<Settings>,
}

#[derive(Default)]
struct Splitter {
    rules: Rules,
    lexer: Lexer,
    pending: PendingGame,
    interlude: Interlude,
    /// The last block of settings, which holds for every game below it.
    settings: Settings,
    /// The file has shown itself to hold a game on each line.
    game_a_line: bool,
    /// The game before had a title, so prose between it and the next is likely one too.
    has_titles: bool,
    /// The game before began with a label.
    has_labels: bool,
    /// The last placement was in GoldToken's words.
    on_page: bool,
    /// The rest of a GoldToken page is being passed over.
    after_page: bool,
    games: u64,
    finished: Vec<GameInFile>,
}

impl Splitter {
    /// Deals with what the line is as a whole, and gives back its tokens if it is play.
    fn begin_line(&mut self, text: &str, line: u64) -> Vec<Token> {
        let text = text.trim_matches(is_blank);
        if text.is_empty() {
            self.interlude.blank = true;
            return Vec::new();
        }
        if (self.after_page || self.lexer.unclosed().is_some()) && self.resumes(text) {
            self.refuse_unclosed();
            self.after_page = false;
        }
        if self.after_page {
            return Vec::new();
        }
        let is_hidden = self.lexer.unclosed().is_some();
        self.lexer.is_tagged = self.pending.is_tagged;
        let mut tokens = self.lexer.tokens(text, line);
        let is_tag = tokens.first().is_some_and(Token::is_tag);
        if let Some((start, moves)) = start_in(text).filter(|_| !is_hidden && !is_tag) {
            let token = |kind| Token { kind, text: String::new(), line };
            self.lexer = Lexer::new(self.rules.board());
            tokens =
                vec![token(TokenKind::Tag { name: "FEN".to_owned(), value: start.to_owned() })];
            tokens.extend(self.lexer.tokens(moves.unwrap_or_default(), line));
        }
        if let Some((name, value)) = setting_in(text).filter(|_| !is_hidden) {
            self.lexer = Lexer::new(self.rules.board());
            self.interlude.settings.get_or_insert_default().add(name, value, line);
            return Vec::new();
        }
        let label = take_label(&mut tokens);
        match survey(tokens, self.pending.turn.map(|turn| turn + 1)) {
            // A row of dashes is an ornament.
            Content::Play(tokens) if tokens.iter().all(|token| token.kind == TokenKind::Gap) => {
                Vec::new()
            }
            Content::Play(tokens) => {
                self.begin_play(&tokens, label.is_some());
                self.pending.log.add(text, line, &tokens);
                if self.is_labelled_remark(label.as_deref(), &tokens) {
                    self.pending.refuse_with(labelled_remark(text, line));
                }
                tokens
            }
            Content::Prose(tokens) => {
                self.pass_prose(text, line, &tokens);
                Vec::new()
            }
        }
    }

    /// Whether the label before a line's moves shows that they were not played, as `Better:` does.
    fn is_labelled_remark(&mut self, label: Option<&[Token]>, tokens: &[Token]) -> bool {
        let is_admitted = self.pending.labels.admit(label, self.pending.steps);
        // Below a game that has ended, a move or two are no game, unless the label has its number.
        let is_afterthought = self.games > 0
            && self.pending.line.is_none()
            && label.is_some_and(|label| !label.iter().any(Token::is_numeric))
            && !self.has_labels
            && !tokens[0].is_turn()
            && tokens.iter().filter(|token| token.is_step()).count() < 3;
        !is_admitted || is_afterthought
    }

    /// Whether a line surely begins a game, whatever was open before it.
    fn resumes(&self, text: &str) -> bool {
        match &Lexer::new(self.rules.board()).tokens(text, 0)[..] {
            [Token { kind: TokenKind::Tag { .. }, .. }, ..] => true,
            [first, next, ..] if self.after_page => is_turn_one(first, Some(next)) && is_gold(next),
            // In a file without tags nothing else would show the next game.
            [first, next, ..] => {
                is_turn_one(first, Some(next))
                    && self.pending.turn > Some(1)
                    && !self.pending.has_tags()
            }
            _ => false,
        }
    }

    fn refuse_unclosed(&mut self) {
        if let Some((line, problem)) =
            mem::replace(&mut self.lexer, Lexer::new(self.rules.board())).unclosed()
        {
            self.pending.refuse(line, Cause::Malformed, problem);
        }
    }

    fn pass_prose(&mut self, text: &str, line: u64, tokens: &[Token]) {
        // A bracket in a title opens nothing.
        self.lexer = Lexer::new(self.rules.board());
        let is_page_end = text.to_ascii_lowercase().starts_with("quick jump");
        if is_page_end && self.on_page {
            self.close(false);
            (self.after_page, self.interlude) = (true, Interlude::default());
            return;
        }
        let follows_game = !self.interlude.blank && (self.games > 0 || self.pending.steps > 0);
        if text.contains(char::is_alphanumeric) {
            let title = || text.chars().take(TITLE_CHARACTERS).collect();
            if follows_game {
                self.interlude.caption = Some(title());
            } else {
                self.interlude.title.get_or_insert_with(title);
            }
        }
        self.interlude.log.add(text, line, tokens);
        let is_next_row = self.pending.steps > 0
            && tokens[0].bare_number() == Some(self.pending.steps as u32 / 2 + 1)
            && tokens.iter().any(Token::is_named_step);
        let is_suspect = is_next_row || may_be_play(tokens);
        if self.interlude.remark.as_ref().is_none_or(|&(_, was_suspect)| is_suspect && !was_suspect)
        {
            let word = tokens.iter().find(|token| token.kind == TokenKind::Word);
            self.interlude.remark = word.map(|word| (remark(text, word), is_suspect));
        }
    }

    /// Settles what the text before a line of play was, and whether a game ended there.
    fn begin_play(&mut self, tokens: &[Token], is_labelled: bool) {
        let Interlude { blank, title, caption, remark, log, settings } =
            mem::take(&mut self.interlude);
        let first = &tokens[0];
        let is_titled = is_labelled || remark.is_some() || settings.is_some();
        if self.opens_game(first, &tokens[1..], is_titled) {
            self.make_way(first, tokens.get(1));
        } else {
            if self.begins_plain_game(tokens, blank, is_titled) {
                self.close(false);
            }
            // Turn numbers would show a move that was lost among words. Without them nothing does.
            let is_checked =
                self.pending.steps == 0 || self.pending.turn.is_some() || !first.is_step();
            let is_counted = first.bare_number().is_some() && self.on_page;
            let is_log = self.pending.steps == 0 && log.has_moves() && !first.is_turn();
            if let Some((remark, is_suspect)) = remark
                && (is_suspect || is_log || !(is_checked || is_counted))
            {
                self.pending.refuse_with(log.found().filter(|_| is_log).unwrap_or(remark));
            }
        }
        if let Some(settings) = settings.filter(Settings::has_rules) {
            self.settings = settings;
        }
        if self.pending.tokens.is_empty() {
            self.pending.title =
                self.pending.title.take().or(title).or(caption.filter(|_| self.has_titles));
        }
    }

    /// Whether a line of moves without turn numbers cannot be more of the game so far.
    fn begins_plain_game(&mut self, tokens: &[Token], after_blank: bool, is_titled: bool) -> bool {
        let pending = &self.pending;
        if pending.steps == 0 || tokens.iter().any(Token::is_turn) {
            return false;
        }
        let steps = || tokens.iter().filter(|token| token.is_step());
        let leading = steps().take_while(|token| token.is_placement()).count();
        // Beside coordinates a number counts a turn.
        if tokens[0].is_numeric() && steps().any(Token::is_named_step) {
            return false;
        }
        let placements = steps().filter(|token| token.is_placement()).count();
        let both_hands = usize::from(self.rules.hands().total());
        let is_one_line = pending.turn.is_none()
            && pending.tokens.first().map(|token| token.line)
                == pending.tokens.last().map(|t| t.line);
        let overflows = leading >= 3 && pending.placements + placements > both_hands;
        self.game_a_line = is_one_line && (self.game_a_line || overflows);
        let is_placed = pending.placements >= both_hands && pending.turn.is_none();
        (self.game_a_line && leading > 0)
            || (leading >= 3 && (is_titled || placements >= both_hands))
            || (is_placed && leading >= if after_blank { 2 } else { 4 })
    }

    /// `rest` is what follows the token on its line.
    fn opens_game(&self, token: &Token, rest: &[Token], is_titled: bool) -> bool {
        let next = rest.first();
        // Black's first move may have the number again: `1. b6 1... d7`, or `1. b6 1. d7`.
        let is_reply = || {
            let turn = rest.iter().take_while(|token| !token.is_turn()).take(8);
            let is_one_move = turn.filter(|token| token.is_step()).count() <= 1;
            let is_again = self.pending.turn == Some(1) && is_one_move && !is_titled;
            self.pending.steps == 1
                && (is_again || next.is_some_and(|next| next.kind == TokenKind::Gap))
        };
        let is_point =
            !token.is_turn() && self.pending.tokens.last().is_some_and(|t| t.line == token.line);
        token.is_tag() || (is_turn_one(token, next) && !is_reply() && !is_point)
    }

    /// Ends the game so far, as `token` belongs to the head of another.
    fn make_way(&mut self, token: &Token, next: Option<&Token>) {
        let pending = &self.pending;
        let is_again = match &token.kind {
            TokenKind::Tag { name, .. } => {
                ["Event", "FEN"].contains(&name.as_str()) && pending.has_tag(name)
            }
            _ => false,
        };
        let is_stray = pending.steps <= 1 || next.is_some_and(is_gold);
        if pending.turn.is_none() && is_stray && !pending.tokens.iter().any(Token::is_named_step) {
            self.pending.clear_moves();
        }
        if is_again || !self.pending.tokens.is_empty() {
            self.close(false);
        }
    }

    fn take(&mut self, token: Token, rest: &[Token]) {
        if self.opens_game(&token, rest, false) {
            self.make_way(&token, rest.first());
        }
        if token.is_placement() && !token.is_numeric() {
            self.on_page = is_gold(&token);
        }
        match token.kind {
            TokenKind::Tag { name, value } => {
                self.pending.is_tagged |= !token.text.is_empty();
                self.pending.add_tag(name, value, token.line);
            }
            TokenKind::Misspelt if token.is_tag() => {
                let words = format!("{} is not a tag; write [Name \"value\"]", quote(&token.text));
                self.pending.refuse(token.line, Cause::Malformed, words);
            }
            TokenKind::End(result) => {
                self.pending.result = result;
                self.close(true);
            }
            _ => self.pending.add(token),
        }
    }

    fn end_of_file(&mut self) {
        self.refuse_unclosed();
        // Settings below the last game can only be its own.
        if let Some(settings) = self.interlude.settings.take().filter(Settings::has_rules) {
            if let Err(error) = settings.check(self.rules) {
                self.pending.refuse_with(error);
            }
            self.settings = settings;
        }
        // After a result, words are only words.
        let is_open = self.games == 0 || self.pending.line.is_some();
        let log = self.interlude.log.found().filter(|_| self.games == 0 && self.pending.steps == 0);
        let suspect = self.interlude.remark.take().filter(|&(_, is_suspect)| is_suspect && is_open);
        if let Some(error) = log.or(suspect.map(|(remark, _)| remark)) {
            self.pending.refuse_with(error);
        }
        // A position after the last game shows how that ended.
        if self.games == 0 || !self.pending.is_diagram() {
            self.close(false);
        }
    }

    fn close(&mut self, is_ended: bool) {
        let pending = mem::take(&mut self.pending);
        let Some(line) = pending.line else { return };
        self.has_titles = pending.title.is_some();
        self.has_labels = pending.labels.has_any();
        self.games += 1;
        let number = self.games;
        let record = pending.finish(self.rules, &self.settings, is_ended).map_err(|mut error| {
            (error.game, error.line) = (Some(number), error.line.or(Some(line)));
            error
        });
        self.finished.push(GameInFile { number, line, record });
    }
}

fn is_turn_one(token: &Token, next: Option<&Token>) -> bool {
    token.kind == TokenKind::Turn(1)
        || (token.bare_number() == Some(1) && next.is_some_and(Token::is_named_step))
}

/// Whether it is a placement in GoldToken's words.
fn is_gold(token: &Token) -> bool {
    token.is_step() && token.text.starts_with(['P', 'p'])
}
