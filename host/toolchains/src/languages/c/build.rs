//! Compiling and linking C and C++.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;

use sutda_rules::GameInfo;

use super::link::{Link, Object};
use super::sources::{Role, Sources};
use super::{
    CPP, CPP_STANDARD, GCC_HEADERS, GCC_ONLY, GLUE, LIBRARY, UNAVAILABLE, add_headers, hook_in_c,
};
use crate::clang::Clang;
use crate::files::{Files, carried};
use crate::languages::is_of_another_game;
use crate::tool::{self, Captured};
use crate::tree::files_under;
use crate::{Source, ToolchainError, at};

pub(super) fn build(source: &Source, game: &GameInfo) -> Result<Vec<u8>, ToolchainError> {
    let sources = Sources::of(source)?;
    let clang = Clang::find(sources.has_cpp())?;
    let may_clash = sources.may_clash_with_param();
    let attempt = |unwinds| {
        let with = |has_param| Build::new(&clang, &sources, game, unwinds, has_param)?.run();
        // If it builds without the SDK's `param`, the one that it names is its own.
        let without = may_clash.then(|| with(false)).transpose()?;
        without.filter(|outcome| outcome.module.is_some()).map_or_else(|| with(true), Ok)
    };
    let catches = sources.catches();
    let mut outcome = attempt(catches)?;
    if catches && outcome.may_be_due_to_unwinding {
        let direct = attempt(false)?;
        if direct.module.is_some() {
            tool::say(
                "warning: `catch` will not work, because this clang cannot build exceptions for \
                 this bot. Every `throw` is a crash. Debian's clang 19 is the one that is tested.\n",
            );
            outcome = direct;
        }
    }
    let reports: Vec<_> = outcome.runs.iter().map(Captured::report).collect();
    source.warn_of_misspelt_hooks(game, " ", hook_in_c);
    if outcome.module.is_none() {
        let messages: String = outcome.runs.iter().map(|run| run.messages.as_str()).collect();
        tool::say(&hint(&messages, game, sources.has_cpp()).unwrap_or_default());
    }
    reports.into_iter().collect::<Result<(), _>>()?;
    let module = outcome.module.expect("a build without a module has a run that failed");
    Ok(sutda_sandbox::componentize_for(game, &module)?)
}

/// For the usual mistakes that clang's own messages do not explain.
fn hint(messages: &str, game: &GameInfo, has_cpp: bool) -> Option<String> {
    let mut missing_files = messages.lines().filter(|line| line.contains("file not found"));
    if missing_files.any(|line| line.split('\'').nth(1).is_some_and(|name| name.contains('\\'))) {
        return Some("note: write the path in an #include with / in place of \\\n".to_owned());
    }
    let mut hooks = game.move_hooks.iter().map(|hook| hook_in_c(hook));
    let hook = hooks.find(|hook| messages.contains(&format!("undefined symbol: {hook}\n")))?;
    let or_class =
        format!(", or name its class after it: {}_BOT(Mine)", game.interface.to_uppercase());
    Some(format!("note: the bot must define {hook}{}\n", if has_cpp { &or_class } else { "" }))
}

struct Build<'a> {
    clang: &'a Clang,
    sources: &'a Sources,
    game: &'a GameInfo,
    /// Otherwise a `throw` is a crash on the spot, which costs less fuel and keeps its backtrace.
    unwinds: bool,
    /// Whether `host::param` is declared.
    has_param: bool,
    scratch: tempfile::TempDir,
}

struct Outcome {
    module: Option<Vec<u8>>,
    /// Those whose messages the author should see.
    runs: Vec<Captured>,
    may_be_due_to_unwinding: bool,
}

impl<'a> Build<'a> {
    fn new(
        clang: &'a Clang,
        sources: &'a Sources,
        game: &'a GameInfo,
        unwinds: bool,
        has_param: bool,
    ) -> Result<Build<'a>, ToolchainError> {
        let mut files = Files::default();
        add_headers(&mut files, "include", &|_| true);
        files.add_all("gcc", &GCC_HEADERS, &|_| true);
        for name in GCC_ONLY {
            files.add(format!("gcc/{name}"), carried(&GCC_HEADERS, UNAVAILABLE));
        }
        files.add_all("glue", &GLUE, &|path| !is_of_another_game(path, game));
        files.add_all("glue", &LIBRARY, &|path| match path.starts_with("unwinding") {
            true => unwinds,
            false => sources.has_cpp() || path.ends_with(".c"),
        });
        Ok(Build { clang, sources, game, unwinds, has_param, scratch: files.write_to_scratch()? })
    }

    fn run(&self) -> Result<Outcome, ToolchainError> {
        let glue = self.path("glue");
        let glue = files_under(&glue).filter(|file| super::C.owns(file) || CPP.owns(file));
        let mut files = self.sources.files.clone();
        files.extend(glue.map(|file| (file, Role::Needed)));
        let object = |number: usize| self.path(&format!("{number}.o"));
        let numbered = files.iter().enumerate();
        let commands = numbered.map(|(number, (file, _))| self.compiler(file, &object(number)));

        let (mut runs, mut left_out, mut objects) = (Vec::new(), Vec::new(), Vec::new());
        for (number, compiled) in tool::capture_all(commands.collect())?.into_iter().enumerate() {
            let (ref source, role) = files[number];
            objects.extend(compiled.succeeded.then(|| Object {
                path: object(number),
                source,
                role,
            }));
            match (compiled.succeeded, role) {
                (false, Role::Needed) => {
                    let is_ours = number >= self.sources.files.len();
                    let may_be_due_to_unwinding = is_ours || compiled.messages.contains("backend");
                    runs.push(compiled);
                    return Ok(Outcome { module: None, runs, may_be_due_to_unwinding });
                }
                (false, _) => left_out.push((source, role, compiled)),
                (true, Role::Spare) => {}
                (true, _) => runs.push(compiled),
            }
        }

        // An old version must not stand in for a current file that is broken.
        if left_out.iter().any(|&(_, role, _)| role == Role::Likely) {
            objects.retain(|object| object.role != Role::Spare);
        }
        let module = self.path("bot.wasm");
        let guarded_game = self.unwinds.then_some(self.game);
        let linked = Link { clang: self.clang, guarded_game, module: &module }.run(objects)?;
        let module =
            linked.succeeded.then(|| fs::read(&module).map_err(at(&module))).transpose()?;
        for (file, _, compiled) in left_out {
            match module {
                Some(_) => tool::say(&format!(
                    "note: left out {}, which does not compile\n",
                    file.display()
                )),
                // It may be where the missing function is.
                None => runs.push(compiled),
            }
        }
        runs.push(linked);
        Ok(Outcome { may_be_due_to_unwinding: module.is_none(), module, runs })
    }

    fn compiler(&self, file: &Path, object: &Path) -> Command {
        let mut command = self.clang.compiler();
        // Contest code starts with pragmas for GCC's optimiser.
        command.args(["-Wall", "-Wno-unknown-pragmas"]).arg("-I").arg(self.path("include"));
        // Otherwise a function that calls no other hides its stack pointer, and an overflow there
        // looks like any bad address.
        command.args(["-Xclang", "-disable-red-zone"]);
        if CPP.owns(file) {
            command.args(["-xc++", CPP_STANDARD]).args(self.unwinds.then_some("-fwasm-exceptions"));
            command.arg("-isystem").arg(self.path("gcc"));
            command.args((!self.has_param).then_some("-DHOST_WITHOUT_PARAM"));
        } else {
            command.arg("-xc");
        }
        for folder in &self.sources.header_folders {
            command.arg("-idirafter").arg(folder);
        }
        // A failed assertion should name the file, not this machine's path to it.
        let folder = file.parent().filter(|folder| folder.is_absolute());
        command.args(
            folder
                .map(|folder| format!("-fmacro-prefix-map={}{MAIN_SEPARATOR}=", folder.display())),
        );
        command.arg("-o").arg(object).arg("-c").arg("--").arg(file);
        command
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }
}
