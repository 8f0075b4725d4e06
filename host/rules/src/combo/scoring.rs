//! What a word is worth.

use serde::{Deserialize, Serialize};

use super::word::{LENGTH, Word};
use crate::Dice;

const START_BONUS: u32 = 6;
const END_BONUS: u32 = 3;
const SECRET_BONUS: u32 = 500;

/// The values that one turn's words are scored by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoreTable {
    /// The value of each letter from a to z.
    pub letters: [u8; 26],
    /// Starting with one of these adds 6.
    pub starts: String,
    /// Ending with one of these adds 3.
    pub ends: String,
    /// Each occurrence of one of these doubles the score.
    pub pairs: [String; 3],
    /// Each occurrence of one of these triples the score.
    pub triples: [String; 4],
    /// This word adds 500, after multiplying.
    pub secret: Word,
}

impl ScoreTable {
    /// The table that everyone knows.
    pub fn classic() -> ScoreTable {
        ScoreTable {
            letters: std::array::from_fn(|index| match b'a' + index as u8 {
                b'a'..=b'c' => 1,
                b'd'..=b'o' => 2,
                _ => 3,
            }),
            starts: "aeiou".to_owned(),
            ends: "pqrwz".to_owned(),
            pairs: ["ma", "or", "ed"].map(String::from),
            triples: ["nom", "omg", "lol", "afk"].map(String::from),
            secret: "codingame".parse().expect("nine letters"),
        }
    }

    /// A random table of the same shape.
    pub fn draw(dice: &mut Dice) -> ScoreTable {
        ScoreTable {
            letters: std::array::from_fn(|_| 1 + dice.below(3) as u8),
            starts: different_strings::<5>(dice, 1).concat(),
            ends: different_strings::<5>(dice, 1).concat(),
            pairs: different_strings(dice, 2),
            triples: different_strings(dice, 3),
            secret: random_string(dice, LENGTH).parse().expect("nine letters"),
        }
    }

    /// The word's base times its multiplier, plus the secret word's bonus.
    ///
    /// ```
    /// let table = sutda_rules::combo::ScoreTable::classic();
    /// assert_eq!(table.score("unomgnomg".parse().unwrap()), 2025);
    /// ```
    pub fn score(&self, word: Word) -> u32 {
        let letters = word.letters();
        let bonus = |earned: bool, points: u32| if earned { points } else { 0 };
        let occurrences = |combos: &[String], length| {
            let is_combo = |window: &&[u8]| combos.iter().any(|combo| combo.as_bytes() == *window);
            letters.windows(length).filter(is_combo).count() as u32
        };
        let base = letters
            .iter()
            .map(|letter| u32::from(self.letters[usize::from(letter - b'a')]))
            .sum::<u32>()
            + bonus(self.starts.as_bytes().contains(&letters[0]), START_BONUS)
            + bonus(self.ends.as_bytes().contains(&letters[LENGTH - 1]), END_BONUS);
        let multiplier =
            2u32.pow(occurrences(&self.pairs, 2)) * 3u32.pow(occurrences(&self.triples, 3));
        base * multiplier + bonus(word == self.secret, SECRET_BONUS)
    }
}

fn random_string(dice: &mut Dice, length: usize) -> String {
    (0..length).map(|_| char::from(b'a' + dice.below(26) as u8)).collect()
}

fn different_strings<const COUNT: usize>(dice: &mut Dice, length: usize) -> [String; COUNT] {
    let mut drawn = [const { String::new() }; COUNT];
    for index in 0..COUNT {
        drawn[index] = loop {
            let candidate = random_string(dice, length);
            if !drawn.contains(&candidate) {
                break candidate;
            }
        };
    }
    drawn
}
