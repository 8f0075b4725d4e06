//! Whether a script has the hooks that its game needs, and what it may have meant instead.

use std::sync::Arc;

use sutda_project::{Project, Syntax, decode};
use sutda_rules::{Catalogue, GameInfo, text};

use super::script::Tools;
use crate::refusal::Reason;

/// How the refusal of a script that cannot move begins.
pub(super) const NO_HOOK: &str = "it has no function";
const MAX_NEAR_MISSES: usize = 20;

pub(super) struct Hooks<'a> {
    pub game: &'a GameInfo,
    pub syntax: Syntax,
    /// The main file's text.
    pub source: &'a str,
    pub project: Option<&'a Project>,
}

impl Hooks<'_> {
    /// The game's hooks, as this language spells them.
    pub fn spelt(&self, hooks: &[String]) -> Vec<String> {
        hooks.iter().map(|hook| self.syntax.hook_name(hook)).collect()
    }

    /// Those that a started script has, of every game's hooks and of its words that look like one.
    pub fn defined(&self, tools: &mut Tools, interface: &str) -> wasmtime::Result<Vec<String>> {
        let hooks = self.spelt(&self.game.hooks);
        let others = Catalogue::interfaces().filter(|other| other.interface != self.game.interface);
        let mut names = hooks.clone();
        names.extend(others.flat_map(|game| self.spelt(&game.hooks)));
        let most = names.len() + MAX_NEAR_MISSES;
        for word in words(self.source) {
            let is_near = hooks.iter().any(|hook| is_near_miss(word, hook));
            if is_near && names.len() < most && !names.iter().any(|name| name == word) {
                names.push(word.to_owned());
            }
        }
        let mut defined = Vec::new();
        for name in names {
            defined.extend(tools.call::<_, bool>(interface, "defines", (&*name,))?.then_some(name));
        }
        Ok(defined)
    }

    /// Refuses a script that cannot move, and returns notes on optional hooks that are misspelt or misplaced.
    pub fn check(&self, defined: &[String]) -> Result<Vec<String>, Reason> {
        let (hooks, mut notes) = (self.spelt(&self.game.hooks), Vec::new());
        for hook in hooks.iter().filter(|hook| !defined.contains(hook)) {
            let near =
                defined.iter().find(|name| !hooks.contains(name) && is_near_miss(name, hook));
            if self.spelt(&self.game.move_hooks).contains(hook) {
                return Err(self.missing(hook, near, defined));
            }
            let misspelt = near.map(|name| format!("{name} is never called; did you mean {hook}?"));
            notes.extend(misspelt.or_else(|| self.misplaced(hook)));
        }
        Ok(notes)
    }

    /// For a hook that the started script lacks, although some file has such a function.
    fn misplaced(&self, hook: &str) -> Option<String> {
        let line = |source: &str| {
            let starts = [format!("def {hook}("), format!("function {hook}(")];
            let defines =
                |line: &str| !is_comment(line) && starts.iter().any(|it| line.contains(it));
            source.lines().position(defines).map(|at| at + 1)
        };
        let files = self.project.into_iter().flat_map(|project| &project.files);
        let place = files
            .filter(|(path, _)| Syntax::of(path) == Some(self.syntax))
            .find_map(|(path, bytes)| Some(format!("{path}:{}", line(&decode(bytes).ok()?.0)?)))
            .or_else(|| Some(format!("line {}", line(self.source)?)))?;
        let main_hook = self.syntax.hook_name(&self.game.move_hooks[0]);
        Some(format!("{hook} at {place} is never called; put it beside the {main_hook} that plays"))
    }

    fn missing(&self, hook: &str, near_miss: Option<&String>, defined: &[String]) -> Reason {
        let Hooks { game, syntax, source, .. } = *self;
        let cause = format!("{NO_HOOK} {hook}, which every {} needs", game.program_noun());
        let fits = |other: &&Arc<GameInfo>| {
            self.spelt(&other.move_hooks).iter().all(|hook| defined.contains(hook))
        };
        let (misplaced, example) = match syntax {
            Syntax::JavaScript => (
                "at the top level or among the exports. For a class, export an object of it: \
                 `export default new Bot()`. A bundler needs --format=esm",
                format!("function {hook}(...) {{ ... }}"),
            ),
            Syntax::Python => (
                "at the top level or as a method of a class there",
                format!("def {hook}(...): ..."),
            ),
        };
        if let Some(name) = near_miss {
            Reason::new(cause, format!("Did you mean {hook} where it says {name}?"))
                .at(line_of(source, name))
        } else if let Some(other) = Catalogue::interfaces().find(fits) {
            Reason::other_game(other, game)
        } else if let Some(line) = line_of(source, hook) {
            let cure = format!("The name is here, but not as a function {misplaced}.");
            Reason::new(cause, cure).at(Some(line))
        } else if syntax == Syntax::JavaScript && source.trim_end().ends_with("})();") {
            Reason::new(cause, "If a bundler made it, bundle it again with --format=esm.")
        } else {
            Reason::new(cause, format!("Add `{example}` at the top level.")).at(Some(1))
        }
    }
}

fn words(source: &str) -> impl Iterator<Item = &str> {
    source.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn is_near_miss(word: &str, hook: &str) -> bool {
    let bare = |name: &str| name.replace('_', "");
    word.len().abs_diff(hook.len()) <= 3 && text::closest(&bare(word), [&*bare(hook)]).is_some()
}

/// The first line outside a comment that has the word, or failing that the first of all.
pub(super) fn line_of(source: &str, word: &str) -> Option<u32> {
    let lines =
        (1..).zip(source.lines()).filter(|(_, line)| words(line).any(|found| found == word));
    lines.min_by_key(|(_, line)| is_comment(line)).map(|(number, _)| number)
}

/// Where a script defines a hook, or failing that first names it.
pub(crate) fn line_of_hook(source: &str, hook: &str) -> Option<u32> {
    let starts = [format!("def {hook}("), format!("function {hook}(")];
    let defines = |line: &str| !is_comment(line) && starts.iter().any(|it| line.contains(it));
    let defined = (1..).zip(source.lines()).find(|(_, line)| defines(line));
    defined.map(|(number, _)| number).or_else(|| line_of(source, hook))
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['/', '*', '#'])
}
