//! From scores to shares.

/// Turns the `score` of each item into its share.
pub(crate) fn softmax<T>(items: &mut [T], score: impl Fn(&mut T) -> &mut f32, temperature: f32) {
    let best = items.iter_mut().map(|item| *score(item)).fold(f32::MIN, f32::max);
    let mut sum = 0.0;
    for score in items.iter_mut().map(&score) {
        *score = ((*score - best) / temperature).max(-60.0).exp();
        sum += *score;
    }
    items.iter_mut().for_each(|item| *score(item) /= sum);
}
