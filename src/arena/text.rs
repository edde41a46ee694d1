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
        let rows: Vec<_> =
            [titles.map(String::from)].into_iter().chain(ranked.into_iter().map(Standing::row)).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        for row in &rows {
            write!(f, "{}{}", row[0], " ".repeat(width(0) - row[0].chars().count()))?;
            (1..row.len()).try_for_each(|column| write!(f, "  {:>1$}", row[column], width(column)))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

fn list(counts: impl Iterator<Item = (EndingName, usize)>) -> String {
    counts.map(|(ending, count)| format!("{ending} {count}")).collect::<Vec<_>>().join(", ")
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_table(f)?;
        writeln!(f, "\nGames: {} of {}", self.games, self.games_planned)?;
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
