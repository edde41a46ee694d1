//! Results as people read them.

use std::fmt::{self, Display, Formatter};

use super::ending_name::EndingName;
use super::match_game::GameResult;
use super::stats::{Elo, SprtState, Verdict};
use super::summary::{Standing, Summary};

impl Display for GameResult {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [first, second] = &self.engines;
        write!(f, "game {}: {first} vs {second}: {} by {}", self.game, self.result, self.ending)?;
        self.detail.as_ref().map_or(Ok(()), |detail| write!(f, " ({detail})"))
    }
}

impl Display for Elo {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        let [estimate, low, high] = [self.estimate, self.low, self.high].map(|elo| elo.round() + 0.0);
        write!(f, "{estimate:+} ({low:+} to {high:+})")
    }
}

impl Display for SprtState {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { test, llr, bound, pairs, verdict } = self;
        write!(
            f,
            "SPRT {},{}: LLR {llr:.2} (-{bound:.2} to {bound:.2}) after {pairs} pairs: ",
            test.elo0, test.elo1
        )?;
        match verdict {
            Some(Verdict::H0) => write!(f, "H0 accepted, the gain is less than {} Elo", test.elo1),
            Some(Verdict::H1) => write!(f, "H1 accepted, the gain is more than {} Elo", test.elo0),
            None => f.write_str("undecided"),
        }
    }
}

impl Standing {
    fn score_line(&self) -> String {
        let elo = self.elo.map(|elo| format!(", Elo {elo}")).unwrap_or_default();
        format!("+{} ={} -{}, {:.1}%{elo}", self.wins, self.draws, self.losses, 100.0 * self.score)
    }

    fn row(&self) -> [String; 9] {
        [
            self.name.clone(),
            self.wins.to_string(),
            self.draws.to_string(),
            self.losses.to_string(),
            format!("{:.1}%", 100.0 * self.score),
            format!("{:+.1}", self.mean_margin),
            format!("{:.1}", self.dots_lost_per_game),
            format!("{:.4}", self.seconds_per_move),
            self.elo.map_or("-".into(), |elo| elo.to_string()),
        ]
    }
}

impl Summary {
    /// The first engine's running score.
    pub fn score_line(&self) -> String {
        let llr = self.sprt.map(|state| format!(", LLR {:.2}", state.llr)).unwrap_or_default();
        format!("{}{llr}", self.engines[0].score_line())
    }

    fn write_table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let titles =
            ["Engine", "Wins", "Draws", "Losses", "Score", "Margin", "Dots lost", "s/move", "Elo (95%)"];
        let mut ranked: Vec<_> = self.engines.iter().collect();
        if ranked.len() > 2 {
            ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        }
        let rows = [titles.map(String::from)].into_iter().chain(ranked.into_iter().map(Standing::row));
        write_columns(f, &rows.map(Vec::from).collect::<Vec<_>>())
    }

    /// The rating list, and beside it each engine's points against each other one.
    fn write_ratings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for group in self.ratings.chunk_by(|a, b| a.group == b.group) {
            if group[0].group > 1 {
                f.write_str("\nNo games link these to the engines above:")?;
            }
            let titles = ["Rating list", "Elo (95%)", "Over the next"].map(String::from);
            let mut rows = vec![titles.into_iter().chain((1..=group.len()).map(|n| n.to_string())).collect()];
            for (rating, place) in group.iter().zip(1..) {
                let over_next = rating.over_next.map(|lead| lead.to_string()).unwrap_or_default();
                let own = [format!("{place}. {}", rating.name), rating.elo.to_string(), over_next];
                let points = group.iter().map(|other| match self.points(&rating.name, &other.name) {
                    Some((points, games)) => format!("{points}/{games}"),
                    None => "-".into(),
                });
                rows.push(own.into_iter().chain(points).collect());
            }
            writeln!(f)?;
            write_columns(f, &rows)?;
        }
        Ok(())
    }
}

/// The first column is set to the left, and the others to the right.
fn write_columns(f: &mut Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for row in rows {
        write!(f, "{:1$}", row[0], widths[0])?;
        row.iter().zip(&widths).skip(1).try_for_each(|(cell, width)| write!(f, "  {cell:>width$}"))?;
        writeln!(f)?;
    }
    Ok(())
}

fn list(counts: impl Iterator<Item = (EndingName, usize)>) -> String {
    counts.map(|(ending, count)| format!("{ending} {count}")).collect::<Vec<_>>().join(", ")
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_table(f)?;
        if self.engines.len() > 2 {
            self.write_ratings(f)?;
        }
        let matches = if self.matches > 1 { format!(", in {} matches", self.matches) } else { String::new() };
        writeln!(f, "\nGames: {} of {}{matches}", self.games, self.games_planned)?;
        if self.repeated > 0 {
            writeln!(f, "Repeated games: {}, whose pairs do not count towards Elo", self.repeated)?;
        }
        write!(f, "Endings: {}", list(self.endings.iter()))?;
        for engine in &self.engines {
            let is_forfeit = |&(ending, count): &(EndingName, usize)| ending.is_forfeit() && count > 0;
            let forfeits = list(engine.lost_by.iter().filter(is_forfeit));
            if !forfeits.is_empty() {
                write!(f, "\nForfeited by {}: {forfeits}", engine.name)?;
            }
        }
        for pairing in &self.pairings {
            let opponent = pairing.opponent.as_deref().unwrap_or_default();
            write!(
                f,
                "\n{} vs {opponent}: {}, pairs {:?}",
                pairing.name,
                pairing.score_line(),
                pairing.pairs.0
            )?;
        }
        self.sprt.map_or(Ok(()), |state| write!(f, "\n{state}"))
    }
}
