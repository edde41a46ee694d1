//! The learning curve, as an SVG of charts over the generations.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::assessment::{Calibration, FieldAssessment};
use super::gate::pooled;
use super::state::{GateReport, State};
use crate::render::{Axis, escaped};

const COLUMNS: usize = 3;
/// These are drawn before the other losses.
const MAIN_LOSSES: [&str; 3] = ["total", "policy", "value"];
const CELL: (f64, f64) = (460.0, 290.0);
/// The plot within its cell.
const PLOT_CORNER: (f64, f64) = (58.0, 60.0);
const PLOT: (f64, f64) = (380.0, 186.0);
const HEADING: f64 = 44.0;
/// Okabe and Ito's, which the colour-blind can tell apart.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
/// A longer line has no dots.
const MAX_DOTS: usize = 60;

#[derive(Debug, PartialEq)]
struct Mark {
    generation: u64,
    value: f64,
    /// Its ends may be infinite.
    interval: Option<(f64, f64)>,
    is_filled: bool,
}

struct Series {
    name: String,
    marks: Vec<Mark>,
}

impl Series {
    fn new(name: &str, values: impl Iterator<Item = (u64, Option<f32>)>) -> Self {
        let mark = |(generation, value): (u64, Option<f32>)| {
            Some(Mark { generation, value: value?.into(), interval: None, is_filled: true })
        };
        Self { name: name.into(), marks: values.filter_map(mark).collect() }
    }
}

pub(super) fn draw(state: &State) -> String {
    let charts = charts(state);
    let (width, height) = (COLUMNS as f64 * CELL.0, HEADING + charts.len().div_ceil(COLUMNS) as f64 * CELL.1);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' \
         height='{height}' font-family='sans-serif' font-size='11' fill='#222'>\n\
         <rect width='{width}' height='{height}' fill='#fff'/>\n\
         <text x='{}' y='28' font-size='17'>Learning curve: {} generations, {} games, {:.2} CPU-hours</text>\n",
        PLOT_CORNER.0,
        state.generations,
        state.games,
        state.cpu_seconds / 3600.0
    );
    for (index, (title, series)) in charts.iter().enumerate() {
        let x = (index % COLUMNS) as f64 * CELL.0 + PLOT_CORNER.0;
        let y = HEADING + (index / COLUMNS) as f64 * CELL.1 + PLOT_CORNER.1;
        let _ = writeln!(svg, "<g transform='translate({x} {y})'>");
        let _ = draw_chart(&mut svg, title, series, state.generations);
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

fn charts(state: &State) -> Vec<(String, Vec<Series>)> {
    let at_gates = |name: &str, value: &dyn Fn(&GateReport) -> Option<f32>| {
        Series::new(name, state.gates.iter().map(|gate| (gate.generation, value(gate))))
    };
    let mut sizes = Vec::new();
    for field in state.gates.iter().rev().flat_map(|gate| &gate.assessment.fields) {
        if sizes.len() < COLOURS.len() - 1 && !sizes.contains(&&field.size) {
            sizes.push(&field.size);
        }
    }
    let by_size = |all: Series, value: &dyn Fn(&FieldAssessment) -> Option<f32>| {
        let on = |size: &&String| {
            at_gates(size, &|gate| {
                gate.assessment.fields.iter().find(|field| field.size == **size).and_then(value)
            })
        };
        [all].into_iter().chain(sizes.iter().map(on)).collect()
    };
    let overall = |name: &str, value: fn(Calibration) -> Option<f32>| {
        at_gates(name, &|gate| gate.assessment.calibration.and_then(value))
    };
    let elo = Series {
        name: "each gate with its 95% interval; hollow if it failed".into(),
        marks: elo_marks(state),
    };
    let mut charts = vec![
        ("Elo, summed over the gates that passed".into(), vec![elo]),
        (
            "Brier score".into(),
            by_size(overall("all", |all| Some(all.brier)), &|field| Some(field.calibration?.brier)),
        ),
        (
            "Clear favourites, %".into(),
            vec![
                overall("given", |all| Some(100.0 * all.favourites?.given)),
                overall("won", |all| Some(100.0 * all.favourites?.won)),
            ],
        ),
    ];
    let rank = |name: &String| MAIN_LOSSES.iter().position(|main| main == name).unwrap_or(usize::MAX);
    let names = state.history.iter().flat_map(|report| report.losses.keys());
    for (_, name) in names.map(|name| (rank(name), name)).collect::<BTreeSet<_>>() {
        let all = state.history.iter().map(|report| (report.generation, report.losses.get(name).copied()));
        let series = by_size(Series::new("all", all), &|field| field.losses.get(name).copied());
        charts.push((format!("Held out: {name}"), series));
    }
    let dead_channels = at_gates("", &|gate| Some(gate.assessment.dead_channels as f32));
    charts.push(("Dead channels".into(), vec![dead_channels]));
    charts
}

/// Each gate measures the latest weights against the best, whose own rating is that of the last gate that passed.
fn elo_marks(state: &State) -> Vec<Mark> {
    let mut best = 0.0;
    let mark = |gate: &GateReport| {
        let mut pairs = pooled(&gate.matches);
        let elo = pairs.elo()?;
        // A sweep has no finite estimate, so it is drawn as if one more pair had been level.
        pairs.0[2] += usize::from(elo.estimate.is_infinite());
        let value = best + pairs.elo()?.estimate;
        let interval = Some((best + elo.low, best + elo.high));
        if gate.passed {
            best = value;
        }
        Some(Mark { generation: gate.generation, value, interval, is_filled: gate.passed })
    };
    state.gates.iter().filter_map(mark).collect()
}

fn draw_chart(svg: &mut String, title: &str, series: &[Series], generations: u64) -> std::fmt::Result {
    let (width, height) = PLOT;
    writeln!(svg, "<text y='-32' font-size='13' font-weight='bold'>{}</text>", escaped(title))?;
    let marks = series.iter().flat_map(|series| &series.marks);
    let values =
        marks.flat_map(|mark| mark.interval.map_or([mark.value; 3], |(low, high)| [mark.value, low, high]));
    let values: Vec<_> = values.filter(|value| value.is_finite()).collect();
    if values.is_empty() {
        return writeln!(svg, "<text y='20' fill='#777'>not measured yet</text>");
    }
    let [low, high] = [f64::min, f64::max].map(|pick| values.iter().copied().fold(values[0], pick));
    let least_step = if values.iter().all(|value| value.fract() == 0.0) { 1.0 } else { 0.001 };
    let (across, up) = (Axis::covering(0.0, generations as f64, 1.0), Axis::covering(low, high, least_step));
    let (x, y) = (|value| width * across.share(value), |value| height * (1.0 - up.share(value)));
    for (value, label) in up.labels() {
        let y = y(value);
        writeln!(svg, "<path d='M0 {y:.1}H{width}' stroke='#ddd'/>")?;
        writeln!(svg, "<text x='-6' y='{:.1}' text-anchor='end'>{label}</text>", y + 4.0)?;
    }
    for (value, label) in across.labels() {
        writeln!(svg, "<text x='{:.1}' y='{}' text-anchor='middle'>{label}</text>", x(value), height + 16.0)?;
    }
    writeln!(
        svg,
        "<text x='{}' y='{}' text-anchor='middle' fill='#777'>generation</text>",
        width / 2.0,
        height + 32.0
    )?;
    for (index, (Series { name, marks }, colour)) in series.iter().zip(COLOURS).enumerate() {
        let place = |mark: &Mark| (x(mark.generation as f64), y(mark.value));
        let points: Vec<_> = marks.iter().map(place).map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        writeln!(svg, "<g fill='{colour}' stroke='{colour}' stroke-width='1.5'>")?;
        writeln!(svg, "<text x='{}' y='-14' stroke='none'>{}</text>", 56 * index, escaped(name))?;
        writeln!(svg, "<polyline points='{}' fill='none'/>", points.join(" "))?;
        for mark in marks.iter().filter(|mark| mark.interval.is_some() || marks.len() <= MAX_DOTS) {
            let (across, up) = place(mark);
            if let Some((low, high)) = mark.interval {
                writeln!(svg, "<path d='M{across:.1} {:.1}V{:.1}' opacity='0.5'/>", y(low), y(high))?;
            }
            let fill = if mark.is_filled { colour } else { "#fff" };
            writeln!(svg, "<circle cx='{across:.1}' cy='{up:.1}' r='2.5' fill='{fill}'/>")?;
        }
        writeln!(svg, "</g>")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::gate::{GateMatch, passes};
    use super::super::state::GenerationReport;
    use super::*;
    use crate::arena::Pairs;
    use crate::board::Size;

    fn state_after(results: &[[usize; 5]]) -> State {
        let mut state = State::default();
        for &pairs in results {
            state.generations += 1;
            let (generation, matches) =
                (state.generations, vec![GateMatch::new(Size::default(), Pairs(pairs))]);
            state.gates.push(GateReport {
                generation,
                passed: passes(&matches),
                matches,
                ..GateReport::default()
            });
        }
        state
    }

    #[test]
    fn only_gates_that_pass_raise_the_base_of_the_next() {
        // 75% is 191 Elo. So is a sweep of one pair, with a level one added.
        let state = state_after(&[[1, 0, 0, 0, 3], [3, 0, 0, 0, 1], [0, 0, 0, 0, 1]]);
        let marks = elo_marks(&state);
        assert_eq!(Vec::from_iter(marks.iter().map(|mark| mark.value.round())), [191.0, 0.0, 382.0]);
        assert_eq!(marks[2].interval.unwrap().1, f64::INFINITY);
        let svg = draw(&State::from_bytes(&state.to_bytes()).unwrap());
        assert_eq!(svg, draw(&state));
        assert!(!svg.contains("inf") && !svg.contains("NaN"), "{svg}");
    }

    #[test]
    fn names_from_the_state_stay_text() {
        let mut state = state_after(&[]);
        let losses = [("<b>".into(), 1.5)].into();
        state.history.push(GenerationReport { losses, ..GenerationReport::default() });
        assert!(draw(&state).contains("Held out: &lt;b"));
    }
}
