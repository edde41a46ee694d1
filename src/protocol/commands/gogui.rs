//! GoGui as a board for Dots: the rules it asks for, and the graphics it paints.
//!
//! These replies are spelled for GoGui in every dialect, since nothing else reads them.

use super::moves::think;
use super::{Call, DONE, ai};
use crate::board::{Player, Point, Size};
use crate::catalogue::Message;
use crate::coach::{Fate, percent};
use crate::game::{Ending, Move};
use crate::protocol::dialect::{Dialect, joined, rounded};
use crate::protocol::parse::{player, unless_ended};
use crate::protocol::reply::Answer;
use crate::protocol::session::Session;
use crate::render::{AGAINST, FOR};

const GO: Dialect = Dialect::Go;
/// The tints of each player's bases: the points inside, and the outline.
const BASE_TINTS: [(&str, &str); 4] =
    [("#60b0ff", "#0050ff"), ("#ff8080", "#ff0000"), ("#70e090", "#00a040"), ("#ffc060", "#ff8000")];

/// GoGui crashes on a board that is wider than high, so such a field gets dead rows on top.
fn padded_height(size: Size) -> usize {
    size.height().max(size.width())
}

/// GoGui has two colours, so every player but the first is White.
fn side(player: Player) -> &'static str {
    if player == Player::P1 { "Black" } else { "White" }
}

/// A line of graphics that applies `verb` to `points`, if there are any.
fn paint(verb: &str, points: impl IntoIterator<Item = Point>) -> Option<String> {
    Some(GO.points(points)).filter(|points| !points.is_empty()).map(|points| format!("{verb} {points}"))
}

pub fn game_id(_: &mut Session, _: &mut Call) -> Answer {
    Ok("Dots".into())
}

pub fn board_size(session: &mut Session, _: &mut Call) -> Answer {
    let size = session.game().size();
    let (width, height) = (size.width(), padded_height(size));
    Ok(if size.height() == width { width.to_string() } else { format!("{width} {height}") })
}

pub fn board(session: &mut Session, _: &mut Call) -> Answer {
    let (board, size) = (session.game().board(), session.game().size());
    let cell = |x, y| match board.dot(Point::at(x, y)) {
        _ if y > size.height() => "?",
        None => ".",
        Some(Player::P1) => "X",
        Some(_) => "O",
    };
    let row = |y| joined((1..=size.width()).map(|x| cell(x, y)), " ");
    Ok(format!("\n{}", joined((1..=padded_height(size)).rev().map(row), "\n")))
}

pub fn board_gfx(session: &mut Session, _: &mut Call) -> Answer {
    let (board, size) = (session.game().board(), session.game().size());
    let dead_rows = size.height() + 1..=padded_height(size);
    let padding = dead_rows.flat_map(|y| (1..=size.width()).map(move |x| Point::at(x, y)));
    let mut lines = vec![paint("COLOR #707070", padding)];
    for base in board.bases() {
        let (inside, outline) = BASE_TINTS[base.owner.index()];
        lines.push(paint(&format!("COLOR {outline}"), base.outline));
        lines.push(paint(&format!("COLOR {inside}"), base.points));
        lines.push(paint("MARK", base.prisoners));
    }
    Ok(joined(lines.into_iter().flatten(), "\n"))
}

pub fn legal_moves(session: &mut Session, _: &mut Call) -> Answer {
    Ok(GO.actions(session.game().moves_open_to(session.game().to_move())))
}

pub fn side_to_move(session: &mut Session, _: &mut Call) -> Answer {
    Ok(side(session.game().to_move()).to_lowercase())
}

pub fn captured_count(session: &mut Session, _: &mut Call) -> Answer {
    let board = session.game().board();
    Ok(format!("{} {}", board.captures(Player::P1), board.captures(Player::P2)))
}

pub fn final_result(session: &mut Session, _: &mut Call) -> Answer {
    let outcome = session.game().outcome();
    let how = match outcome.ending {
        None => "The game is not over.".into(),
        Some(Ending::Grounding(player)) => format!("{} has grounded.", side(player)),
        Some(_) => "The game is over.".into(),
    };
    let (verb, level) =
        if outcome.ending.is_some() { ("wins", "It is a draw") } else { ("leads", "The score is level") };
    let who = outcome.winner.map_or(level.into(), |winner| format!("{} {verb}", side(winner)));
    Ok(format!("{how} {who}: {}", GO.outcome(outcome)))
}

/// Being listed is all that this command is for.
pub fn interrupt(_: &mut Session, _: &mut Call) -> Answer {
    DONE
}

pub fn analyze_commands(session: &mut Session, _: &mut Call) -> Answer {
    const MENU: &str = "\
gfx/Best moves/gogui-explain %m
gfx/Why this point/gogui-explain %m %p
string/Best moves in words/explain %m
string/Why this point in words/explain %m %p
string/Why the best move/why %m
string/What this point does/why %m %p
gfx/Status of the groups/gogui-status
string/Status of this group/status %p
gfx/Ownership/gogui-ownership %m
gfx/Bases/gogui-rules_board_gfx
string/Score/final_score
string/Score after grounding/ground_score %m
gfx/Blackboard: total/gogui-blackboard total %m";
    let layers = session.engine.analysers().into_iter().map(|analyser| analyser.name);
    let layers = layers.map(|name| format!("gfx/Blackboard: {name}/gogui-blackboard {name} %m"));
    Ok(format!("{MENU}\n{}", joined(layers, "\n")))
}

pub fn blackboard(session: &mut Session, call: &mut Call) -> Answer {
    /// Labels on every point would hide the board.
    const LABELLED: usize = 12;
    let layer = ai::layer(session, call)?;
    let mut marked: Vec<_> = session.game().size().points().zip(layer).filter(|mark| mark.1 != 0.0).collect();
    marked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (Some(&(_, highest)), Some(&(_, lowest))) = (marked.first(), marked.last()) else {
        return Ok("TEXT This analyser adds nothing to any point".into());
    };
    let tint = |&(point, value): &(Point, f32)| {
        let pale = (220.0 * (1.0 - value / if value > 0.0 { highest } else { lowest })) as u8;
        let (red, green) = if value > 0.0 { (pale, 220) } else { (240, pale) };
        format!("COLOR #{red:02x}{green:02x}{pale:02x} {}", GO.point(point))
    };
    let mut lines: Vec<_> = marked.iter().map(tint).collect();
    let best = marked.iter().take(LABELLED).filter(|mark| mark.1 > 0.0);
    lines.extend(best.map(|&(point, value)| format!("LABEL {} {value:.1}", GO.point(point))));
    lines.push(format!("TEXT Green is for a point, red against: from {lowest:+.2} to {highest:+.2}"));
    Ok(lines.join("\n"))
}

pub fn explain(session: &mut Session, call: &mut Call) -> Answer {
    let (advice, explanations) = ai::explanations(session, call)?;
    let (None, Some(best)) = (&advice, explanations.first()) else {
        return Ok(format!("TEXT {}", advice.unwrap_or_default()));
    };
    let mut lines = Vec::new();
    if let [only] = &explanations[..]
        && !only.line.is_empty()
    {
        let dots = only.line.iter().copied().take_while(|turn| matches!(turn.1, Move::Dot(_)));
        lines.push(format!("VAR {}", GO.turns(dots)));
    } else {
        let ranked = explanations.iter().zip('a'..);
        lines.extend(ranked.map(|(candidate, rank)| format!("LABEL {} {rank}", GO.point(candidate.point))));
    }
    lines.extend(paint("COLOR #40dc40", [best.point]));
    lines.extend(paint("TRIANGLE", best.shares.iter().flat_map(|share| share.dots.iter().copied())));
    let shares = best.shares.iter().map(|share| {
        format!(
            "{} ({:+.1})",
            joined(share.messages.iter().map(|message| session.say(message)), ", "),
            share.score
        )
    });
    lines.push(format!("TEXT {} {:+.1}: {}", GO.point(best.point), best.score, joined(shares, "; ")));
    Ok(lines.join("\n"))
}

pub fn status(session: &mut Session, call: &mut Call) -> Answer {
    let (game, mut lines) = (session.game(), Vec::new());
    let groups =
        session.engine.status(game, None, &session.limits(game.to_move()), &call.line.interrupted)?;
    for (fate, colour) in [(Fate::InDanger, FOR), (Fate::Lost, AGAINST)] {
        for group in groups.iter().filter(|group| group.fate == fate) {
            lines.extend(paint(&format!("COLOR {colour}"), group.dots.iter().copied()));
            lines.push(format!("LABEL {} {}", GO.point(group.dots[0]), percent(group.survival)));
        }
    }
    lines.push(format!("TEXT {}", session.say(&Message::new("status-legend"))));
    Ok(lines.join("\n"))
}

pub fn ownership(session: &mut Session, call: &mut Call) -> Answer {
    let player = session.player_or_mover(call.parse(unless_ended(player))?)?;
    let analysis = think(session, player, &session.limits(player), &call.line.interrupted, &mut |_| {})?;
    let for_black = Player::P1.sign_of(player);
    let points = session.game().size().points().zip(&analysis.ownership);
    let values =
        points.map(|(point, value)| format!("{} {:.2}", GO.point(point), rounded(value * for_black, 2)));
    Ok(format!(
        "INFLUENCE {}\nTEXT {}: {:.0}% to win, lead {:+.1}",
        joined(values, " "),
        side(player),
        100.0 * analysis.win_rate,
        rounded(analysis.lead, 1)
    ))
}
