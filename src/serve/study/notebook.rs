//! A study's games, and its file: the game file as it was sent, and then each change.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::chapter::{Chapter, Edit};
use crate::board::{Player, Point};
use crate::record::{Collection, Format, ReadError, Record};
use crate::refusal::Refusal;
use crate::serve::limits::{STUDY_ENTRIES, STUDY_GAMES};
use crate::serve::store::{self, GameLog, damaged};
use crate::serve::translations;
use crate::serve::wire::Word;

/// The first line of a study's file.
#[derive(Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    pub format: store::Format,
    pub key: String,
    pub base64: String,
}

/// Any later line. Games and nodes count from 0, in the order of their making.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
    Edit {
        game: usize,
        node: usize,
        #[serde(flatten)]
        edit: Edit,
    },
    /// Adds a game that has the field and the rules of `game`.
    SetUp {
        game: usize,
        dots: Vec<(Word<Player>, Word<Point>)>,
        player: Word<Player>,
    },
    Review {
        game: usize,
        review: Value,
    },
}

enum Slot {
    Game(Box<Chapter>, Value),
    /// It goes into a download as it came.
    Unreadable(Arc<ReadError>, String),
}

impl Slot {
    fn of(chapter: Chapter) -> Self {
        let heading = json!(chapter.heading());
        Self::Game(Box::new(chapter), heading)
    }
}

/// All that entries change.
pub struct Games {
    slots: Vec<Slot>,
    entries: usize,
}

impl Games {
    /// Reads every game of a file. At least one must be sound.
    pub fn read(file: &[u8]) -> Result<Self, Refusal> {
        let mut slots = Vec::new();
        for game in Collection::new(file)?.past_errors() {
            if slots.len() == STUDY_GAMES {
                return Err(Refusal::ManyGames { most: STUDY_GAMES });
            }
            slots.push(match game {
                Ok(loaded) => Slot::of(Chapter::new(loaded)?),
                Err((cause, text)) => Slot::Unreadable(cause.into(), text),
            });
        }
        let games = Self { slots, entries: 0 };
        match games.slots.first() {
            _ if games.chapters().next().is_some() => Ok(games),
            Some(Slot::Unreadable(cause, _)) => Err(Refusal::Unreadable { cause: cause.clone() }),
            _ => Err(ReadError::Empty.into()),
        }
    }

    pub fn replay(&mut self, entries: Vec<Entry>) -> Result<(), Refusal> {
        for (entry, line) in entries.iter().zip(2..) {
            self.replay_one(entry).map_err(|cause| damaged(line, cause))?;
        }
        self.entries = entries.len();
        for slot in &mut self.slots {
            if let Slot::Game(chapter, heading) = slot {
                *heading = json!(chapter.heading());
            }
        }
        Ok(())
    }

    /// An edit is made in place here, since a copy for each would take quadratic time.
    fn replay_one(&mut self, entry: &Entry) -> Result<(), Refusal> {
        if let Entry::Edit { game, node, edit } = entry
            && let Some(Slot::Game(chapter, _)) = self.slots.get_mut(*game)
        {
            return chapter.apply(*node, edit).map(drop);
        }
        let (game, _, chapter) = self.outcome_of(entry)?;
        self.put(game, chapter);
        Ok(())
    }

    /// The game and the node at which `entry` leaves off, and that game as it would be.
    fn outcome_of(&self, entry: &Entry) -> Result<(usize, usize, Chapter), Refusal> {
        match entry {
            Entry::Edit { game, node, edit } => {
                let mut chapter = self.chapter(*game)?.clone();
                let node = chapter.apply(*node, edit)?;
                Ok((*game, node.index(), chapter))
            }
            Entry::SetUp { .. } if self.slots.len() >= STUDY_GAMES => {
                Err(Refusal::ManyGames { most: STUDY_GAMES })
            }
            Entry::SetUp { game, dots, player } => {
                let dots = dots.iter().map(|(player, point)| (player.0, point.0)).collect();
                Ok((self.slots.len(), 0, self.chapter(*game)?.set_up(dots, player.0)?))
            }
            Entry::Review { game, review } => {
                let mut chapter = self.chapter(*game)?.clone();
                chapter.review = Some(review.clone());
                Ok((*game, 0, chapter))
            }
        }
    }

    fn put(&mut self, game: usize, chapter: Chapter) {
        match self.slots.get_mut(game) {
            Some(slot) => *slot = Slot::of(chapter),
            None => self.slots.push(Slot::of(chapter)),
        }
    }

    pub fn chapter(&self, game: usize) -> Result<&Chapter, Refusal> {
        match self.slots.get(game) {
            Some(Slot::Game(chapter, _)) => Ok(chapter),
            Some(Slot::Unreadable(cause, _)) => Err(Refusal::Unreadable { cause: cause.clone() }),
            None => {
                Err(ReadError::NoSuchGame { wanted: game.saturating_add(1), count: self.slots.len() }.into())
            }
        }
    }

    fn chapters(&self) -> impl Iterator<Item = &Chapter> {
        (0..self.slots.len()).filter_map(|game| self.chapter(game).ok())
    }

    pub fn headings(&self) -> Vec<Value> {
        let heading = |slot: &Slot| match slot {
            Slot::Game(_, heading) => heading.clone(),
            Slot::Unreadable(cause, _) => json!({"error": translations::of_error(cause)}),
        };
        self.slots.iter().map(heading).collect()
    }

    /// The first record, and all games as one file.
    pub fn write(&self) -> Result<(&Record, Format, String), Refusal> {
        let is_sgf = |slot: &Slot| match slot {
            Slot::Game(chapter, _) => chapter.format() == Format::Sgf,
            Slot::Unreadable(_, text) => text.trim_start().starts_with('('),
        };
        let format = if self.slots.iter().all(is_sgf) { Format::Sgf } else { Format::History };
        let text = |slot: &Slot| match slot {
            Slot::Game(chapter, _) => chapter.write(format),
            Slot::Unreadable(_, text) => Ok(format!("{}\n", text.trim())),
        };
        let texts = self.slots.iter().map(text).collect::<Result<Vec<_>, _>>()?;
        Ok((self.chapters().next().expect("one game is sound").record(), format, texts.join("\n")))
    }
}

pub struct Notebook {
    pub games: Games,
    pub log: GameLog,
}

impl Notebook {
    /// Makes a change that is legal and on disk, or none. Returns the game and the node at which it leaves off.
    pub fn commit(&mut self, mut entry: Entry) -> Result<(usize, usize), Refusal> {
        let mut known_nodes = None;
        if let Entry::Edit { game, node, edit } = &mut entry {
            let chapter = self.games.chapter(*game)?;
            chapter.complete(*node, edit)?;
            known_nodes = matches!(edit, Edit::Play { .. }).then(|| chapter.record().node_ids().count());
        }
        let (game, node, chapter) = self.games.outcome_of(&entry)?;
        // Moves that the tree has already are only a way to walk it.
        if known_nodes != Some(chapter.record().node_ids().count()) {
            chapter.check_size()?;
            if self.games.entries >= STUDY_ENTRIES {
                return Err(Refusal::ManyEdits { most: STUDY_ENTRIES });
            }
            self.log.append(&entry)?;
            self.games.entries += 1;
            self.games.put(game, chapter);
        }
        Ok((game, node))
    }
}
