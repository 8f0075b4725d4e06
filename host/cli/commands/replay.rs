//! `replay`: show a record, or play it again and compare.

use std::fmt::Write;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sutda_rules::{Catalogue, Record, quantity};

use crate::conditions::TimeFlags;
use crate::flags;
use crate::output::{self, usage};
use crate::stored_games;
use crate::verify::verify;
use crate::views::ShowFlags;

/// Several times the longest game that the settings allow.
const MAX_RECORD_BYTES: u64 = 256 << 20;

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
    /// Store the moves of a folder's games that an earlier release kept without them
    #[arg(long, conflicts_with_all = ["number", "verify", "html", "json", "round"])]
    keep_moves: bool,
    #[command(flatten)]
    show: ShowFlags,
    #[command(flatten)]
    time: TimeFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let path = args.path.display();
    if args.keep_moves {
        return stored_games::keep_moves(&args.path, &args.time);
    }
    let record = match (args.path.is_dir(), args.number) {
        (true, Some(number)) => stored_games::record(&args.path, number, &args.time)?,
        (true, None) => {
            return Err(usage(format_args!("{path} is a folder; choose a game with --number N")));
        }
        (false, Some(_)) if args.path.exists() => {
            return Err(usage(format_args!("--number is for a folder, and {path} is a file")));
        }
        (false, _) => read(&args.path).with_context(|| format!("cannot open {path}"))?,
    };
    if record.from_moves && args.number.is_none() {
        output::note("this record was rebuilt from stored moves, and lacks the bots' output");
    }
    if let Some(bots) = &args.verify {
        verify(&record, bots, &args.time).with_context(|| format!("{path} is not verified"))?;
        let rounds = quantity::counted(record.rounds.len() as u64, "round");
        let output = if record.from_moves { "" } else { "output, " };
        return match args.show.json {
            true => output::print_json(&serde_json::json!({"verified": true})),
            false => output::print(|out| {
                writeln!(out, "Verified: the same {rounds}, {output}fuel and result.")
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
