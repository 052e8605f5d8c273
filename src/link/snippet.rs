//! The HTML that embeds a link in another page. See docs/embedding.md.

/// `address` is that of podfit's page, or of its folder.
pub fn frame(address: &str, fragment: &str) -> String {
    let source = attribute(&format!("{address}#{fragment}&embed=1"));
    format!(
        "<iframe title=\"podfit\" width=\"100%\" height=\"600\" loading=\"lazy\" \
         style=\"border: 0\" allow=\"clipboard-write\"\n  \
         sandbox=\"allow-scripts allow-downloads allow-modals allow-popups \
         allow-popups-to-escape-sandbox\"\n  \
         src=\"{source}\"></iframe>\n"
    )
}

pub fn element(address: &str, fragment: &str) -> String {
    let (folder, page) = folder_and_page(address);
    let script = attribute(&format!("{folder}/embed.js"));
    // The script looks for `index.html` beside itself.
    let source = match page {
        "" | "index.html" => String::new(),
        _ => format!(" src=\"{}\"", attribute(address)),
    };
    let link = attribute(fragment);
    format!(
        "<script src=\"{script}\" defer></script>\n<pod-fit{source} link=\"#{link}\"></pod-fit>\n"
    )
}

/// The last step of the path is a page if it has an extension.
fn folder_and_page(address: &str) -> (&str, &str) {
    let path = address.split('?').next().unwrap_or_default();
    match path.rsplit_once('/') {
        Some((folder, page)) if page.contains('.') && !folder.ends_with('/') => (folder, page),
        _ => (path.trim_end_matches('/'), ""),
    }
}

fn attribute(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_script_is_looked_for_beside_the_page() {
        for (address, folder) in [
            ("https://a.example", "https://a.example"),
            ("https://a.example/b", "https://a.example/b"),
            ("https://a.example/b/", "https://a.example/b"),
            (
                "https://a.example/b/index.html?c=d/e",
                "https://a.example/b",
            ),
        ] {
            let expected =
                format!("<script src=\"{folder}/embed.js\" defer></script>\n<pod-fit link");
            assert!(element(address, "").starts_with(&expected), "{address}");
        }
    }

    #[test]
    fn a_page_of_another_name_is_named() {
        assert_eq!(
            element("/tools/podfit.htm", "cpu=1"),
            "<script src=\"/tools/embed.js\" defer></script>\n\
             <pod-fit src=\"/tools/podfit.htm\" link=\"#cpu=1\"></pod-fit>\n"
        );
    }

    #[test]
    fn an_address_cannot_leave_its_attribute() {
        assert!(frame("\"><b", "cpu=1").contains("src=\"&quot;><b#cpu=1&amp;embed=1\""));
    }
}
