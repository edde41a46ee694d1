//! The rating list as an SVG: each engine's interval, and the crosstable beside it.

use std::fmt::{self, Write};

use super::summary::Summary;
use crate::render::{Axis, escaped};

const ROW: f64 = 26.0;
const TOP: f64 = 76.0;
const MARGIN: f64 = 16.0;
const PLOT: f64 = 420.0;
/// The room for the figures after the plot.
const FIGURES: f64 = 170.0;
const CELL: f64 = 38.0;
/// About the width of a letter.
const LETTER: f64 = 7.5;
/// Okabe and Ito's blue and orange, which the colour-blind can tell apart.
const AHEAD: &str = "#0072b2";
const BEHIND: &str = "#d55e00";

impl Summary {
    pub fn chart(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg).expect("a string takes any text");
        svg
    }

    fn draw(&self, svg: &mut String) -> fmt::Result {
        let list = &self.ratings;
        let longest = list.iter().map(|rating| rating.name.chars().count()).max().unwrap_or(0);
        let plot = 2.0 * MARGIN + LETTER * (longest + 4) as f64;
        let table = plot + PLOT + FIGURES;
        let bottom = TOP + ROW * list.len() as f64;
        let (width, height) = (table + CELL * list.len() as f64 + MARGIN, bottom + 2.0 * MARGIN);
        writeln!(
            svg,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' \
             height='{height}' font-family='sans-serif' font-size='12' fill='#222'>\n\
             <rect width='{width}' height='{height}' fill='#fff'/>\n\
             <text x='{MARGIN}' y='28' font-size='17'>Ratings from {} games</text>\n\
             <text x='{plot}' y='50' fill='#666'>Elo, with 95% intervals</text>\n\
             <text x='{table}' y='50' fill='#666'>Points, %</text>",
            self.games
        )?;
        let (low, high) = list
            .iter()
            .fold((0.0, 0.0), |(low, high), rating| (rating.elo.low.min(low), rating.elo.high.max(high)));
        let axis = Axis::covering(low, high, 1.0);
        let x = |elo| plot + PLOT * axis.share(elo);
        for (elo, label) in axis.labels() {
            writeln!(svg, "<path d='M{:.1} {TOP}V{bottom}' stroke='#ddd'/>", x(elo))?;
            writeln!(svg, "<text x='{:.1}' y='{}' text-anchor='middle'>{label}</text>", x(elo), TOP - 6.0)?;
        }
        for (place, rating) in list.iter().enumerate() {
            let (top, number, elo) = (TOP + ROW * place as f64, place + 1, rating.elo);
            let (middle, base) = (top + ROW / 2.0, top + ROW / 2.0 + 4.0);
            let centre = |column: usize| table + CELL * (column as f64 + 0.5);
            if place > 0 && list[place - 1].group != rating.group {
                writeln!(svg, "<path d='M{MARGIN} {top}H{}' stroke='#222'/>", width - MARGIN)?;
            }
            writeln!(
                svg,
                "<text x='{MARGIN}' y='{base}'>{number}. {}</text>\n\
                 <path d='M{:.1} {middle}H{:.1}' stroke='{AHEAD}' stroke-width='2'/>\n\
                 <circle cx='{:.1}' cy='{middle}' r='4' fill='{AHEAD}'/>\n\
                 <text x='{}' y='{base}' text-anchor='end'>{elo}</text>\n\
                 <text x='{}' y='{}' text-anchor='middle'>{number}</text>",
                escaped(&rating.name),
                x(elo.low),
                x(elo.high),
                x(elo.estimate),
                table - MARGIN,
                centre(place),
                TOP - 6.0,
            )?;
            for (column, other) in list.iter().enumerate() {
                let Some((points, games)) = self.points(&rating.name, &other.name) else { continue };
                let share = points / games as f64;
                writeln!(
                    svg,
                    "<rect x='{}' y='{top}' width='{CELL}' height='{ROW}' fill='{}' fill-opacity='{:.2}' \
                     stroke='#fff'/>\n<text x='{}' y='{base}' text-anchor='middle'>{:.0}</text>",
                    centre(column) - CELL / 2.0,
                    if share < 0.5 { BEHIND } else { AHEAD },
                    (share - 0.5).abs() + 0.05,
                    centre(column),
                    100.0 * share
                )?;
            }
        }
        writeln!(svg, "</svg>")
    }
}
