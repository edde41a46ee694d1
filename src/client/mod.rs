//! Driving another engine over GTP, as a child process.
//!
//! The engine needs only `boardsize`, `clear_board`, `play` and `genmove`, in either dialect.
//! Dropping a [`Client`] ends its engine and all that the engine started.

mod command;
mod evaluation;
mod process;
mod stopwatch;
mod time;

use std::collections::HashSet;
use std::io;
use std::time::Duration;

pub use command::{program_file, split_command};
pub use evaluation::Evaluation;
use process::{Process, Reply};

use crate::ai::closing;
use crate::board::rule_options::{KOMI, RULE_OPTIONS};
use crate::board::{Player, Point, Rules, Size};
use crate::engine::Stop;
use crate::game::{Forfeit, FullMove, Game, Move, TimeControl};
use crate::protocol::{Dialect, parse};
use crate::text::excerpt;

/// Why an engine gave no move. After any of these, drop the client and start another.
#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error(
        "cannot run `{program}`: {cause}; check the engine's command, and quote a path with spaces in it"
    )]
    Spawn { program: String, cause: io::Error },
    #[error("the engine does not play on {size}: it answered `{answer}`; choose another size")]
    Size { size: Size, answer: String },
    #[error("the engine crashed ({0})")]
    Crash(String),
    #[error("the engine did not answer `{command}` in {:.2} s", waited.as_secs_f64())]
    Silence { command: String, waited: Duration },
    #[error("the engine flooded its output")]
    Flood,
    #[error("the engine talked nonsense: {0}")]
    Nonsense(String),
    #[error("stopped")]
    Stopped,
}

impl ClientError {
    /// The forfeit that this is, if it is the engine's fault.
    pub fn forfeit(&self) -> Option<Forfeit> {
        match self {
            Self::Crash(_) => Some(Forfeit::Crash),
            Self::Silence { .. } => Some(Forfeit::Silence),
            Self::Flood | Self::Nonsense(_) => Some(Forfeit::IllegalMove),
            Self::Spawn { .. } | Self::Size { .. } | Self::Stopped => None,
        }
    }
}

/// An engine's move, which may well be illegal, and how long it thought.
#[derive(Clone, Debug)]
pub struct Choice {
    pub full: FullMove,
    pub spent: Duration,
    pub evaluation: Option<Evaluation>,
}

/// The game as the engine has been told it.
struct KnownGame {
    size: Size,
    rules: Rules,
    setup: Vec<(Player, Point)>,
    moves: Vec<(Player, FullMove)>,
}

impl KnownGame {
    fn leads_to(&self, game: &Game) -> bool {
        (self.size, &self.rules, &self.setup[..]) == (game.size(), game.rules(), game.setup())
            && game.full_moves().take(self.moves.len()).eq(self.moves.iter().cloned())
    }
}

/// A running engine.
pub struct Client {
    command: Vec<String>,
    stop: Stop,
    process: Process,
    timeout: Duration,
    listed: HashSet<String>,
    dialect: Dialect,
    has_dialect: bool,
    known: Option<KnownGame>,
    /// How the engine is kept up with its time in this game; `None` before its first move.
    time_style: Option<time::Style>,
    ignored: Vec<String>,
    /// One of [`evaluation::COMMANDS`], if it stands in for `genmove`.
    evaluating: Option<(&'static str, f32)>,
}

impl Client {
    /// Runs `command`, a program and its arguments. The engine has `timeout` for any answer but a move.
    /// Once `stop` is set, every wait ends with [`ClientError::Stopped`].
    pub fn start(command: &[String], timeout: Duration, stop: Stop) -> Result<Self, ClientError> {
        let mut client = Self {
            command: command.to_vec(),
            process: spawn(command, &stop)?,
            stop,
            timeout,
            listed: HashSet::new(),
            dialect: Dialect::Dots,
            has_dialect: false,
            known: None,
            time_style: None,
            ignored: Vec::new(),
            evaluating: None,
        };
        let reply = client.ask("list_commands")?;
        if reply.is_success {
            client.listed = reply.text.split_whitespace().map(str::to_owned).collect();
        }
        Ok(client)
    }

    /// What the engine calls itself, if it says.
    pub fn name(&mut self) -> Result<Option<String>, ClientError> {
        let reply = self.lists("name").then(|| self.ask("name")).transpose()?;
        Ok(reply.filter(|reply| reply.is_success && !reply.text.is_empty()).map(|reply| excerpt(&reply.text)))
    }

    /// Has the engine give an evaluation with each move, if it lists a command for that.
    pub fn ask_for_evaluations(&mut self) {
        self.evaluating = evaluation::COMMANDS.into_iter().find(|(name, _)| self.lists(name));
    }

    /// The settings of the current game that the engine could not be told, such as `komi 0.5`.
    pub fn ignored(&self) -> &[String] {
        &self.ignored
    }

    /// Starts a new game in the engine, and brings it up to `game`.
    pub fn set_up(&mut self, game: &Game) -> Result<(), ClientError> {
        (self.known, self.time_style) = (None, None);
        self.ignored.clear();
        if !self.has_dialect {
            self.find_dialect(game.size())?;
        }
        self.set_size(game.size())?;
        self.set_rules(game.rules())?;
        self.require("clear_board")?;
        let dots = game.setup().iter().map(|&(player, point)| (player, Move::Dot(point)));
        if !self.offer(format!("set_position {}", self.dialect.turns(dots.clone())).trim_end())? {
            dots.into_iter()
                .try_for_each(|(player, action)| self.tell(player, action.into(), game.rules()))?;
        }
        let setup = game.setup().to_vec();
        self.known = Some(KnownGame { size: game.size(), rules: *game.rules(), setup, moves: Vec::new() });
        self.follow(game)
    }

    /// Tells the engine the moves that it has not seen, or the whole game if it has another.
    pub fn follow(&mut self, game: &Game) -> Result<(), ClientError> {
        let Some(mut known) = self.known.take().filter(|known| known.leads_to(game)) else {
            return self.set_up(game);
        };
        for (player, full) in game.full_moves().skip(known.moves.len()) {
            self.tell(player, full.clone(), game.rules())?;
            known.moves.push((player, full));
        }
        self.known = Some(known);
        Ok(())
    }

    /// Brings the engine up to `game`, tells it its `time_left`, and waits up to `limit` for the mover's move.
    /// Where the rules have grounding, a pass is taken for that.
    pub fn choose(
        &mut self,
        game: &Game,
        time_left: TimeControl,
        limit: Duration,
    ) -> Result<Choice, ClientError> {
        let player = game.to_move();
        self.follow(game)?;
        self.tell_time(player, time_left)?;
        let name = self.evaluating.map_or("genmove", |(name, _)| name);
        let command = format!("{name} {}", self.dialect.player(player));
        let reply = self.process.ask(&command, limit)?;
        if !reply.is_success && self.evaluating.take().is_some() {
            return self.choose(game, time_left, limit);
        }
        let (answer, evaluation) = match self.evaluating {
            Some((_, sure_win)) => evaluation::read(&reply.text, sure_win),
            None => (reply.text.as_str(), None),
        };
        let full = match parse::all(answer, parse::full_move).ok().filter(|_| reply.is_success) {
            Some(full) if full.action == Move::Pass && game.rules().allows_grounding() => Move::Ground.into(),
            // An engine that answers in letters knows only vertices.
            Some(full) if answer.starts_with(char::is_alphabetic) => closing::completed(game, player, full),
            Some(full) => full,
            None => return Err(nonsense(&command, &reply)),
        };
        let action = full.action;
        if self.dialect == Dialect::Dots
            && action.point().is_some()
            && answer.starts_with(char::is_alphabetic)
        {
            // It may have said yes to a spelling that it cannot read, so it is told the game again in its own.
            (self.dialect, self.known) = (Dialect::Go, None);
            if action.point().is_some_and(|point| !game.board().is_legal(player, point)) {
                return self.choose(game, time_left, limit);
            }
        }
        if let Some(known) = &mut self.known {
            // As the game will have it: `auto` is known by its chains.
            let mut after = game.clone();
            known
                .moves
                .extend(after.play_in_full(player, &full).ok().and_then(|()| after.full_moves().last()));
        }
        Ok(Choice { full, spent: reply.took, evaluation })
    }

    /// Finds a spelling of `play` that the engine takes. A plain engine may die of the wrong one.
    fn find_dialect(&mut self, size: Size) -> Result<(), ClientError> {
        match self.try_dialects(size, [Dialect::Dots, Dialect::Go]) {
            Err(ClientError::Crash(_) | ClientError::Nonsense(_)) => {
                self.process = spawn(&self.command, &self.stop)?;
                self.ask("list_commands")?;
                self.try_dialects(size, [Dialect::Go, Dialect::Dots])
            }
            other => other,
        }
    }

    fn try_dialects(&mut self, size: Size, dialects: [Dialect; 2]) -> Result<(), ClientError> {
        self.set_size(size)?;
        self.require("clear_board")?;
        self.offer("set_position")?;
        for dialect in dialects {
            if self.accepts(&format!("play {}", dialect.turns([(Player::P1, Move::Dot(Point::at(2, 2)))])))? {
                (self.dialect, self.has_dialect) = (dialect, true);
                break;
            }
        }
        Ok(())
    }

    fn set_size(&mut self, size: Size) -> Result<(), ClientError> {
        let (width, height) = (size.width(), size.height());
        if self.offer(&format!("rectangular_boardsize {width} {height}"))? {
            return Ok(());
        }
        let square = (width == height).then(|| width.to_string());
        let mut answer = String::new();
        for sides in square.into_iter().chain([':', ' ', 'x'].map(|mark| format!("{width}{mark}{height}"))) {
            let reply = self.ask(&format!("boardsize {sides}"))?;
            if reply.is_success {
                return Ok(());
            }
            answer = excerpt(&reply.text);
        }
        Err(ClientError::Size { size, answer })
    }

    fn set_rules(&mut self, rules: &Rules) -> Result<(), ClientError> {
        // A komi that the engine still has would rule out a third player.
        if rules.players > 2 {
            self.set_komi(0.0)?;
        }
        let rules = &rules.in_effect();
        for option in RULE_OPTIONS {
            let value = option.get(rules);
            let is_taken = match option.katago_name.unwrap_or(option.name) {
                KOMI => self.set_komi(rules.komi)?,
                name => self.offer(&format!("kata-set-rule {name} {value}"))?,
            };
            if !is_taken && !option.is_default(rules) {
                self.ignored.push(format!("{} {value}", option.name));
            }
        }
        Ok(())
    }

    /// Returns whether the komi was taken. An engine made for Go controllers may only acknowledge it.
    fn set_komi(&mut self, komi: f32) -> Result<bool, ClientError> {
        Ok(self.offer(&format!("komi {komi}"))?
            && (!self.lists("get_komi") || self.ask("get_komi")?.text.parse() == Ok(komi)))
    }

    fn tell(&mut self, player: Player, full: FullMove, rules: &Rules) -> Result<(), ClientError> {
        let full = if self.dialect.knows_only_vertices() { full.explicit(rules) } else { full };
        let command = format!("play {} {}", self.dialect.player(player), self.dialect.full_move(&full));
        // An engine that knows only dots need not understand a pass.
        if full.action.point().is_some() { self.require(&command) } else { self.ask(&command).map(drop) }
    }

    fn lists(&self, name: &str) -> bool {
        self.listed.contains(name)
    }

    fn ask(&mut self, command: &str) -> Result<Reply, ClientError> {
        self.process.ask(command, self.timeout)
    }

    fn accepts(&mut self, command: &str) -> Result<bool, ClientError> {
        Ok(self.ask(command)?.is_success)
    }

    fn require(&mut self, command: &str) -> Result<(), ClientError> {
        let reply = self.ask(command)?;
        if reply.is_success { Ok(()) } else { Err(nonsense(command, &reply)) }
    }

    /// Sends `command` if the engine lists it, and returns whether it was taken.
    fn offer(&mut self, command: &str) -> Result<bool, ClientError> {
        Ok(self.lists(command.split(' ').next().unwrap_or(command)) && self.accepts(command)?)
    }
}

fn spawn(command: &[String], stop: &Stop) -> Result<Process, ClientError> {
    Process::spawn(command, stop.clone())
        .map_err(|cause| ClientError::Spawn { program: command.first().cloned().unwrap_or_default(), cause })
}

fn nonsense(command: &str, reply: &Reply) -> ClientError {
    let mark = if reply.is_success { '=' } else { '?' };
    ClientError::Nonsense(format!(
        "it answered `{}` with `{mark} {}`",
        excerpt(command),
        excerpt(&reply.text)
    ))
}
