//! What a pocket database costs in time and memory, and how its wins compare with the shortest.

use clap::Parser;
use merels::play::{DrawRules, Game, Level, Player};
use merels::sample::{self, Order, Selection};
use merels::{Error, OpenOptions, Position, Stats, Tablebase, Value};
use merels_benches::{Sampler, timed};
use std::path::{Path, PathBuf};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Measures a pocket database, by one thread's CPU time, with the files in the page cache.
#[derive(Parser)]
struct Args {
    /// The pocket database's directory
    pocket: PathBuf,
    /// A database of the same rules with `dtm` for every subspace of movement
    #[arg(long)]
    full: Option<PathBuf>,
    /// How many moves of games to time
    #[arg(long, default_value_t = 10_000)]
    moves: usize,
    /// How many won positions of each kind to play out
    #[arg(long, default_value_t = 200)]
    wins: u64,
}

/// The seconds of each move, with its position.
#[derive(Default)]
struct Times(Vec<(f64, Position)>);

impl Times {
    fn play(&mut self, base: &Tablebase, player: &mut Player, game: &mut Game) -> Result<()> {
        let (ply, seconds) = timed(|| player.choose(base, game));
        self.0.push((seconds, *game.position()));
        Ok(game.play(ply?.ok_or("a game that goes on has a move")?)?)
    }

    fn report(&self, name: &str) {
        let mean = self.0.iter().map(|time| time.0).sum::<f64>() / self.0.len() as f64;
        if let Some((most, at)) = self.0.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
            println!(
                "{} moves {name}: mean {mean:.4} s, slowest {most:.2} s at {at}",
                self.0.len()
            );
        }
    }
}

fn movement(stats: &Stats) -> Stats {
    let mut movement = stats.clone();
    movement.subspaces.retain(|stats| stats.subspace.is_movement());
    movement
}

/// Mean milliseconds, each in a database that has just been opened: no block, model or search is kept.
fn cold(directory: &Path, positions: &[Position]) -> Result<f64> {
    let mut all = 0.0;
    for position in positions {
        let base = Tablebase::open(directory)?;
        let (value, seconds) = timed(|| base.value(position));
        all += value.map(|_| seconds)?;
    }
    Ok(1e3 * all / positions.len() as f64)
}

fn report_values(directory: &Path) -> Result<()> {
    let mut options = OpenOptions::default();
    options.cache_bytes = 0;
    let base = Tablebase::open_with(directory.to_owned(), &options)?;
    let (stats, mut sampler) = (base.stats(), Sampler::new(base.rules()));
    let scattered = sampler.scattered(&movement(&stats), 20_000)?;
    println!("a value in movement, just opened: {:.3} ms", cold(directory, &scattered[..500])?);
    let (done, seconds) = timed(|| scattered.iter().try_for_each(|at| base.value(at).map(drop)));
    done?;
    println!("the same, with models loaded: {:.4} ms", 1e3 * seconds / scattered.len() as f64);
    let mut mean = |subspace, count| -> Result<_> {
        let positions = (0..count).map(|_| sampler.within(subspace));
        Ok((
            cold(directory, &positions.collect::<std::result::Result<Vec<_>, Error>>()?)?,
            subspace,
        ))
    };
    let placement = stats.subspaces.iter().filter(|stats| !stats.subspace.is_movement());
    let mut means = placement.map(|stats| mean(stats.subspace, 4)).collect::<Result<Vec<_>>>()?;
    means.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut means =
        means.iter().take(12).map(|rough| mean(rough.1, 100)).collect::<Result<Vec<_>>>()?;
    means.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (milliseconds, subspace) in means.iter().take(3) {
        println!("slowest placements, just opened: {subspace}, {milliseconds:.1} ms a value");
    }
    Ok(())
}

/// The perfect player's moves against each level in turn, as White and as Black.
fn report_games(base: &Tablebase, moves: usize) -> Result<()> {
    let mut times = Times::default();
    for (seed, &level) in (0..).zip(Level::ALL.iter().cycle()) {
        if times.0.len() >= moves {
            break;
        }
        let mut game = Game::new(Position::start(base.rules())?);
        let (mut perfect, mut other) =
            (Player::new(Level::Perfect, seed), Player::new(level, !seed));
        while game.ending().is_none() {
            if game.moves().len() as u64 % 2 == seed % 2 {
                times.play(base, &mut perfect, &mut game)?;
            } else {
                Times::default().play(base, &mut other, &mut game)?;
            }
        }
    }
    times.report("in games");
    // Only Linux tells what is not mapped from files.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().filter(|line| line.starts_with("RssAnon")).for_each(|line| println!("{line}"));
    Ok(())
}

/// Plays a won position out against the defence of `full`, asking the winner afresh at each move.
fn play_out(
    winner: &Tablebase,
    full: &Tablebase,
    start: Position,
    draws: DrawRules,
    times: &mut Times,
) -> Result<Game> {
    let mut game = Game::new(start);
    game.set_draw_rules(draws);
    let mut player = Player::new(Level::Perfect, 0);
    while game.ending().is_none() {
        if game.position().turn() == start.turn() {
            times.play(winner, &mut player, &mut game)?;
        } else {
            Times::default().play(full, &mut player, &mut game)?;
        }
    }
    Ok(game)
}

fn report_wins(pocket: &Tablebase, directory: &Path, count: u64) -> Result<()> {
    let mates = Tablebase::open(directory)?;
    let mut options = OpenOptions::default();
    options.metric = Some(merels::Metric::Dtc);
    let conversions = Tablebase::open_with(directory.to_owned(), &options)?;
    let stats = movement(&mates.stats());
    let longest = stats.subspaces.iter().filter_map(|stats| stats.dtc.as_ref()?.longest_win);
    let mut kinds =
        vec![("the longest win of each ending", Vec::from_iter(longest.map(|win| win.position)))];
    for (name, dtc) in [("any wins", "1..1000"), ("wins with a dtc of 41 to 100", "41..100")] {
        let mut order = Order::new(Selection::Uniform { count, seed: 1993 });
        (order.value, order.dtc) = (Some(Value::Win), Some(dtc.parse()?));
        let wins = sample::Sampler::new(&conversions, &order)?.map(|win| Ok(win?.position));
        kinds.push((name, wins.collect::<Result<_>>()?));
    }
    for (name, wins) in kinds {
        let (mut times, mut plies, mut most_over) = (Times::default(), [0; 4], 0);
        let (mut in_time, mut crossed) = (0, 0);
        for &start in &wins {
            let found = mates.probe(&start)?;
            let [dtc, dtm] =
                [found.dtc, found.dtm].map(|plies| plies.map_or(0, |plies| usize::from(plies.0)));
            let stage = play_out(pocket, &conversions, start, DrawRules::NONE, &mut times)?;
            let removal = stage.moves().iter().position(|ply| !ply.removed().is_empty());
            let to_removal = removal.map_or(stage.moves().len(), |before| before + 1);
            let whole = play_out(pocket, &mates, start, DrawRules::NONE, &mut Times::default())?;
            if [&stage, &whole]
                .iter()
                .any(|game| game.ending().and_then(|end| end.winner()) != Some(start.turn()))
            {
                return Err(format!("{start} was not won").into());
            }
            if dtc > 180 {
                println!(
                    "  {start}: {to_removal} plies for a dtc of {dtc}, {} for a dtm of {dtm}",
                    whole.moves().len()
                );
            }
            for (sum, more) in plies.iter_mut().zip([to_removal, dtc, whole.moves().len(), dtm]) {
                *sum += more;
            }
            most_over = most_over.max(to_removal.saturating_sub(dtc));
            let is_won = |winner| -> Result<bool> {
                let mut draws = DrawRules::of(&start.rules());
                draws.no_capture_limit = Some(DrawRules::CUSTOMARY_LIMIT);
                let game = play_out(winner, &conversions, start, draws, &mut Times::default())?;
                Ok(game.ending().and_then(|ending| ending.winner()).is_some())
            };
            if is_won(&conversions)? {
                in_time += 1;
                crossed += usize::from(!is_won(pocket)?);
            }
        }
        let [to_removal, dtc, whole, dtm] = plies.map(|sum| sum as f64 / wins.len() as f64);
        println!("{name}, {}:", wins.len());
        println!(
            "  to the removal {to_removal:.2} plies for a dtc of {dtc:.2}, at most {most_over} more"
        );
        println!("  to the end {whole:.1} plies for a dtm of {dtm:.1}");
        println!(
            "  drawn by the 100-ply rule: {crossed} of the {in_time} that the dtc player wins"
        );
        times.report("in these");
    }
    Ok(())
}

fn main() -> Result<()> {
    let args = Args::parse();
    let pocket = Tablebase::open(&args.pocket)?;
    report_games(&pocket, args.moves)?;
    report_values(&args.pocket)?;
    args.full.map_or(Ok(()), |full| report_wins(&pocket, &full, args.wins))
}
