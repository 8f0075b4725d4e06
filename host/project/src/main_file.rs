//! Which of a folder's scripts are bots, and which only help one.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use sutda_rules::{Catalogue, GameInfo};

use crate::gather::{Data, gather};
use crate::imports::{Follower, Import};
use crate::limits::Tally;
use crate::outline::Outline;
use crate::tokens::Syntax;
use crate::tree::{Tree, folder_of, folders_above, name_of, stem_of};
use crate::{MAX_SCRIPT_BYTES, Problem, Project};

/// Where `new` puts the hooks. Of several bots in a folder, the first of these is the one meant.
const STARTER_FILES: [&str; 3] = ["bot.js", "bot.ts", "bot.py"];
/// What a program starts from at home. It may as well be a script that spars with the bot.
const ENTRY_STEMS: [&str; 3] = ["main", "__main__", "index"];
/// What authors are told to call a bundle of their bot and its npm packages.
pub const BUNDLE: &str = "bot.bundle.js";
const BUILD_FOLDERS: [&str; 3] = ["dist", "build", "out"];
const MAX_LISTED: usize = 8;

/// What each script of a folder is.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Roles {
    /// Those that define a game's hooks, and that no other such script imports.
    pub bots: Vec<String>,
    /// Those that a bot imports, at any remove, and tests.
    pub helpers: BTreeSet<String>,
    /// Other JavaScript that stands alone and has a hook's name in it. Only running it can tell.
    pub possible_bots: BTreeSet<String>,
    /// The helpers that define hooks too.
    pub outranked: Vec<String>,
    /// Those that look like a program's start and import a bot, but have no hooks.
    idle_entries: Vec<String>,
}

struct Script {
    outline: Outline,
    imports: BTreeSet<String>,
}

type Scripts = BTreeMap<String, Script>;

/// The one bot of a folder or a zip.
pub(crate) fn project_in(tree: &dyn Tree, game: &GameInfo) -> Result<Project, Problem> {
    let files = tree.files_under("")?;
    let mut roles = Roles::of(tree, &files, &[game])?;
    if roles.bots.is_empty() {
        roles = Roles::for_any_game(tree, &files, game)?;
    }
    let main = match roles.bots[..] {
        [] => without_hooks(&files, game)?,
        _ => choose(&roles.bots)?,
    };
    let others = roles.bots.iter().chain(&roles.outranked).filter(|other| **other != main);
    let others: Vec<_> = others.cloned().collect();
    let note = format!("{main} plays, although there are hooks in {} too", listed(&others));
    let mut project = gather(tree, &main, Data::All)?;
    project.notes.extend((!others.is_empty()).then_some(note));
    project.notes.extend(roles.idle_entries.first().map(|entry| {
        let starter = name_of(entry).replacen(stem_of(entry), "bot", 1);
        format!("{entry} is not run, since the hooks are in {main}; to play it, name it {starter}")
    }));
    Ok(project)
}

impl Roles {
    /// Many a helper has a function `act`, so that counts only where the `likely` game is a plug-in.
    pub(crate) fn for_any_game(
        tree: &dyn Tree,
        files: &[String],
        likely: &GameInfo,
    ) -> Result<Roles, Problem> {
        if likely.has_plugin_hooks() {
            let roles = Roles::of(tree, files, &[likely])?;
            if !roles.bots.is_empty() || !roles.possible_bots.is_empty() {
                return Ok(roles);
            }
        }
        let games: Vec<_> = Catalogue::built_in().iter().map(|game| &**game).collect();
        Roles::of(tree, files, &games)
    }

    pub(crate) fn of(
        tree: &dyn Tree,
        files: &[String],
        games: &[&GameInfo],
    ) -> Result<Roles, Problem> {
        let hooks: Vec<_> = games.iter().map(|game| game.move_hooks[0].as_str()).collect();
        let scripts = read_scripts(tree, files, &hooks)?;
        let mut candidates = with_hooks(&scripts);
        let mut helpers = BTreeSet::new();
        if candidates.iter().any(|path| !is_test(path)) {
            candidates.retain(|path| !is_test(path));
            helpers.extend(scripts.keys().filter(|path| is_test(path)).cloned());
        }
        let reach: BTreeMap<_, _> =
            candidates.iter().map(|it| (*it, reach(&scripts, it))).collect();
        let is_helper = |path: &str| {
            let importers = reach.iter().filter(|(_, uses)| uses.contains(path));
            let mut above = importers.filter(|(other, _)| !reach[path].contains(*other));
            above.any(|(other, _)| outranks(&scripts[*other], path, &scripts[path]))
        };
        let (outranked, bots): (Vec<String>, Vec<String>) =
            candidates.iter().map(|path| path.to_string()).partition(|path| is_helper(path));
        helpers.extend(reach.values().flatten().map(|path| path.to_string()));
        helpers.retain(|path| !bots.contains(path));
        let outranked =
            outranked.into_iter().filter(|it| scripts[it].outline.defines_hook).collect();
        let imported: HashSet<_> = scripts.values().flat_map(|script| &script.imports).collect();
        let is_possible = |(path, script): &(&String, &Script)| {
            let stands_alone = script.imports.is_empty() && !imported.contains(path);
            let is_javascript = Syntax::of(path) == Some(Syntax::JavaScript);
            is_javascript && stands_alone && script.outline.names_hook && !bots.contains(path)
        };
        let possible_bots = scripts.iter().filter(is_possible).map(|(it, _)| it.clone()).collect();
        let has_starter = bots.iter().any(|bot| is_starter(bot));
        let is_idle = |(path, script): &(&String, &Script)| {
            let imports_bot = bots.iter().any(|bot| script.imports.contains(bot));
            is_entry(path)
                && imports_bot
                && !has_starter
                && !bots.contains(path)
                && !helpers.contains(*path)
        };
        let idle_entries = scripts.iter().filter(is_idle).map(|(it, _)| it.clone()).collect();
        Ok(Roles { bots, helpers, possible_bots, outranked, idle_entries })
    }
}

/// A starter's file with hooks of its own yields only to a subclass, and not to a script that spars
/// with it.
fn outranks(importer: &Script, path: &str, imported: &Script) -> bool {
    let extends = |(_, base): &(String, String)| imported.outline.hook_classes.contains(base);
    !(is_starter(path) && imported.outline.defines_hook)
        || importer.outline.heirs.iter().any(extends)
}

fn read_scripts(tree: &dyn Tree, files: &[String], hooks: &[&str]) -> Result<Scripts, Problem> {
    let (mut scripts, mut tally) = (Scripts::new(), Tally::default());
    let mut follower = Follower::new(tree);
    for (path, syntax) in files.iter().filter_map(|path| Some((path, Syntax::of(path)?))) {
        // One that cannot be read is refused later, if a bot needs it.
        let bytes = tree.read(path).ok().filter(|bytes| bytes.len() <= MAX_SCRIPT_BYTES);
        let bytes = bytes.unwrap_or_default();
        tally.add(path, bytes.len() as u64)?;
        let outline = Outline::of(syntax, &bytes, hooks);
        let search_path = follower.named_folders(path, &outline)?;
        let imports = follower.imported_files(path, &outline, &search_path)?;
        scripts.insert(path.clone(), Script { outline, imports });
    }
    Ok(scripts)
}

/// The scripts that define a hook, inherit one, or import one under a starter's or an entry's name.
fn with_hooks(scripts: &Scripts) -> BTreeSet<&str> {
    let defining = scripts.iter().filter(|(_, script)| script.outline.defines_hook);
    let mut classes: HashSet<&String> =
        defining.clone().flat_map(|(_, script)| &script.outline.hook_classes).collect();
    let mut found: BTreeSet<&str> = defining.map(|(path, _)| path.as_str()).collect();
    let mut heirs: BTreeMap<&String, Vec<(&String, &String)>> = BTreeMap::new();
    for (path, script) in scripts {
        for (class, base) in &script.outline.heirs {
            heirs.entry(base).or_default().push((path, class));
        }
    }
    let mut bases: Vec<_> = classes.iter().copied().collect();
    while let Some(base) = bases.pop() {
        for (path, class) in heirs.remove(base).unwrap_or_default() {
            found.insert(path);
            bases.extend(classes.insert(class).then_some(class));
        }
    }
    let starters = scripts.keys().filter(|path| is_starter(path));
    let passing_on = starters.filter(|it| reach(scripts, it).iter().any(|it| found.contains(it)));
    let passing_on: Vec<_> = passing_on.map(String::as_str).collect();
    found.extend(passing_on);
    if !found.iter().any(|path| is_starter(path)) {
        let entries = scripts.iter().filter(|(path, it)| is_entry(path) && takes_hook(it, &found));
        found.extend(entries.map(|(path, _)| path.as_str()).collect::<Vec<_>>());
    }
    found
}

fn takes_hook(script: &Script, with_hooks: &BTreeSet<&str>) -> bool {
    let takes_all_of = |file: &str| {
        script.outline.imports.iter().any(|import| {
            matches!(import, Import::Module { parts, members, .. }
                if members.contains("*") && parts.last().is_some_and(|it| it == stem_of(file)))
        })
    };
    let mut sources = script.imports.iter().filter(|file| with_hooks.contains(file.as_str()));
    sources.any(|file| script.outline.imports_hook || takes_all_of(file))
}

fn is_starter(path: &str) -> bool {
    STARTER_FILES.contains(&name_of(path))
}

fn is_entry(path: &str) -> bool {
    ENTRY_STEMS.contains(&stem_of(path))
}

/// The scripts that this one imports, at any remove.
fn reach<'a>(scripts: &'a Scripts, start: &str) -> BTreeSet<&'a str> {
    let (mut reached, mut next) = (BTreeSet::new(), vec![&scripts[start]]);
    while let Some(script) = next.pop() {
        for (path, imported) in script.imports.iter().filter_map(|it| scripts.get_key_value(it)) {
            next.extend(reached.insert(path.as_str()).then_some(imported));
        }
    }
    reached
}

/// Whether a script is named like a unit test.
pub fn is_test(path: &str) -> bool {
    let stem = stem_of(path);
    stem.starts_with("test_")
        || ["_test", ".test", ".spec"].iter().any(|end| stem.ends_with(end))
        || folders_above(path)
            .any(|folder| ["test", "tests", "__tests__"].contains(&name_of(folder)))
}

fn choose(bots: &[String]) -> Result<String, Problem> {
    let is_built = |path: &str| folders_above(path).any(|it| BUILD_FOLDERS.contains(&name_of(it)));
    let written: Vec<_> = bots.iter().filter(|path| !is_built(path)).collect();
    let top = bots.iter().map(|path| folder_of(path)).min_by_key(|folder| folder.len());
    let in_top = |name| bots.iter().find(|it| Some(folder_of(it)) == top && name_of(it) == name);
    let is_above_all = bots.iter().all(|it| folders_above(it).any(|above| Some(above) == top));
    match (bots, &written[..]) {
        _ if let Some(bundle) = in_top(BUNDLE) => Ok(bundle.clone()),
        ([only], _) | (_, &[only]) => Ok(only.clone()),
        _ if is_above_all && let Some(starter) = STARTER_FILES.into_iter().find_map(in_top) => {
            Ok(starter.clone())
        }
        _ => Err(Problem::new(
            format!(
                "it holds {} bots, none of which imports another: {}",
                bots.len(),
                listed(bots)
            ),
            "Keep one of them, or give the one that should play.",
        )),
    }
}

/// The likeliest script, whose admission can say what it lacks, or else the one compiled bot.
fn without_hooks(files: &[String], game: &GameInfo) -> Result<String, Problem> {
    let scripts: Vec<_> = files.iter().filter(|path| Syntax::of(path).is_some()).collect();
    let compiled: Vec<_> = files.iter().filter(|path| path.ends_with(".wasm")).collect();
    let starter = scripts.iter().find(|path| is_starter(path));
    match (starter, &scripts[..], &compiled[..]) {
        (Some(&only), ..) | (_, _, &[only]) | (_, &[only], _) => Ok(only.clone()),
        (_, [], _) if files.iter().any(|path| path.ends_with(".zip")) => Err(Problem::new(
            "it holds a zip, and no script of its own",
            "Give that zip, or zip the bot's files themselves.",
        )),
        (_, [], _) => Err(Problem::new(
            "it holds no .py, .js or .ts file",
            "Compile any other language with `sutda-host build`, and give the .wasm file.",
        )),
        _ => {
            let hook = &game.move_hooks[0];
            let in_python = Syntax::Python.hook_name(hook);
            let spelt =
                if in_python == *hook { in_python } else { format!("{hook} or {in_python}") };
            let cause =
                format!("no file in it defines {spelt}, which every {} needs", game.program_noun());
            Err(Problem::new(cause, "Look for a misspelling, or add it to the main file."))
        }
    }
}

fn listed(paths: &[String]) -> String {
    let more = if paths.len() > MAX_LISTED { ", …" } else { "" };
    format!("{}{more}", paths[..paths.len().min(MAX_LISTED)].join(", "))
}
