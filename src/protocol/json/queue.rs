//! The open queries, and whose turn it is to be worked on.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::query::Query;
use crate::engine::Stop;
use crate::sync::lock;

/// Beyond this many open queries, input waits.
const MAX_OPEN: usize = 4096;

/// One position to analyse.
pub struct Task {
    pub query: Arc<Query>,
    pub turn: usize,
    pub stop: Stop,
}

/// A query that still has turns to answer.
struct Open {
    query: Arc<Query>,
    waiting: VecDeque<usize>,
    running: Option<(usize, Stop)>,
}

#[derive(Default)]
struct State {
    open: VecDeque<Open>,
    closed: bool,
}

/// A query is worked on one turn at a time and then goes to the back, so a long review holds up no other.
#[derive(Default)]
pub struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

impl Queue {
    /// The state once `is_ready` holds for it. Others hear of any change when the guard is dropped.
    fn when(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = lock(&self.state);
        let state = self.changed.wait_while(state, |state| !is_ready(state));
        self.changed.notify_all();
        state.unwrap_or_else(PoisonError::into_inner)
    }

    fn now(&self) -> MutexGuard<'_, State> {
        self.when(|_| true)
    }

    pub fn add(&self, query: Query) {
        let mut state = self.when(|state| state.open.len() < MAX_OPEN || state.closed);
        if !state.closed {
            let waiting = query.turns.iter().copied().collect();
            state.open.push_back(Open { query: Arc::new(query), waiting, running: None });
        }
    }

    /// Lets the workers go once the open queries are answered.
    pub fn close(&self) {
        self.now().closed = true;
    }

    /// Lets the workers go at once.
    pub fn abandon(&self) {
        self.close();
        self.cancel(|_, _| true);
    }

    /// Stops the running turns that are meant, and returns those that had not begun.
    pub fn cancel(&self, is_meant: impl Fn(&Query, usize) -> bool) -> Vec<(Arc<Query>, usize)> {
        let mut dropped = Vec::new();
        self.now().open.retain_mut(|Open { query, waiting, running }| {
            let (gone, kept): (VecDeque<_>, _) = waiting.iter().partition(|&&turn| is_meant(query, turn));
            dropped.extend(gone.into_iter().map(|turn| (Arc::clone(query), turn)));
            *waiting = kept;
            running.iter().filter(|(turn, _)| is_meant(query, *turn)).for_each(|(_, stop)| stop.set());
            running.is_some() || !waiting.is_empty()
        });
        dropped
    }

    /// Runs tasks until the queue is closed and empty.
    pub fn work(&self, run: impl Fn(&Task)) {
        while let Some(task) = self.next() {
            run(&task);
            let mut state = self.now();
            let place = state.open.iter().position(|open| Arc::ptr_eq(&open.query, &task.query));
            let unfinished =
                place.and_then(|place| state.open.remove(place)).filter(|open| !open.waiting.is_empty());
            state.open.extend(unfinished.map(|open| Open { running: None, ..open }));
        }
    }

    fn next(&self) -> Option<Task> {
        let is_idle = |open: &Open| open.running.is_none();
        let mut state =
            self.when(|state| state.open.iter().any(is_idle) || state.closed && state.open.is_empty());
        let open = state
            .open
            .iter_mut()
            .filter(|open| is_idle(open))
            .min_by_key(|open| Reverse(open.query.priority))?;
        let (turn, stop) = open.running.insert((open.waiting.pop_front()?, Stop::default())).clone();
        Some(Task { query: Arc::clone(&open.query), turn, stop })
    }
}
