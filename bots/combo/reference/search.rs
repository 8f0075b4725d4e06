//! Monte Carlo search for 95 ms, the same in each language. It scores words itself on the classic
//! table, and asks the host on a hidden one.

use std::time::{Duration, Instant};

use sutda_sdk::Random;
use sutda_sdk::combo::{self, Bot, TurnStart, WORD_LENGTH};

const SEARCH: Duration = Duration::from_millis(95);

type Word = [u8; WORD_LENGTH];

fn classic_score(word: Word) -> u32 {
    let value = |letter: &u8| 1 + u32::from(*letter > b'c') + u32::from(*letter > b'o');
    let base = word.iter().map(value).sum::<u32>()
        + 6 * u32::from(b"aeiou".contains(&word[0]))
        + 3 * u32::from(b"pqrwz".contains(&word[8]));
    let pairs = word.windows(2).filter(|&pair| matches!(pair, b"ma" | b"or" | b"ed")).count();
    let triples =
        word.windows(3).filter(|&three| matches!(three, b"nom" | b"omg" | b"lol" | b"afk"));
    (base << pairs) * 3u32.pow(triples.count() as u32) + 500 * u32::from(&word == b"codingame")
}

#[derive(Default)]
struct Search(Random);

impl Bot for Search {
    fn find_word(&mut self, data: &TurnStart) -> String {
        let deadline = Instant::now() + SEARCH;
        let (mut best, mut best_points, mut tries) = (Word::default(), 0, 0);
        while Instant::now() < deadline {
            let word: Word = std::array::from_fn(|_| b'a' + self.0.below(26) as u8);
            let points = if data.hidden { combo::score(word) } else { classic_score(word) };
            if points > best_points {
                (best, best_points) = (word, points);
            }
            tries += 1;
        }
        println!("{tries} tries for {best_points} points");
        best.into_iter().map(char::from).collect()
    }
}

combo::export!(Search);
