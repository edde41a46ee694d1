//! Gathering games to learn from: self-play files, and records of any readable format.

use std::path::{Path, PathBuf};

use super::games::{EXTENSION, TrainingGame, read_games};
use super::{TrainError, at};
use crate::file::read_file;
use crate::record::Collection;

/// The files in `folder` and below it, in the order of their names.
pub(super) fn files_in(folder: &Path) -> Result<Vec<PathBuf>, TrainError> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).map_err(at(folder))? {
        let entry = entry.map_err(at(folder))?;
        if entry.file_type().map_err(at(&entry.path()))?.is_dir() {
            files.extend(files_in(&entry.path())?);
        } else {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

/// Reads files and folders. A file that was named must be readable; whatever else is left out is passed to `skip`.
pub(crate) fn read_sources(
    sources: &[PathBuf],
    skip: &mut dyn FnMut(TrainError),
) -> Result<Vec<TrainingGame>, TrainError> {
    let mut lessons = Vec::new();
    for source in sources {
        if source.is_dir() {
            for file in files_in(source)? {
                read_source(&file, &mut lessons, skip).unwrap_or_else(&mut *skip);
            }
        } else {
            read_source(source, &mut lessons, skip)?;
        }
    }
    Ok(lessons)
}

fn read_source(
    path: &Path,
    lessons: &mut Vec<TrainingGame>,
    skip: &mut dyn FnMut(TrainError),
) -> Result<(), TrainError> {
    if path.extension().is_some_and(|extension| extension == EXTENSION) {
        lessons.extend(read_games(path)?);
        return Ok(());
    }
    let bytes = read_file(path).map_err(at(path))?;
    for (number, loaded) in (1..).zip(Collection::new(&bytes).map_err(at(path))?) {
        let record = loaded.map_err(at(path))?.record;
        match TrainingGame::from_game(&record.game(), number).filter(|_| !record.has_written_captures()) {
            Some(lesson) => lessons.push(lesson),
            None => skip(at(path)(format!("game {number} is not a game of two by the sport rules"))),
        }
    }
    Ok(())
}
