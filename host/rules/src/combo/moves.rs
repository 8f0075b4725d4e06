//! Combo's moves as numbers: a word's letters are its digits in base 26, the lowest first.

use super::word::LENGTH;
use super::{Player, Round, ScoreTable, TurnStart, Word};
use crate::{RecordedPlayer, Stop};

const LETTERS: u64 = 26;

pub(super) fn of(rounds: &[Round], seat: usize) -> Vec<u64> {
    let number = |word: Word| {
        let digits = word.letters().map(|letter| u64::from(letter - b'a'));
        digits.iter().rfold(0, |higher, digit| higher * LETTERS + digit)
    };
    rounds.iter().filter_map(|round| round.words[seat]).map(number).collect()
}

pub(super) fn in_words(number: u64) -> String {
    format!("plays {}", spelt(number))
}

fn spelt(number: u64) -> String {
    let letter = |place| char::from(b'a' + (number / LETTERS.pow(place) % LETTERS) as u8);
    (0..LENGTH as u32).map(letter).collect()
}

impl Player for RecordedPlayer {
    fn find_word(&mut self, _: TurnStart, _: &ScoreTable) -> Result<String, Stop> {
        self.next_move("findWord").map(spelt)
    }
}
