//! What an edit left alone.

/// How many bytes two texts share at the start and at the end, give or take a word. The two never
/// overlap.
pub fn same_ends(old: &[u8], new: &[u8]) -> (usize, usize) {
    if old.len() == new.len() && old.as_ptr() == new.as_ptr() {
        return (0, new.len());
    }
    let start = same_start::<BLOCK>(old, new);
    let start = start + same_start::<8>(&old[start..], &new[start..]);
    let (old, new) = (&old[start..], &new[start..]);
    let end = same_end::<BLOCK>(old, new);
    (
        start,
        end + same_end::<8>(&old[..old.len() - end], &new[..new.len() - end]),
    )
}

/// Wasm's `memcmp` goes byte by byte, and a loop over single words spends most of its time on the
/// loop.
const BLOCK: usize = 64;

fn same_start<const N: usize>(old: &[u8], new: &[u8]) -> usize {
    let pairs = old.as_chunks::<N>().0.iter().zip(new.as_chunks().0);
    N * pairs.take_while(|(old, new)| is_same(old, new)).count()
}

fn same_end<const N: usize>(old: &[u8], new: &[u8]) -> usize {
    let pairs = old
        .as_rchunks::<N>()
        .1
        .iter()
        .rev()
        .zip(new.as_rchunks().1.iter().rev());
    N * pairs.take_while(|(old, new)| is_same(old, new)).count()
}

/// Written out, since a build for size unrolls no loop.
#[inline(always)]
fn is_same<const N: usize>(old: &[u8; N], new: &[u8; N]) -> bool {
    macro_rules! differences {
        ($($at:literal)*) => { $((word(old, $at) ^ word(new, $at)))|* };
    }
    differences!(0 8 16 24 32 40 48 56) == 0
}

#[inline(always)]
fn word(bytes: &[u8], at: usize) -> u64 {
    match bytes.split_at_checked(at) {
        Some((_, &[a, b, c, d, e, f, g, h, ..])) => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::same_ends;

    #[test]
    fn a_changed_byte_is_found_to_within_a_word() {
        let old: Vec<u8> = (0..200).collect();
        for at in 0..old.len() {
            let mut new = old.clone();
            new[at] = u8::MAX;
            assert_eq!(
                same_ends(&old, &new),
                (at / 8 * 8, (old.len() - at - 1) / 8 * 8),
                "{at}"
            );
        }
    }
}
