//! Runs one kernel in each turn of Combo, and logs its name, its answer and its fuel.
//! ../javascript says what each one computes.

mod dynamic;
mod floats;
mod library;
mod maps;
mod rollouts;
mod search;
mod strings;

use std::hint::black_box;

use sutda_sdk::combo::{self, Bot, TurnStart};
use sutda_sdk::fuel_left;

type Kernel = fn(&Input) -> i32;

const KERNELS: [(&str, Kernel); 24] = [
    ("minimax", search::minimax),
    ("flood", search::flood),
    ("queens", search::queens),
    ("tour", search::tour),
    ("sieve", dynamic::sieve),
    ("knapsack", dynamic::knapsack),
    ("edits", dynamic::edits),
    ("rising", dynamic::rising),
    ("pairs", maps::pairs),
    ("table", maps::table),
    ("trigrams", maps::trigrams),
    ("cards", rollouts::cards),
    ("race", rollouts::race),
    ("playouts", rollouts::playouts),
    ("bodies", floats::bodies),
    ("matrix", floats::matrix),
    ("logistic", floats::logistic),
    ("words", strings::words),
    ("runs", strings::runs),
    ("palindromes", strings::palindromes),
    ("sort", library::sort),
    ("factorial", library::factorial),
    ("find", library::find),
    ("inserts", library::inserts),
];

struct Input {
    numbers: Vec<i32>,
    text: String,
}

impl Default for Input {
    fn default() -> Input {
        let states = std::iter::successors(Some(1u64), |state| Some(state * 48271 % 2147483647));
        let numbers: Vec<_> = states.skip(1).take(10_000).map(|it| (it % 1000) as i32).collect();
        let text = numbers.iter().map(|&it| char::from(b"aeomnrdl "[it as usize % 9])).collect();
        Input { numbers, text }
    }
}

impl Bot for Input {
    fn find_word(&mut self, data: &TurnStart) -> String {
        let (name, kernel) = KERNELS[data.turn as usize - 1];
        let before = fuel_left();
        let answer = black_box(kernel(black_box(self)));
        let fuel = before - fuel_left();
        println!("{name} {answer} {fuel}");
        "codingame".to_owned()
    }
}

combo::export!(Input);
