//! Searches that look at eight bytes at a time. Runs in a manifest are too short for `memchr` to
//! pay, and Wasm has none.
//!
//! A test takes a word and sets the top bit of the bytes that match. Only the lowest match is sure,
//! and only it is used.

const ONES: u64 = u64::from_le_bytes([1; 8]);
const TOPS: u64 = ONES << 7;

#[inline(always)]
pub fn equal(word: u64, byte: u8) -> u64 {
    below(word ^ (ONES * u64::from(byte)), 1)
}

/// Matches the bytes less than `limit`, which is at most 128.
#[inline(always)]
pub fn below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(ONES * u64::from(limit)) & !word & TOPS
}

/// Matches DEL and every byte of a character beyond ASCII.
#[inline(always)]
pub fn from_delete(word: u64) -> u64 {
    (word | word.wrapping_add(ONES)) & TOPS
}

/// The position of the first byte from `at` that `test` matches. Zero bytes follow the text, and
/// must match.
#[inline(always)]
pub fn find(bytes: &[u8], mut at: usize, test: impl Fn(u64) -> u64) -> usize {
    loop {
        let matches = test(word(bytes, at));
        if matches != 0 {
            return at + matches.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
}

/// The position of the first byte from `at` that is not a space.
#[inline(always)]
pub fn skip_spaces(bytes: &[u8], at: usize) -> usize {
    find(bytes, at, |word| word ^ (ONES * u64::from(b' ')))
}

/// The position after the next line break from `at`, or the end.
#[inline(always)]
pub fn next_line(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() {
        at = find(bytes, at, |word| equal(word, b'\n') | equal(word, 0)) + 1;
        if bytes.get(at - 1) == Some(&b'\n') {
            return at;
        }
    }
    bytes.len()
}

/// The start of the next line from `at` on that has a dash in its first column.
pub fn next_dash_line(bytes: &[u8], mut at: usize) -> Option<usize> {
    while at < bytes.len() {
        if equal(word(bytes, at), b'\n') & equal(word(bytes, at + 1), b'-') != 0
            && let Some(found) =
                (at..at + 8).find(|at| matches!(bytes.get(*at..), Some([b'\n', b'-', ..])))
        {
            return Some(found + 1);
        }
        at += 8;
    }
    None
}

pub fn count_line_breaks(bytes: &[u8]) -> usize {
    let (mut count, mut at) = (0, 0);
    while at < bytes.len() {
        // Unlike `equal`, this is sure of every byte.
        let rest = word(bytes, at) ^ (ONES * u64::from(b'\n'));
        count += (!(((rest & !TOPS) + !TOPS) | rest) & TOPS).count_ones() as usize;
        at += 8;
    }
    count
}

/// `==` on slices is a call in a build tuned for size, and most keys differ at once.
#[inline(always)]
pub fn same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.first().copied() == b.first().copied() && a == b
}

#[inline(always)]
fn word(bytes: &[u8], at: usize) -> u64 {
    let rest = bytes.get(at..).unwrap_or_default();
    match rest.first_chunk() {
        Some(chunk) => u64::from_le_bytes(*chunk),
        None => last_word(rest),
    }
}

#[cold]
fn last_word(rest: &[u8]) -> u64 {
    rest.iter()
        .rev()
        .fold(0, |word, byte| word << 8 | u64::from(*byte))
}
