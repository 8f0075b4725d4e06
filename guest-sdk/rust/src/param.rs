//! Parameters, which `BOT@NAME=VALUE` puts in the bot's environment.

use std::cell::RefCell;
use std::env;

use crate::services::{FaultKind, fail};

const NOT_A_NUMBER: &str = "not a number";
const NOT_A_BOOLEAN: &str = "not true or false";
const OUT_OF_RANGE: &str = "out of range";

/// The parameter `name` of `BOT@NAME=VALUE`, or `default` if none was given.
///
/// The default's type decides how the text is read: as a real number, a whole number (2.6 is
/// rounded), a `bool` (true, false, 1 or 0), or text. A value that does not fit is a `crash` fault.
/// Each thread reads a name from the environment only once, so later calls are cheap.
pub fn param<T: Param>(name: &str, default: T) -> T {
    let Some(given) = Given::named(name) else { return default };
    T::read(given).unwrap_or_else(|problem| given.refuse(problem))
}

/// A type that [`param`] can read.
pub trait Param: Sized {
    #[doc(hidden)]
    fn read(given: &'static Given) -> Result<Self, &'static str>;
}

pub struct Given {
    name: String,
    text: String,
    number: Option<Number>,
}

#[derive(Clone, Copy)]
struct Number {
    real: f64,
    /// Exact if the text was whole, even where `real` is not.
    whole: i128,
}

type Seen = (String, Option<&'static Given>);

thread_local!(static SEEN: RefCell<Vec<Seen>> = const { RefCell::new(Vec::new()) });

impl Given {
    fn named(name: &str) -> Option<&'static Given> {
        SEEN.with_borrow_mut(|seen| {
            if let Some(&(_, given)) = seen.iter().find(|(known, _)| known == name) {
                return given;
            }
            let given = Given::in_environment(name).map(|given| &*Box::leak(Box::new(given)));
            seen.push((name.to_owned(), given));
            given
        })
    }

    #[cold]
    fn in_environment(name: &str) -> Option<Given> {
        let text = env::var_os(name)?.to_string_lossy().into_owned();
        Some(Given { name: name.to_owned(), number: Number::parse(&text), text })
    }

    #[cold]
    fn refuse(&self, problem: &str) -> ! {
        let Given { name, text, .. } = self;
        let message = format!("the parameter {name} is \"{text}\", which is {problem}");
        fail(FaultKind::Crash, &message, None);
        unreachable!("a crash ends the game")
    }
}

impl Number {
    fn parse(text: &str) -> Option<Number> {
        // `parse` alone would take "inf" and "NaN".
        let is_decimal = text.bytes().all(|byte| b"0123456789+-.eE".contains(&byte));
        let real: f64 = text.parse().ok().filter(|_| is_decimal)?;
        Some(Number { real, whole: text.parse().unwrap_or(real.round() as i128) })
    }
}

macro_rules! real_params {
    ($($type:ty)*) => {$(
        impl Param for $type {
            fn read(given: &Given) -> Result<$type, &'static str> {
                let real = given.number.ok_or(NOT_A_NUMBER)?.real as $type;
                if real.is_finite() { Ok(real) } else { Err(OUT_OF_RANGE) }
            }
        }
    )*};
}

macro_rules! whole_params {
    ($($type:ty)*) => {$(
        impl Param for $type {
            fn read(given: &Given) -> Result<$type, &'static str> {
                given.number.ok_or(NOT_A_NUMBER)?.whole.try_into().map_err(|_| OUT_OF_RANGE)
            }
        }
    )*};
}

real_params!(f32 f64);
whole_params!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl Param for bool {
    fn read(given: &Given) -> Result<bool, &'static str> {
        let mut truths = [("true", true), ("false", false), ("1", true), ("0", false)].into_iter();
        let found = truths.find(|(text, _)| given.text.eq_ignore_ascii_case(text));
        found.map(|(_, truth)| truth).ok_or(NOT_A_BOOLEAN)
    }
}

impl Param for &str {
    fn read(given: &'static Given) -> Result<Self, &'static str> {
        Ok(&given.text)
    }
}

impl Param for String {
    fn read(given: &Given) -> Result<String, &'static str> {
        Ok(given.text.clone())
    }
}
