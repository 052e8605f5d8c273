//! What a name that does not exist was likely meant as.

/// Case does not matter. It is empty if `known` is.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> &'a str {
    let name = name.to_ascii_lowercase();
    let mut best = (-1.0, "");
    for candidate in known {
        let likeness = strsim::jaro_winkler(&name, &candidate.to_ascii_lowercase());
        if likeness > best.0 {
            best = (likeness, candidate);
        }
    }
    best.1
}
