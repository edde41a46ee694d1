//! Reading and checking a query.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::time::Instant;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use serde_path_to_error::Segment;

use crate::board::{IllegalMove, Player, Rules, Size};
use crate::engine::{Limits, Settings};
use crate::error::Coded;
use crate::game::{Clock, Game, Move, Overtime, Step};
use crate::protocol::parse::{self, Parsed, action, full_move, player, vertex};
use crate::protocol::rule_options::{self, as_word};
use crate::protocol::timing::{Caps, SHORTEST_INTERVAL};
use crate::protocol::viewpoint::{self, Viewpoint};
use crate::record::read;
use crate::refusal::Refusal;

/// A refusal, and the place in the query that caused it.
pub struct Fault {
    cause: Refusal,
    /// The key that the message names, and the whole path, such as `rules.suicide` or `moves[2][1]`.
    place: Option<(&'static str, String)>,
}

impl Fault {
    pub fn of_line(cause: Refusal) -> Self {
        Self { cause, place: None }
    }

    /// The same fault, further down its path.
    fn at(mut self, rest: impl Display) -> Self {
        self.place.iter_mut().for_each(|place| place.1 += &rest.to_string());
        self
    }

    pub fn reply(&self, id: Option<&Value>) -> Value {
        let mut reply = json!({"error": self.cause.to_string(), "code": self.cause.code()});
        if let Some((key, path)) = &self.place {
            reply["error"] = json!(format!("{key}: {}", self.cause));
            reply["field"] = json!(path.split(['.', '[']).next());
            reply["path"] = json!(path);
        }
        if let Some(id) = id {
            reply["id"] = id.clone();
        }
        reply
    }
}

/// The id of a line that is broken further on. Without it the client would wait for ever.
pub fn salvage_id(line: &str) -> Option<Value> {
    let value = line.split_once("\"id\"")?.1.trim_start().strip_prefix(':')?;
    serde_json::Deserializer::from_str(value).into_iter().next()?.ok()
}

/// Turns `7.0` into `7`, since JSON has one kind of number. Ids go back as they came.
pub fn make_numbers_whole(object: &mut Map<String, Value>) {
    fn visit(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(visit),
            Value::Object(object) => object.values_mut().for_each(visit),
            Value::Number(number) if number.is_f64() => {
                let whole =
                    number.as_f64().filter(|real| real.fract() == 0.0 && real.abs() < i64::MAX as f64);
                if let Some(whole) = whole {
                    *value = json!(whole as i64);
                }
            }
            _ => {}
        }
    }
    object
        .iter_mut()
        .filter(|(key, _)| !matches!(key.as_str(), "id" | "terminateId"))
        .for_each(|(_, value)| visit(value));
}

/// A JSON object that is read key by key, so that an error can name its field.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    object: &'a Map<String, Value>,
    /// The top-level key that the object stands under, if it is nested.
    under: Option<&'static str>,
}

impl<'a> Fields<'a> {
    pub fn new(object: &'a Map<String, Value>) -> Self {
        Self { object, under: None }
    }

    pub fn to_value(self) -> Value {
        self.object.clone().into()
    }

    pub fn fault(self, key: &'static str, cause: impl Into<Refusal>) -> Fault {
        let path =
            self.under.filter(|&under| under != key).map_or(key.into(), |under| format!("{under}.{key}"));
        Fault { cause: cause.into(), place: Some((key, path)) }
    }

    fn get(self, key: &str) -> Option<&'a Value> {
        self.object.get(key).filter(|value| !value.is_null())
    }

    pub fn optional<T: Deserialize<'a>>(self, key: &'static str) -> Result<Option<T>, Fault> {
        self.get(key).map(serde_path_to_error::deserialize).transpose().map_err(|cause| {
            let fault = self.fault(key, Refusal::bad_json(cause.inner()));
            cause.path().iter().fold(fault, |fault, segment| match segment {
                Segment::Seq { .. } => fault.at(segment),
                _ => fault.at(format_args!(".{segment}")),
            })
        })
    }

    pub fn required<T: Deserialize<'a>>(self, key: &'static str) -> Result<T, Fault> {
        self.optional(key)?.ok_or_else(|| self.fault(key, Refusal::Required))
    }

    fn nested(self, key: &'static str) -> Result<Option<Self>, Fault> {
        let object =
            |value: &'a Value| value.as_object().ok_or_else(|| self.fault(key, Refusal::ExpectedObject));
        Ok(self.get(key).map(object).transpose()?.map(|object| Self { object, under: Some(key) }))
    }

    /// A string or a number, read as the same word is read over GTP.
    fn word<T>(self, key: &'static str, grammar: fn(&str) -> Parsed<'_, T>) -> Result<Option<T>, Fault> {
        self.get(key)
            .map(|value| parse::all(&as_word(value), grammar))
            .transpose()
            .map_err(|cause| self.fault(key, cause))
    }

    /// A word that may also stand in `overrideSettings`, which then prevails.
    fn setting<T>(self, key: &'static str, grammar: fn(&str) -> Parsed<'_, T>) -> Result<Option<T>, Fault> {
        let own = self.word(key, grammar)?;
        let overriding = self.nested("overrideSettings")?.map(|settings| settings.word(key, grammar));
        Ok(overriding.transpose()?.flatten().or(own))
    }

    /// A list of pairs such as `["P1","20-17"]`.
    fn turns<T>(
        self,
        key: &'static str,
        size: Size,
        grammar: fn(&str) -> Parsed<'_, T>,
    ) -> Result<Vec<(Player, T)>, Fault> {
        let pairs: Vec<(&str, &str)> = self.optional(key)?.unwrap_or_default();
        let turn = |(index, (who, what))| {
            let fault = |part, cause: Refusal| {
                let numbered = Refusal::InItem { number: index + 1, cause: cause.boxed() };
                self.fault(key, numbered).at(format_args!("[{index}][{part}]"))
            };
            let who = parse::all(who, player).map_err(|cause| fault(0, cause))?;
            Ok((
                who,
                parse::all(&parse::without_pairs(what, size.height()), grammar)
                    .map_err(|cause| fault(1, cause))?,
            ))
        };
        pairs.into_iter().enumerate().map(turn).collect()
    }

    /// A list of objects such as `{"player":"P1","moves":["20-17"]}`.
    fn move_lists(self, key: &'static str, size: Size) -> Result<Vec<MoveList>, Fault> {
        #[derive(Deserialize)]
        struct List {
            player: String,
            moves: Vec<String>,
        }
        let lists: Vec<List> = self.optional(key)?.unwrap_or_default();
        let read = |(index, list): (usize, &List)| {
            let fault = |cause| self.fault(key, cause).at(format_args!("[{index}]"));
            let moves = list.moves.iter().enumerate().map(|(place, what)| {
                parse::all(&parse::without_pairs(what, size.height()), action)
                    .map_err(|cause| fault(cause).at(format_args!(".moves[{place}]")))
            });
            let moves = moves.collect::<Result<_, _>>()?;
            Ok((parse::all(&list.player, player).map_err(|cause| fault(cause).at(".player"))?, moves))
        };
        lists.iter().enumerate().map(read).collect()
    }
}

type MoveList = (Player, Vec<Move>);

/// A query whose game is legal and whose turns exist.
pub struct Query {
    pub id: Value,
    /// The numbers of moves after which to analyse.
    pub turns: Vec<usize>,
    pub priority: i64,
    pub wants_ownership: bool,
    pub wants_why: bool,
    pub wants_status: bool,
    size: Size,
    rules: Rules,
    steps: Vec<Step>,
    /// Who made each move.
    movers: Vec<Player>,
    pub viewpoint: Viewpoint,
    pub variety: Option<u64>,
    strength: Option<u8>,
    threads: Option<usize>,
    /// Who moves after the last move, if the query says.
    last_mover: Option<Player>,
    allowed: Vec<MoveList>,
    avoided: Vec<MoveList>,
    limits: Limits,
    received: Instant,
}

impl Query {
    /// Reads a query. What it leaves out comes from `caps` and `viewpoint`. The `seed` varies a move, but no review.
    pub fn of(
        id: Value,
        fields: Fields,
        caps: Caps,
        mut viewpoint: Viewpoint,
        seed: Option<u64>,
    ) -> Result<Self, Fault> {
        let received = Instant::now();
        let (game, movers) =
            if fields.get("record").is_some() { read_record(fields) } else { read_moves(fields) }?;
        let mut turns = fields.optional("analyzeTurns")?.unwrap_or(vec![movers.len()]);
        turns.sort_unstable();
        turns.dedup();
        if turns.last().is_none_or(|&last| last > movers.len()) {
            return Err(fields.fault("analyzeTurns", Refusal::NoSuchTurn { last: movers.len() }));
        }
        let is_initial = movers.is_empty() && fields.get("playerToMove").is_none();
        let key = if is_initial { "initialPlayer" } else { "playerToMove" };
        let last_mover = fields.word(key, player)?;
        match last_mover.map(|player| (player, game.check_can_move(player))) {
            Some((player, _)) if player.index() >= game.rules().players => {
                return Err(fields.fault(key, IllegalMove::NoSuchPlayer(player)));
            }
            Some((_, Err(cause))) if !game.is_over() => return Err(fields.fault(key, cause)),
            _ => {}
        }
        let (allowed, avoided) =
            (fields.move_lists("allowMoves", game.size())?, fields.move_lists("avoidMoves", game.size())?);
        let priority = fields.optional("priority")?.unwrap_or(0);
        let wants = |key| fields.optional(key).map(Option::unwrap_or_default);
        let (wants_ownership, wants_why, wants_status) =
            (wants("includeOwnership")?, wants("includeWhy")?, wants("includeStatus")?);
        let limits = read_limits(fields, caps)?;
        viewpoint.side = fields.setting(viewpoint::SIDE_KEY, viewpoint::side)?.unwrap_or(viewpoint.side);
        Ok(Self {
            id,
            turns,
            priority,
            wants_ownership,
            wants_why,
            wants_status,
            size: game.size(),
            rules: *game.rules(),
            steps: game.steps().to_vec(),
            movers,
            viewpoint,
            variety: seed.filter(|_| fields.get("analyzeTurns").is_none()),
            strength: fields.setting("strength", parse::strength)?,
            threads: fields.setting("numSearchThreads", parse::threads)?,
            last_mover,
            allowed,
            avoided,
            limits,
            received,
        })
    }

    pub fn adjust(&self, settings: &mut Settings) {
        settings.strength = self.strength.or(settings.strength);
        settings.threads = self.threads.unwrap_or(settings.threads);
    }

    /// The game after `turn` moves, and who moves then.
    pub fn position(&self, turn: usize) -> (Game, Player) {
        let mut game =
            Game::new(self.size, self.rules).expect("the rules were checked when the query was read");
        for step in &self.steps {
            if step.turn().is_some() && game.moves().len() == turn {
                break;
            }
            game.apply(step.clone()).expect("the moves were checked when the query was read");
        }
        let player = self.movers.get(turn).copied().or(self.last_mover).unwrap_or(game.to_move());
        (game, player)
    }

    /// Refuses lists that leave `player` nothing to choose from.
    pub fn check_choice(&self, turn: usize, game: &Game, player: Player) -> Result<(), Fault> {
        let limits = self.limits(player);
        let has_allow_list = self.allowed.iter().any(|list| list.0 == player);
        if limits.leave_a_move(game, player) && !(has_allow_list && limits.allow.is_empty()) {
            return Ok(());
        }
        let key = if has_allow_list { "allowMoves" } else { "avoidMoves" };
        let cause = Refusal::InTurn { turn, cause: Refusal::NoMoveLeft { player }.boxed() };
        Err(Fault { cause, place: Some((key, key.into())) })
    }

    /// The limits of a search that begins now. The client's clock has run while the query waited.
    pub fn limits(&self, player: Player) -> Limits {
        let own = |lists: &[MoveList]| {
            lists.iter().filter(|list| list.0 == player).flat_map(|list| list.1.iter().copied()).collect()
        };
        let mut limits =
            Limits { allow: own(&self.allowed), avoid: own(&self.avoided), ..self.limits.clone() };
        if self.turns.len() == 1 {
            limits.clock = limits.clock.map(|clock| clock.after_waiting(self.received.elapsed()));
        }
        limits
    }
}

/// The main line of the query's record, and who made each move.
fn read_record(fields: Fields) -> Result<(Game, Vec<Player>), Fault> {
    const REPLACED: [&str; 5] = ["moves", "initialStones", "boardXSize", "boardYSize", "rules"];
    if let Some(key) = REPLACED.into_iter().find(|key| fields.get(key).is_some()) {
        return Err(fields.fault(key, Refusal::BesideRecord));
    }
    let (text, number): (&str, Option<NonZeroUsize>) = (fields.required("record")?, fields.optional("game")?);
    let loaded = read(text.as_bytes(), number.map_or(0, |number| number.get() - 1));
    let mut game = loaded.map_err(|cause| fields.fault("record", cause))?.record.game();
    if let Some(komi) = fields.word("komi", parse::number)? {
        game.set_komi(komi as f32).map_err(|cause| fields.fault("komi", cause))?;
    }
    let movers = game.moves().iter().map(|turn| turn.0).collect();
    Ok((game, movers))
}

/// The same from lists. A closing formality has a mover, though it is no move of the game.
fn read_moves(fields: Fields) -> Result<(Game, Vec<Player>), Fault> {
    let mut game = read_start(fields)?;
    let moves = fields.turns("moves", game.size(), full_move)?;
    for (&(player, ref full), number) in moves.iter().zip(1..) {
        let illegal = |cause| {
            let refusal = Refusal::IllegalInList { number, player, action: full.action, cause };
            fields.fault("moves", refusal).at(format_args!("[{}]", number - 1))
        };
        if !game.is_closing_formality(full.action) {
            game.play_in_full(player, full).map_err(illegal)?;
        }
    }
    Ok((game, moves.iter().map(|turn| turn.0).collect()))
}

fn read_start(fields: Fields) -> Result<Game, Fault> {
    let side = |key| match fields.required::<Value>(key)?.as_u64().and_then(|side| side.try_into().ok()) {
        Some(side @ Size::MIN_SIDE..=Size::MAX_SIDE) => Ok(side),
        _ => Err(fields.fault(key, Refusal::Side { least: Size::MIN_SIDE, most: Size::MAX_SIDE })),
    };
    let size = Size::new(side("boardXSize")?, side("boardYSize")?).expect("both sides are in range");
    let (set, rules) =
        rule_options::of_json(fields.get("rules").unwrap_or(&json!({})), 0.0).map_err(|(key, cause)| {
            Fields { under: Some("rules"), ..fields }.fault(key.unwrap_or("rules"), cause)
        })?;
    let komi = fields.word("komi", parse::number)?.map_or(rules.komi, |komi| komi as f32);
    let mut game =
        Game::new(size, Rules { komi: 0.0, ..rules }).map_err(|cause| fields.fault("rules", cause))?;
    game.set_komi(komi)
        .map_err(|cause| fields.fault(if fields.get("komi").is_some() { "komi" } else { "rules" }, cause))?;
    let dots = match set.start.filter(|_| fields.get("initialStones").is_none()) {
        Some(start) => start.dots(size, rules.players).map_err(|cause| fields.fault("rules", cause))?,
        None => fields.turns("initialStones", size, vertex)?,
    };
    game.set_position_in_any_order(&dots).map_err(|cause| fields.fault("initialStones", cause))?;
    Ok(game)
}

fn read_limits(fields: Fields, mut caps: Caps) -> Result<Limits, Fault> {
    caps.time = fields.setting("maxTime", parse::time_cap)?.unwrap_or(caps.time);
    caps.visits = fields.setting("maxVisits", parse::visit_cap)?.unwrap_or(caps.visits);
    caps.playouts = fields.setting("maxPlayouts", parse::visit_cap)?.unwrap_or(caps.playouts);
    let clock = fields.nested("timeControl")?.map(read_clock).transpose()?;
    let report_every =
        fields.word("reportDuringSearchEvery", parse::seconds)?.map(|time| time.max(SHORTEST_INTERVAL));
    Ok(Limits { report_every, ..caps.with_clock(clock) })
}

fn read_clock(control: Fields) -> Result<Clock, Fault> {
    const KEYS: [&str; 4] = ["mainTimeLeft", "mainTime", "perMoveTimeLeft", "perMoveTime"];
    if KEYS.iter().all(|key| control.get(key).is_none()) {
        return Err(control.fault("timeControl", Refusal::NoTime { keys: KEYS.join(", ") }));
    }
    let time = |left, full| {
        let seconds = control.optional(left)?.or(control.optional(full)?);
        Ok(seconds.and_then(parse::duration).unwrap_or_default())
    };
    Ok(Clock::new(
        time("mainTimeLeft", "mainTime")?,
        Overtime::Delay(time("perMoveTimeLeft", "perMoveTime")?),
    ))
}
