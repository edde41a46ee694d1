//! Hints and layers.

use serde::Serialize;

use super::bot;
use super::limits::SEARCH_TIME;
use super::translations::Translations;
use super::wire::{self, Analyser, Line, Word};
use super::words::{Claim, Speaker};
use crate::board::{Player, Point};
use crate::catalogue::Message;
use crate::engine::{AnalyserInfo, Engine, Limits, Settings, Stop};
use crate::game::{Game, Move};
use crate::refusal::Refusal;

#[derive(Serialize)]
pub struct Hint {
    player: Word<Player>,
    #[serde(rename = "move")]
    action: Word<Move>,
    /// The rings to close with it, where capture is optional.
    chains: Vec<Vec<Word<Point>>>,
    win_rate: f32,
    lead: f32,
    why: Vec<Claim>,
    reasons: Vec<Reason>,
    line: Line,
}

#[derive(Serialize)]
struct Reason {
    analyser: String,
    score: f32,
    reasons: Vec<String>,
    words: Vec<Translations>,
    dots: Vec<Word<Point>>,
}

#[derive(Serialize)]
pub struct Layer {
    player: Word<Player>,
    values: Vec<f32>,
}

pub fn adviser() -> Engine {
    bot::engine(Settings { resign: false, ..Settings::default() })
}

/// Limits of `fifths` fifths of the time that one request gets.
fn limits(fifths: u32) -> Limits {
    Limits { move_time: Some(SEARCH_TIME * fifths / 5), ..Limits::default() }
}

pub fn analysers() -> Vec<Analyser> {
    let describe = |AnalyserInfo { name, about, .. }| {
        let title = Message::new(format!("analyser-{name}"));
        let words = title.clone().variant("about").or(&about).in_all_languages();
        Analyser { title: title.or(&name).in_all_languages(), words, name, about }
    };
    adviser().analysers().into_iter().map(describe).collect()
}

pub fn hint(game: &Game, speaker: &Speaker, stop: &Stop) -> Result<Hint, Refusal> {
    let (mut engine, player) = (adviser(), game.to_move());
    // The coach takes twice its limits.
    let why = engine.why(game, player, None, &limits(2), stop)?;
    let chosen = why.action;
    let explanations = match chosen.point() {
        Some(point) => engine.explain(game, player, Some(point), &limits(1), stop)?,
        None => Vec::new(),
    };
    let shares = explanations.into_iter().flat_map(|explanation| explanation.shares);
    let reasons = shares.filter(|share| !share.reasons.is_empty()).map(|share| Reason {
        analyser: share.analyser,
        score: share.score,
        reasons: share.reasons,
        words: share.messages.iter().map(Message::in_all_languages).collect(),
        dots: wire::words(share.dots),
    });
    Ok(Hint {
        player: Word(player),
        action: Word(chosen),
        chains: why.chains.iter().cloned().map(wire::words).collect(),
        win_rate: why.win_rate,
        lead: why.lead,
        why: [speaker.remark(&why.message())].into_iter().chain(speaker.claims(&why)).collect(),
        reasons: reasons.collect(),
        line: wire::line(&why.line),
    })
}

/// The layer of an analyser, or `total`, or `ownership`.
pub fn layer(game: &Game, name: &str, stop: &Stop) -> Result<Layer, Refusal> {
    let (mut engine, player) = (adviser(), game.to_move());
    let values = match name {
        "ownership" => engine.think(game, player, &limits(2), stop, &mut |_| {})?.ownership,
        _ => engine.layer_until(game, player, name, stop)?,
    };
    Ok(Layer { player: Word(player), values })
}
