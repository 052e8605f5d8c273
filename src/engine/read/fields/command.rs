//! What a pasted kubectl command tells about the output beneath it.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command<'a> {
    /// Empty without `-n`.
    pub namespace: &'a str,
    pub all_namespaces: bool,
}

impl<'a> Command<'a> {
    /// None unless the line runs kubectl, with or without a prompt before it.
    pub fn parse(line: &'a str) -> Option<Command<'a>> {
        let words = line.split(|c: char| c.is_whitespace() || "=\"';".contains(c));
        let mut words = words.filter(|word| !word.is_empty());
        words.find(|word| word.ends_with("kubectl") || ["k", "kc", "oc"].contains(word))?;
        let mut command = Command::default();
        while let Some(word) = words.next() {
            match word {
                "-n" | "--namespace" => command.namespace = words.next().unwrap_or_default(),
                "-A" | "--all-namespaces" => command.all_namespaces = true,
                // The flags after a pipe are another program's, such as `sort -n`.
                "|" | "&&" => break,
                _ => command.namespace = word.strip_prefix("-n").unwrap_or(command.namespace),
            }
        }
        if command.all_namespaces || !is_name(command.namespace) {
            command.namespace = "";
        }
        Some(command)
    }
}

/// It can be the name of an object, which a shell variable or a heading cannot.
pub fn is_name(word: &str) -> bool {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.');
    !word.starts_with('-') && word.bytes().all(is_allowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_namespace_is_read_in_each_spelling() {
        let table = [
            ("$ kubectl top pods -n prod", Some("prod")),
            ("me@host:~$ kubectl --namespace=prod top pods", Some("prod")),
            ("% k top pod -nprod --no-headers", Some("prod")),
            ("kubectl top pods | sort -n -k3", Some("")),
            ("kubectl top pods -n $NAMESPACE", Some("")),
            ("api-0 5m 20Mi", None),
        ];
        for (line, namespace) in table {
            assert_eq!(
                Command::parse(line).map(|command| command.namespace),
                namespace,
                "{line}"
            );
        }
    }
}
