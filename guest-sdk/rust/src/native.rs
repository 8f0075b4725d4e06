//! What stands in for the host in a unit test. Each thread, and so each test, has its own.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::combo::WORD_LENGTH;
pub(crate) use crate::glue::services::FaultKind;

const FIRST_FUEL: u64 = 100_000_000;
/// Nothing meters native code, so asking must cost something for a timed search to end.
const PRICE_OF_ASKING: u64 = 10_000;
const PRICE_OF_SCORE: u64 = 100_000;

type Judge = Rc<dyn Fn(&str) -> u32>;

thread_local! {
    static FUEL: Cell<u64> = const { Cell::new(FIRST_FUEL) };
    static JUDGE: RefCell<Option<Judge>> = const { RefCell::new(None) };
}

/// In a unit test, sets the fuel that is left. It starts at 100 million, and falls only by 10,000
/// for each [`fuel_left`](crate::fuel_left) and 100,000 for each [`score`](crate::combo::score).
pub fn set_fuel(fuel: u64) {
    FUEL.set(fuel);
}

/// In a unit test, sets what [`score`](crate::combo::score) says of nine letters from a to z.
pub fn set_score(judge: impl Fn(&str) -> u32 + 'static) {
    JUDGE.set(Some(Rc::new(judge)));
}

fn spend(price: u64) -> u64 {
    let before = FUEL.get();
    FUEL.set(before.saturating_sub(price));
    before
}

pub(crate) fn fuel_left() -> u64 {
    spend(PRICE_OF_ASKING)
}

pub(crate) fn score(word: &str) -> u32 {
    let judge = JUDGE.with_borrow(Clone::clone);
    let judge = judge.expect("a unit test must call combo::set_score before combo::score");
    spend(PRICE_OF_SCORE);
    let is_word = word.len() == WORD_LENGTH && word.bytes().all(|byte| byte.is_ascii_lowercase());
    if is_word { judge(word) } else { 0 }
}

pub(crate) fn log(text: &str) {
    println!("{text}");
}

pub(crate) fn fail(_: FaultKind, message: &str, _line: Option<u32>) {
    panic!("{message}");
}
