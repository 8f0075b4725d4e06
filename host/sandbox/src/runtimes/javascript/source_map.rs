//! The source map that a bundler or tsc left with a script.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use oxc_sourcemap::SourceMap;
use sutda_project::{resolve, source_map_of};

use super::line_map::LineMap;
use super::linker::Request;

/// An empty map if the script names none, or one that did not come with it.
pub(super) fn lines_of(request: &Request, path: &str, source: &str) -> Result<LineMap, String> {
    let Some(address) = source_map_of(source) else { return Ok(LineMap::default()) };
    let beside = resolve(path, &format!("./{address}"), |file| request.files.contains_key(file));
    let json = match (address.split_once(";base64,"), beside) {
        (Some((_, encoded)), _) => BASE64_STANDARD.decode(encoded).map_err(|it| it.to_string())?,
        (None, Some(file)) => request.files[&*file].to_vec(),
        (None, None) => return Ok(LineMap::default()),
    };
    let json = String::from_utf8_lossy(&json);
    let map = SourceMap::from_json_string(&json).map_err(|error| error.to_string())?;
    Ok(LineMap::new(source, &map).with_files(map.get_sources().map(shown).collect()))
}

/// Without the way there from the bundle's folder, or a bundler's own prefix.
fn shown(source: &str) -> String {
    let path = source.split_once("://").map_or(source, |(_, path)| path);
    path.split('/')
        .skip_while(|part| matches!(*part, "" | "." | ".."))
        .collect::<Vec<_>>()
        .join("/")
}
