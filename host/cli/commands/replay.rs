//! `replay`: show a record, or play it again and compare.

use std::fmt::Write;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sutda_league::{Folder, StoredGame, StoredSeat};
use sutda_rules::{Catalogue, Record, RoundJson, quantity};
use sutda_sandbox::{AdmitOptions, GameRequest, sha256};

use super::play;
use crate::bots::BotFile;
use crate::flags::{self, TimeFlags};
use crate::output::{self, note, usage};
use crate::views::ShowFlags;

/// Several times the longest game that the settings allow.
const MAX_RECORD_BYTES: u64 = 256 << 20;
const STORED: AdmitOptions = AdmitOptions { cancel: None, is_stored: true };

#[derive(clap::Args)]
pub struct Args {
    /// A record from `play --replay`, or the --out folder of a match or tournament
    #[arg(value_name = "FILE_OR_DIR")]
    path: PathBuf,
    /// Which game of a folder, counting from 1
    #[arg(long, value_name = "N", value_parser = flags::count)]
    number: Option<u64>,
    /// Play the game again with these bots, and fail unless all is the same. Built-ins may be left out
    #[arg(long, value_name = "BOT", num_args = 0..)]
    verify: Option<Vec<PathBuf>>,
    /// Write the game as one web page with a viewer
    #[arg(long, value_name = "OUT", conflicts_with_all = ["verify", "json"])]
    html: Option<PathBuf>,
    #[command(flatten)]
    show: ShowFlags,
    #[command(flatten)]
    time: TimeFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let path = args.path.display();
    let record = match (args.path.is_dir(), args.number) {
        (true, Some(number)) => from_folder(&args.path, number, &args.time)?,
        (true, None) => {
            return Err(usage(format_args!("{path} is a folder; choose a game with --number N")));
        }
        (false, Some(_)) if args.path.exists() => {
            return Err(usage(format_args!("--number is for a folder, and {path} is a file")));
        }
        (false, _) => read(&args.path).with_context(|| format!("cannot open {path}"))?,
    };
    if let Some(bots) = &args.verify {
        verify(&record, bots, &args.time).with_context(|| format!("{path} is not verified"))?;
        let rounds = quantity::counted(record.rounds.len() as u64, "round");
        return match args.show.json {
            true => output::print_json(&serde_json::json!({"verified": true})),
            false => output::print(|out| {
                writeln!(out, "Verified: the same {rounds}, output, fuel and result.")
            }),
        };
    }
    let Some(page) = &args.html else { return args.show.print(&record) };
    output::check_not_source(page, "--html")?;
    if page.canonicalize().ok() == args.path.canonicalize().ok() {
        return Err(usage("--html would overwrite the record itself"));
    }
    output::write_file(page, sutda_arena::replay_page(&record).as_bytes())
}

fn read(path: &Path) -> Result<Record> {
    let limit = quantity::size(MAX_RECORD_BYTES);
    let too_large = || format!("it is larger than {limit}, the limit for a record");
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    ensure!(file.metadata()?.len() <= MAX_RECORD_BYTES, too_large());
    // A pipe has no size until it ends.
    file.take(MAX_RECORD_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_RECORD_BYTES, too_large());
    // A byte order mark decides, as when PowerShell has saved the JSON as UTF-16.
    Ok(Record::from_json(&encoding_rs::UTF_8.decode(&bytes).0, Catalogue::built_in())?)
}

/// A folder keeps bots and seeds, not rounds, so the game is played again.
fn from_folder(path: &Path, number: u64, time: &TimeFlags) -> Result<Record> {
    let folder = Folder::open(path)?;
    let StoredGame { seed, seats, scores, counts } = folder.game(number)?;
    let conditions = &folder.manifest().conditions.open(Catalogue::built_in())?;
    let game = &conditions.game;
    ensure!(game.seats.contains(&seats.len()), "{}: its run.json is damaged", path.display());
    if !counts {
        note(
            "this game no longer counts: its bots, its table or the number of games have changed since",
        );
    }
    let sandbox = time.sandbox(seats.len())?;
    let admit =
        |seat: &StoredSeat| sandbox.admit_with(conditions, &seat.file_name, &seat.bytes, STORED);
    let bots = seats.iter().map(admit).collect::<Result<Vec<_>, _>>()?;
    let seats: Vec<_> = seats.iter().map(|seat| &*seat.name).zip(&bots).collect();
    let record = play::record(
        &sandbox,
        &GameRequest { conditions, seed: &seed, seats: &seats, cancel: None },
    )?;
    if !record.players.iter().map(|player| player.score).eq(scores.iter().copied()) {
        note(format_args!(
            "this is not how the game went in the run, where the scores were {scores:?}"
        ));
    }
    Ok(record)
}

fn verify(record: &Record, arguments: &[PathBuf], time: &TimeFlags) -> Result<()> {
    let conditions = &record.conditions().open(Catalogue::built_in())?;
    let game = &conditions.game;
    let hashed = |bot: &Path| BotFile::find(game, bot).map(|file| (sha256(&file.bytes), file));
    let mut files = arguments.iter().map(|bot| hashed(bot)).collect::<Result<Vec<_>>>()?;
    if let Some((_, stranger)) =
        files.iter().find(|(hash, _)| record.players.iter().all(|p| p.sha256 != *hash))
    {
        bail!("{} is not a bot of this game: no player has its sha256", stranger.path.display());
    }
    files.extend(sutda_sandbox::built_ins(game).filter_map(|bot| hashed(bot.name.as_ref()).ok()));

    let sandbox = time.sandbox(record.players.len())?;
    let mut bots = Vec::new();
    for player in &record.players {
        let file = files.iter().find(|(hash, _)| *hash == player.sha256);
        let (_, file) =
            file.with_context(|| format!("the file of {} is missing after --verify", player.name))?;
        bots.push(sandbox.admit_with(conditions, &file.label, &file.bytes, STORED)?);
    }
    let seats: Vec<_> = record.players.iter().map(|player| &*player.name).zip(&bots).collect();
    let request = GameRequest { conditions, seed: &record.seed, seats: &seats, cancel: None };
    let again = play::record(&sandbox, &request)?;
    difference(record, &again).map_or(Ok(()), |difference| bail!("{difference}"))
}

fn difference(recorded: &Record, again: &Record) -> Option<String> {
    let shown = |round: Option<&RoundJson>| round.map_or("nothing".to_owned(), ToString::to_string);
    for at in 0..recorded.rounds.len().max(again.rounds.len()) {
        let (then, now) = (recorded.rounds.get(at), again.rounds.get(at));
        if then != now {
            return Some(format!(
                "round {} differs\nrecorded: {}\nplayed:   {}",
                at + 1,
                shown(then),
                shown(now)
            ));
        }
    }
    recorded.players.iter().zip(&again.players).find_map(|(then, now)| {
        let is_same_log = then.log.len() == now.log.len()
            && now.log.iter().zip(&then.log).all(|(now, then)| now.repeats(then));
        let parts = [
            ("score", then.score != now.score),
            ("rank", then.rank != now.rank),
            ("fault", then.fault != now.fault),
            ("output", !is_same_log),
            ("fuel", then.fuel != now.fuel),
        ];
        let (part, _) = parts.into_iter().find(|(_, differs)| *differs)?;
        Some(format!("the rounds are the same, but the {part} of {} differs", then.name))
    })
}
