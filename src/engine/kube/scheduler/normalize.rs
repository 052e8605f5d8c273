//! Scales a plugin's scores to the range that the scheduler adds up.

pub const MAX_NODE_SCORE: i64 = 100;

/// `part` of `whole`, out of [`MAX_NODE_SCORE`]; 0 if `whole` is.
pub fn scaled(part: i64, whole: i64) -> i64 {
    part.saturating_mul(MAX_NODE_SCORE)
        .checked_div(whole)
        .unwrap_or(0)
}

/// Upstream's `DefaultNormalizeScore`.
pub fn default_normalize(scores: &mut [i64]) {
    let max_count = scores.iter().copied().max().unwrap_or(0);
    for score in scores {
        *score = scaled(*score, max_count);
    }
}
