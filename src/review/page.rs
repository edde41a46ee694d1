//! The review as one HTML page that needs nothing else.

use super::{Branch, Reason, Review, TurningPoint};
use crate::ai::closing::play_in;
use crate::board::Player;
use crate::render::{Palette, SvgStyle, escaped, svg};

const STYLE: &str = "\
body{font:17px/1.5 system-ui,sans-serif;color:#2b3440;background:#fdfcf7;max-width:1300px;margin:auto;padding:1em}\
svg{max-width:100%;height:auto}h2{margin:2em 0 .3em}figure{margin:0}\
.pair{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(100%,420px),1fr));gap:1.5em}\
.pair figcaption{min-height:6em}small{color:#6b7785}";

const WIDTH: f32 = 1000.0;
const HEIGHT: f32 = 260.0;
const MARGIN: f32 = 40.0;

impl Review {
    pub fn page(&self) -> String {
        let title = escaped(&self.title());
        let sections: String = self.turning_points.iter().map(|point| self.section(point)).collect();
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n\
             <title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n<p>{}</p>\n\
             <figure>{}<figcaption><small>The lead that the engine expects for {}, in dots, by move. \
             In the diagrams the line is numbered, and squares mark the dots at stake.</small></figcaption></figure>\n\
             {sections}</html>\n",
            escaped(&self.verdict()),
            self.graph(),
            escaped(&self.name(Player::P1)),
        )
    }

    fn section(&self, point: &TurningPoint) -> String {
        let figure = |branch: &Branch, reasons: &[Reason], caption: String| {
            let mut game = point.before.clone();
            branch.line.iter().for_each(|&(player, action)| {
                play_in(&mut game, player, action).expect("the line was tried")
            });
            let marked = reasons.iter().flat_map(|reason| reason.dots.iter().copied()).collect();
            let style = SvgStyle { numbers_after: Some(point.number - 1), marked, ..SvgStyle::default() };
            format!("<figure><figcaption>{}</figcaption>{}</figure>", escaped(&caption), svg(&game, &style))
        };
        format!(
            "<h2 id=\"move-{}\">{}</h2>\n<div class=\"pair\">{}{}</div>\n",
            point.number,
            escaped(&self.heading(point)),
            figure(&point.played, &point.answer_reasons, point.about_played()),
            figure(&point.better, &point.reasons, point.about_better()),
        )
    }

    fn graph(&self) -> String {
        let reach = self.course.iter().map(|standing| standing.lead.abs()).fold(2.0, f32::max).ceil();
        let moves = (self.course.len() - 1).max(1);
        let x = |number: usize| MARGIN + (WIDTH - 2.0 * MARGIN) * number as f32 / moves as f32;
        let y = |lead: f32| HEIGHT / 2.0 - (HEIGHT / 2.0 - MARGIN / 1.5) * lead / reach;
        let palette = Palette::default();
        let mut parts = Vec::new();
        for (player, side) in [(Player::P1, f32::max as fn(f32, f32) -> f32), (Player::P2, f32::min)] {
            let corners = self
                .course
                .iter()
                .enumerate()
                .map(|(n, standing)| format!("{:.1},{:.1}", x(n), y(side(standing.lead, 0.0))));
            let (corners, zero, colour) = (corners.collect::<Vec<_>>().join(" "), y(0.0), palette.of(player));
            parts.push(format!(r#"<polygon points="{MARGIN},{zero} {corners} {},{zero}" fill="{colour}" fill-opacity="0.3"/>"#, x(moves)));
        }
        for lead in [reach, 0.0, -reach] {
            let (y, right) = (y(lead), WIDTH - MARGIN);
            parts.push(format!(r##"<path d="M{MARGIN} {y}H{right}" stroke="#c3d3e3"/><text x="{}" y="{}" text-anchor="end">{lead}</text>"##, MARGIN - 6.0, y + 4.0));
        }
        for number in (0..=moves).step_by(moves.div_ceil(100) * 10) {
            parts.push(format!(
                r#"<text x="{:.1}" y="{}" text-anchor="middle">{number}</text>"#,
                x(number),
                HEIGHT - 6.0
            ));
        }
        for point in &self.turning_points {
            let (number, colour) = (point.number, palette.of(point.mover()));
            let (x, y) = (x(number), y(self.course[number].lead));
            parts.push(format!(r##"<a href="#move-{number}"><circle cx="{x:.1}" cy="{y:.1}" r="6" fill="{colour}"><title>Move {number}</title></circle></a>"##));
        }
        format!(
            r##"<svg viewBox="0 0 {WIDTH} {HEIGHT}" font-size="13" fill="#6b7785" role="img" aria-label="The lead by move">{}</svg>"##,
            parts.join("\n")
        )
    }
}
