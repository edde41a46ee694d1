//! A file of JSON lines that only grows, and that outlives a kill or a power cut.
//!
//! The first line is a header. A last line that a crash tore was never acknowledged, so readers leave it out
//! and the next entry takes its place. Any other damage is for the owner of the format to name.

use std::cmp::Ordering;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;

use crate::file::{open_alone, sync_folder_of};

/// A line that is not torn.
pub struct Line {
    /// From 1.
    pub number: usize,
    pub bytes: Vec<u8>,
}

/// A value as a journal holds it.
pub struct Encoded(Vec<u8>);

impl Encoded {
    pub fn of(value: &impl Serialize) -> Self {
        let mut bytes = serde_json::to_vec(value).expect("stored types have only text for keys");
        bytes.push(b'\n');
        Self(bytes)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// The lines of a journal. Reading changes nothing, so a file that turns out to be foreign is left as it was.
pub struct Reader {
    source: BufReader<File>,
    is_locked: bool,
    is_finished: bool,
    drops_garbled_end: bool,
    lines: usize,
    journal: Journal,
}

impl Reader {
    /// Takes no lock: the file is only read, or its whole folder is locked.
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self::new(path, File::open(path)?, false))
    }

    /// Opens or creates a journal for this process alone to write, or returns `None` if another has it.
    pub fn lock(path: &Path) -> io::Result<Option<Self>> {
        Ok(open_alone(path)?.map(|file| Self::new(path, file, true)))
    }

    fn new(path: &Path, file: File, is_locked: bool) -> Self {
        let journal = Journal { path: path.into(), locked: None, length: 0, lacks_line_break: false };
        Self {
            source: BufReader::new(file),
            is_locked,
            is_finished: false,
            drops_garbled_end: false,
            lines: 0,
            journal,
        }
    }

    /// Takes a last entry that is no JSON for torn, even if it has its line break. Some file systems leave a
    /// block's old content after a power cut.
    #[cfg(feature = "serve")]
    pub fn dropping_garbled_end(self) -> Self {
        Self { drops_garbled_end: true, ..self }
    }

    /// Goes on to write after the last whole line.
    pub fn into_journal(mut self) -> io::Result<Journal> {
        while self.read_line()?.is_some() {}
        Ok(Journal { locked: self.is_locked.then(|| self.source.into_inner()), ..self.journal })
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        if self.is_finished || self.source.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let has_line_break = bytes.ends_with(b"\n");
        // Whatever another process adds after an open line is the rest of that line.
        self.is_finished = !has_line_break || self.source.fill_buf()?.is_empty();
        let is_garbled =
            || self.drops_garbled_end && self.lines > 0 && serde_json::from_slice::<Value>(&bytes).is_err();
        if self.is_finished && (is_torn(&bytes, self.lines == 0) || is_garbled()) {
            return Ok(None);
        }
        self.lines += 1;
        self.journal.length += bytes.len() as u64;
        self.journal.lacks_line_break = !has_line_break;
        Ok(Some(Line { number: self.lines, bytes }))
    }
}

impl Iterator for Reader {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

/// A kill cuts a line short, and a power cut can leave zeros in place of some of it.
fn is_torn(last_line: &[u8], is_header: bool) -> bool {
    let fault = |bytes| serde_json::from_slice::<Value>(bytes).err();
    if is_header {
        // Only the start of an object, lest someone's other file be taken for an empty journal.
        let written = &last_line[..last_line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
        let is_begun = written.starts_with(b"{") && fault(written).is_some_and(|fault| fault.is_eof());
        !last_line.ends_with(b"\n") && (written.is_empty() || is_begun)
    } else {
        last_line.contains(&0) || (!last_line.ends_with(b"\n") && fault(last_line).is_some())
    }
}

/// The end of a journal.
pub struct Journal {
    path: PathBuf,
    /// Without a lock to hold, the file is open only while it is written, since descriptors are scarce.
    locked: Option<File>,
    /// The length of the whole lines. Anything beyond is cut off.
    length: u64,
    lacks_line_break: bool,
}

impl Journal {
    /// Makes a new journal in a locked folder: whole or not at all, and readable by its owner alone.
    #[cfg(any(feature = "serve", test))]
    pub fn create(path: &Path, header: &Encoded) -> io::Result<Self> {
        let mut draft = tempfile::NamedTempFile::new_in(path.with_file_name("."))?;
        draft.write_all(header.bytes())?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(path)?;
        sync_folder_of(path)?;
        Ok(Self { path: path.into(), locked: None, length: header.0.len() as u64, lacks_line_break: false })
    }

    /// In bytes.
    #[cfg(feature = "serve")]
    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns once the lines are on disk. After an error none of them is in the file.
    pub fn append(&mut self, lines: &[Encoded]) -> io::Result<()> {
        let opened;
        let mut file = match &self.locked {
            Some(file) => file,
            None => {
                opened = File::options().write(true).open(&self.path)?;
                &opened
            }
        };
        match file.metadata()?.len().cmp(&self.length) {
            Ordering::Less => return Err(io::Error::other("the file was replaced; restart to read it")),
            Ordering::Greater => file.set_len(self.length)?,
            Ordering::Equal => {}
        }
        let mut bytes = Vec::from_iter(self.lacks_line_break.then_some(b'\n'));
        lines.iter().for_each(|line| bytes.extend(line.bytes()));
        file.seek(SeekFrom::Start(self.length))?;
        let written = file.write_all(&bytes).and_then(|()| file.sync_data());
        let named = written.and_then(|()| if self.length == 0 { sync_folder_of(&self.path) } else { Ok(()) });
        if let Err(cause) = named {
            // What was refused must not come back after a restart.
            return file.set_len(self.length).and(Err(cause));
        }
        (self.length, self.lacks_line_break) = (self.length + bytes.len() as u64, false);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use serde_json::json;

    use super::*;

    /// The file after a resumed journal has got the line `7`, and how many lines were read before.
    fn resumed(content: &[u8]) -> (Vec<u8>, usize) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        fs::write(&path, content).unwrap();
        let mut reader = Reader::lock(&path).unwrap().unwrap();
        let lines = reader.by_ref().map(Result::unwrap).count();
        assert_eq!(fs::read(&path).unwrap(), content, "reading changes nothing");
        reader.into_journal().unwrap().append(&[Encoded::of(&7)]).unwrap();
        (fs::read(&path).unwrap(), lines)
    }

    #[test]
    fn a_journal_that_is_cut_anywhere_goes_on_after_its_whole_lines() {
        let lines = [r#"{"a":-0.5,"Я":[null,"\n"]}"#, r#"{"b":"Я"}"#].map(|line| line.to_owned() + "\n");
        let whole = lines.concat();
        for cut in 0..=whole.len() {
            let kept = [lines[0].len(), whole.len()].iter().filter(|&&end| cut + 1 >= end).count();
            let expected = lines[..kept].concat() + "7\n";
            assert_eq!(resumed(&whole.as_bytes()[..cut]), (expected.into(), kept), "{cut}");
        }
    }

    #[test]
    fn zeros_tear_only_the_last_line() {
        assert_eq!(resumed(b"{}\n\0\0:1}\n"), (b"{}\n7\n".into(), 1));
        assert_eq!(resumed(b"{\"a\0\0"), (b"7\n".into(), 0));
        assert_eq!(resumed(b"{}\n\0\n{}\n").1, 3);
    }

    #[test]
    fn damage_and_foreign_files_reach_the_owner() {
        for (content, lines) in [("{}\n{\"a\n", 2), ("my notes", 1), ("{\n", 1), ("\0binary", 1)] {
            assert_eq!(resumed(content.as_bytes()).1, lines, "{content:?}");
        }
    }

    #[test]
    fn one_writer_keeps_out_others_but_no_readers() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let mut journal = Reader::lock(&path).unwrap().unwrap().into_journal().unwrap();
        journal.append(&[json!({}), json!([1])].map(|value| Encoded::of(&value))).unwrap();
        assert!(Reader::lock(&path).unwrap().is_none());
        let last = Reader::open(&path).unwrap().last().unwrap().unwrap();
        assert_eq!((last.number, &last.bytes[..]), (2, &b"[1]\n"[..]));
    }

    #[test]
    fn another_file_is_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let (path, line) = (folder.path().join("journal"), Encoded::of(&json!({"a": 1})));
        let mut journal = Journal::create(&path, &line).unwrap();
        fs::write(&path, "mine").unwrap();
        assert!(Journal::create(&path, &line).is_err() && journal.append(&[line]).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"mine");
    }
}
