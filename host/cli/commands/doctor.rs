//! `doctor`: what this machine has, and how to add what it lacks.

use std::collections::HashSet;
use std::env::consts::{ARCH, OS};
use std::fmt::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use sutda_rules::{Catalogue, Purpose, Seed, text};
use sutda_sandbox::{CacheState, GameRequest, Options, Sandbox, WASMTIME_VERSION, built_in};
use sutda_system::shell::PerSystem;
use sutda_toolchains::{LANGUAGES, Language, ToolchainError};

use crate::flags;
use crate::isolation::BuildFlags;
use crate::output::{self, BAD, BOLD, GOOD};

#[derive(clap::Args)]
pub struct Args {
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    version: &'static str,
    wasmtime: &'static str,
    system: &'static str,
    processor: &'static str,
    checks: Vec<Check>,
}

#[derive(Serialize)]
struct Check {
    name: &'static str,
    #[serde(skip)]
    title: &'static str,
    ok: bool,
    found: Vec<String>,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
struct Problem {
    message: String,
    /// A shell command that cures it.
    command: Option<&'static str>,
}

type Finding = Result<String, Problem>;

/// Only a sandbox that cannot play is a failure, since everything else is optional.
pub fn run(args: &Args) -> Result<ExitCode> {
    let sandbox = Check::new("sandbox", "Sandbox", [sandbox()]);
    let code = if sandbox.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    let mut checks = vec![sandbox, Check::new("cache", "Cache", [cache()])];
    checks.extend(LANGUAGES.iter().map(|it| Check::new(it.name, it.title, tools_of(it))));
    checks.push(Check::new("isolation", "Isolation", [isolation()]));
    let version = env!("CARGO_PKG_VERSION");
    let report =
        Report { version, wasmtime: WASMTIME_VERSION, system: OS, processor: ARCH, checks };
    match args.json {
        true => output::print_json(&report)?,
        false => output::print(|out| report.show(out))?,
    }
    Ok(code)
}

fn sandbox() -> Finding {
    play_a_game().map_err(|error| Problem::saying(format!("{error:#}")))?;
    Ok("compiled a bot and played a game".to_owned())
}

/// Without the cache, so that the compile child is tried too.
fn play_a_game() -> Result<()> {
    let sandbox = Sandbox::new(Options { cache: None, ..flags::default_options()? });
    let game = Catalogue::built_in().default_game();
    let conditions = &sandbox.parts().default_conditions(game, Purpose::Practice);
    let bot = built_in(game, &game.sparring_partners[0]).context("a built-in is missing")?;
    let admitted = sandbox.admit_built_in(conditions, bot)?;
    let seats = &[(bot.name, &admitted); 2];
    let request = GameRequest { conditions, seed: &Seed::new("doctor"), seats, cancel: None };
    let record = super::play::record(&sandbox, &request)?;
    ensure!(record.result().faults.is_empty(), "{} faulted, which it never should", bot.name);
    Ok(())
}

fn cache() -> Finding {
    match sutda_sandbox::cache_state() {
        CacheState::Working(folder) => Ok(folder.display().to_string()),
        CacheState::Unusable(why) => Err(Problem::saying(why)),
        CacheState::Off => Err(Problem::saying(
            "it is off, so each run compiles its bots again; set SUTDA_HOST_CACHE to a folder",
        )),
    }
}

fn tools_of(language: &Language) -> Vec<Finding> {
    if !language.is_compiled() {
        return vec![Ok("needs no other tool".to_owned())];
    }
    let problem = |error| match error {
        ToolchainError::MissingTool { what, command } => {
            Problem { message: format!("{what} is missing"), command: Some(command) }
        }
        other => Problem::saying(other),
    };
    language.find_tools().into_iter().map(|tool| tool.map_err(problem)).collect()
}

fn isolation() -> Finding {
    match BuildFlags::default().isolation() {
        Ok(_) => Ok("bubblewrap works, so strangers' source can be built".to_owned()),
        Err(why) => Err(match why.command() {
            Some(command) => Problem {
                message: "bubblewrap, which isolates builds of strangers' source, is missing"
                    .into(),
                command: Some(command),
            },
            None => Problem::saying(why),
        }),
    }
}

impl Problem {
    fn saying(message: impl ToString) -> Problem {
        Problem { message: message.to_string(), command: None }
    }
}

impl Check {
    fn new(
        name: &'static str,
        title: &'static str,
        findings: impl IntoIterator<Item = Finding>,
    ) -> Check {
        let (mut found, mut problems) = (Vec::new(), Vec::new());
        for finding in findings {
            match finding {
                Ok(thing) => found.push(thing),
                Err(problem) => problems.push(problem),
            }
        }
        Check { name, title, ok: problems.is_empty(), found, problems }
    }

    /// A command that is among those `shown` already is not repeated.
    fn details(&self, shown: &mut HashSet<&'static str>) -> String {
        let problems = self.problems.iter().map(|Problem { message, command }| match command {
            Some(command) if shown.insert(command) => {
                format!("{message}. Install it with:\n  {command}")
            }
            Some(_) => format!("{message}. A command above installs it too."),
            None => message.clone(),
        });
        Vec::from_iter(problems.chain(self.found.iter().cloned())).join("\n")
    }
}

impl Report {
    fn show(&self, out: &mut String) -> fmt::Result {
        let Report { version, wasmtime, system, processor, checks } = self;
        writeln!(out, "sutda-host {version} with wasmtime {wasmtime}, on {system} {processor}\n")?;
        let width = checks.iter().map(|check| check.title.len()).max().unwrap_or(0);
        let margin = " ".repeat(width + "  yes  ".len());
        let mut shown = HashSet::new();
        for check in checks {
            let (style, verdict) = if check.ok { (GOOD, "yes") } else { (BAD, "no") };
            let (title, details) =
                (check.title, text::indented(&check.details(&mut shown), &margin));
            writeln!(out, "{BOLD}{title:width$}{BOLD:#}  {style}{verdict:3}{style:#}  {details}")?;
        }
        if !shown.is_empty() {
            let shell =
                PerSystem { linux: "a shell", macos: "a shell", windows: "PowerShell" }.here();
            writeln!(
                out,
                "\nScripts and .wasm files need none of these tools. To add one, run its command in {shell},\nand then open a new terminal."
            )?;
        }
        Ok(())
    }
}
