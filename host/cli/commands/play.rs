//! `play`: one game.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use sutda_rules::{Purpose, Record, Void};
use sutda_sandbox::{FileKind, GameRequest, Sandbox};

use crate::bots::{self, NamedBot};
use crate::conditions::{GameFlags, LimitFlags, Setup};
use crate::output::{self, usage};
use crate::views::ShowFlags;

#[derive(clap::Args)]
pub struct Args {
    /// In seat order. A bot that cannot play alone meets built-ins: in Sutda, level1
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
    /// Save the game's record
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    show: ShowFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let Setup { conditions, time, .. } =
        &args.game.setup(Purpose::Practice, &args.limits, &args.bots)?;
    let game = &conditions.game;
    let mut bots = args.bots.clone();
    if bots.len() < *game.seats.start() {
        let partners = bots::sparring_partners(game, &bots[0]);
        let wanted = (bots.len() + partners.len()).clamp(*game.seats.start(), *game.seats.end());
        bots.extend(partners.into_iter().cycle().take(wanted - bots.len()));
    }
    if !game.seats.contains(&bots.len()) {
        let (title, seats) = (&game.title, game.seats_in_words());
        return Err(usage(format_args!(
            "{title} takes {seats} bots, not {}; try `tournament`",
            bots.len()
        )));
    }
    if let Some(path) = &args.replay {
        output::check_not_source(path, "--replay")?;
        if FileKind::of(path).is_some() {
            return Err(usage(format_args!(
                "--replay would write to {}, which is named like a bot",
                path.display()
            )));
        }
    }

    let sandbox = time.sandbox(bots.len())?;
    let entrants = bots::admit_all(&sandbox, conditions, &bots)?;
    let seats: Vec<_> = entrants.iter().map(NamedBot::seat).collect();
    let seed = args.game.seed_or_random();
    let record =
        record(&sandbox, &GameRequest { conditions, seed: &seed, seats: &seats, cancel: None })?;
    let saved = args
        .replay
        .as_ref()
        .map_or(Ok(()), |path| output::write_file(path, (record.to_json() + "\n").as_bytes()));
    args.show.print(&record).and(saved)
}

/// A void game is an error that names the seat.
pub fn record(sandbox: &Sandbox, request: &GameRequest) -> Result<Record> {
    sandbox.record(request).map_err(|void| void_error(request, &void))
}

pub fn void_error(request: &GameRequest, void: &Void) -> anyhow::Error {
    let why = void.describe(request.seats[void.seat].0);
    anyhow!("the game with seed {} counts for nobody. {why}", request.seed)
}
