//! The ways in which `game check` has one seat misbehave. Each changes the moves of a real game, so
//! that the referee meets the trouble in the middle of play too.

use serde_json::{Value, json};
use sutda_rules::plugin::{MAX_MOVE_BYTES, MAX_MOVE_DEPTH};
use sutda_rules::text;

/// Of a move that is an array or an object.
const MAX_CHANGED_PARTS: usize = 4;
/// A referee that accepts nonsense may ask for more moves than the real game had.
const SPARE_MOVES: usize = 20;
const MAX_QUOTED_BYTES: usize = 60;

/// What one seat plays. When it has no more moves, it faults.
pub struct Mischief {
    pub moves: Vec<Value>,
    pub is_fault: bool,
    /// To follow "when seat 2".
    pub in_words: String,
}

/// `real` is what the seat played in a game that went well.
pub fn all(real: &[Value]) -> Vec<Mischief> {
    let mut places = vec![0, real.len() / 2, real.len().saturating_sub(1)];
    places.dedup();
    let mut all = Vec::new();
    for place in places.into_iter().filter(|&place| place < real.len()) {
        let in_words = format!("faults at its move {}", place + 1);
        all.push(Mischief { moves: real[..place].to_vec(), is_fault: true, in_words });
        for strange in nonsense().into_iter().chain(near_misses(&real[place])) {
            let in_words = format!("plays {} as its move {}", quoted(&strange), place + 1);
            let mut moves = real.to_vec();
            moves[place] = strange;
            all.push(Mischief { moves, is_fault: false, in_words });
        }
    }
    for always in nonsense().into_iter().chain(real.first().cloned()) {
        let in_words = format!("always plays {}", quoted(&always));
        all.push(Mischief {
            moves: vec![always; real.len() + SPARE_MOVES],
            is_fault: false,
            in_words,
        });
    }
    all
}

fn quoted(value: &Value) -> String {
    text::shortened(&value.to_string(), MAX_QUOTED_BYTES).into_owned()
}

fn nonsense() -> Vec<Value> {
    let nested = (1..MAX_MOVE_DEPTH).fold(json!([]), |inner, _| json!([inner]));
    let long = "x".repeat(MAX_MOVE_BYTES / 2);
    // The objects and names are those that JavaScript's own lookups and conversions trip over.
    let values = json!([
        -1, 0, 0.5, 1e15, true, false, "", "1", "constructor", "__proto__", "<😀\n&\"", long, [], [null], nested,
        {}, {"toString": 0, "valueOf": 0}, {"length": 1e9}
    ]);
    values.as_array().cloned().unwrap_or_default()
}

/// The real move, with one of its parts left out or made nonsense.
fn near_misses(real: &Value) -> Vec<Value> {
    let mut misses = Vec::new();
    let parts = || nonsense().into_iter().chain([Value::Null]);
    match real {
        Value::Array(items) => {
            for place in 0..items.len().min(MAX_CHANGED_PARTS) {
                let with =
                    |part: &[Value]| [&items[..place], part, &items[place + 1..]].concat().into();
                misses.push(with(&[]));
                misses.extend(parts().map(|part| with(&[part])));
            }
        }
        Value::Object(fields) => {
            for key in fields.keys().take(MAX_CHANGED_PARTS) {
                let mut without = fields.clone();
                without.shift_remove(key);
                let with =
                    |part| without.clone().into_iter().chain([(key.clone(), part)]).collect();
                misses.extend(parts().map(|part| Value::Object(with(part))));
                misses.push(without.into());
            }
        }
        scalar => misses.extend([json!([scalar]), json!(scalar.to_string())]),
    }
    misses
}
