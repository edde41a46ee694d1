//! Reviewing a game of a study. The review is stored with it, by nodes, and leaves its tree as it is.

use std::sync::Arc;

use serde_json::{Value, json};
use tokio::runtime::Handle;

use super::analysts::{Analysts, Lane};
use super::notebook::Entry;
use super::shelf::{Access, Progress, Study};
use crate::engine::{Limits, Stop};
use crate::record::{NodeId, Record};
use crate::refusal::Refusal;
use crate::review::{Review, TurningPoint};
use crate::serve::advice::adviser;
use crate::serve::limits::{LONGEST_REVIEW, REVIEW_TIME_A_MOVE, REVIEWS, SHORTEST_REVIEW};
use crate::serve::wire;
use crate::serve::words::Speaker;
use crate::serve::work::blocking;

/// Returns once the review has begun. It goes on if its client leaves.
pub async fn start(access: Access, analysts: &Analysts, game: usize) -> Result<(), Refusal> {
    let record = access.study.read(move |games| Ok(games.chapter(game)?.record().clone())).await?;
    let place = analysts.reviews.try_enter().ok_or(Refusal::EngineReviews { most: REVIEWS })?;
    let (stop, lane) = (Stop::default(), analysts.searches.clone());
    let begin = |progress: &mut Option<Progress>| {
        let is_free = progress.is_none();
        progress.get_or_insert(Progress { game, done: 0.0, stop: stop.clone() });
        is_free
    };
    if !access.study.reviewing.send_if_modified(begin) {
        return Err(Refusal::ReviewUnderWay);
    }
    tokio::spawn(async move {
        let (_place, access) = (place, access);
        let study = access.study.clone();
        let stored = match blocking(move || run(&study, &lane, &record, &stop)).await {
            Ok(Some(review)) => access.study.commit(Entry::Review { game, review }).await.map(drop),
            other => other.map(drop),
        };
        if let Err(cause) = stored {
            log::warn!("a review is lost: {cause}");
        }
        access.study.reviewing.send_replace(None);
    });
    Ok(())
}

/// `None` if it was stopped.
fn run(study: &Arc<Study>, lane: &Lane, record: &Record, stop: &Stop) -> Result<Option<Value>, Refusal> {
    let take_turn = || Some(Handle::current().block_on(lane.enter()));
    let mut turn = take_turn();
    let mut report = |done: f32| {
        study.reviewing.send_if_modified(|progress| {
            let due = progress.as_mut().filter(|progress| done - progress.done >= 0.01);
            due.map(|progress| progress.done = done).is_some()
        });
        // Between two searches, whoever waits goes first.
        drop(turn.take());
        turn = take_turn();
    };
    let time = (REVIEW_TIME_A_MOVE * record.move_nodes().len() as u32).clamp(SHORTEST_REVIEW, LONGEST_REVIEW);
    let review =
        adviser().review(record, None, &Limits::default().with_move_time(time), stop, &mut report)?;
    Ok((!stop.is_set()).then(|| describe(&review, record)))
}

fn describe(review: &Review, record: &Record) -> Value {
    let (speaker, moves) = (Speaker::of(record), record.move_nodes());
    let before = |node: NodeId| record[node].parent().unwrap_or(Record::ROOT);
    let nodes =
        [moves.first().copied().map_or(Record::ROOT, before)].into_iter().chain(moves.iter().copied());
    let course = nodes.zip(review.course()).map(
        |(node, standing)| json!({"node": node.index(), "win_rate": standing.win_rate, "lead": standing.lead}),
    );
    let turning_point = |point: &TurningPoint| {
        json!({
            "number": point.number,
            "node": moves[point.number - 1].index(),
            "before": before(moves[point.number - 1]).index(),
            "played": wire::line(&point.played),
            "better": wire::line(&point.better),
            "words": speaker.say_all(&point.messages()),
        })
    };
    json!({
        "course": Vec::from_iter(course),
        "accuracy": Vec::from_iter(record.game().rules().seats().map(|player| review.accuracy(player))),
        "decisive": review.decisive(),
        // The first sentence has the size and the result, which the page shows anyway.
        "headline": speaker.say_all(&review.headline()[1..]),
        "turning_points": Vec::from_iter(review.turning_points().iter().map(turning_point)),
    })
}
