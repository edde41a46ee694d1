//! Live analysis, in the forms of KataGo and Leela Zero.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;

use super::moves::{make_move, think};
use super::{Call, DONE};
use crate::board::Player;
use crate::engine::{Analysis, Candidate, Limits, Stop};
use crate::game::Move;
use crate::protocol::dialect::{Dialect, joined, rounded};
use crate::protocol::parse::{self, Parsed, actions, after, count, number, player, repeated, switch, word};
use crate::protocol::reply::Answer;
use crate::protocol::session::Session;
use crate::protocol::timing::SHORTEST_INTERVAL;
use crate::refusal::Refusal;

/// How often an endless analysis reports if it is not told.
const DEFAULT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Units {
    /// Rates from 0 to 1, with leads.
    KataGo,
    /// Rates in whole ten-thousandths.
    LeelaZero,
}

/// One `KEY VALUE` of the arguments.
enum Key {
    Interval(Duration),
    MaxMoves(usize),
    Ownership(bool),
    RootInfo(bool),
    Allow(Player, Vec<Move>),
    Avoid(Player, Vec<Move>),
    /// `minmoves`, since every candidate is always reported, or one of KataGo's extras.
    Ignored,
}

fn interval(input: &str) -> Parsed<'_, Key> {
    let time = number.map_opt(|centiseconds| parse::duration(centiseconds / 100.0));
    word("an interval in centiseconds", time)
        .map(|time| Key::Interval(time.max(SHORTEST_INTERVAL)))
        .parse(input)
}

fn key(input: &str) -> Parsed<'_, Key> {
    let known = alt((
        after("interval", interval),
        after("minmoves", count).map(|_| Key::Ignored),
        alt((
            after("pvVisits", switch),
            after("pvEdgeVisits", switch),
            after("ownershipStdev", switch),
            after("movesOwnership", switch),
            after("movesOwnershipStdev", switch),
        ))
        .map(|_| Key::Ignored),
        after("maxmoves", count).map(Key::MaxMoves),
        after("ownership", switch).map(Key::Ownership),
        after("rootInfo", switch).map(Key::RootInfo),
        after("allow", (player, actions, count)).map(|(player, moves, _depth)| Key::Allow(player, moves)),
        after("avoid", (player, actions, count)).map(|(player, moves, _depth)| Key::Avoid(player, moves)),
    ));
    let what = "an interval, or one of interval, minmoves, maxmoves, ownership, rootInfo, allow and avoid";
    alt((known, word(what, interval))).parse(input)
}

/// What is to be analysed, and how it is to be written.
struct Request {
    player: Player,
    limits: Limits,
    units: Units,
    dialect: Dialect,
    max_moves: usize,
    ownership: bool,
    root_info: bool,
}

impl Request {
    fn of(session: &Session, call: &Call, units: Units) -> Result<Self, Refusal> {
        let (named, keys) = call.parse((opt(player), repeated(key))).map_err(Refusal::spelled_out)?;
        let (player, dialect) = (session.player_or_mover(named)?, session.dialect);
        let limits = session.limits(player);
        let mut request = Self {
            player,
            limits,
            units,
            dialect,
            max_moves: usize::MAX,
            ownership: false,
            root_info: false,
        };
        let meant = |action| dialect.meant(action, session.game().rules());
        for key in keys {
            match key {
                Key::Interval(time) => request.limits.report_every = Some(time),
                Key::MaxMoves(most) => request.max_moves = most.max(1),
                Key::Ownership(on) => request.ownership = on,
                Key::RootInfo(on) => request.root_info = on,
                Key::Allow(who, moves) if who == player => {
                    request.limits.allow.extend(moves.into_iter().map(meant))
                }
                Key::Avoid(who, moves) if who == player => {
                    request.limits.avoid.extend(moves.into_iter().map(meant))
                }
                Key::Allow(..) | Key::Avoid(..) | Key::Ignored => {}
            }
        }
        Ok(request)
    }

    /// Searches and streams reports, the last of them on the finished search.
    fn search(&self, session: &mut Session, call: &mut Call, stop: &Stop) -> Result<Analysis, Refusal> {
        // Once the stream is open the command can no longer be refused.
        session.game().check_can_move(self.player).map_err(Refusal::spelled_out)?;
        if !self.limits.leave_a_move(session.game(), self.player) {
            return Err(Refusal::NothingAllowed);
        }
        call.reply.open_stream();
        let (viewpoint, board) = (session.viewpoint, session.game().board().clone());
        let mut report = |analysis: &Analysis| {
            call.reply.stream(&self.report(&viewpoint.present(analysis, &board, self.player)));
            if call.reply.has_failed() {
                stop.set();
            }
        };
        let analysis = think(session, self.player, &self.limits, stop, &mut report)?;
        report(&analysis);
        Ok(analysis)
    }

    fn report(&self, analysis: &Analysis) -> String {
        let candidates = analysis.candidates.iter().take(self.max_moves).enumerate();
        let mut parts: Vec<_> = candidates.map(|(order, candidate)| self.info(order, candidate)).collect();
        if self.root_info {
            parts.push(format!(
                "rootInfo {}",
                self.judgement(analysis.visits, analysis.win_rate, analysis.lead)
            ));
        }
        if self.ownership {
            let values = analysis.ownership.iter().map(|&value| format!("{:.3}", rounded(value, 3)));
            parts.push(format!("ownership {}", joined(values, " ")));
        }
        parts.join(" ")
    }

    fn info(&self, order: usize, candidate: &Candidate) -> String {
        format!(
            "info move {} {} prior {} lcb {} order {order} pv {}",
            self.dialect.action(candidate.action),
            self.judgement(candidate.visits, candidate.win_rate, candidate.lead),
            self.rate(candidate.prior),
            self.rate(candidate.win_rate_floor),
            self.dialect.actions(candidate.line.iter().map(|turn| turn.1)),
        )
    }

    fn judgement(&self, visits: u64, win_rate: f32, lead: f32) -> String {
        let common = format!("visits {visits} winrate {}", self.rate(win_rate));
        match self.units {
            Units::KataGo => format!("{common} scoreMean {0:.2} scoreLead {0:.2}", rounded(lead, 2)),
            Units::LeelaZero => common,
        }
    }

    fn rate(&self, rate: f32) -> String {
        let rate = rate.clamp(0.0, 1.0);
        match self.units {
            Units::KataGo => format!("{:.4}", rounded(rate, 4)),
            Units::LeelaZero => rounded(rate * 10_000.0, 0).to_string(),
        }
    }

    /// Searches within the limits of a move, and names the move.
    fn choose(&self, session: &mut Session, call: &mut Call) -> Result<Move, Refusal> {
        if session.only_passes_remain() {
            call.reply.open_stream();
            return Ok(Move::Pass);
        }
        let line = call.line;
        Ok(self.search(session, call, &line.interrupted)?.chosen)
    }
}

fn endless(session: &mut Session, call: &mut Call, units: Units) -> Answer {
    let mut request = Request::of(session, call, units)?;
    request.limits.endless = true;
    request.limits.report_every.get_or_insert(DEFAULT_INTERVAL);
    let line = call.line;
    request.search(session, call, &line.followed).and(DONE)
}

fn genmove(session: &mut Session, call: &mut Call, units: Units) -> Answer {
    let mut request = Request::of(session, call, units)?;
    request.limits.variety = session.game_seed;
    Ok(format!("play {}", make_move(session, request.player, |session| request.choose(session, call))?))
}

pub fn kata(session: &mut Session, call: &mut Call) -> Answer {
    endless(session, call, Units::KataGo)
}

pub fn lz(session: &mut Session, call: &mut Call) -> Answer {
    endless(session, call, Units::LeelaZero)
}

pub fn kata_genmove(session: &mut Session, call: &mut Call) -> Answer {
    genmove(session, call, Units::KataGo)
}

pub fn lz_genmove(session: &mut Session, call: &mut Call) -> Answer {
    genmove(session, call, Units::LeelaZero)
}

pub fn kata_search(session: &mut Session, call: &mut Call) -> Answer {
    let request = Request::of(session, call, Units::KataGo)?;
    let action = request.choose(session, call)?;
    Ok(format!("play {}", session.spell_own(request.player, action)))
}
