//! Turns the message catalogues in `src/text` into typed methods of `Language`.

fn main() {}
