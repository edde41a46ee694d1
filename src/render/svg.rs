//! The position as a drawing on squared paper.
//!
//! It has no ids and no style sheet, so any number of drawings can stand in one HTML page.

use super::{Palette, summary};
use crate::board::{Player, Point};
use crate::game::Game;
use crate::text::printable;

/// The side of a square of the paper.
const CELL: usize = 24;
/// From the picture's edge to the outermost line.
const MARGIN: usize = 40;
const CAPTION_LINE: usize = 22;
/// A generous mean width of a character of the caption.
const CAPTION_CHAR: usize = 8;
const LONGEST_NAME: usize = 40;
const PAPER: &str = "#fdfcf7";
const INK: &str = "#2b3440";
pub const FOR: &str = "#f5a300";
pub const AGAINST: &str = "#6f5a9e";

/// A value for each point, in the order of [`Size::points`](crate::Size::points).
#[derive(Clone, Debug)]
pub struct Heat {
    pub title: String,
    pub values: Vec<f32>,
}

/// How [`svg`] draws.
#[derive(Clone, Debug, Default)]
pub struct SvgStyle {
    pub palette: Palette,
    /// Number the dots of the moves after this many, from 1.
    pub numbers_after: Option<usize>,
    pub heat: Option<Heat>,
    /// Points to put a square round.
    pub marked: Vec<Point>,
    /// Points to put on a colour, and the caption's line that explains the colours.
    pub tints: Option<(Vec<(Point, &'static str)>, String)>,
    /// The players' names, in turn order.
    pub names: [Option<String>; 4],
}

struct Drawing<'a> {
    game: &'a Game,
    style: &'a SvgStyle,
    elements: Vec<String>,
}

/// An `<svg>` element, which is also a whole file.
pub fn svg(game: &Game, style: &SvgStyle) -> String {
    let mut drawing = Drawing::of_field(game, style);
    drawing.coordinates(Point::at(1, 1), Point::at(game.size().width(), game.size().height()));
    let size = drawing.caption();
    drawing.finish((0, 0), size)
}

/// The part of the field round `subject`, with no caption. On a small screen its dots are still large.
pub fn svg_detail(game: &Game, style: &SvgStyle, subject: &[Point]) -> String {
    const SURROUNDINGS: usize = 4;
    let span = |of: fn(Point) -> usize, side: usize| {
        let places = || subject.iter().copied().map(of);
        let low = places().min().map_or(1, |low| low.saturating_sub(SURROUNDINGS).max(1));
        (low, places().max().map_or(side, |high| (high + SURROUNDINGS).min(side)))
    };
    let (columns, rows) = (span(Point::x, game.size().width()), span(Point::y, game.size().height()));
    let (low, high) = (Point::at(columns.0, rows.0), Point::at(columns.1, rows.1));
    let mut drawing = Drawing::of_field(game, style);
    let ((left, bottom), (right, top)) = (drawing.centre(low), drawing.centre(high));
    let (corner, size) =
        ((left - MARGIN, top - MARGIN), (right - left + 2 * MARGIN, bottom - top + 2 * MARGIN));
    // A frame of paper hides the rest of the field.
    drawing.elements.push(format!(
        r#"<path d="M{} {}h{}v{}H{0}z" fill="none" stroke="{PAPER}" stroke-width="{}"/>"#,
        corner.0,
        corner.1,
        size.0,
        size.1,
        2 * MARGIN - CELL
    ));
    drawing.coordinates(low, high);
    drawing.finish(corner, size)
}

/// Text as it can stand between tags.
pub fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Heat {
    /// The lowest and the highest value, with 0 between them.
    fn range(&self) -> (f32, f32) {
        let finite = self.values.iter().filter(|value| value.is_finite());
        finite.fold((0.0, 0.0), |(low, high), &value| (value.min(low), value.max(high)))
    }
}

impl<'a> Drawing<'a> {
    fn of_field(game: &'a Game, style: &'a SvgStyle) -> Self {
        let mut drawing = Self { game, style, elements: Vec::new() };
        drawing.heat();
        drawing.grid();
        drawing.pools();
        drawing.bases();
        drawing.marks();
        drawing.dots();
        drawing.last_moves();
        drawing
    }

    fn finish(self, (x, y): (usize, usize), (width, height): (usize, usize)) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\" \
             font-family=\"Helvetica, Arial, sans-serif\" stroke-linejoin=\"round\" role=\"img\">\n\
             <title>Dots, {}: {}</title>\n<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{}\n</svg>\n",
            self.game.size(),
            summary::status(self.game),
            self.elements.join("\n"),
        )
    }

    fn centre(&self, point: Point) -> (usize, usize) {
        (MARGIN + (point.x() - 1) * CELL, MARGIN + (self.game.size().height() - point.y()) * CELL)
    }

    /// Where the grid ends, right and bottom.
    fn corner(&self) -> (usize, usize) {
        self.centre(Point::at(self.game.size().width(), 1))
    }

    fn circle(&mut self, (x, y): (usize, usize), radius: f32, paint: &str) {
        self.elements.push(format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#));
    }

    fn label(&mut self, (x, y): (usize, usize), size: usize, colour: &str, number: usize) {
        let y = y as f32 + size as f32 * 0.36;
        self.elements.push(format!(r#"<text x="{x}" y="{y:.1}" font-size="{size}" text-anchor="middle" fill="{colour}">{number}</text>"#));
    }

    fn polygon(&mut self, ring: &[Point], owner: Player, paint: &str) {
        let corners: Vec<_> =
            ring.iter().map(|&point| self.centre(point)).map(|(x, y)| format!("{x},{y}")).collect();
        let colour = self.style.palette.of(owner);
        self.elements.push(format!(
            r#"<polygon points="{}" fill="{colour}" stroke="{colour}" {paint}/>"#,
            corners.join(" ")
        ));
    }

    fn heat(&mut self) {
        let Some(heat) = &self.style.heat else { return };
        let (low, high) = heat.range();
        for (point, &value) in self.game.size().points().zip(&heat.values) {
            // Most points are bad, some very bad, and they must not drown the few good ones.
            let (colour, opacity) =
                if value > 0.0 { (FOR, 0.85 * value / high) } else { (AGAINST, 0.25 * value / low) };
            if self.game.board().is_free(point) && (0.01..1.0).contains(&opacity) {
                let (x, y) = self.centre(point);
                let (x, y) = (x - CELL / 2, y - CELL / 2);
                self.elements.push(format!(
                    r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{colour}" fill-opacity="{opacity:.2}"/>"#
                ));
            }
        }
    }

    /// The lines run half a square past the outermost points, as on a page of an exercise book.
    fn grid(&mut self) {
        let (size, (right, bottom)) = (self.game.size(), self.corner());
        let (near, overhang) = (MARGIN - CELL / 2, CELL / 2);
        let mut path = String::new();
        for column in 1..=size.width() {
            let (x, _) = self.centre(Point::at(column, 1));
            path += &format!("M{x} {near}V{}", bottom + overhang);
        }
        for row in 1..=size.height() {
            let (_, y) = self.centre(Point::at(1, row));
            path += &format!("M{near} {y}H{}", right + overhang);
        }
        self.elements.push(format!(r##"<path d="{path}" stroke="#c3d3e3" fill="none"/>"##));
    }

    /// Numbers the columns and rows from `low` to `high`, on all four sides.
    fn coordinates(&mut self, low: Point, high: Point) {
        const COLOUR: &str = "#6b7785";
        let ((left, bottom), (right, top)) = (self.centre(low), self.centre(high));
        for (column, x) in (low.x()..).zip((left..=right).step_by(CELL)) {
            [top - CELL, bottom + CELL].into_iter().for_each(|y| self.label((x, y), 11, COLOUR, column));
        }
        for (row, y) in (low.y()..=high.y()).rev().zip((top..).step_by(CELL)) {
            [left - CELL, right + CELL].into_iter().for_each(|x| self.label((x, y), 11, COLOUR, row));
        }
    }

    /// What the count gives to each player beyond their bases, or where it gives nothing, the open rings.
    fn pools(&mut self) {
        let (game, mut chains) = (self.game, self.game.pool_chains());
        if !game.counts_pools() {
            let rings = game.rules().seats().flat_map(|player| game.board().open_rings(player));
            chains.extend(rings.map(|ring| ring.outline));
        }
        for chain in &chains {
            if let Some(owner) = chain.first().and_then(|&point| self.game.board().dot(point)) {
                self.polygon(
                    chain,
                    owner,
                    r#"fill-opacity="0.08" stroke-width="1.2" stroke-dasharray="3 3""#,
                );
            }
        }
    }

    fn bases(&mut self) {
        for base in self.game.board().bases() {
            self.polygon(&base.outline, base.owner, r#"fill-opacity="0.2" stroke-width="2.2""#);
        }
    }

    fn marks(&mut self) {
        let tints = self.style.tints.iter().flat_map(|tints| tints.0.iter().copied());
        for (point, colour) in self.style.marked.iter().map(|&point| (point, FOR)).chain(tints) {
            let (x, y) = self.centre(point);
            let (x, y) = (x - CELL / 2, y - CELL / 2);
            self.elements.push(format!(
                r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{colour}" fill-opacity="0.45"/>"#
            ));
        }
    }

    fn dot_radius(&self) -> f32 {
        if self.style.numbers_after.is_some() { 9.5 } else { 5.5 }
    }

    fn dots(&mut self) {
        let (game, radius) = (self.game, self.dot_radius());
        for point in game.size().points() {
            let Some(player) = game.board().dot(point) else { continue };
            let (centre, colour) = (self.centre(point), self.style.palette.of(player));
            let ink = if game.board().is_prisoner(point) {
                self.circle(
                    centre,
                    radius - 0.9,
                    &format!(r#"fill="{PAPER}" stroke="{colour}" stroke-width="1.8""#),
                );
                INK
            } else {
                self.circle(centre, radius, &format!(r#"fill="{colour}""#));
                if colour.is_light() { INK } else { "#fff" }
            };
            let number = self.style.numbers_after.and_then(|after| game.placed_on(point)?.checked_sub(after));
            if let Some(number) = number.filter(|&number| number > 0) {
                self.label(centre, [11, 9, 7][(number.ilog10() as usize).clamp(1, 3) - 1], ink, number);
            }
        }
    }

    fn last_moves(&mut self) {
        let radius = if self.style.numbers_after.is_some() { 12.0 } else { 9.0 };
        for player in self.game.rules().seats() {
            if let Some(point) = self.game.last_dot(player) {
                let paint =
                    format!(r#"fill="none" stroke="{}" stroke-width="1.8""#, self.style.palette.of(player));
                self.circle(self.centre(point), radius, &paint);
            }
        }
    }

    /// Each line, with the colour of the dot before it.
    fn caption_lines(&self) -> Vec<(Option<String>, String)> {
        let player_line = |player: Player| {
            let name = self.style.names[player.index()].as_deref().map(|name| {
                match name.char_indices().nth(LONGEST_NAME) {
                    Some((end, _)) => format!(" {}…", &name[..end]),
                    None => format!(" {name}"),
                }
            });
            let line =
                format!("{player}{}: {}", name.unwrap_or_default(), summary::holdings(self.game, player));
            (Some(self.style.palette.of(player).to_string()), line)
        };
        let mut lines: Vec<_> = self.game.rules().seats().map(player_line).collect();
        lines.push((None, summary::status(self.game)));
        lines.extend(self.style.heat.iter().map(|heat| {
            let (low, high) = heat.range();
            (None, format!("{}: amber up to {high:+.2}, violet down to {low:.2}", heat.title))
        }));
        lines.extend(self.style.tints.iter().map(|tints| (None, tints.1.clone())));
        lines
    }

    /// Writes the lines under the field, and returns the size of the whole picture.
    fn caption(&mut self) -> (usize, usize) {
        let (right, bottom) = self.corner();
        let (left, mut width, mut y) = (MARGIN, right + MARGIN, bottom + MARGIN);
        for (colour, line) in self.caption_lines() {
            y += CAPTION_LINE;
            if let Some(colour) = colour {
                self.circle((left - CELL / 2, y - 5), 5.5, &format!(r#"fill="{colour}""#));
            }
            width = width.max(left + CAPTION_CHAR * line.chars().count() + CELL / 2);
            self.elements.push(format!(
                r#"<text x="{left}" y="{y}" font-size="14" fill="{INK}">{}</text>"#,
                escaped(&line)
            ));
        }
        (width, y + CAPTION_LINE * 3 / 4)
    }
}
