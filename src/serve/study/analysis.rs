//! The engine's running commentary on one position.

use std::time::Duration;

use serde::Serialize;
use tokio::sync::mpsc;

use super::analysts::{Analysts, Lane};
use crate::board::{Player, Point};
use crate::coach::{GroupStatus, Why};
use crate::engine::{Analysis, Candidate, Engine, Limits, Stop};
use crate::game::{Game, Move};
use crate::refusal::Refusal;
use crate::serve::advice::{self, Layer, adviser};
use crate::serve::limits::{ANALYSIS_SLICES, GLANCE, SLICE};
use crate::serve::refusal::ErrorReply;
use crate::serve::translations::Translations;
use crate::serve::wire::{self, Line, Word};
use crate::serve::words::{Claim, Speaker};

const SHOWN_CANDIDATES: usize = 5;
/// Besides the best, a move needs this many visits for its numbers to mean anything.
const LEAST_VISITS: u64 = 2;
const LONGEST_LINE: usize = 10;

/// All values are from the side of the position's mover, unless a `player` is named.
#[derive(Serialize)]
#[serde(tag = "found", rename_all = "snake_case")]
pub enum Finding {
    /// The engine is at its limit of positions.
    Queued,
    /// `ownership` is in percent.
    Candidates {
        visits: u64,
        candidates: Vec<Choice>,
        ownership: Vec<i8>,
    },
    Why(Verdict),
    /// On the move that led here.
    LastMove(Verdict),
    Groups {
        groups: Vec<Group>,
    },
    Layer {
        name: String,
        layer: Layer,
    },
    Done,
    Failure(ErrorReply),
}

#[derive(Serialize)]
pub struct Choice {
    #[serde(rename = "move")]
    action: Word<Move>,
    win_rate: f32,
    lead: f32,
    visits: u64,
    line: Line,
}

#[derive(Serialize)]
pub struct Verdict {
    player: Word<Player>,
    #[serde(rename = "move")]
    action: Word<Move>,
    mistake: bool,
    words: Translations,
    reasons: Vec<Claim>,
}

#[derive(Serialize)]
pub struct Group {
    owner: Word<Player>,
    fate: &'static str,
    /// Its chance to fall if the opponent moves first.
    risk: f32,
    dots: Vec<Word<Point>>,
    /// How it stands, and then how it is saved or killed.
    claims: Vec<Claim>,
}

impl Choice {
    fn of(candidate: &Candidate) -> Self {
        let Candidate { action, win_rate, lead, visits, ref line, .. } = *candidate;
        let line = wire::line(&line[..line.len().min(LONGEST_LINE)]);
        Self { action: Word(action), win_rate, lead, visits, line }
    }
}

impl Verdict {
    fn of(why: &Why, speaker: &Speaker) -> Self {
        Self {
            player: Word(why.player),
            action: Word(why.action),
            mistake: why.is_mistake,
            words: speaker.say(&why.message()),
            reasons: speaker.claims(why),
        }
    }
}

/// A position, and where what is found about it goes.
#[derive(Clone)]
pub struct Commentator {
    pub game: Game,
    pub speaker: Speaker,
    pub analysts: Analysts,
    pub findings: mpsc::Sender<Finding>,
}

impl Commentator {
    /// A first glance, then the coach's words, and then ever deeper numbers until the position's time is up.
    pub async fn follow(&self) -> Result<(), Refusal> {
        let _place = match self.analysts.positions.try_enter() {
            Some(place) => place,
            None => {
                self.tell(Finding::Queued).await;
                self.analysts.positions.enter().await
            }
        };
        if self.game.is_over() {
            self.judge_last_move().await?;
        } else {
            self.search().await?;
        }
        self.tell(Finding::Done).await;
        Ok(())
    }

    async fn search(&self) -> Result<(), Refusal> {
        let (mut engine, _) = self.deepen(adviser(), &self.analysts.glances, GLANCE).await?;
        let mut explained = None;
        for slice in 1..=ANALYSIS_SLICES {
            let best;
            (engine, best) = self.deepen(engine, &self.analysts.searches, SLICE).await?;
            // The best move can waver, and an explanation costs more than a slice.
            if explained != Some(best) && (slice % 4 == 1 || slice == ANALYSIS_SLICES) {
                self.explain(best).await?;
                explained = Some(best);
            }
            if slice == 1 {
                self.judge_groups().await?;
                self.judge_last_move().await?;
            }
        }
        Ok(())
    }

    async fn deepen(
        &self,
        mut engine: Engine,
        lane: &Lane,
        time: Duration,
    ) -> Result<(Engine, Move), Refusal> {
        let (game, limits) =
            (self.game.clone(), Limits::default().with_endless(true).with_report_every(time));
        let think = move |stop: &Stop| {
            let analysis = engine.think(&game, game.to_move(), &limits, stop, &mut |_| stop.set())?;
            Ok((engine, analysis))
        };
        let (engine, Analysis { chosen, visits, candidates, ownership, .. }) = lane.run(think).await?;
        let is_shown =
            |candidate: &&Candidate| candidate.action == chosen || candidate.visits >= LEAST_VISITS;
        let candidates = candidates.iter().filter(is_shown).take(SHOWN_CANDIDATES).map(Choice::of).collect();
        let ownership = ownership.iter().map(|owner| (100.0 * owner).round() as i8).collect();
        self.tell(Finding::Candidates { visits, candidates, ownership }).await;
        Ok((engine, chosen))
    }

    pub async fn explain(&self, action: Move) -> Result<(), Refusal> {
        let game = self.game.clone();
        let ask =
            move |stop: &Stop| Ok(adviser().why(&game, game.to_move(), Some(action), &coaching(), stop)?);
        let why = self.analysts.searches.run(ask).await?;
        self.tell(Finding::Why(Verdict::of(&why, &self.speaker))).await;
        Ok(())
    }

    async fn judge_last_move(&self) -> Result<(), Refusal> {
        if self.game.moves().last().is_none_or(|turn| turn.1 == Move::Resign) {
            return Ok(());
        }
        let game = self.game.clone();
        let ask = move |stop: &Stop| Ok(adviser().why_played(&game, &coaching(), stop)?);
        if let Some(why) = self.analysts.searches.run(ask).await? {
            self.tell(Finding::LastMove(Verdict::of(&why, &self.speaker))).await;
        }
        Ok(())
    }

    async fn judge_groups(&self) -> Result<(), Refusal> {
        let game = self.game.clone();
        let ask = move |stop: &Stop| Ok(adviser().status(&game, None, &coaching(), stop)?);
        let group = |status: GroupStatus| Group {
            owner: Word(status.owner),
            fate: status.fate.name(),
            risk: 1.0 - status.survival_if_attacked,
            claims: self.speaker.claims_about(&status),
            dots: wire::words(status.dots),
        };
        let groups = self.analysts.searches.run(ask).await?.into_iter().map(group).collect();
        self.tell(Finding::Groups { groups }).await;
        Ok(())
    }

    pub async fn draw_layer(&self, name: String) -> Result<(), Refusal> {
        let (game, asked) = (self.game.clone(), name.clone());
        let layer = self.analysts.searches.run(move |stop| advice::layer(&game, &asked, stop)).await?;
        self.tell(Finding::Layer { name, layer }).await;
        Ok(())
    }

    pub async fn tell(&self, finding: Finding) {
        // If nobody listens, this task is about to be ended.
        let _ = self.findings.send(finding).await;
    }
}

fn coaching() -> Limits {
    Limits::default().with_move_time(2 * SLICE)
}
