//! Games with their search statistics, and the files that hold them: one line of JSON a game.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::variant::Variant;
use super::{TrainError, at, in_use};
use crate::ai::closing;
use crate::ai::decision::closing_move;
use crate::board::{Player, Point, Rules, Size};
use crate::game::{Game, Move};
use crate::journal::{Encoded, Journal, Line, Reader};

const FORMAT: &str = "tochki-selfplay";
/// Version 1 lacks `variant`, `haste`, `closing` and plies without a place, and so reads as it is.
const VERSION: u32 = 2;
/// About twice the points of the largest field.
const MAX_LEAD: f32 = 6000.0;
pub(super) const EXTENSION: &str = "jsonl";

/// The first line of a file.
#[derive(Serialize, Deserialize, PartialEq)]
struct Header {
    format: String,
    version: u32,
    /// What was asked for, so that another command cannot continue the file.
    #[serde(default)]
    plan: String,
}

/// A point as its place in reading order, from 0.
pub(super) type Place = u16;

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub(super) struct Ply {
    /// 1 or 2.
    pub player: u8,
    /// Absent for a pass, or the grounding that ends a game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
    /// The search's win, from -1 to 1, and lead, both for the first player, and its chance of a draw.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<(f32, f32, f32)>,
    /// The search's [`Verdict::haste`](crate::ai::Verdict::haste) for the first player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub haste: Option<f32>,
    /// The search's share for grounding or passing, in thousandths, where that was a choice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closing: Option<u16>,
    /// The search's share for each point, in thousandths. Empty if the move is not one to learn from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub policy: Vec<(Place, u16)>,
}

/// A game of two from an empty field. Where capture is optional, rings were closed as [`closing`] does.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub(crate) struct TrainingGame {
    pub(super) number: u64,
    pub(super) size: (usize, usize),
    #[serde(default, skip_serializing_if = "Variant::is_sport")]
    pub(super) variant: Variant,
    pub(super) komi: f32,
    /// 1, 0 or -1 for the first player; absent if the game has no result.
    pub(super) win: Option<f32>,
    pub(super) plies: Vec<Ply>,
}

impl Ply {
    pub fn unsearched(size: Size, player: Player, point: impl Into<Option<Point>>) -> Self {
        Self {
            player: player.index() as u8 + 1,
            place: point.into().map(|point| size.index(point) as Place),
            verdict: None,
            haste: None,
            closing: None,
            policy: Vec::new(),
        }
    }

    /// One wild value would ruin a net. Estimates do overshoot, so the bounds are loose.
    fn has_sound_values(&self, komi: f32) -> bool {
        let (win, lead, draw) = self.verdict.unwrap_or_default();
        [win, draw, self.haste.unwrap_or(0.0)].iter().all(|share| share.abs() <= 3.0)
            && lead.abs() <= MAX_LEAD + komi.abs()
    }

    pub fn mover(&self) -> Player {
        if self.player == 1 { Player::P1 } else { Player::P2 }
    }
}

pub(super) fn point_at(size: Size, place: Place) -> Point {
    let place = usize::from(place);
    Point::at(place % size.width() + 1, size.height() - place / size.width())
}

impl TrainingGame {
    /// A game that people played, with each move as the one to learn. `None` unless its rules are the sport rules.
    pub fn from_game(game: &Game, number: u64) -> Option<Self> {
        let (size, rules) = (game.size(), game.rules());
        let setup = game.setup().iter().map(|&(player, point)| Ply::unsearched(size, player, point));
        let moves = game.moves().iter().filter_map(|&(player, action)| {
            let ply = Ply::unsearched(size, player, action.point()?);
            Some(Ply { policy: vec![(ply.place?, 1000)], ..ply })
        });
        let winner = game.is_over().then(|| game.outcome().winner);
        let win = winner.map(|winner| winner.map_or(0.0, |winner| Player::P1.sign_of(winner)));
        let size = (size.width(), size.height());
        let (variant, plies) = (Variant::Sport, setup.chain(moves).collect());
        let stored = Self { number, size, variant, komi: rules.komi, win, plies };
        let is_sport = Rules { komi: 0.0, suicide: true, grounding: true, ..*rules } == Rules::default();
        (is_sport && stored.replay().is_ok()).then_some(stored)
    }

    /// The game at its end.
    pub(super) fn replay(&self) -> Result<Game, String> {
        let size = Size::new(self.size.0, self.size.1).map_err(|error| error.to_string())?;
        let mut game = Game::new(size, self.variant.rules(self.komi)).map_err(|error| error.to_string())?;
        if self.win.is_some_and(|win| win.abs() > 1.0) {
            return Err("a result is from -1 to 1".into());
        }
        for (number, ply) in (1..).zip(&self.plies) {
            let mut places = ply.policy.iter().map(|share| share.0).chain(ply.place);
            if places.any(|place| usize::from(place) >= size.area()) || !(1..=2).contains(&ply.player) {
                return Err(format!("move {number} names a point or a player that the game does not have"));
            }
            if !ply.has_sound_values(self.komi) {
                return Err(format!("move {number} has a verdict that no search gives"));
            }
            let action =
                ply.place.map_or(closing_move(game.board()), |place| Move::Dot(point_at(size, place)));
            closing::play_in(&mut game, ply.mover(), action)
                .map_err(|error| format!("move {number}: {error}"))?;
        }
        Ok(game)
    }
}

/// Reads a file's header and games.
fn read(lines: &mut Reader, path: &Path) -> Result<(Option<Header>, Vec<TrainingGame>), TrainError> {
    let (mut header, mut games) = (None, Vec::new());
    for line in lines {
        let Line { number, bytes: line } = line.map_err(at(path))?;
        let bad_line = |cause: String| at(path)(format!("line {number}: {cause}"));
        if header.is_some() {
            let game: TrainingGame =
                serde_json::from_slice(&line).map_err(|error| bad_line(error.to_string()))?;
            game.replay().map_err(bad_line)?;
            games.push(game);
        } else {
            header = serde_json::from_slice(&line).ok().filter(|header: &Header| header.format == FORMAT);
            match &header {
                None => return Err(at(path)("not a file of self-play games")),
                Some(header) if !(1..=VERSION).contains(&header.version) => {
                    return Err(at(path)("these games need a newer tochki"));
                }
                Some(_) => {}
            }
        }
    }
    Ok((header, games))
}

pub(super) fn read_games(path: &Path) -> Result<Vec<TrainingGame>, TrainError> {
    Ok(read(&mut Reader::open(path).map_err(at(path))?, path)?.1)
}

/// A file that games are appended to.
pub(super) struct GameFile(Journal);

impl GameFile {
    /// Creates the file, or continues it and returns the games that it has.
    pub fn open(path: &Path, plan: &str) -> Result<(Self, Vec<TrainingGame>), TrainError> {
        let mut lines = Reader::lock(path).map_err(at(path))?.ok_or_else(|| in_use(path))?;
        let (header, games) = read(&mut lines, path)?;
        if let Some(header) = header.as_ref().filter(|header| header.plan != plan) {
            return Err(at(path)(format!(
                "it was begun with other settings ({}); choose another folder or seed",
                header.plan
            )));
        }
        let mut journal = lines.into_journal().map_err(at(path))?;
        if header.is_none() {
            let header = Header { format: FORMAT.into(), version: VERSION, plan: plan.into() };
            journal.append(&[Encoded::of(&header)]).map_err(at(path))?;
        }
        Ok((Self(journal), games))
    }

    /// Returns once the games are on disk.
    pub fn append(&mut self, games: &[TrainingGame]) -> Result<(), TrainError> {
        self.0.append(&Vec::from_iter(games.iter().map(Encoded::of))).map_err(at(self.0.path()))
    }
}
