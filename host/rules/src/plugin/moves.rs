//! A bot's moves, which are a stranger's JSON: their limits, and how they are stored.

use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::{ACT, Player, Round, rounds_in};
use crate::seats::illegal;
use crate::{Record, RecordError, RecordedPlayer, Stop, quantity, text};

/// Of one move.
pub const MAX_MOVE_BYTES: usize = 4 << 10;
/// How many arrays and objects a move may have inside each other.
pub const MAX_MOVE_DEPTH: usize = 16;
/// Of all that one seat plays in a game, since that is stored.
const MAX_GAME_BYTES: usize = 256 << 10;
const MAX_SHOWN_BYTES: usize = 80;
/// A move is stored as its bytes and then this, which no JSON has.
const END_OF_MOVE: u64 = 0;

/// The move as the referee gets it. `spent` is the size of the seat's moves so far.
pub(super) fn checked(answer: &str, spent: &mut usize) -> Result<Box<RawValue>, Stop> {
    let refused = |why: String| {
        illegal(format!("returned {}, but {why}", text::shortened(answer, MAX_SHOWN_BYTES)))
    };
    let too_long = || refused(format!("a move may have {}", size(MAX_MOVE_BYTES)));
    if answer.len() > MAX_MOVE_BYTES {
        return Err(too_long());
    }
    let too_deep = || refused(format!("a move may be nested {MAX_MOVE_DEPTH} deep"));
    let mut value: Value =
        serde_json::from_str(answer).map_err(|error| match error.to_string() {
            why if why.starts_with("recursion limit") => too_deep(),
            why => refused(format!("that is not JSON: {why}")),
        })?;
    if value.is_null() {
        return Err(refused("null is no move".to_owned()));
    }
    if depth(&value) > MAX_MOVE_DEPTH {
        return Err(too_deep());
    }
    // Languages order keys differently, and no referee may tell them apart by that.
    value.sort_all_objects();
    let plain = to_raw_value(&value).expect("it was read from JSON");
    *spent += plain.get().len();
    match plain.get().len() {
        length if length > MAX_MOVE_BYTES => Err(too_long()),
        _ if *spent > MAX_GAME_BYTES => {
            Err(refused(format!("a seat's moves may have {} in a game", size(MAX_GAME_BYTES))))
        }
        _ => Ok(plain),
    }
}

pub(super) fn size(bytes: usize) -> String {
    quantity::size(bytes as u64)
}

pub(super) fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// One seat's moves, as [`crate::SeatMoves`] stores them. One that the referee called illegal is among them.
pub fn moves_of(rounds: &[Round], seat: usize) -> Vec<u64> {
    let moves = rounds.iter().filter_map(|round| round.moves[seat].as_ref());
    moves.flat_map(|json| numbers_of(json.get())).collect()
}

/// A player that makes these moves, and then faults.
pub fn player_of(moves: &[Value]) -> RecordedPlayer {
    let texts: Vec<_> = moves.iter().map(Value::to_string).collect();
    RecordedPlayer::new(texts.iter().flat_map(|json| numbers_of(json)).collect(), None)
}

fn numbers_of(json: &str) -> impl Iterator<Item = u64> {
    json.bytes().map(u64::from).chain([END_OF_MOVE])
}

pub(crate) fn moves_in(record: &Record) -> Result<Vec<Vec<u64>>, RecordError> {
    let rounds = rounds_in(record)?;
    Ok((0..record.players.len()).map(|seat| moves_of(&rounds, seat)).collect())
}

pub(crate) fn is_end_of_move(number: u64) -> bool {
    number == END_OF_MOVE
}

fn json_of(numbers: &[u64]) -> String {
    let bytes = numbers.iter().take_while(|&&it| it != END_OF_MOVE).map(|&it| it as u8);
    String::from_utf8_lossy(&Vec::from_iter(bytes)).into_owned()
}

pub(super) fn in_words(numbers: &[u64]) -> String {
    match json_of(numbers) {
        json if json.is_empty() => "makes no move".to_owned(),
        json => format!("plays {json}"),
    }
}

impl Player for RecordedPlayer {
    fn act(&mut self, _view: &str) -> Result<String, Stop> {
        self.next_numbers(ACT, is_end_of_move).map(|numbers| json_of(&numbers))
    }
}
