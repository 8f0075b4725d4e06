//! The web page's files, which `cargo xtask embed` builds from ../web.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};
use sutda_rules::Record;

const STYLE: &str = include_str!("../web/dist/app.css");
const VIEWER: &str = include_str!("../web/dist/viewer.js");

/// Each file's route, media type and text.
pub(crate) const FILES: [(&str, &str, &str); 4] = [
    ("/", "text/html; charset=utf-8", include_str!("../web/index.html")),
    ("/app.js", "text/javascript; charset=utf-8", include_str!("../web/dist/app.js")),
    ("/app.css", "text/css; charset=utf-8", STYLE),
    ("/icon.svg", "image/svg+xml", include_str!("../web/icon.svg")),
];

/// One self-contained page that shows a game in the arena's viewer.
pub fn replay_page(record: &Record) -> String {
    let json = record.to_json().replace('<', "\\u003c");
    let hash = BASE64_STANDARD.encode(Sha256::digest(VIEWER));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{hash}'\">\n\
         <title>Replay</title>\n<style>{STYLE}</style>\n<main class=\"alone\"></main>\n\
         <script type=\"application/json\" id=\"record\">{json}</script>\n<script>{VIEWER}</script>\n</html>\n"
    )
}
