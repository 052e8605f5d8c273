//! Searches that look at 16 bytes at a time. Runs in a manifest are too short for `memchr` to pay.
//!
//! A test takes a chunk, and sets all bits of the bytes that match.

use wide::u8x16;

pub type Chunk = u8x16;

const WIDTH: usize = 16;

#[inline(always)]
pub fn equal(chunk: Chunk, byte: u8) -> Chunk {
    chunk.cmp_eq(Chunk::new([byte; WIDTH]))
}

/// Matches the control characters, DEL aside.
#[inline(always)]
pub fn control(chunk: Chunk) -> Chunk {
    chunk.cmp_eq(chunk.min(Chunk::new([0x1f; WIDTH])))
}

/// Matches DEL and every byte of a character beyond ASCII.
#[inline(always)]
pub fn from_delete(chunk: Chunk) -> Chunk {
    chunk.cmp_eq(chunk.max(Chunk::new([0x7f; WIDTH])))
}

/// The position of the first byte from `at` that `test` matches. Zero bytes follow the text, and
/// must match.
// Inlined without optimisation, its vectors would overflow the stack in a deep document.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn find(bytes: &[u8], mut at: usize, test: impl Fn(Chunk) -> Chunk) -> usize {
    loop {
        let matches = test(chunk(bytes, at)).move_mask();
        if matches != 0 {
            return at + matches.trailing_zeros() as usize;
        }
        at += WIDTH;
    }
}

/// The position of the first byte from `at` that is not a space.
#[inline(always)]
pub fn skip_spaces(bytes: &[u8], at: usize) -> usize {
    find(bytes, at, |chunk| equal(equal(chunk, b' '), 0))
}

/// The position after the next line break from `at`, or the end.
#[inline(always)]
pub fn next_line(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() {
        at = find(bytes, at, |chunk| equal(chunk, b'\n') | equal(chunk, 0)) + 1;
        if bytes.get(at - 1) == Some(&b'\n') {
            return at;
        }
    }
    bytes.len()
}

/// The start of the next line from `at` on that has a dash in its first column.
pub fn next_dash_line(bytes: &[u8], mut at: usize) -> Option<usize> {
    while at < bytes.len() {
        let (first, second) = (chunk(bytes, at), chunk(bytes, at + 1));
        let matches = (equal(first, b'\n') & equal(second, b'-')).move_mask();
        if matches != 0 {
            return Some(at + matches.trailing_zeros() as usize + 1);
        }
        at += WIDTH;
    }
    None
}

pub fn count_line_breaks(bytes: &[u8]) -> usize {
    let (mut count, mut at) = (0, 0);
    while at < bytes.len() {
        count += equal(chunk(bytes, at), b'\n').move_mask().count_ones() as usize;
        at += WIDTH;
    }
    count
}

/// `==` on slices is a call in a build tuned for size, and most keys differ at once.
#[inline(always)]
pub fn same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.first().copied() == b.first().copied() && a == b
}

#[inline(always)]
fn chunk(bytes: &[u8], at: usize) -> Chunk {
    let rest = bytes.get(at..).unwrap_or_default();
    // Both arms give a reference, so that the load is one instruction and no copy.
    let bytes = match rest.first_chunk() {
        Some(bytes) => bytes,
        None => &padded(rest),
    };
    Chunk::new(*bytes)
}

#[cold]
fn padded(rest: &[u8]) -> [u8; WIDTH] {
    let mut bytes = [0; WIDTH];
    bytes[..rest.len()].copy_from_slice(rest);
    bytes
}
