//! A hash table in parts, each with its own lock, so that threads seldom meet.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

const SHARDS: usize = 32;

pub(super) struct Shards<V> {
    shards: Box<[Mutex<HashMap<u64, V>>; SHARDS]>,
    /// The most entries that a shard should get.
    pub capacity: usize,
}

impl<V> Shards<V> {
    /// An empty table that takes about `bytes` when it is full.
    pub fn new(bytes: usize) -> Self {
        // A hash table may be half empty.
        let capacity = (bytes / SHARDS / (2 * size_of::<(u64, V)>())).max(1);
        Self { shards: Box::new(std::array::from_fn(|_| Mutex::default())), capacity }
    }

    pub fn shard(&self, key: u64) -> MutexGuard<'_, HashMap<u64, V>> {
        super::lock(&self.shards[key as usize % SHARDS])
    }
}
