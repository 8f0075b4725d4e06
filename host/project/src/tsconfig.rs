//! The settings of tsconfig.json that change what a program does.

use crate::decode::decode;
use crate::tokens::Token::{Mark, Text, Word};
use crate::tokens::{Syntax, tokens};
use crate::tree::{folders_above, join};

/// The first target whose classes have fields of their own.
const FIELDS_YEAR: u32 = 2022;

/// The default is what a bot without the file gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TsConfig {
    /// `experimentalDecorators`.
    pub has_legacy_decorators: bool,
    /// The opposite of `useDefineForClassFields`: the constructor assigns fields their first values.
    pub assigns_fields: bool,
}

impl TsConfig {
    /// The file that applies to the TypeScript at `path`.
    pub fn path_for(path: &str, has: impl Fn(&str) -> bool) -> Option<String> {
        folders_above(path).filter_map(|it| join(it, "tsconfig.json")).find(|file| has(file))
    }

    /// The file may have comments and trailing commas. `extends` is not followed.
    pub fn read(bytes: &[u8]) -> TsConfig {
        let (text, _) = decode(bytes).unwrap_or_default();
        let tokens = tokens(Syntax::JavaScript, &text);
        let value = |key: &str| {
            tokens.windows(3).find_map(|three| match *three {
                [Text(name), Mark(':'), Text(value) | Word(value)] if name == key => Some(value),
                _ => None,
            })
        };
        let year = value("target").and_then(|target| target.get(2..)?.parse::<u32>().ok());
        let defines_fields = value("useDefineForClassFields").map(|value| value == "true");
        TsConfig {
            has_legacy_decorators: value("experimentalDecorators") == Some("true"),
            assigns_fields: !defines_fields.unwrap_or(year.is_none_or(|it| it >= FIELDS_YEAR)),
        }
    }
}
