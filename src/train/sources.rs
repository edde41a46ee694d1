//! Gathering games to learn from: self-play files, and records of any readable format.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::checkpoint::PRIVATE_PREFIX;
use super::games::{EXTENSION, TrainingGame, read_games};
use super::{TrainError, at};
use crate::file::read_file;
use crate::fingerprint::fingerprint;
use crate::record::Collection;

/// The files in `folder` and below it, in the order of their names.
pub(super) fn files_in(folder: &Path) -> Result<Vec<PathBuf>, TrainError> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).map_err(at(folder))? {
        let entry = entry.map_err(at(folder))?;
        if entry.file_name().as_encoded_bytes().starts_with(PRIVATE_PREFIX.as_bytes()) {
            continue;
        }
        if entry.file_type().map_err(at(&entry.path()))?.is_dir() {
            files.extend(files_in(&entry.path())?);
        } else {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

pub(super) fn is_game_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == EXTENSION)
}

/// What tells a self-play game from all others, in whichever file and format it comes.
pub(super) fn identity(game: &TrainingGame) -> u64 {
    let head = [game.number, game.size.0 as u64, game.size.1 as u64, game.komi.to_bits().into()];
    fingerprint(head.into_iter().chain(game.plies.iter().filter_map(|ply| ply.place).map(u64::from)))
}

/// Reads files and folders. A file that was named must be readable; whatever else is left out is passed to `skip`.
/// A self-play game that is in several files counts once.
pub(crate) fn read_sources(
    sources: &[PathBuf],
    skip: &mut dyn FnMut(TrainError),
) -> Result<Vec<TrainingGame>, TrainError> {
    let (mut games, mut seen) = (Vec::new(), HashSet::new());
    for source in sources {
        if source.is_dir() {
            for file in files_in(source)? {
                read_source(&file, &mut games, &mut seen, skip).unwrap_or_else(&mut *skip);
            }
        } else {
            read_source(source, &mut games, &mut seen, skip)?;
        }
    }
    Ok(games)
}

fn read_source(
    path: &Path,
    games: &mut Vec<TrainingGame>,
    seen: &mut HashSet<u64>,
    skip: &mut dyn FnMut(TrainError),
) -> Result<(), TrainError> {
    if is_game_file(path) {
        games.extend(read_games(path)?.into_iter().filter(|game| seen.insert(identity(game))));
        return Ok(());
    }
    let bytes = read_file(path).map_err(at(path))?;
    for (number, loaded) in (1..).zip(Collection::new(&bytes).map_err(at(path))?) {
        let record = loaded.map_err(at(path))?.record;
        match TrainingGame::from_game(&record.game(), number) {
            Some(game) => games.push(game),
            None => skip(at(path)(format!("game {number} is not a game of two by the sport rules"))),
        }
    }
    Ok(())
}
