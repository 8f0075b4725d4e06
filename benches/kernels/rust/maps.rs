use std::collections::HashMap;

use crate::Input;

pub fn pairs(input: &Input) -> i32 {
    let mut counts = HashMap::new();
    for pair in input.numbers.windows(2) {
        *counts.entry(pair[0] % 50 * 1000 + pair[1] % 50).or_insert(0) += 1;
    }
    counts.len() as i32
}

pub fn trigrams(input: &Input) -> i32 {
    let mut counts = HashMap::new();
    for trigram in input.text.as_bytes().windows(3) {
        *counts.entry(trigram).or_insert(0) += 1;
    }
    counts.into_values().max().unwrap_or(0)
}

fn value(numbers: &[i32], known: &mut HashMap<usize, i32>, left: usize, right: usize) -> i32 {
    let key = left * 64 + right;
    if let Some(&best) = known.get(&key) {
        return best;
    }
    let mut best = 0;
    for take in 1..7 {
        if take <= left {
            best = best.max(numbers[key + take] - value(numbers, known, left - take, right));
        }
        if take <= right {
            best = best.max(numbers[key + 2 * take] - value(numbers, known, left, right - take));
        }
    }
    known.insert(key, best);
    best
}

pub fn table(input: &Input) -> i32 {
    value(&input.numbers, &mut HashMap::new(), 40, 40)
}
