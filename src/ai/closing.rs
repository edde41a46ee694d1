//! When to close a ring, where capture is optional.
//!
//! An open ring keeps its empty points, which count half, and closing one takes no turn. So it can wait until the next
//! dot of an enemy would break it, or capture with the help of the dots in it. That follows from the position alone,
//! so the forecast's moves stay points.

use crate::board::{Board, IllegalMove, Placed, Player, Point, PointSet, Scoring};
use crate::game::{Chain, FullMove, Game, Move, Step};

/// Puts a dot on a free point as the engine does under the rules in force. One undo takes it back.
#[inline]
pub(crate) fn play(board: &mut Board, player: Player, point: Point) -> Placed {
    if !board.rules().has_optional_capture() {
        return board.place(player, point);
    }
    let before = board.captures(player);
    board.place_open(player, point);
    close_what_is_due(board, player);
    if board.captures(player) > before { Placed::Captured } else { Placed::Quiet }
}

/// Makes a move in `game` as the engine does.
pub(crate) fn play_in(game: &mut Game, player: Player, action: Move) -> Result<(), IllegalMove> {
    match action {
        Move::Dot(point) if game.rules().has_optional_capture() => {
            let chains = game.with_dot(player, point, |board| close_what_is_due(board, player))?;
            game.apply(Step::Written(player, point, chains))
        }
        _ => game.play(player, action),
    }
}

/// The rings that [`play`] chooses to close with a move. Its dot must be on a free point.
pub(crate) fn chains(board: &Board, (player, action): (Player, Move)) -> Vec<Chain> {
    let Some(point) = action.point().filter(|_| board.rules().has_optional_capture()) else {
        return Vec::new();
    };
    let mut board = board.clone();
    board.place_open(player, point);
    close_what_is_due(&mut board, player)
}

/// The move with the rings that the engine would close, if it says nothing of rings. This is what a bare vertex means
/// from a client that knows no more. An illegal move is left for the game to refuse.
pub(crate) fn completed(game: &Game, player: Player, full: FullMove) -> FullMove {
    let is_open = full.is_bare(game.rules()) && game.check_can_move(player).is_ok();
    if is_open && full.action.point().is_some_and(|point| game.board().is_free(point)) {
        FullMove::with_chains(full.action, chains(game.board(), (player, full.action)))
    } else {
        full
    }
}

/// Calls `look` on the position as a player reads it: a ring that can be closed in time is as good as a base.
/// The count stays that of the real position.
pub(crate) fn with_captures_assumed<T>(
    board: &mut Board,
    mover: Player,
    look: impl FnOnce(&mut Board) -> T,
) -> T {
    if !board.rules().has_optional_capture() {
        return look(board);
    }
    board.checkpoint();
    for owner in [mover].into_iter().chain(board.rules().seats().filter(|&other| other != mover)) {
        for region in board.open_regions(owner) {
            if board.is_closable(owner, &region)
                && (owner == mover || attacks(board, mover, &region).is_empty())
            {
                board.assume_closed(owner, &region);
            }
        }
    }
    let seen = look(board);
    board.undo();
    seen
}

/// The moves that bear on open rings, which [`with_captures_assumed`] hides: the points from which an enemy would
/// break a ring, or threaten to. A ring that has to be closed loses its half points, so both sides want them.
pub(crate) fn ring_moves(board: &mut Board, mover: Player) -> PointSet {
    let mut moves = PointSet::EMPTY;
    if !board.rules().has_optional_capture() || board.rules().scoring != Scoring::Zagram {
        return moves;
    }
    let seats = board.rules().seats();
    for owner in seats.clone() {
        for region in board.open_regions(owner) {
            for enemy in seats.clone().filter(|&enemy| enemy != owner && [owner, enemy].contains(&mover)) {
                let now = attacks(board, enemy, &region);
                now.iter().flatten().for_each(|&point| moves.insert(point));
                if !now.is_empty() {
                    // A narrower ring round the attackers would spare the rest of the pool.
                    let land = region & *board.free();
                    moves
                        .extend(land.iter().filter(|&point| owner == mover && board.may_close(owner, point)));
                    continue;
                }
                for point in (region & *board.free() & board.held_by(enemy).grown_diagonally()).iter() {
                    board.place_open(enemy, point);
                    if !attacks(board, enemy, &region).is_empty() {
                        moves.insert(point);
                    }
                    board.undo();
                }
            }
        }
    }
    moves
}

/// For each of `points`, the land that a dot there spares `player` from losing by the rings that are due.
pub(crate) fn land_kept(board: &mut Board, player: Player, points: &PointSet) -> Vec<(Point, f32)> {
    board.checkpoint();
    let is_due = !close_what_is_due(board, player).is_empty();
    let left = is_due.then(|| board.count().halves(player));
    board.undo();
    let kept = |point| {
        let halves = left.map_or(0, |left| {
            play(board, player, point);
            let halves = board.count().halves(player);
            board.undo();
            halves.saturating_sub(left)
        });
        (point, halves as f32 / 2.0)
    };
    points.iter().map(kept).collect()
}

/// If a ring of `player` cannot wait for their next turn, a point for the dot that closing it takes.
pub(crate) fn waiting_dot(board: &mut Board, player: Player) -> Option<Point> {
    if !board.rules().has_optional_capture() {
        return None;
    }
    let is_due = |board: &mut Board, region: &PointSet| {
        board.rules().scoring != Scoring::Zagram || is_safer_closed(board, player, region)
    };
    let due = board.open_regions(player).into_iter().find(|region| is_due(board, region))?;
    // Neither the edge nor the new base can lose the dot.
    let free = *board.free();
    (free - *board.inner()).first().or((free & due).first()).or(free.first())
}

/// Closes the rings of `player` that cannot wait, as a part of the last change. Returns their chains.
fn close_what_is_due(board: &mut Board, player: Player) -> Vec<Chain> {
    let mut regions = board.open_regions(player);
    if regions.is_empty() {
        return Vec::new();
    }
    // With extra turns, closing earns one, and the enemy may get two moves in a row.
    let rules = *board.rules();
    if rules.scoring != Scoring::Zagram || rules.extra_turn || wins_by_closing(board, player) {
        return board.close_all(player);
    }
    // Closing a cheap ring may spare a dear one.
    regions.sort_by_cached_key(|region| (*region & *board.free()).len());
    let mut chains = Vec::new();
    for region in &regions {
        let is_full = (*region & *board.free()).is_empty();
        if board.is_closable(player, region) && (is_full || is_safer_closed(board, player, region)) {
            chains.push(board.close(player, region));
        }
    }
    chains
}

fn wins_by_closing(board: &mut Board, player: Player) -> bool {
    board.rules().instant_win > 0 && {
        board.checkpoint();
        board.close_all(player);
        let wins = board.instant_winner() == Some(player);
        board.undo();
        wins
    }
}

/// Whether some attack on the ring round `region` costs its owner at least as much as closing it does.
fn is_safer_closed(board: &mut Board, owner: Player, region: &PointSet) -> bool {
    board.rules().seats().filter(|&enemy| enemy != owner).any(|enemy| {
        attacks(board, enemy, region).into_iter().any(|attack| {
            let open = lead_after(board, owner, enemy, attack);
            board.checkpoint();
            board.close(owner, region);
            let closed = lead_after(board, owner, enemy, attack);
            board.undo();
            closed >= open
        })
    })
}

/// The lead of `owner` in half points, once `enemy` has put a dot on `attack`, if they can, and closed their rings.
fn lead_after(board: &mut Board, owner: Player, enemy: Player, attack: Option<Point>) -> isize {
    match attack.filter(|&point| board.is_free(point)) {
        Some(point) => board.place_open(enemy, point),
        None => board.checkpoint(),
    }
    board.close_all(enemy);
    let count = board.count();
    let lead = if board.instant_winner() == Some(enemy) {
        isize::MIN
    } else {
        count.halves(owner) as isize - count.halves(enemy) as isize
    };
    board.undo();
    lead
}

/// The points from which `enemy` would capture along a chain that runs through `region`. `None` stands for a ring of
/// theirs that needs no more dots.
fn attacks(board: &Board, enemy: Player, region: &PointSet) -> Vec<Option<Point>> {
    let (held, free) = (board.held_by(enemy), *board.free());
    let beside = region.grown();
    let touches = |prey: &PointSet| !(*prey & beside).is_empty();
    // Such a chain has its new dot in the region, or joins the dots that are there.
    let points = (region.flooded_diagonally(held).grown_diagonally() | *region) & free;
    let completes = |&point: &Point| board.new_prey(enemy, point).is_some_and(|prey| touches(&prey));
    let is_ready = board.open_regions(enemy).iter().any(touches);
    is_ready.then_some(None).into_iter().chain(points.iter().filter(completes).map(Some)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::diagram::game_under;
    use crate::board::Player::{P1, P2};
    use crate::{Engine, Limits, Rules, Settings, Size, Stop};

    const CORNER: Point = Point::at(1, 1);

    /// A ring of the first player round one dot and one empty point, and `row` over it.
    fn ring(rules: Rules, row: &str) -> Board {
        game_under(rules, &[".......", row, "..XX...", ".XO.X..", "..XX...", "......."]).board().clone()
    }

    #[test]
    fn a_ring_stays_open_while_nothing_can_break_it() {
        let mut board = ring(Rules::POLISH, ".......");
        assert_eq!(play(&mut board, P1, CORNER), Placed::Quiet);
        assert_eq!((board.captures(P1), board.count().halves(P1)), (0, 3));
    }

    #[test]
    fn a_ring_is_closed_when_the_next_dot_would_break_it() {
        let rows = [".......", "..O....", ".OXX...", ".XO.X..", "..XX...", "......."];
        // The dot on 3-4 has one more way out, through 4-4, which has two.
        assert!(chains(game_under(Rules::POLISH, &rows).board(), (P1, Move::Dot(CORNER))).is_empty());
        let rows = [".......", "..OO...", ".OXXO..", ".XO.X..", "..XX...", "......."];
        let mut board = game_under(Rules::POLISH, &rows).board().clone();
        assert_eq!(ring_moves(&mut board, P1), PointSet::of(Point::at(4, 3)));
        assert_eq!(play(&mut board, P1, CORNER), Placed::Captured);
        assert_eq!((board.captures(P1), board.count().halves(P1)), (1, 2));
    }

    #[test]
    fn no_level_passes_while_a_ring_is_about_to_be_broken() {
        let game = game_under(Rules::POLISH, &["OOOOOX", "OOOOOX", "OOXXOX", "OXO.XX", "XXXXX."]);
        for level in [1, 5] {
            let (mut engine, limits) =
                (Engine::new(Settings::default().with_level(level)), Limits::default().with_visits(20));
            let analysis = engine.think(&game, P1, &limits, &Stop::default(), &mut |_| {}).unwrap();
            assert_eq!(analysis.chains.len(), 1, "level {level} plays {}", analysis.chosen);
        }
    }

    #[test]
    fn a_ring_is_closed_at_once_where_waiting_gains_nothing() {
        let polish = Rules::POLISH;
        for rules in [
            Rules { scoring: Scoring::Dots, ..polish },
            Rules { extra_turn: true, ..polish },
            Rules { instant_win: 1, ..polish },
        ] {
            assert_eq!(chains(&ring(rules, "......."), (P1, Move::Dot(CORNER))).len(), 1, "{rules:?}");
        }
        assert_eq!(chains(&ring(polish, "......."), (P1, Move::Dot(Point::at(4, 3)))).len(), 1);
    }

    #[test]
    fn a_ring_is_read_as_closed_unless_the_mover_can_break_it() {
        let is_read_as_closed = |rows: &[&str], mover| {
            let mut board = game_under(Rules::POLISH, rows).board().clone();
            with_captures_assumed(&mut board, mover, |board| board.captures(P1) == 1)
        };
        let weak = [".......", "..OO...", ".OXXO..", ".XO.X..", "..XX...", "......."];
        let sound = [".......", "..OO...", ".OXX...", ".XO.X..", "..XX...", "......."];
        assert!(
            is_read_as_closed(&sound, P2) && is_read_as_closed(&weak, P1) && !is_read_as_closed(&weak, P2)
        );
    }

    /// The slow twin of the attacks: every free point is tried.
    fn worst_reply(board: &mut Board, owner: Player) -> isize {
        let free = *board.free();
        free.iter().map(|point| lead_after(board, owner, owner.opponent(), Some(point))).min().unwrap_or(0)
    }

    #[test]
    fn random_games_replay_as_chains_and_leave_no_ring_open_that_costs_more_than_closing() {
        let (mut open, mut closed) = (0, 0);
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut game = Game::new(Size::new(9, 8).unwrap(), Rules::POLISH).unwrap();
            let mut board = game.board().clone();
            while let Some(point) = random.choice(board.free().iter().collect::<Vec<_>>()) {
                let player = if random.u8(..5) < 3 { P1 } else { P2 };
                closed += usize::from(play(&mut board, player, point) == Placed::Captured);
                play_in(&mut game, player, Move::Dot(point)).unwrap();
                assert_eq!(board.hash(), game.board().hash(), "seed {seed}");
                let (hash, margin) = (board.hash(), board.margin(P1));
                let has_rings = |board: &Board, player| !board.open_regions(player).is_empty();
                if !has_rings(&board, player.opponent()) {
                    let assumed = with_captures_assumed(&mut board, player, |board| board.margin(P1));
                    assert_eq!((board.hash(), assumed), (hash, margin), "seed {seed}");
                }
                for region in board.open_regions(player) {
                    let if_open = worst_reply(&mut board, player);
                    board.checkpoint();
                    board.close(player, &region);
                    assert!(if_open >= worst_reply(&mut board, player), "seed {seed}, after {point}");
                    board.undo();
                    open += 1;
                }
            }
        }
        assert!(open > 30 && closed > 30, "{open} and {closed}");
    }
}
