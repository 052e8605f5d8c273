//! Best-first search over types and counts.
//!
//! Each shape has a least count that has not failed, and so a least cost. The shape whose least
//! cost is lowest is always tried next. Once that count has passed, nothing can be cheaper, and a
//! type that cannot beat the last option is never placed at all.

use crate::engine::quantity::Quantity;

/// Up to this many nodes every count is tried. Past it, the search strides and then bisects.
const EVERY_COUNT: usize = 32;

/// How far the search of one shape has come.
pub struct Candidate {
    /// Of one node of each type that is not ranked yet, dearest first.
    prices: Vec<Quantity>,
    ranked: usize,
    /// One node fewer has failed, or is below the lower bound.
    least: usize,
    /// The fewest nodes that have passed.
    passed: Option<usize>,
    /// It is given up after this many.
    most: usize,
    failures: u32,
}

/// A shape is given by its index.
#[derive(Debug, PartialEq)]
pub enum Step {
    /// Place the pods, and [`Candidate::record`] the outcome.
    Try { shape: usize, count: usize },
    /// The cheapest option that is left: the type at `index` among the shape's.
    Rank {
        shape: usize,
        index: usize,
        count: usize,
    },
}

impl Candidate {
    /// `prices` have the cheapest first.
    pub fn new(mut prices: Vec<Quantity>, least: usize, most: usize) -> Candidate {
        prices.reverse();
        Candidate {
            prices,
            ranked: 0,
            least,
            passed: None,
            most,
            failures: 0,
        }
    }

    pub fn record(&mut self, count: usize, has_passed: bool) {
        if has_passed {
            self.passed = Some(count);
        } else {
            self.least = count + 1;
            self.failures += u32::from(count >= EVERY_COUNT);
        }
    }

    /// Of equal costs, fewer nodes go first.
    fn least_cost(&self) -> Option<(Quantity, usize)> {
        if self.least > self.most {
            return None;
        }
        Some((*self.prices.last()? * self.least as u64, self.least))
    }

    fn next_count(&self) -> usize {
        match self.passed {
            Some(passed) => self.least.midpoint(passed),
            None => {
                let stride = (self.least / EVERY_COUNT) << self.failures.min(8);
                (self.least + stride).min(self.most)
            }
        }
    }
}

/// None when every shape is ranked or given up.
pub fn next_step(candidates: &mut [Candidate]) -> Option<Step> {
    let costs = candidates.iter().enumerate();
    let (_, shape) = costs
        .filter_map(|(shape, candidate)| Some((candidate.least_cost()?, shape)))
        .min()?;
    let candidate = &mut candidates[shape];
    if candidate.passed != Some(candidate.least) {
        let count = candidate.next_count();
        return Some(Step::Try { shape, count });
    }
    candidate.prices.pop();
    candidate.ranked += 1;
    Some(Step::Rank {
        shape,
        index: candidate.ranked - 1,
        count: candidate.least,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each shape has a price, a lower bound and the count that it needs. Returns the first two
    /// options, and the shapes that were tried.
    fn search(shapes: &[(i128, usize, usize)]) -> (Vec<(usize, usize)>, Vec<usize>) {
        let candidate = |&(price, least, _): &(i128, usize, usize)| {
            Candidate::new(vec![Quantity::from_units(price)], least, 5000)
        };
        let mut candidates: Vec<_> = shapes.iter().map(candidate).collect();
        let (mut options, mut tried) = (Vec::new(), Vec::new());
        while options.len() < 2 {
            match next_step(&mut candidates) {
                Some(Step::Try { shape, count }) => {
                    tried.push(shape);
                    candidates[shape].record(count, count >= shapes[shape].2);
                }
                Some(Step::Rank { shape, count, .. }) => options.push((shape, count)),
                None => break,
            }
        }
        (options, tried)
    }

    #[test]
    fn a_shape_that_cannot_beat_the_last_option_is_never_tried() {
        let (options, tried) = search(&[(10, 4, 7), (20, 3, 3), (40, 2, 2)]);
        assert_eq!(options, [(1, 3), (0, 7)]);
        assert!(!tried.contains(&2));
    }

    #[test]
    fn a_large_count_is_found_exactly_in_few_trials() {
        let (options, tried) = search(&[(1, 1000, 1777), (1, 10, 6000)]);
        assert_eq!(options, [(0, 1777)]);
        assert!(tried.iter().filter(|shape| **shape == 0).count() <= 16);
    }
}
