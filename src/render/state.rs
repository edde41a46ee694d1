//! The whole position as one value, so that a GUI needs no rules code of its own.

use serde::{Serialize, Serializer};

use super::Word;
use crate::board::rule_options::RULE_OPTIONS;
use crate::board::{Base, Player, Point, PointSet, Rules};
use crate::game::{Game, Move};

fn printed(points: impl IntoIterator<Item = Point>) -> Vec<Word<Point>> {
    points.into_iter().map(Word).collect()
}

/// A position, ready to be serialised.
#[derive(Clone, Debug, Serialize)]
pub struct State {
    version: u32,
    width: usize,
    height: usize,
    #[serde(serialize_with = "rule_values")]
    rules: Rules,
    move_number: usize,
    /// `None` once the game is over.
    to_move: Option<Word<Player>>,
    last_move: Option<Turn>,
    over: bool,
    /// The result, or before the end the score as it stands.
    score: String,
    result: Option<ResultState>,
    players: Vec<PlayerState>,
    dots: Vec<DotState>,
    bases: Vec<BaseState>,
    houses: Vec<House>,
}

fn rule_values<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(RULE_OPTIONS.iter().map(|option| (option.name, option.get(rules))))
}

#[derive(Clone, Debug, Serialize)]
struct Turn {
    player: Word<Player>,
    #[serde(rename = "move")]
    action: Word<Move>,
}

#[derive(Clone, Debug, Serialize)]
struct ResultState {
    text: String,
    winner: Option<Word<Player>>,
    margin: Option<f32>,
    ending: &'static str,
}

#[derive(Clone, Debug, Serialize)]
struct PlayerState {
    player: Word<Player>,
    captures: usize,
    territory: usize,
    score: f32,
    grounding_margin: Option<f32>,
    last_move: Option<Word<Move>>,
    last_dot: Option<Word<Point>>,
    resigned: bool,
    /// The free points where a dot of this player would be captured at once.
    suicides: Vec<Word<Point>>,
}

#[derive(Clone, Debug, Serialize)]
struct DotState {
    point: Word<Point>,
    player: Word<Player>,
    /// 0 for a setup dot.
    #[serde(rename = "move")]
    number: usize,
    prisoner: bool,
    was_prisoner: bool,
    grounded: bool,
}

#[derive(Clone, Debug, Serialize)]
struct BaseState {
    owner: Word<Player>,
    area: usize,
    points: Vec<Word<Point>>,
    prisoners: Vec<Word<Point>>,
    outline: Vec<Word<Point>>,
}

#[derive(Clone, Debug, Serialize)]
struct House {
    owner: Word<Player>,
    points: Vec<Word<Point>>,
}

/// Everything that a GUI shows of `game`.
pub fn state(game: &Game) -> State {
    let (board, outcome) = (game.board(), game.outcome());
    let houses_of = |owner| {
        let house = move |inside: PointSet| House { owner: Word(owner), points: printed(inside.iter()) };
        board.houses_of(owner).components().map(house)
    };
    State {
        version: 1,
        width: game.size().width(),
        height: game.size().height(),
        rules: game.rules().in_effect(),
        move_number: game.moves().len(),
        to_move: (!game.is_over()).then_some(Word(game.to_move())),
        last_move: game.moves().last().map(|turn| Turn { player: Word(turn.0), action: Word(turn.1) }),
        over: game.is_over(),
        score: outcome.to_string(),
        result: outcome.ending.map(|ending| ResultState {
            text: outcome.to_string(),
            winner: outcome.winner.map(Word),
            margin: outcome.margin,
            ending: ending.name(),
        }),
        players: game.rules().seats().map(|player| player_state(game, player)).collect(),
        dots: game.size().points().filter_map(|point| dot_state(game, point)).collect(),
        bases: board.bases().into_iter().map(BaseState::from).collect(),
        houses: game.rules().seats().flat_map(houses_of).collect(),
    }
}

fn player_state(game: &Game, player: Player) -> PlayerState {
    let board = game.board();
    PlayerState {
        player: Word(player),
        captures: board.captures(player),
        territory: board.territory(player),
        score: board.score(player),
        grounding_margin: game.rules().allows_grounding().then(|| board.grounding_margin(player)),
        last_move: game.moves().iter().rfind(|turn| turn.0 == player).map(|turn| Word(turn.1)),
        last_dot: game.last_dot(player).map(Word),
        resigned: game.players().all(|other| other != player),
        suicides: printed(game.size().points().filter(|&point| board.is_suicide(player, point))),
    }
}

fn dot_state(game: &Game, point: Point) -> Option<DotState> {
    let board = game.board();
    Some(DotState {
        point: Word(point),
        player: Word(board.dot(point)?),
        number: game.placed_on(point)?,
        prisoner: board.is_prisoner(point),
        was_prisoner: board.was_prisoner(point),
        grounded: board.is_grounded(point),
    })
}

impl From<Base> for BaseState {
    fn from(base: Base) -> Self {
        Self {
            owner: Word(base.owner),
            area: base.points.len(),
            points: printed(base.points),
            prisoners: printed(base.prisoners),
            outline: printed(base.outline),
        }
    }
}
