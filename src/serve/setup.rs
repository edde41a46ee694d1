//! What is chosen when a game is made: the field, the rules, the clock and the seats.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::limits::{CLOCK_SECONDS, NAME_CHARACTERS};
use crate::board::{Player, Rules, Size};
use crate::engine::Settings;
use crate::game::{Clock, Game, Overtime, Start};
use crate::record::{Format, Record};
use crate::refusal::Refusal;
use crate::render::Word;
use crate::text::printable;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    size: Word<Size>,
    start: Word<Start>,
    #[serde(with = "super::rules")]
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<ClockSeconds>,
    #[serde(skip_serializing_if = "is_zero")]
    pub handicap: usize,
    /// A game to play on from, as a file would hold it. It overrules the size, the start and the rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    pub seats: Vec<Seat>,
    /// Whether people who play each other may ask the engine.
    hints: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Seat {
    pub name: String,
    /// The level at which the server's engine plays. A seat with no level and no strength is held by a link.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<u8>,
    /// Whether the host's link holds this seat. Several such seats share one screen.
    pub host: bool,
}

impl Seat {
    /// How the server's engine plays here, if it does.
    pub fn engine(&self) -> Option<Settings> {
        let Self { level, strength, .. } = *self;
        level.or(strength).map(|_| Settings {
            level: level.unwrap_or(Settings::MAX_LEVEL),
            strength,
            ..Settings::default()
        })
    }

    pub fn name_in_records(&self) -> String {
        match (self.name.is_empty(), self.strength, self.level) {
            (true, Some(strength), _) => format!("tochki {strength}"),
            (true, None, Some(level)) => format!("tochki, level {level}"),
            _ => self.name.clone(),
        }
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// How a setup spells a [`Clock`].
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct ClockSeconds {
    main: f64,
    increment: f64,
    delay: f64,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            size: Word::default(),
            start: Word::default(),
            rules: Rules::default(),
            clock: None,
            handicap: 0,
            position: None,
            seats: vec![Seat::default(); 2],
            hints: false,
        }
    }
}

impl Setup {
    /// Reads a request for a game. An unknown key is a slip here, whereas a client must skip a later server's.
    pub fn of_request(text: &[u8]) -> Result<Self, Refusal> {
        let bad = |cause: Refusal| Refusal::MalformedSetup { cause: cause.boxed() };
        let mut value: Value = serde_json::from_slice(text).map_err(|cause| bad(Refusal::bad_json(cause)))?;
        value.as_object_mut().map_or(Ok(()), super::rules::expand_set).map_err(bad)?;
        let mut unknown = None;
        let mut note = |path: serde_ignored::Path| unknown = Some(path.to_string().replace(".?", ""));
        let setup = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(value, &mut note));
        let mut setup: Self = setup.map_err(|fault| {
            let (path, cause) = (fault.path(), Refusal::bad_json(fault.inner()));
            bad(match path.iter().len() {
                0 => cause,
                _ => Refusal::InField { path: path.to_string(), cause: cause.boxed() },
            })
        })?;
        setup.start.0 = setup.start.0.or_seeded(fastrand::u64(1..1_000_000_000));
        if let Some(Ok(record)) = setup.position.as_deref().map(str::parse::<Record>) {
            (setup.size, setup.rules) = (Word(record.game().size()), *record.game().rules());
        }
        unknown.map_or(Ok(setup), |path| Err(bad(Refusal::UnknownField { path })))
    }

    /// The nearest description of a game that was played elsewhere.
    pub fn of_record(record: &Record) -> Self {
        let game = record.game();
        let name = |player| tidy_name(record.name(player).unwrap_or_default());
        let seats =
            game.rules().seats().map(|player| Seat { name: name(player), ..Seat::default() }).collect();
        Self { size: Word(game.size()), rules: *game.rules(), seats, hints: true, ..Self::default() }
    }

    /// A game that goes on from `game`.
    pub fn of_position(game: &Game, seats: Vec<Seat>) -> Result<Self, Refusal> {
        let position = Some(Record::from_game(game).write(Format::History)?);
        Ok(Self { size: Word(game.size()), rules: *game.rules(), position, seats, ..Self::default() })
    }

    /// The setup of a rematch, and by how many seats each player has moved up. A handicap stays with its player.
    pub fn for_rematch(&self) -> (Self, usize) {
        let (mut setup, shift) = (self.clone(), usize::from(self.handicap == 0));
        setup.seats.rotate_left(shift);
        (setup, shift)
    }

    /// The game before the first move that is made at the table.
    pub fn game(&self) -> Result<Game, Refusal> {
        let bad = |cause: Refusal| Refusal::ImpossibleSetup { cause: cause.boxed() };
        let mut game = self.opening().map_err(bad)?;
        game.give_handicap(self.handicap).map_err(|cause| bad(cause.into()))?;
        for seat in &self.seats {
            check_name(&seat.name)?;
            if seat.level.is_some_and(|level| !(1..=Settings::MAX_LEVEL).contains(&level)) {
                return Err(Refusal::SeatLevel { most: Settings::MAX_LEVEL });
            } else if seat.strength > Some(Settings::MAX_STRENGTH) {
                return Err(Refusal::Strength { most: Settings::MAX_STRENGTH });
            }
        }
        Ok(game)
    }

    fn opening(&self) -> Result<Game, Refusal> {
        if let Some(text) = &self.position {
            let game = text.parse::<Record>()?.game();
            game.check_can_move(game.to_move())?;
            let players = game.rules().players;
            return if players == self.seats.len() {
                Ok(game)
            } else {
                Err(Refusal::PositionSeats { players })
            };
        }
        let rules = Rules { players: self.seats.len(), ..self.rules };
        let mut game = Game::new(self.size.0, rules)?;
        game.set_position(&self.start.0.dots(self.size.0, rules.players)?)?;
        Ok(game)
    }

    /// The clock that each player starts with.
    pub fn clock(&self) -> Result<Option<Clock>, Refusal> {
        let Some(ClockSeconds { main, increment, delay }) = self.clock else { return Ok(None) };
        let fault = if ![main, increment, delay].iter().all(|time| (0.0..=CLOCK_SECONDS).contains(time)) {
            Refusal::ClockRange { most: CLOCK_SECONDS }
        } else if increment > 0.0 && delay > 0.0 {
            Refusal::IncrementAndDelay
        } else if main + delay == 0.0 {
            Refusal::ClockWithoutTime
        } else {
            let overtime = match [increment, delay].map(Duration::from_secs_f64) {
                [Duration::ZERO, Duration::ZERO] => Overtime::None,
                [increment, Duration::ZERO] => Overtime::Increment(increment),
                [_, delay] => Overtime::Delay(delay),
            };
            return Ok(Some(Clock::new(Duration::from_secs_f64(main), overtime)));
        };
        Err(fault)
    }

    pub fn engine(&self, player: Player) -> Option<Settings> {
        self.seats.get(player.index())?.engine()
    }

    /// The seats that are held by links.
    pub fn people(&self) -> impl Iterator<Item = Player> {
        Player::ALL.into_iter().take(self.seats.len()).filter(|&player| self.engine(player).is_none())
    }

    pub fn has_engine(&self) -> bool {
        self.people().count() < self.seats.len()
    }

    pub fn allows_hints(&self) -> bool {
        self.hints || self.people().count() < 2
    }
}

/// The nearest name that [`check_name`] accepts.
pub fn tidy_name(name: &str) -> String {
    printable(name).chars().take(NAME_CHARACTERS).collect()
}

pub fn check_name(name: &str) -> Result<(), Refusal> {
    // Any kind of space is harmless, though `printable` would change it.
    let name = name.replace(|c: char| c.is_whitespace() && !c.is_control(), " ");
    if tidy_name(&name) == name {
        return Ok(());
    }
    Err(Refusal::BadName { most: NAME_CHARACTERS })
}
