//! From a BOT on the command line to an admitted bot.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use sutda_league::Entrant;
use sutda_project::{Folder, Problem, Project, Syntax};
use sutda_rules::{Catalogue, Conditions, GameInfo, Params, text};
use sutda_sandbox::{
    AdmitError, AdmitOptions, Bot, FileKind, MAX_SCRIPT_BYTES, MAX_WASM_BYTES, Refusal, Sandbox,
    built_in, built_ins,
};
use sutda_toolchains::{Source, game_named_in, plugin_named_in};

use crate::output::{note, quoted};
use crate::{bot_params, names};

/// A bot's bytes, not yet admitted.
#[derive(Clone, Default)]
pub struct BotFile {
    /// Before it is told apart from others.
    pub name: String,
    /// Its main file, or a built-in's name.
    pub path: PathBuf,
    /// What errors call it. Its extension gives the language.
    pub label: String,
    /// The file's, or a zip of it and the files that it uses.
    pub bytes: Vec<u8>,
    pub params: Params,
    /// The folder, if the bot got files that naming its main file would not give it.
    pub folder: Option<PathBuf>,
    /// Whether it lies directly in a tournament's folder, and so gets no other files.
    pub is_loose: bool,
    /// Where it lies in a tournament's folder, if it was found in one.
    pub found_at: Option<PathBuf>,
    /// The main file's bytes, where `bytes` is a zip that was made here.
    alone: Option<Vec<u8>>,
    notes: Vec<String>,
    problem: Option<Problem>,
}

#[derive(Clone)]
pub struct NamedBot {
    pub name: String,
    pub file: BotFile,
    pub bot: Bot,
}

impl BotFile {
    /// An existing file wins over a built-in. A script comes with the files beside it that it uses.
    pub fn find(game: &GameInfo, argument: &Path) -> Result<BotFile> {
        let (path, params) = bot_params::split(game, argument)?;
        Ok(BotFile { params, ..BotFile::at(game, path)? })
    }

    fn at(game: &GameInfo, argument: &Path) -> Result<BotFile> {
        let typed = argument.to_string_lossy();
        if let Some(bot) = built_in(game, &typed).filter(|_| !argument.is_file()) {
            if argument.is_dir() && !sutda_league::Folder::is_at(argument) {
                note(format_args!("{typed} is the built-in; for the folder, write ./{typed}"));
            }
            return Ok(BotFile {
                name: bot.name.to_owned(),
                path: bot.name.into(),
                label: bot.file_name.to_owned(),
                bytes: bot.bytes.to_vec(),
                ..BotFile::default()
            });
        }
        if argument.is_dir() {
            return BotFile::of_folder(game, argument);
        }
        let file = BotFile::read(names::stem(argument), argument).map_err(|error| {
            match error.downcast_ref::<io::Error>().map(io::Error::kind) {
                // The second is a pattern that matched nothing, on Windows.
                Some(io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename) => {
                    anyhow!("{typed}: {}", not_found(game, argument))
                }
                _ => error,
            }
        })?;
        Ok(match file.with_neighbours() {
            Some(project) => file.in_project(project),
            None => file,
        })
    }

    fn of_folder(game: &GameInfo, path: &Path) -> Result<BotFile> {
        let typed = path.to_string_lossy();
        if Source::find(path).is_ok_and(|source| FileKind::of(source.main_file).is_none()) {
            bail!("{typed}: {}", needs_building(path, &names::in_folder(path), ""));
        }
        let found = Folder::open(path).and_then(|folder| Ok((folder.project(game)?, folder)));
        let (project, folder) = found.map_err(|problem| {
            anyhow!("{typed} is a folder, and {problem} To enter all its bots, use `tournament`.")
        })?;
        let main = path.join(folder.path_of(&project.main).unwrap_or_default());
        let mut file = BotFile::read(names::in_folder(&main), &main)?.in_project(Ok(project));
        if file.alone.is_some() {
            (file.label, file.folder) = (typed.into_owned(), Some(path.to_owned()));
        }
        Ok(file)
    }

    /// The script and the files beside it that it names, or `None` if it is no script.
    pub fn with_neighbours(&self) -> Option<Result<Project, Problem>> {
        let real = self.path.canonicalize().ok().filter(|_| self.is_script())?;
        let (folder, main) = (Folder::open(real.parent()?).ok()?, Path::new(real.file_name()?));
        // A folder that cannot be listed leaves the file alone.
        folder.path_of(&folder.name_of(main)).map(|_| folder.project_of(main))
    }

    pub fn is_script(&self) -> bool {
        Syntax::of(&self.path).is_some() && self.bytes.len() <= MAX_SCRIPT_BYTES
    }

    /// A script that needs no other file keeps its own bytes, and so its hash.
    pub fn in_project(mut self, project: Result<Project, Problem>) -> BotFile {
        match project {
            Ok(project) => {
                if project.files.len() > 1 {
                    self.alone = Some(std::mem::replace(&mut self.bytes, project.to_zip()));
                }
                self.notes = project.notes;
            }
            Err(problem) => self.problem = Some(problem),
        }
        self
    }

    /// The main file alone, as a release before projects would have read it.
    pub fn without_project(mut self) -> BotFile {
        self.bytes = self.alone.take().unwrap_or(self.bytes);
        if FileKind::of(&self.label).is_none() && self.is_script() {
            self.label = self.path.to_string_lossy().into_owned();
        }
        BotFile { folder: None, problem: None, ..self }
    }

    /// A run that began on an engine from before projects goes on with the bots that it had.
    pub fn for_engine(self, sandbox: &Sandbox, conditions: &Conditions) -> BotFile {
        let Conditions { game, engine, .. } = conditions;
        match FileKind::of(&self.path) {
            Some(kind) if !sandbox.parts().runs_projects(game, engine, kind) => {
                self.without_project()
            }
            _ => self,
        }
    }

    pub fn labelled(self, label: String) -> BotFile {
        BotFile { label, ..self }
    }

    pub fn read(name: String, path: &Path) -> Result<BotFile> {
        let bytes = read_bot(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(BotFile::of_bytes(name, path, bytes))
    }

    pub fn of_bytes(name: String, path: &Path, bytes: Vec<u8>) -> BotFile {
        let label = path.to_string_lossy().into_owned();
        BotFile { name, path: path.to_owned(), label, bytes, ..BotFile::default() }
    }

    /// A name for its bytes, without folders.
    pub fn file_name(&self) -> String {
        match self.alone {
            Some(_) => format!("{}.zip", names::stem(&self.path)),
            None => self.label.rsplit(is_separator).next().unwrap_or_default().to_owned(),
        }
    }

    /// With its parameters, since they make it another player.
    pub fn player_name(&self) -> String {
        self.params.after(&self.name)
    }

    /// Each of its files, by the name that faults give it.
    pub fn files(&self, game: &GameInfo) -> BTreeMap<String, Vec<u8>> {
        let project =
            self.bytes.starts_with(b"PK").then(|| Project::from_zip(&self.bytes, game).ok());
        project
            .flatten()
            .map_or_else(|| [(self.file_name(), self.bytes.clone())].into(), |it| it.files)
    }

    /// The game whose hooks a script has. They may be in a file that the main one imports.
    pub fn game_named(&self, guess: &GameInfo) -> Option<&'static Arc<GameInfo>> {
        let Ok(Project { main, files, .. }) = Project::from_zip(&self.bytes, guess) else {
            return game_named_in(&self.bytes).or_else(|| plugin_named_in(&self.bytes));
        };
        let scripts = files.iter().filter(|(path, _)| Syntax::of(path).is_some()).map(|(_, it)| it);
        let mut scripts = [&files[&main]].into_iter().chain(scripts);
        let of_the_release = scripts.clone().find_map(|script| game_named_in(script));
        of_the_release.or_else(|| scripts.find_map(|script| plugin_named_in(script)))
    }

    /// Why its files could not be gathered.
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    pub fn admit(&self, sandbox: &Sandbox, conditions: &Conditions) -> Result<Bot, AdmitError> {
        self.admit_with(sandbox, conditions, AdmitOptions::default())
    }

    pub fn admit_with(
        &self,
        sandbox: &Sandbox,
        conditions: &Conditions,
        options: AdmitOptions,
    ) -> Result<Bot, AdmitError> {
        let bot = self.admit_quietly(sandbox, conditions, options)?;
        self.notes_of(&bot).for_each(|message| note(format_args!("{}: {message}", self.label)));
        bot_params::warn_of_unread(
            self,
            &conditions.game,
            self.params.iter().map(|(name, _)| name),
        );
        Ok(bot)
    }

    /// What the author of the admitted bot should be told.
    pub fn notes_of<'a>(&'a self, bot: &'a Bot) -> impl Iterator<Item = &'a String> {
        self.notes.iter().chain(bot.notes())
    }

    pub fn admit_quietly(
        &self,
        sandbox: &Sandbox,
        conditions: &Conditions,
        options: AdmitOptions,
    ) -> Result<Bot, AdmitError> {
        if let Some(problem) = &self.problem {
            return Err(AdmitError::Refused(Refusal::of_project(&self.label, problem.clone())));
        }
        let Conditions { game, engine, .. } = conditions;
        let predates = |name: &String| {
            FileKind::of(name).is_some_and(|kind| !sandbox.parts().gives_params(game, engine, kind))
        };
        if !self.params.is_empty() && self.files(game).keys().any(predates) {
            let cause = "these games are on an engine from before parameters".to_owned();
            let cure = "Leave the parameters out, or play it in a new run.".to_owned();
            return Err(AdmitError::Refused(Refusal::of_project(
                &self.label,
                Problem { cause, cure },
            )));
        }
        let bot = sandbox.admit_with(conditions, &self.label, &self.bytes, options)?;
        Ok(bot.with_params(self.params.clone()))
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
    names::tell_apart(&files.iter().map(|f| (f.player_name(), &*f.path)).collect::<Vec<_>>())
}

/// Gives a number to each bot that has the name of an earlier one.
pub fn rename_apart(bots: &mut [NamedBot]) {
    let named: Vec<_> = bots.iter().map(|bot| (bot.name.clone(), Path::new(""))).collect();
    bots.iter_mut().zip(names::tell_apart(&named)).for_each(|(bot, name)| bot.name = name);
}

/// Whom a bot is tried against, easiest first. In a game without built-ins, it meets itself.
pub fn sparring_partners(game: &GameInfo, bot: &Path) -> Vec<PathBuf> {
    match &game.sparring_partners[..] {
        [] => vec![bot.to_owned()],
        names => names.iter().map(PathBuf::from).collect(),
    }
}

/// One of those that is not the easiest, if there is such a one.
pub fn usual_opponent(game: &GameInfo, bot: &Path) -> PathBuf {
    sparring_partners(game, bot).into_iter().take(2).next_back().expect("there is at least one")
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
        let file = file.for_engine(sandbox, conditions);
        Ok(NamedBot { name, bot: file.admit(sandbox, conditions)?, file })
    };
    names.into_iter().zip(files).map(entrant).collect()
}

impl NamedBot {
    pub fn seat(&self) -> (&str, &Bot) {
        (&self.name, &self.bot)
    }

    pub fn typed(&self) -> String {
        let BotFile { folder, path, label, .. } = &self.file;
        self.bot.params().after(folder.as_ref().unwrap_or(path).to_str().unwrap_or(label))
    }

    pub fn entrant(&self) -> Entrant {
        let (sha256, params) = (self.bot.sha256().to_owned(), self.bot.params().clone());
        Entrant { name: self.name.clone(), sha256, params }
    }

    /// The same file as another player.
    pub fn variant(&self, name: &str, params: Params) -> NamedBot {
        NamedBot {
            name: name.to_owned(),
            file: self.file.clone(),
            bot: self.bot.with_params(params),
        }
    }
}

/// It offers a command with these `flags` that makes `NAME.wasm`.
pub fn needs_building(path: &Path, name: &str, flags: &str) -> String {
    let (source, output) = (quoted(&path.to_string_lossy()), quoted(&format!("{name}.wasm")));
    format!(
        "it is source that must be compiled first: sutda-host build {flags}{source} -o {output}"
    )
}

fn not_found(game: &GameInfo, argument: &Path) -> String {
    let typed = argument.to_string_lossy();
    let names = built_ins(game).map(|bot| bot.name);
    let mut with_extension =
        ["js", "ts", "py", "wasm", "mjs", "zip"].map(|end| format!("{typed}.{end}")).into_iter();
    let hint = if let Some(other) =
        Catalogue::built_in().iter().find(|other| built_in(other, &typed).is_some())
    {
        format!("It is a built-in of {}: add `--game {}`.", other.title, other.name)
    } else if let Some(file) = with_extension.find(|file| Path::new(file).is_file()) {
        format!("Did you mean {file}?")
    } else if Path::new(&format!("{typed}.txt")).is_file() {
        format!("An editor has saved it as {typed}.txt: rename that.")
    } else if names.clone().next().is_none() {
        "The game has no built-ins.".to_owned()
    } else {
        let all = names.clone().collect::<Vec<_>>().join(", ");
        let guess = text::closest(&typed, names).map(|name| format!("Did you mean {name}? "));
        format!("{}The built-ins are {all}.", guess.unwrap_or_default())
    };
    format!("there is no such file or {} built-in. {hint}", game.title)
}
