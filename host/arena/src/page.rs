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

/// What a page needs in its head to show games with no server, and to load nothing else. Each game is a
/// [`viewer_of`].
pub fn viewer_head() -> String {
    let hash = BASE64_STANDARD.encode(Sha256::digest(VIEWER));
    format!(
        "<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{hash}'\">\n\
         <style>{STYLE}</style>\n<script type=\"module\">{VIEWER}</script>\n"
    )
}

/// One game from the side of `seat`. With a `round` it opens there, paused.
pub fn viewer_of(record: &Record, seat: usize, round: Option<u32>) -> String {
    let round = round.map(|round| format!(" data-round=\"{round}\"")).unwrap_or_default();
    format!("<div></div>{}", data_of(record, &format!("data-seat=\"{seat}\"{round}")))
}

/// One self-contained page that shows a game in the arena's viewer.
pub fn replay_page(record: &Record) -> String {
    let (head, data) = (viewer_head(), data_of(record, "id=\"record\""));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n{head}<title>Replay</title>\n\
         <main class=\"alone\"></main>\n{data}</html>\n"
    )
}

/// The viewer draws it in the element before it.
fn data_of(record: &Record, attributes: &str) -> String {
    let json = record.to_json().replace('<', "\\u003c");
    format!("<script type=\"application/json\" {attributes}>{json}</script>\n")
}
