//! The whole position as one value, so that a GUI needs no rules code of its own.

use serde::{Serialize, Serializer};

use super::Word;
use crate::board::rule_options::RULE_OPTIONS;
use crate::board::{Base, Count, Player, Point, PointSet, Rules};
use crate::game::{Chain, Game, Move, Outcome, RuleSet};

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
    rule_set: &'static str,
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
    /// Each as the base that it would make.
    open_rings: Vec<BaseState>,
    pools: Vec<Pool>,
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
pub struct ResultState {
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
pub struct BaseState {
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

#[derive(Clone, Debug, Serialize)]
struct Pool {
    owner: Word<Player>,
    /// The empty points and the enemy dots that count.
    points: Vec<Word<Point>>,
    prisoners: Vec<Word<Point>>,
    outline: Vec<Word<Point>>,
}

/// Everything that a GUI shows of `game`.
pub fn state(game: &Game) -> State {
    let (board, outcome, count) = (game.board(), game.outcome(), game.count());
    let open_rings = game.rules().seats().flat_map(|player| board.open_rings(player));
    let houses_of = |owner| {
        let house = move |inside: PointSet| House { owner: Word(owner), points: printed(inside.iter()) };
        board.houses_of(owner).components().map(house)
    };
    State {
        version: 1,
        width: game.size().width(),
        height: game.size().height(),
        rules: game.rules().in_effect(),
        rule_set: RuleSet::name_of(game.rules()),
        move_number: game.moves().len(),
        to_move: (!game.is_over()).then_some(Word(game.to_move())),
        last_move: game.moves().last().map(|turn| Turn { player: Word(turn.0), action: Word(turn.1) }),
        over: game.is_over(),
        score: outcome.to_string(),
        result: ResultState::of(outcome),
        players: game.rules().seats().map(|player| player_state(game, &count, player)).collect(),
        dots: game.size().points().filter_map(|point| dot_state(game, point)).collect(),
        bases: board.bases().into_iter().map(BaseState::from).collect(),
        houses: game.rules().seats().flat_map(houses_of).collect(),
        open_rings: open_rings.map(BaseState::from).collect(),
        pools: game.pool_chains().into_iter().filter_map(|chain| pool(game, &count, chain)).collect(),
    }
}

fn pool(game: &Game, count: &Count, outline: Chain) -> Option<Pool> {
    let (owner, inside) = game.board().inside_chain(&outline).ok()?;
    Some(Pool {
        owner: Word(owner),
        points: printed((inside & *count.land(owner)).iter()),
        prisoners: printed(((inside & *count.prisoners(owner)) - *game.board().held_by(owner)).iter()),
        outline: printed(outline),
    })
}

fn player_state(game: &Game, count: &Count, player: Player) -> PlayerState {
    let board = game.board();
    PlayerState {
        player: Word(player),
        captures: board.captures(player),
        territory: board.territory(player),
        score: count.score(player) + game.rules().komi_for(player),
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

impl ResultState {
    /// `None` before the end.
    pub fn of(outcome: Outcome) -> Option<Self> {
        let Outcome { winner, margin, ending } = outcome;
        Some(Self { text: outcome.to_string(), winner: winner.map(Word), margin, ending: ending?.name() })
    }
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
