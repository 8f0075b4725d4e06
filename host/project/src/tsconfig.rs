//! The settings of tsconfig.json that change what a program does.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::Problem;
use crate::decode::decode;
use crate::imports::is_relative;
use crate::limits::{MAX_PATH_BYTES, Tally};
use crate::tree::{folder_of, folders_above, join};

/// The first target whose classes have fields of their own.
const FIELDS_YEAR: u32 = 2022;
/// How many bases one tsconfig.json may have, at any remove.
const MAX_BASES: usize = 16;
/// A longer file is not parsed. The one that `tsc --init` writes has 12 KiB.
const MAX_CONFIG_BYTES: usize = 256 << 10;

const LEGACY_DECORATORS: &str = "experimentalDecorators";
const DEFINES_FIELDS: &str = "useDefineForClassFields";
const TARGET: &str = "target";

/// Each value is JSON, as it is written. A `null` is kept, since it hides a base's value.
type Options = BTreeMap<&'static str, String>;

/// The default is what a bot without the file gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TsConfig {
    /// `experimentalDecorators`.
    pub has_legacy_decorators: bool,
    /// The opposite of `useDefineForClassFields`: the constructor assigns fields their first values.
    pub assigns_fields: bool,
}

impl TsConfig {
    fn of(options: &Options) -> TsConfig {
        let flag = |name: &str| options.get(name)?.parse::<bool>().ok();
        // `ES5` counts as the year 5, and `ESNext` has none.
        let year =
            options.get(TARGET).and_then(|it| it.trim_matches('"').get(2..)?.parse::<u32>().ok());
        TsConfig {
            has_legacy_decorators: flag(LEGACY_DECORATORS) == Some(true),
            assigns_fields: !flag(DEFINES_FIELDS)
                .unwrap_or(year.is_none_or(|it| it >= FIELDS_YEAR)),
        }
    }
}

/// Finds each script's settings, and reads each file once.
#[derive(Default)]
pub struct TsConfigs {
    /// `None` for a file that cannot be read.
    files: BTreeMap<String, Option<Stated>>,
    tally: Tally,
    /// The first reason why a script may not get the settings that tsc would give it.
    pub(crate) note: Option<String>,
}

impl TsConfigs {
    /// The settings for the TypeScript at `path`: those of the nearest tsconfig.json and its bases.
    ///
    /// # Errors
    /// If the files read so far pass a project's limits.
    pub fn for_script<Bytes: AsRef<[u8]>>(
        &mut self,
        path: &str,
        has: impl Fn(&str) -> bool,
        read: impl Fn(&str) -> Result<Bytes, Problem>,
    ) -> Result<TsConfig, Problem> {
        let nearest =
            folders_above(path).filter_map(|it| join(it, "tsconfig.json")).find(|file| has(file));
        let (mut waiting, mut bases, mut options) = (Vec::from_iter(nearest), 0, Options::new());
        // A file wins over its bases, and a later base over an earlier one.
        while let Some(file) = waiting.pop() {
            if !self.files.contains_key(&file) {
                self.load(&file, read(&file))?;
            }
            let Some(stated) = &self.files[&file] else { continue };
            for (name, value) in &stated.options {
                options.entry(name).or_insert_with(|| value.clone());
            }
            let is_settled = options.contains_key(LEGACY_DECORATORS)
                && (options.contains_key(TARGET) || options.contains_key(DEFINES_FIELDS));
            for base in &stated.extends {
                bases += 1;
                let why = match base_file(&file, base, &has) {
                    Some(found) if bases <= MAX_BASES => {
                        waiting.push(found);
                        continue;
                    }
                    Some(_) => format!("makes a circle, or more than {MAX_BASES} bases"),
                    None => "is not one of the bot's own files".to_owned(),
                };
                if !is_settled {
                    self.note.get_or_insert(format!(
                        "{file} extends {base:?}, which {why}; state `{TARGET}` and \
                         `{LEGACY_DECORATORS}` in {file} itself"
                    ));
                }
            }
        }
        Ok(TsConfig::of(&options))
    }

    /// A bad file refuses no bot, since it may only happen to lie beside a script.
    fn load(
        &mut self,
        file: &str,
        bytes: Result<impl AsRef<[u8]>, Problem>,
    ) -> Result<(), Problem> {
        let stated = bytes.as_ref().map_err(|problem| problem.cause.clone()).and_then(|bytes| {
            let bytes = bytes.as_ref();
            if bytes.len() > MAX_CONFIG_BYTES {
                return Err(format!("{file} has more than {} KiB", MAX_CONFIG_BYTES >> 10));
            }
            Stated::in_file(bytes).ok_or_else(|| format!("{file} is not a JSON object"))
        });
        if let Ok(bytes) = &bytes {
            self.tally.add(file, bytes.as_ref().len().min(MAX_CONFIG_BYTES) as u64)?;
        }
        if let Err(cause) = &stated {
            self.note.get_or_insert(format!("{cause}, so its settings are not used"));
        }
        self.files.insert(file.to_owned(), stated.ok());
        Ok(())
    }

    /// Every file whose settings have been read.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.iter().filter(|(_, stated)| stated.is_some()).map(|(path, _)| path)
    }
}

fn base_file(file: &str, base: &str, has: impl Fn(&str) -> bool) -> Option<String> {
    let base = base.replace('\\', "/");
    let path = join(folder_of(file), &base).filter(|_| is_relative(&base))?;
    [path.clone(), path + ".json"].into_iter().find(|path| has(path))
}

/// What one file says itself.
#[derive(Default)]
struct Stated {
    options: Options,
    extends: Vec<String>,
}

impl Stated {
    /// As for tsc, the file may be empty, and may have comments and trailing commas.
    fn in_file(bytes: &[u8]) -> Option<Stated> {
        let mut json = decode(bytes).ok()?.0.as_bytes().to_vec();
        json_strip_comments::strip_slice(&mut json).ok()?;
        if json.trim_ascii().is_empty() {
            return Some(Stated::default());
        }
        let top = members(&json)?;
        let all = top.get("compilerOptions").and_then(|it| members(it.get().as_bytes()));
        let options = [LEGACY_DECORATORS, DEFINES_FIELDS, TARGET]
            .into_iter()
            .filter_map(|name| Some((name, all.as_ref()?.get(name)?.get().to_owned())));
        let extends = top.get("extends").map_or("[]", |it| it.get());
        let extends = serde_json::from_str::<String>(extends)
            .map(|base| vec![base])
            .or_else(|_| serde_json::from_str(extends))
            .unwrap_or_default();
        // One more than the limit is kept, so that it gets the note.
        let extends = extends.iter().take(MAX_BASES + 1);
        Some(Stated {
            options: options.collect(),
            extends: extends.map(|base| base.chars().take(MAX_PATH_BYTES).collect()).collect(),
        })
    }
}

fn members(object: &[u8]) -> Option<BTreeMap<String, &RawValue>> {
    serde_json::from_slice(object).ok()
}
