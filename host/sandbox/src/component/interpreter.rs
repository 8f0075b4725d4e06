//! Notices a component that carries its own interpreter. It is a guess, so it decides only a note.

use memchr::memmem;

use crate::prices::Prices;

/// Each language with names that any interpreter of it holds, and that other programs hardly do.
const TELLTALES: [(&str, [&str; 2]); 2] = [
    ("JavaScript", ["hasOwnProperty", "propertyIsEnumerable"]),
    ("Python", ["StopIteration", "ZeroDivisionError"]),
];

/// What its author should know under `equal-work`.
pub(crate) fn interpreter_note(component: &[u8], prices: &Prices) -> Option<String> {
    let holds = |name: &&str| memmem::find(component, name.as_bytes()).is_some();
    let (language, _) = TELLTALES.iter().find(|(_, names)| names.iter().all(holds))?;
    Some(format!(
        "it carries its own {language} interpreter, and under equal-work it pays like any compiled \
         bot. Submit the source instead, which gets {} times as much done",
        prices.compiled_multiple
    ))
}
