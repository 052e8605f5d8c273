//! Line numbers without counting from the start each time.

use crate::engine::read::syntax::count_line_breaks;

const BLOCK: usize = 2048;

/// The line breaks before each block of a piece, and in all of it. It is kept with the piece, so an
/// edit recounts little.
pub struct LineIndex(Vec<usize>);

impl LineIndex {
    pub fn new(text: &[u8]) -> LineIndex {
        LineIndex(running_totals(text.chunks(BLOCK).map(count_line_breaks)))
    }

    pub fn breaks_before(&self, text: &[u8], at: usize) -> usize {
        if at >= text.len() {
            return self.0.last().copied().unwrap_or(0);
        }
        self.0[at / BLOCK] + count_line_breaks(&text[at - at % BLOCK..at])
    }
}

/// 0, and then the sum after each term.
pub fn running_totals(terms: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut totals = vec![0];
    let mut sum = 0;
    for term in terms {
        sum += term;
        totals.push(sum);
    }
    totals
}
