//! Telling whether an engine is still the one that played a match's earlier games.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::plan::Entrant;
use crate::client::program_file;

/// The SHA-256 of an engine's program and of each file that its arguments name, such as a script or a net.
pub type Binaries = BTreeMap<String, String>;

/// Those of each engine. A file that cannot be read is left out: starting the engine will tell why.
pub fn identify(engines: &[Entrant]) -> Vec<Binaries> {
    let mut known = HashMap::new();
    let mut identify = |(word, path): (&str, PathBuf)| {
        let digest = known.entry(path).or_insert_with_key(|path| digest_of(path).ok());
        Some((word.to_owned(), digest.clone()?))
    };
    engines.iter().map(|engine| files_of(&engine.command).filter_map(&mut identify).collect()).collect()
}

fn files_of(command: &[String]) -> impl Iterator<Item = (&str, PathBuf)> {
    let program = command.first().and_then(|word| Some((word.as_str(), program_file(word)?)));
    let values = command.iter().skip(1).map(|word| match word.split_once('=') {
        Some((option, value)) if option.starts_with('-') => value,
        _ => word,
    });
    program.into_iter().chain(values.map(|word| (word, PathBuf::from(word))).filter(|file| file.1.is_file()))
}

fn digest_of(path: &Path) -> io::Result<String> {
    let (mut file, mut hash) = (BufReader::with_capacity(1 << 16, File::open(path)?), Sha256::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        hash.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

/// The files that both name, and that differ.
pub fn changed<'a>(before: &'a Binaries, now: &'a Binaries) -> impl Iterator<Item = &'a str> {
    now.iter()
        .filter(|&(file, digest)| before.get(file).is_some_and(|old| old != digest))
        .map(|(file, _)| file.as_str())
}
