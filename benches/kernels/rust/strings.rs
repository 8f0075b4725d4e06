use crate::Input;

const COMBOS: [&str; 5] = ["ma", "or", "ed", "nom", "lol"];

pub fn words(input: &Input) -> i32 {
    let score = |start: usize| {
        let word = &input.text[start..start + 9];
        let value = |letter: u8| 1 + i32::from(letter > b'c') + i32::from(letter > b'o');
        let points: i32 = word.bytes().map(value).sum();
        points << COMBOS.iter().filter(|&combo| word.contains(combo)).count()
    };
    (0..2000).map(score).sum()
}

pub fn runs(input: &Input) -> i32 {
    let mut code = String::new();
    for run in input.text.as_bytes().chunk_by(|one, next| one == next) {
        code.push(run[0].into());
        code += &run.len().to_string();
    }
    code.len() as i32
}

pub fn palindromes(input: &Input) -> i32 {
    let text = input.text.as_bytes();
    let around = |middle: usize| {
        let outwards = text[..=middle].iter().rev().zip(&text[middle..]);
        outwards.take_while(|(left, right)| left == right).count() as i32
    };
    (0..text.len()).map(around).sum()
}
