//! From a BOT on the command line to an admitted bot.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use sutda_rules::{Catalogue, Conditions, GameInfo, text};
use sutda_sandbox::{Bot, FileKind, MAX_WASM_BYTES, Sandbox, built_in, built_ins};
use sutda_toolchains::Source;

use crate::names;
use crate::output::{note, quoted};

/// A bot's bytes, not yet admitted.
pub struct BotFile {
    /// Before it is told apart from others.
    pub name: String,
    /// What to type for it.
    pub path: PathBuf,
    /// What errors call it. Its extension gives the language.
    pub label: String,
    pub bytes: Cow<'static, [u8]>,
}

pub struct NamedBot {
    pub name: String,
    pub file: BotFile,
    pub bot: Bot,
}

impl BotFile {
    /// An existing file wins over a built-in, and a starter's folder stands for its script.
    pub fn find(game: &GameInfo, argument: &Path) -> Result<BotFile> {
        let typed = argument.to_string_lossy();
        if let Some(bot) = built_in(game, &typed).filter(|_| !argument.is_file()) {
            let label = format!("{}.wasm", bot.name);
            return Ok(BotFile {
                name: bot.name.to_owned(),
                path: bot.name.into(),
                label,
                bytes: bot.wasm.into(),
            });
        }
        if argument.is_dir() {
            return match Source::find(argument) {
                Ok(source) if FileKind::of(&source.main_file).is_some() => {
                    BotFile::read(names::in_folder(&source.main_file), &source.main_file)
                }
                Ok(_) => Err(anyhow!("{typed}: {}", needs_building(argument))),
                Err(_) => {
                    bail!("{typed} is a folder; name one bot in it, or use `tournament` for all")
                }
            };
        }
        BotFile::read(names::stem(argument), argument).map_err(|error| {
            match error.downcast_ref::<io::Error>().map(io::Error::kind) {
                Some(io::ErrorKind::NotFound) => anyhow!("{typed}: {}", not_found(game, argument)),
                _ => error,
            }
        })
    }

    pub fn read(name: String, path: &Path) -> Result<BotFile> {
        let label = path.to_string_lossy().into_owned();
        let bytes = read_bot(path).with_context(|| format!("cannot read {label}"))?;
        Ok(BotFile { name, path: path.to_owned(), label, bytes: bytes.into() })
    }

    /// The label without its folders.
    pub fn file_name(&self) -> String {
        self.label.rsplit('/').next().unwrap_or_default().to_owned()
    }

    pub fn admit(
        &self,
        sandbox: &Sandbox,
        conditions: &Conditions,
    ) -> Result<Bot, sutda_sandbox::AdmitError> {
        let bot = sandbox.admit(conditions, &self.label, &self.bytes)?;
        bot.notes().iter().for_each(|message| note(format_args!("{}: {message}", self.label)));
        Ok(bot)
    }
}

/// One byte past the limit is enough for admission to refuse a file of any size.
fn read_bot(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_WASM_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A different display name for each file.
pub fn unique_names(files: &[BotFile]) -> Vec<String> {
    names::tell_apart(&files.iter().map(|f| (f.name.clone(), &*f.path)).collect::<Vec<_>>())
}

/// Admits every bot, or fails at the first that cannot play.
pub fn admit_all(
    sandbox: &Sandbox,
    conditions: &Conditions,
    arguments: &[PathBuf],
) -> Result<Vec<NamedBot>> {
    let files = arguments.iter().map(|argument| BotFile::find(&conditions.game, argument));
    let files = files.collect::<Result<Vec<_>>>()?;
    let names = unique_names(&files);
    let entrant = |(name, file): (String, BotFile)| {
        Ok(NamedBot { name, bot: file.admit(sandbox, conditions)?, file })
    };
    names.into_iter().zip(files).map(entrant).collect()
}

impl NamedBot {
    pub fn seat(&self) -> (&str, &Bot) {
        (&self.name, &self.bot)
    }

    pub fn typed(&self) -> &str {
        self.file.path.to_str().unwrap_or(&self.file.label)
    }
}

pub fn needs_building(path: &Path) -> String {
    let (source, output) =
        (quoted(&path.to_string_lossy()), quoted(&(names::in_folder(path) + ".wasm")));
    format!("it is source that must be compiled first: sutda-host build {source} -o {output}")
}

fn not_found(game: &GameInfo, argument: &Path) -> String {
    let typed = argument.to_string_lossy();
    let names = built_ins(game).map(|bot| bot.name);
    let mut with_extension =
        ["js", "ts", "wasm", "mjs"].map(|end| format!("{typed}.{end}")).into_iter();
    let hint = if let Some(other) =
        Catalogue::built_in().iter().find(|other| built_in(other, &typed).is_some())
    {
        format!("It is a built-in of {}: add `--game {}`.", other.title, other.name)
    } else if let Some(file) = with_extension.find(|file| Path::new(file).is_file()) {
        format!("Did you mean {file}?")
    } else {
        let all = names.clone().collect::<Vec<_>>().join(", ");
        let guess = text::closest(&typed, names).map(|name| format!("Did you mean {name}? "));
        format!("{}The built-ins are {all}.", guess.unwrap_or_default())
    };
    format!("there is no such file or {} built-in. {hint}", game.title)
}
