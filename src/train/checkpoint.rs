//! A locked folder whose files change together or not at all, wherever the process is killed.
//!
//! While a run lasts, each file is a link through `STORE/current` into one of two slots. A commit fills the spare
//! slot and turns `current` to it, which is one rename. A folder at rest has plain files, which can be moved about.
//!
//! Where links cannot be made, one rename marks the filled slot as `pending`, and its files are then moved into
//! place. If that is cut short, the next run finishes it before it reads anything.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{TrainError, at, lock};
use crate::file::sync_folder_of;

/// How the names of the lock and the store begin.
pub(super) const PRIVATE_PREFIX: &str = ".tochki";
const LOCK: &str = ".tochki-lock";
const STORE: &str = ".tochki-checkpoint";

/// A file's name and content.
pub(super) type Entry = (String, Vec<u8>);

pub(super) struct CheckpointFolder {
    files: Files,
    _lock: File,
}

impl CheckpointFolder {
    /// Creates the folder if need be. `names` are all the files that commits may write.
    pub fn open(path: &Path, names: &'static [&'static str]) -> Result<Self, TrainError> {
        if path.is_file() {
            return Err(at(path)("this is a file; name a folder"));
        }
        fs::create_dir_all(path).map_err(at(path))?;
        let lock = lock(&path.join(LOCK), path)?;
        let files = Files::new(path, names);
        files.settle().map_err(at(path))?;
        Ok(Self { files, _lock: lock })
    }

    /// Writes all of `changes` at once. The other files stay as they are.
    pub fn commit(&self, changes: &[Entry]) -> Result<(), TrainError> {
        self.files.commit(changes).map_err(at(&self.files.folder))
    }
}

impl Drop for CheckpointFolder {
    fn drop(&mut self) {
        if let Err(error) = self.files.settle() {
            log::warn!("{}: {error}", self.files.folder.display());
        }
    }
}

struct Files {
    folder: PathBuf,
    store: PathBuf,
    names: &'static [&'static str],
    may_link: bool,
    /// The changes to the disk before a simulated kill.
    #[cfg(test)]
    steps_left: std::cell::Cell<usize>,
}

impl Files {
    fn new(folder: &Path, names: &'static [&'static str]) -> Self {
        Self {
            folder: folder.into(),
            store: folder.join(STORE),
            names,
            may_link: cfg!(unix),
            #[cfg(test)]
            steps_left: usize::MAX.into(),
        }
    }

    fn commit(&self, changes: &[Entry]) -> io::Result<()> {
        assert!(changes.iter().all(|(name, _)| self.names.contains(&name.as_str())));
        let is_needed =
            |name: &&str| self.folder.join(name).exists() || changes.iter().any(|new| new.0 == *name);
        let names: Vec<_> = self.names.iter().copied().filter(is_needed).collect();
        if !names.iter().all(|name| self.is_linked(name)) {
            self.step(|| fs::create_dir_all(&self.store))?;
            if !self.can_link()? {
                let slot = self.fill_spare_slot(changes)?;
                self.rename(&self.store.join(slot), &self.store.join("pending"))?;
                return self.settle();
            }
            // Each link takes the place of a file with the same content, or of none.
            self.publish(&[])?;
            names.iter().try_for_each(|name| self.link(&Self::target(name), &self.folder.join(name)))?;
        }
        self.publish(changes)
    }

    /// Finishes a pending commit, turns the links into plain files, and removes the store.
    fn settle(&self) -> io::Result<()> {
        for name in self.names {
            let (path, pending) = (self.folder.join(name), self.store.join("pending").join(name));
            if pending.exists() {
                self.rename(&pending, &path)?;
            } else if self.is_linked(name) && path.exists() {
                self.rename(&self.folder.join(Self::target(name)), &path)?;
            } else if self.is_linked(name) {
                self.remove(&path)?;
            }
        }
        self.remove(&self.store)
    }

    fn target(name: &str) -> PathBuf {
        [STORE, "current", name].iter().collect()
    }

    fn is_linked(&self, name: &str) -> bool {
        fs::read_link(self.folder.join(name)).is_ok_and(|target| target == Self::target(name))
    }

    fn can_link(&self) -> io::Result<bool> {
        let probe = self.store.join("draft");
        self.remove(&probe)?;
        self.step(|| Ok(self.may_link && symlink(Path::new("current"), &probe).is_ok()))
    }

    fn publish(&self, changes: &[Entry]) -> io::Result<()> {
        let slot = self.fill_spare_slot(changes)?;
        self.link(slot, &self.store.join("current"))
    }

    /// Writes `changes` and copies of the other files into the slot that is not in use, and returns its name.
    fn fill_spare_slot(&self, changes: &[Entry]) -> io::Result<&'static Path> {
        let is_a_in_use = fs::read_link(self.store.join("current")).is_ok_and(|slot| slot == Path::new("a"));
        let slot = Path::new(if is_a_in_use { "b" } else { "a" });
        let folder = self.store.join(slot);
        self.remove(&folder)?;
        self.step(|| fs::create_dir(&folder))?;
        for name in self.names {
            let old = self.folder.join(name);
            match changes.iter().find(|new| new.0 == *name) {
                Some((_, content)) => self.write(&folder.join(name), content)?,
                None if old.exists() => self.write(&folder.join(name), &fs::read(old)?)?,
                None => {}
            }
        }
        sync_folder_of(&folder)?;
        Ok(slot)
    }

    fn write(&self, path: &Path, content: &[u8]) -> io::Result<()> {
        let mut file = self.step(|| File::create(path))?;
        self.step(|| file.write_all(content))?;
        file.sync_all()?;
        sync_folder_of(path)
    }

    fn link(&self, target: &Path, path: &Path) -> io::Result<()> {
        let draft = self.store.join("draft");
        self.remove(&draft)?;
        self.step(|| symlink(target, &draft))?;
        self.rename(&draft, path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.step(|| fs::rename(from, to))?;
        sync_folder_of(to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        match fs::symlink_metadata(path) {
            Ok(found) if found.is_dir() => self.step(|| fs::remove_dir_all(path)),
            Ok(_) => self.step(|| fs::remove_file(path)),
            Err(_) => Ok(()),
        }
    }

    /// Every change to the disk passes through here, so that the tests can stop before each.
    fn step<T>(&self, change: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        #[cfg(test)]
        self.steps_left.set(self.steps_left.get().checked_sub(1).ok_or(io::ErrorKind::Interrupted)?);
        change()
    }
}

#[cfg(unix)]
fn symlink(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(not(unix))]
fn symlink(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: &[&str] = &["net", "state", "best"];

    fn entries(names: &[&str], content: &str) -> Vec<Entry> {
        names.iter().map(|&name| (name.into(), content.into())).collect()
    }

    /// The files' contents, with `-` for one that is absent.
    fn contents(folder: &Path) -> String {
        NAMES.iter().map(|name| fs::read_to_string(folder.join(name)).unwrap_or("-".into())).collect()
    }

    fn is_at_rest(folder: &Path) -> bool {
        fs::read_dir(folder).unwrap().all(|entry| entry.unwrap().file_type().unwrap().is_file())
    }

    /// Kills a run over plain files before each of its steps in turn.
    fn kill_everywhere(may_link: bool) {
        let commits =
            [entries(&["net", "state"], "1"), entries(&["state", "best"], "2"), entries(NAMES, "3")];
        let checkpoints = ["00-", "11-", "122", "333", "333"];
        for steps in 0.. {
            let folder = tempfile::tempdir().unwrap();
            let folder = folder.path();
            entries(&NAMES[..2], "0")
                .iter()
                .for_each(|(name, old)| fs::write(folder.join(name), old).unwrap());
            let killed = Files { may_link, steps_left: steps.into(), ..Files::new(folder, NAMES) };
            let done = commits.iter().take_while(|changes| killed.commit(changes).is_ok()).count();
            let has_survived = done == commits.len() && killed.settle().is_ok();
            let seen = contents(folder);

            Files::new(folder, NAMES).settle().unwrap();
            let recovered = contents(folder);
            assert!(
                checkpoints[done..=done + 1].contains(&recovered.as_str()),
                "{recovered} at step {steps}"
            );
            assert!(seen == recovered || !may_link, "{seen} at step {steps}");
            assert!(is_at_rest(folder), "at step {steps}");
            if has_survived {
                assert!(steps > 20);
                return;
            }
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_kill_at_any_step_leaves_one_whole_checkpoint() {
        kill_everywhere(true);
    }

    #[test]
    fn without_links_the_next_run_finds_one_whole_checkpoint() {
        kill_everywhere(false);
    }

    #[test]
    fn a_file_that_is_replaced_during_a_run_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let files = Files::new(folder.path(), NAMES);
        files.commit(&entries(NAMES, "1")).unwrap();
        fs::remove_file(folder.path().join("best")).unwrap();
        fs::write(folder.path().join("best"), "x").unwrap();
        files.commit(&entries(&["net"], "2")).unwrap();
        assert_eq!(contents(folder.path()), "21x");
    }
}
