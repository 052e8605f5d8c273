//! The `name=value&name=value` of a link's fragment.

/// In the order written. A name may come more than once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Params(pub Vec<(String, String)>);

impl Params {
    /// People type these, so a stray `%` stands for itself, and so does the `+` of `1e+3`.
    pub fn parse(text: &str) -> Params {
        let pairs = text.split('&').filter_map(|pair| pair.split_once('='));
        Params(
            pairs
                .map(|(name, value)| (unescape(name), unescape(value)))
                .collect(),
        )
    }

    /// The last value of `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).last()
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(move |(own, _)| own == name)
            .map(|(_, value)| value.as_str())
    }

    /// Adds a parameter, unless its value is empty.
    pub fn add(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.0.push((name.to_owned(), value.to_owned()));
        }
    }

    /// As it stands in a URL. It is also safe in Markdown's brackets and in an HTML attribute.
    pub fn for_url(&self) -> String {
        self.join(&|byte| byte.is_ascii_alphanumeric() || b"-_.,/:".contains(&byte))
    }

    /// With only what [`Params::parse`] needs escaped, which compresses better.
    pub fn for_packing(&self) -> String {
        self.join(&|byte| !b"%&".contains(&byte))
    }

    fn join(&self, is_plain: &dyn Fn(u8) -> bool) -> String {
        let mut text = Vec::new();
        for (name, value) in &self.0 {
            if !text.is_empty() {
                text.push(b'&');
            }
            text.extend_from_slice(name.as_bytes());
            text.push(b'=');
            for byte in value.bytes() {
                if is_plain(byte) {
                    text.push(byte);
                } else {
                    text.extend_from_slice(format!("%{byte:02X}").as_bytes());
                }
            }
        }
        String::from_utf8(text).unwrap_or_default()
    }
}

pub fn unescape(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let digits = piece.get(..2).unwrap_or_default();
        match u8::from_str_radix(digits, 16) {
            Ok(byte) if !digits.starts_with('+') => {
                bytes.push(byte);
                bytes.extend(piece[2..].bytes());
            }
            _ => {
                bytes.push(b'%');
                bytes.extend(piece.bytes());
            }
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_plus_or_percent_is_itself() {
        let params = Params::parse("cpu=1e+3&surge=25%&memory=1%20Gi&junk&cpu=2");
        assert_eq!(params.all("cpu").collect::<Vec<_>>(), ["1e+3", "2"]);
        assert_eq!(
            ["cpu", "surge", "memory"].map(|name| params.get(name)),
            [Some("2"), Some("25%"), Some("1 Gi")]
        );
    }

    #[test]
    fn any_value_comes_back_from_either_form() {
        let mut params = Params::default();
        params.add("rules", "a: \"b&c=d\" # 100%25 (é) 节点\n");
        assert_eq!(Params::parse(&params.for_url()), params);
        assert_eq!(Params::parse(&params.for_packing()), params);
        assert!(!params.for_url().contains(['"', '(', ' ', '#', '\n']));
    }
}
