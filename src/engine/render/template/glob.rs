//! The patterns of `.Files.Glob` and `.helmignore`.

use regex_lite::Regex;

pub struct Glob(Regex);

impl Glob {
    /// With `**` across folders, `[!a]` and `{a,b}`.
    pub fn extended(pattern: &str) -> Option<Glob> {
        Glob::new(pattern, true)
    }

    /// As Go's `filepath.Match` takes it, with `[^a]` and no braces.
    pub fn simple(pattern: &str) -> Option<Glob> {
        Glob::new(pattern, false)
    }

    pub fn matches(&self, path: &str) -> bool {
        self.0.is_match(path)
    }

    fn new(pattern: &str, is_extended: bool) -> Option<Glob> {
        let escape = |character: char| regex_lite::escape(character.encode_utf8(&mut [0; 4]));
        let mut regex = String::from("^(?s:");
        let mut characters = pattern.chars().peekable();
        let mut open_braces = 0;
        while let Some(character) = characters.next() {
            match character {
                '*' if is_extended && characters.next_if_eq(&'*').is_some() => regex += ".*",
                '*' => regex += "[^/]*",
                '?' => regex += "[^/]",
                '\\' => regex += &escape(characters.next()?),
                '{' if is_extended => {
                    open_braces += 1;
                    regex += "(?:";
                }
                ',' if open_braces > 0 => regex += "|",
                '}' if open_braces > 0 => {
                    open_braces -= 1;
                    regex += ")";
                }
                '[' => {
                    let negation = if is_extended { '!' } else { '^' };
                    regex += if characters.next_if_eq(&negation).is_some() {
                        "[^"
                    } else {
                        "["
                    };
                    loop {
                        match characters.next()? {
                            ']' => break,
                            '-' => regex += "-",
                            '\\' => regex += &escape(characters.next()?),
                            member => regex += &escape(member),
                        }
                    }
                    regex += "]";
                }
                literal => regex += &escape(literal),
            }
        }
        Regex::new(&(regex + ")$")).ok().map(Glob)
    }
}
