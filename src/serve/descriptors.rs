//! Sharing out the files that the process may have open.

/// The most that are kept from connections: for games' files, for refusals and for the process itself.
const SPARE: usize = 120;

#[derive(Clone, Copy)]
pub struct Descriptors {
    /// How many the process may have.
    pub limit: usize,
    pub connections: usize,
    /// Connections that are being told that there is no room. Any more are just closed.
    pub refusals: usize,
}

impl Descriptors {
    /// Raises the process's limit as far as `connections` need, and serves fewer if that is not allowed.
    pub fn claim(connections: usize) -> Self {
        // Each connection may be writing to its game's file.
        let limit = raise_limit(2 * connections + 2 * SPARE);
        let spare = SPARE.min(limit / 2);
        Self { limit, connections: connections.min(limit - spare), refusals: spare / 4 }
    }
}

/// Returns how many of `wanted` can be had.
#[cfg(unix)]
fn raise_limit(wanted: usize) -> usize {
    use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, rlim_t, setrlimit};

    let Ok((soft, hard)) = getrlimit(RLIMIT_NOFILE) else { return wanted };
    // macOS calls its hard limit infinite, and yet refuses too high a soft one.
    let tries = std::iter::successors(Some(hard.min(wanted as rlim_t)), |limit| Some(limit / 2));
    let raised =
        tries.take_while(|&limit| limit > soft).find(|&limit| setrlimit(RLIMIT_NOFILE, limit, hard).is_ok());
    raised.unwrap_or(soft).min(wanted as rlim_t) as usize
}

#[cfg(not(unix))]
fn raise_limit(wanted: usize) -> usize {
    wanted
}
