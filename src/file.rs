//! Reading files within a limit, locking them, and replacing them atomically.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::Path;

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

/// Writes a file so that it holds either all of its old content or all of the new.
/// It keeps its permissions, and a link to it stays a link.
pub fn replace_file(path: &Path, content: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        // A device or a pipe must not be replaced by a file.
        Some(old) if !old.is_file() => return fs::write(path, content),
        Some(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // Unlike a plain temporary file, this one gets the permissions of any new file.
    let mut draft =
        tempfile::Builder::new().prefix(".tochki").make_in(folder, |name| File::create_new(name))?;
    draft.write_all(content)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

/// Makes the name of a new file last through a power cut. Only Unix can be asked to.
pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    match std::path::absolute(path)?.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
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
