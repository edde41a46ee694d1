//! JSON lines in the manner of KataGo's analysis engine: each query carries a whole game.

mod answer;
mod query;
mod queue;
mod unheeded;

use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

use super::input::{self, Line};
use super::timing::Caps;
use super::{DOTS_GAME_NAME, OMITTED, VERSION, Viewpoint, coaching};
use crate::board::Player;
use crate::catalogue::Language;
use crate::engine::{Engine, EngineError, Limits, Seeds};
use crate::game::Game;
use crate::refusal::Refusal;
use crate::sync::lock;
use query::{Fault, Fields, Query};
use queue::{Queue, Task};

/// What the dots-game GUI waits for on stderr before its first query.
pub fn dots_game_banner() -> String {
    format!(
        "{DOTS_GAME_NAME} protocol, spoken by tochki {VERSION}\nStarted, ready to begin handling requests"
    )
}

/// What the command line chooses, besides the engine.
pub struct QueryOptions {
    pub limits: Limits,
    pub language: Language,
    /// How many queries are worked on at once.
    pub jobs: usize,
    pub viewpoint: Viewpoint,
    /// For varied play; `None` to choose the best move always.
    pub seeds: Option<Seeds>,
}

struct Service<W> {
    engine: Engine,
    /// The limits of a query that sets none.
    caps: Caps,
    language: Language,
    viewpoint: Viewpoint,
    seeds: Option<Mutex<Seeds>>,
    queue: Queue,
    /// Where replies go, or why they no longer can.
    output: Mutex<io::Result<W>>,
}

/// Answers the queries of `input` until all are done and the input has ended, or a write fails.
pub fn answer_queries<W: Write + Send + 'static>(
    mut engine: Engine,
    QueryOptions { limits, language, jobs, viewpoint, seeds }: QueryOptions,
    input: impl Read + Send + 'static,
    output: W,
) -> io::Result<()> {
    engine.settings_mut().memory /= jobs;
    let service = Arc::new(Service {
        engine,
        caps: Caps::of(&limits),
        viewpoint,
        seeds: seeds.map(Mutex::new),
        language,
        queue: Queue::default(),
        output: Mutex::new(Ok(output)),
    });
    // Never joined: after a failed write it may wait for input for ever.
    let reader = Arc::clone(&service);
    thread::spawn(move || {
        input::lines(input).for_each(|line| reader.take(&line));
        reader.queue.close();
    });
    thread::scope(|scope| {
        for _ in 0..jobs {
            scope.spawn(|| service.queue.work(|task| service.analyse(task)));
        }
    });
    let output = lock(&service.output);
    output.as_ref().map(drop).map_err(|error| io::Error::new(error.kind(), error.to_string()))
}

impl<W: Write> Service<W> {
    fn send(&self, message: &Value) {
        let mut output = lock(&self.output);
        let Ok(writer) = output.as_mut() else { return };
        if let Err(error) = writer.write_all(format!("{message}\n").as_bytes()).and_then(|()| writer.flush())
        {
            *output = Err(error);
            self.queue.abandon();
        }
    }

    fn take(&self, line: &Line) {
        log::debug!("> {}", line.text);
        let parsed =
            serde_json::from_str(&line.text).map_err(|error| Refusal::NoObject { detail: error.to_string() });
        match if line.too_long { Err(Refusal::LineTooLong) } else { parsed } {
            Err(cause) => self.send(&Fault::of_line(cause).reply(query::salvage_id(&line.text).as_ref())),
            Ok(mut object) => {
                query::make_numbers_whole(&mut object);
                let fields = Fields::new(&object);
                if let Err(fault) = self.obey(fields) {
                    self.send(&fault.reply(object.get("id")));
                }
            }
        }
    }

    fn obey(&self, fields: Fields) -> Result<(), Fault> {
        let id: Value = fields.required("id")?;
        let Some(action) = fields.optional::<String>("action")? else {
            // A query does not say which game it belongs to, so each has a seed.
            let seed = self.seeds.as_ref().map(|seeds| lock(seeds).draw());
            let query = Query::of(id, fields, self.caps, self.viewpoint, seed)?;
            unheeded::warnings(&query.id, &fields.to_value()).iter().for_each(|warning| self.send(warning));
            self.queue.add(query);
            return Ok(());
        };
        let mut echo = fields.to_value();
        let target = match action.as_str() {
            "terminate" => Some(fields.required::<Value>("terminateId")?),
            "terminate_all" => None,
            "query_version" | "clear_cache" => {
                echo["version"] = json!(VERSION);
                echo["git_hash"] = json!(OMITTED);
                self.send(&echo);
                return Ok(());
            }
            _ => {
                return Err(fields.fault("action", Refusal::UnknownAction));
            }
        };
        let turns: Option<Vec<usize>> = fields.optional("turnNumbers")?;
        self.send(&echo);
        let is_meant = |query: &Query, turn| {
            target.as_ref().is_none_or(|id| *id == query.id)
                && turns.as_ref().is_none_or(|turns| turns.contains(&turn))
        };
        for (query, turn) in self.queue.cancel(is_meant) {
            self.send(&answer::no_results(&query, turn));
        }
        Ok(())
    }

    /// Each turn gets a fresh engine, so that its answer does not depend on what ran before.
    fn analyse(&self, task @ Task { query, turn, .. }: &Task) {
        let (game, player) = query.position(*turn);
        if game.is_over() {
            return self.send(&answer::of_finished_game(query, *turn, &game, player));
        }
        if let Err(fault) = query.check_choice(*turn, &game, player) {
            return self.send(&fault.reply(Some(&query.id)));
        }
        self.send(&self.search(task, &game, player).unwrap_or_else(|error| {
            Fault::of_line(Refusal::InTurn { turn: *turn, cause: Box::new(error.into()) })
                .reply(Some(&query.id))
        }));
    }

    fn search(
        &self,
        Task { query, turn, stop }: &Task,
        game: &Game,
        player: Player,
    ) -> Result<Value, EngineError> {
        let (limits, reply) = (query.limits(player), |analysis: &_, is_final| {
            let shown = query.viewpoint.present(analysis, game.board(), player);
            answer::of_search(query, *turn, player, &shown, is_final)
        });
        let mut progress = |analysis: &_| self.send(&reply(analysis, false));
        let mut engine = self.engine.clone();
        query.adjust(engine.settings_mut());
        let varied = Limits { variety: query.variety, ..limits.clone() };
        let analysis = engine.think(game, player, &varied, stop, &mut progress)?;
        let mut reply = reply(&analysis, true);
        if query.wants_why {
            let why = self.engine.why(game, player, Some(analysis.candidates[0].action), &limits, stop)?;
            reply["why"] = coaching::why(&why, self.language);
        }
        if query.wants_status {
            reply["status"] =
                coaching::status(&self.engine.status(game, None, &limits, stop)?, self.language);
        }
        Ok(reply)
    }
}
