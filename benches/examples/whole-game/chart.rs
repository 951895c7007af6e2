//! Time a position by phase, as stacked bars.

use merels::{Metric, SolveReport};

const COLOURS: [&str; 9] = [
    "#999999", "#0072b2", "#56b4e9", "#009e73", "#f0e442", "#e69f00", "#d55e00", "#cc79a7",
    "#333333",
];
const LEFT: f64 = 80.0;
const LONGEST_BAR: f64 = 460.0;

fn text(x: f64, y: usize, words: &str) -> String {
    format!("<text x='{x:.0}' y='{y}'>{words}</text>\n")
}

fn bar(x: f64, y: usize, (width, height): (f64, usize), colour: &str) -> String {
    format!("<rect x='{x:.1}' y='{y}' width='{width:.1}' height='{height}' fill='{colour}'/>\n")
}

pub fn draw(metric: Metric, solves: &[(u8, SolveReport)]) -> String {
    let nanoseconds = |report: &SolveReport| -> Vec<f64> {
        report
            .phases
            .iter()
            .map(|(_, time)| 1e9 * time.as_secs_f64() / report.positions as f64)
            .collect()
    };
    let slowest =
        solves.iter().map(|(_, report)| nanoseconds(report).iter().sum()).fold(0.0, f64::max);
    let legend = 56 + 34 * solves.len();
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 620 {}' width='620' font-family='sans-serif' font-size='13'>\n",
        legend + 70
    );
    svg += &bar(0.0, 0, (620.0, legend + 70), "#ffffff");
    svg += &text(12.0, 24, &format!("Wall time a position, solving with {metric}"));
    for (row, (stones, report)) in solves.iter().enumerate() {
        let (y, mut x, times) = (42 + 34 * row, LEFT, nanoseconds(report));
        svg += &text(12.0, y + 17, &format!("{stones} stones"));
        for (time, colour) in times.iter().zip(COLOURS) {
            svg += &bar(x, y, (LONGEST_BAR * time / slowest, 24), colour);
            x += LONGEST_BAR * time / slowest;
        }
        svg += &text(x + 8.0, y + 17, &format!("{:.1} ns", times.iter().sum::<f64>()));
    }
    let phases = solves.iter().take(1).flat_map(|(_, report)| &report.phases);
    for (place, ((name, _), colour)) in phases.zip(COLOURS).enumerate() {
        let (x, y) = (12.0 + 200.0 * (place / 3) as f64, legend + 20 * (place % 3));
        svg += &(bar(x, y, (12.0, 12), colour) + &text(x + 18.0, y + 11, name));
    }
    svg + "</svg>\n"
}
