//! Playing games, one after another, with engines that stay running between them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::time::{Duration, Instant};

use super::ArenaError;
use super::match_game::{GameResult, MatchGame, side_of};
use super::plan::{Entrant, Fixture, Plan};
use crate::board::{Player, Size};
use crate::client::{Client, ClientError};
use crate::engine::Stop;
use crate::game::{Forfeit, Game, Move};
use crate::record::Record;
use crate::referee::Referee;

/// How long an engine that is out of time is still waited for, to tell a slow one from a hung one.
const GRACE: Duration = Duration::from_secs(3);

pub struct Played {
    pub result: GameResult,
    pub record: Record,
    pub warnings: Vec<String>,
}

pub struct Runner<'a> {
    plan: &'a Plan,
    names: Vec<String>,
    clients: HashMap<usize, Client>,
    stop: Stop,
}

impl<'a> Runner<'a> {
    pub fn new(plan: &'a Plan, stop: Stop) -> Self {
        Self { plan, names: plan.names(), clients: HashMap::new(), stop }
    }

    /// Plays one game, or returns `None` if it was stopped.
    pub fn play(&mut self, fixture: Fixture) -> Result<Option<Played>, ArenaError> {
        let plan = self.plan;
        self.clients.retain(|engine, _| fixture.engines.contains(engine));
        let opening = plan.openings.game(plan.size, plan.rules, fixture.opening).map_err(ArenaError::Plan)?;
        let controls = fixture.engines.map(|engine| plan.engines[engine].time_control);
        let referee = Referee::new(opening, |player| controls[side_of(player)], plan.margin);
        let mut game = MatchGame::new(referee);
        if let Err((side, error)) = self.play_out(&mut game, fixture) {
            let name = self.names[fixture.engines[side]].clone();
            match error.forfeit() {
                Some(cause) => game.forfeit(side, cause, format!("{name}: {error}")),
                None if matches!(error, ClientError::Stopped) => return Ok(None),
                None => return Err(ArenaError::Engine { name, cause: error }),
            }
        }
        let mut warnings = Vec::new();
        for (&engine, client) in &self.clients {
            let warn = |setting| {
                format!(
                    "{} cannot be told {setting}; the referee enforces it all the same",
                    self.names[engine]
                )
            };
            warnings.extend(client.ignored().iter().map(warn));
        }
        if let Some(turn) = game.referee.turns().last().filter(|turn| turn.forfeit.is_some()) {
            self.clients.remove(&fixture.engines[side_of(turn.player)]);
        }
        let result = game.result(fixture, fixture.engines.map(|engine| self.names[engine].clone()));
        Ok(Some(Played { record: game.into_record(&result, controls), result, warnings }))
    }

    /// Plays to the end, or to the fault of one side.
    fn play_out(&mut self, game: &mut MatchGame, fixture: Fixture) -> Result<(), (usize, ClientError)> {
        for (side, engine) in fixture.engines.into_iter().enumerate() {
            self.set_up(engine, game.referee.game()).map_err(|error| (side, error))?;
        }
        while let Some(player) = game.to_move() {
            let side = side_of(player);
            self.take_turn(game, player, fixture.engines[side]).map_err(|error| (side, error))?;
        }
        Ok(())
    }

    fn set_up(&mut self, engine: usize, game: &Game) -> Result<(), ClientError> {
        self.client(engine)?.set_up(game)
    }

    fn take_turn(&mut self, game: &mut MatchGame, player: Player, engine: usize) -> Result<(), ClientError> {
        if let Some(action) = game.adjudicate(player).filter(|_| self.plan.engines[engine].adjudicated) {
            game.referee.play(player, action, Duration::ZERO).expect("the referee's own move is legal");
            game.detail = (action == Move::Ground).then(|| format!("the referee grounded for {player}"));
            return Ok(());
        }
        let (side, silence, allowed) = (side_of(player), self.plan.silence, game.referee.time_allowed());
        let limit = allowed.map_or(silence, |time| time.saturating_add(GRACE.min(silence)));
        let choice =
            self.client(engine)?.choose(game.referee.game(), game.referee.time_left(player), limit)?;
        game.moves[side] += 1;
        game.time_spent[side] += choice.spent;
        let name = &self.names[engine];
        let resigns = choice.full.action == Move::Resign;
        match game.referee.play(player, choice.full, choice.spent) {
            Ok(turn) if turn.forfeit.is_none() => {
                // A resignation is a record's result, and other programs know no node for it.
                if !resigns {
                    let evaluation = choice.evaluation.map(|evaluation| format!("{evaluation}, "));
                    let comment =
                        format!("{}time {:.3} s", evaluation.unwrap_or_default(), choice.spent.as_secs_f64());
                    game.comments.insert(game.referee.turns().len() - 1, comment);
                }
            }
            Ok(_) => {
                let [spent, allowed] =
                    [choice.spent, allowed.unwrap_or_default()].map(|time| time.as_secs_f64());
                game.forfeit(
                    side,
                    Forfeit::Time,
                    format!("{name}: took {spent:.3} s, and had {allowed:.3} s"),
                );
            }
            Err(refusal) => game.forfeit(side, Forfeit::IllegalMove, format!("{name}: {refusal}")),
        }
        Ok(())
    }

    fn client(&mut self, engine: usize) -> Result<&mut Client, ClientError> {
        Ok(match self.clients.entry(engine) {
            Entry::Occupied(running) => running.into_mut(),
            Entry::Vacant(place) => {
                let mut client =
                    Client::start(&self.plan.engines[engine].command, self.plan.silence, self.stop.clone())?;
                let own_name = client.name()?.unwrap_or_default();
                log::info!("started {}, which calls itself `{own_name}`", self.names[engine]);
                client.ask_for_evaluations();
                place.insert(client)
            }
        })
    }
}

/// What the arena adds to a move: all of a game's time but its `genmove`s, over `games` games of
/// `command` against itself. It includes set-up, and relaying each move to the other engine.
pub fn overhead(command: Vec<String>, size: Size, games: usize) -> Result<Duration, ArenaError> {
    let plan = Plan::new(vec![Entrant::new(command); 2], size, games + 1);
    let mut runner = Runner::new(&plan, Stop::default());
    let (mut rest, mut moves) = (Duration::ZERO, 0);
    for fixture in plan.terms().fixtures(Default::default()) {
        let start = Instant::now();
        let Some(Played { result, .. }) = runner.play(fixture)? else { break };
        if result.ending.is_forfeit() {
            return Err(ArenaError::Plan(result.to_string()));
        }
        // The first game pays for starting the engines.
        if fixture.game > 1 {
            rest += start.elapsed().saturating_sub(Duration::from_secs_f64(result.seconds.iter().sum()));
            moves += u32::from(result.moves[0] + result.moves[1]);
        }
    }
    Ok(rest / moves.max(1))
}
