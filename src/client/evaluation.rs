//! What an engine thought of its move, from the reply to `kata-genmove_analyze` or `lz-genmove_analyze`.

use std::fmt;

/// The commands that make a move and tell why, best first, each with what it writes for a sure win.
pub const COMMANDS: [(&str, f32); 2] = [("kata-genmove_analyze", 1.0), ("lz-genmove_analyze", 10_000.0)];

/// From the side of the engine that moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    /// From 0 to 1.
    pub win_rate: f32,
    pub lead: Option<f32>,
    pub visits: Option<u64>,
}

/// The move of a reply, and the last that the reply says about it, or else about its best candidate.
pub fn read(reply: &str, sure_win: f32) -> (&str, Option<Evaluation>) {
    let last = |start| reply.lines().rev().find_map(|line| line.trim().strip_prefix(start));
    let Some(played) = last("play ").map(str::trim) else { return (reply, None) };
    let candidates = || last("info ").into_iter().flat_map(|line| line.split(" info "));
    let vertex = played.split_whitespace().next().unwrap_or_default();
    let is_played = |info: &&str| value(info, "move").is_some_and(|own| own.eq_ignore_ascii_case(vertex));
    let evaluation = candidates().find(is_played).or(candidates().next()).and_then(|info| {
        let number = |key| value(info, key)?.parse().ok().filter(|number: &f32| number.is_finite());
        let visits = candidates().map(|info| value(info, "visits")?.parse::<u32>().ok().map(u64::from));
        Some(Evaluation {
            win_rate: (number("winrate")? / sure_win).clamp(0.0, 1.0),
            lead: number("scoreLead"),
            visits: visits.sum(),
        })
    });
    (played, evaluation)
}

fn value<'a>(info: &'a str, key: &str) -> Option<&'a str> {
    info.split_whitespace().skip_while(|&word| word != key).nth(1)
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "win {:.1}%", 100.0 * self.win_rate)?;
        self.lead.map_or(Ok(()), |lead| write!(f, ", lead {lead:+.1}"))?;
        self.visits.map_or(Ok(()), |visits| write!(f, ", visits {visits}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_evaluation_is_the_last_of_the_move_played() {
        let said = |reply, sure_win| {
            let (played, evaluation) = read(reply, sure_win);
            format!("{played}: {}", evaluation.map_or("-".into(), |evaluation| evaluation.to_string()))
        };
        let kata = "info move 3-5 visits 1 winrate 0.9\r\ninfo move 3-5 visits 16 winrate 0.52 scoreLead 0.75 \
                    pv 3-5 7-1 info move 3-2 visits 9 winrate 0.5 scoreLead -1.5 pv 3-2\r\nplay 3-2";
        assert_eq!(said(kata, 1.0), "3-2: win 50.0%, lead -1.5, visits 25");
        let closing = format!("{kata} auto");
        assert_eq!(said(&closing, 1.0), "3-2 auto: win 50.0%, lead -1.5, visits 25");
        assert_eq!(said("info move D4 visits 7 winrate 125\nplay resign", 1e4), "resign: win 1.2%, visits 7");
        assert_eq!(said("info move D4 winrate NaN\nplay D4", 1.0), "D4: -");
        assert_eq!(said("D4", 1.0), "D4: -");
    }
}
