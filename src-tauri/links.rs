//! Which of a document's links may be handed to another program.

use tauri::Url;

/// Some mail programs take other fields, and `attach` sends any file that the link names.
const MAIL_FIELDS: [&str; 4] = ["subject", "body", "cc", "to"];

/// A web or mail address in the form that is both shown and opened. Anything else could run a
/// program or reach a file.
pub fn to_open(address: &str) -> Option<Url> {
    let address = address.trim();
    // People type these with no scheme, and readers take them for the web.
    let prefix = if address.starts_with("www.") { "https://" } else { "" };
    let mut url = Url::parse(&format!("{prefix}{address}")).ok()?;
    match url.scheme() {
        "http" | "https" => {}
        "mailto" => {
            let is_plain = |field: &&str| {
                let name = field.split('=').next().unwrap_or_default();
                MAIL_FIELDS.iter().any(|plain| name.eq_ignore_ascii_case(plain))
            };
            let fields = url.query().unwrap_or_default().split('&').filter(is_plain);
            let query = fields.collect::<Vec<_>>().join("&");
            url.set_query(Some(query.as_str()).filter(|query| !query.is_empty()));
            url.set_fragment(None);
            // Windows puts the address on the mail program's command line, where a quote or a
            // space would begin another argument. The parser leaves both in a recipient.
            url = Url::parse(&url.as_str().replace('"', "%22").replace(' ', "%20")).ok()?;
        }
        _ => return None,
    }
    Some(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_and_mail_addresses_open() {
        let cases = [
            (" HTTPS://Example.org/a b", Some("https://example.org/a%20b")),
            ("www.example.org", Some("https://www.example.org/")),
            (
                "mailto:a@example.org?Subject=Hi%20you&attach=a",
                Some("mailto:a@example.org?Subject=Hi%20you"),
            ),
            ("mailto:a@example.org?attachment=notes.txt", Some("mailto:a@example.org")),
            ("mailto:\"A B\"@example.org", Some("mailto:%22A%20B%22@example.org")),
            ("file:///notes.txt", None),
            ("smb://example.org/share", None),
            ("javascript:print()", None),
            ("../other.pdf", None),
        ];
        for (address, expected) in cases {
            assert_eq!(to_open(address).as_ref().map(Url::as_str), expected, "{address}");
        }
    }
}
