//! The course of a game as graphs that fit any width, with lettering of one size.

use super::Review;
use crate::board::Player;
use crate::coach::Standing;
use crate::render::{Palette, escaped};

const HEIGHT: f32 = 150.0;
/// The room under a graph for the moves' numbers.
const FOOT: f32 = 20.0;

impl Review {
    /// `height` is from -1 to 1, and above 0 for the first player. `scale` labels the top, the middle and the bottom.
    /// The marks link to `anchor` and a move's number.
    pub(super) fn graph(
        &self,
        title: &str,
        height: impl Fn(Standing) -> f32,
        scale: [String; 3],
        anchor: &str,
    ) -> String {
        let (moves, palette) = ((self.course().len() - 1).max(1), Palette::default());
        let x = |number: usize| 100.0 * number as f32 / moves as f32;
        let y = |height: f32| HEIGHT / 2.0 * (1.0 - height);
        let mut areas = String::new();
        for (player, side) in [(Player::P1, f32::max as fn(f32, f32) -> f32), (Player::P2, f32::min)] {
            let corner =
                |(number, &standing)| format!("{:.2},{:.1} ", x(number), y(side(height(standing), 0.0)));
            let (corners, zero): (String, _) =
                (self.course().iter().enumerate().map(corner).collect(), y(0.0));
            areas += &format!(
                r#"<polygon points="0,{zero} {corners}100,{zero}" fill="{}" fill-opacity="0.3"/>"#,
                palette.of(player)
            );
        }
        let mut parts = vec![format!(
            r#"<svg viewBox="0 0 100 {HEIGHT}" height="{HEIGHT}" preserveAspectRatio="none">{areas}</svg>"#
        )];
        for (label, y) in scale.iter().zip([1.0, 0.0, -1.0].map(y)) {
            parts.push(format!(r##"<line x2="100%" y1="{y}" y2="{y}" stroke="#c3d3e3"/><text x="-6" y="{}" text-anchor="end">{label}</text>"##, y + 4.0));
        }
        for number in (0..=moves).step_by(moves.div_ceil(60) * 10) {
            parts.push(format!(
                r#"<text x="{:.1}%" y="{}" text-anchor="middle">{number}</text>"#,
                x(number),
                HEIGHT + FOOT - 3.0
            ));
        }
        for point in self.turning_points() {
            let (number, colour) = (point.number, palette.of(point.player()));
            let (x, y) = (x(number), y(height(self.course()[number])));
            let radius = if self.decisive() == Some(number) { 9 } else { 6 };
            parts.push(format!(r##"<a href="#{anchor}{number}"><circle cx="{x:.1}%" cy="{y:.1}" r="{radius}" fill="{colour}"><title>{number}</title></circle></a>"##));
        }
        let (title, parts, whole) = (escaped(title), parts.join("\n"), HEIGHT + FOOT);
        format!(
            "<figure class=\"graph\"><figcaption><small>{title}</small></figcaption>\
             <svg width=\"100%\" height=\"{whole}\" font-size=\"13\" fill=\"#6b7785\" aria-label=\"{}\">{parts}</svg></figure>\n",
            title.replace('"', "&quot;")
        )
    }
}
