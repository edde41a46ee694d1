//! Reviews as data: a line of JSON for a game, and a table of moves.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{LargestLoss, Mistake, Review, ReviewedMove, TurningPoint};
use crate::board::Player;
use crate::catalogue::{Language, Message};
use crate::text::printable;

#[derive(Serialize)]
struct Line<'a> {
    version: u32,
    file: &'a str,
    game: usize,
    result: Option<String>,
    decisive: Option<usize>,
    players: Vec<Side<'a>>,
    text: Vec<String>,
    largest_loss: Option<&'a LargestLoss>,
    turning_points: Vec<Told<'a>>,
    moves: &'a [ReviewedMove],
}

#[derive(Serialize)]
struct Side<'a> {
    player: Player,
    name: Option<&'a str>,
    accuracy: Option<f32>,
    mistakes: BTreeMap<Mistake, usize>,
}

#[derive(Serialize)]
struct Told<'a> {
    #[serde(flatten)]
    point: &'a TurningPoint,
    mistake: Mistake,
    text: Vec<String>,
}

impl Review {
    /// One line, for game number `game` of `file`.
    pub(crate) fn json(&self, file: &str, game: usize, language: Language) -> String {
        let text = |messages: Vec<Message>| messages.iter().map(|message| message.say(language)).collect();
        let side = |player| Side {
            player,
            name: self.record.name(player),
            accuracy: self.accuracy(player),
            mistakes: self.mistakes(player),
        };
        let told = |point| Told { point, mistake: point.mistake(), text: text(point.messages()) };
        let line = Line {
            version: 1,
            file,
            game,
            result: self.game.is_over().then(|| self.game.outcome().to_string()),
            decisive: self.decisive(),
            players: self.game.rules().seats().map(side).collect(),
            text: text(self.headline()),
            largest_loss: self.findings.largest_loss.as_ref(),
            turning_points: self.turning_points().iter().map(told).collect(),
            moves: self.moves(),
        };
        serde_json::to_string(&line).expect("all keys are text") + "\n"
    }
}

/// In the catalogue's languages. Spreadsheets know them by three letters or more.
const MONTHS: &str = "january february march april may june july august september october november december \
    январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь \
    styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad grudzień";

fn is_date(text: &str) -> bool {
    let letters = String::from_iter(text.chars().filter(|c| c.is_alphabetic())).to_lowercase();
    let is_month = letters.chars().count() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(&letters));
    text.contains(|c: char| c.is_ascii_digit()) && (letters.is_empty() || is_month)
}

/// A user's text as a cell that no spreadsheet takes for a formula, a number or a date.
fn cell(text: &str) -> String {
    let text = printable(text);
    let is_number = text.trim().parse::<f64>().is_ok_and(f64::is_finite);
    if is_number || is_date(&text) || text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text
    }
}

/// A row for each move of the reviews, which come with their file and their number in it.
pub(crate) fn csv<'a>(reviews: impl IntoIterator<Item = (&'a str, usize, &'a Review)>) -> String {
    const SOUND: &str = "rows of one length fit in memory";
    // Some spreadsheets split at semicolons, but none within quotes.
    let mut table =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    let columns = ["file", "game", "number", "player", "name", "move", "best", "winrate", "lead", "loss"];
    table.write_record(columns).expect(SOUND);
    for (file, game, review) in reviews {
        for &ReviewedMove { number, player, action, best, win_rate, lead, loss } in review.moves() {
            let name = cell(review.record.name(player).unwrap_or_default());
            table
                .serialize((cell(file), game, number, player, name, action, best, win_rate, lead, loss))
                .expect(SOUND);
        }
    }
    String::from_utf8(table.into_inner().expect(SOUND)).expect("the cells are text")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_would_turn_into_something_else_is_guarded() {
        for name in ["Mar-1", "SEPT2", "1 мар", "3-paź", "1/2", "1e5", " =1+1"] {
            assert_eq!(cell(name), format!("'{name}"));
        }
        for name in ["May", "Marek1", "ma1", "игрок 7"] {
            assert_eq!(cell(name), name);
        }
    }
}
