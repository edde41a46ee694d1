//! Reading files within a limit, locking them, and replacing them atomically.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub const MAX_BYTES: u64 = 256 << 20;

fn too_large() -> io::Error {
    let cause = format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, cause)
}

/// The bytes of a file that is within the size limit.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES { Err(too_large()) } else { read_all(file) }
}

/// The bytes of a stream that ends within the size limit.
pub fn read_all(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if length as u64 > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Writes a file so that it holds either all of its old content or all of the new, even after a power cut.
/// It keeps its permissions, and a link to it stays a link.
pub fn replace_file(path: &Path, content: &[u8]) -> io::Result<()> {
    let Some((mut draft, target)) = draft_for(path)? else { return fs::write(path, content) };
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    sync_folder_of(&target)
}

/// Says why [`replace_file`] would fail, before the work of making the content. It changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    draft_for(path).map(drop)
}

/// An empty file that can take the place of `path`, and that place. A device or a pipe has none.
fn draft_for(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let old = match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => return Ok(None),
        Ok(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        Ok(old) => Some(old),
        Err(error) if error.kind() == io::ErrorKind::NotFound && !names_folder => None,
        Err(error) => return Err(error),
    };
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    if !folder.is_dir() {
        return Err(io::Error::new(io::ErrorKind::NotFound, "there is no such folder"));
    }
    // Unlike a plain temporary file, this one gets the permissions of any new file.
    let draft = tempfile::Builder::new().prefix(".tochki").make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(Some((draft, target)))
}

/// Makes the name of a new file last through a power cut, where the system can be asked to.
pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    let path = std::path::absolute(path)?;
    let Some(folder) = path.parent().filter(|_| cfg!(unix)) else { return Ok(()) };
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // A drop folder cannot be opened, and some network file systems sync no folders.
        Err(error) if matches!(error.kind(), PermissionDenied | InvalidInput | Unsupported) => Ok(()),
        synced => synced,
    }
}

/// Opens a file for this process alone to write, or returns `None` if another has it. Anyone may still read it.
pub fn open_alone(path: &Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    // A lock on Windows would keep readers out as well.
    #[cfg(windows)]
    {
        const SHARE_READ_AND_DELETE: u32 = 5;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_READ_AND_DELETE);
    }
    const WINDOWS_SHARING_VIOLATION: i32 = 32;
    let file = match options.open(path) {
        Err(error) if cfg!(windows) && error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION) => {
            return Ok(None);
        }
        opened => opened?,
    };
    // Some network file systems have no locks, which is no reason to refuse them.
    let is_taken = cfg!(not(windows)) && matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}
