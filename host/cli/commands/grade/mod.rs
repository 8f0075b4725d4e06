//! `grade`: from a class's download to its grades, its public standings and each student's feedback.

mod checks;
mod entry;
mod feedback;
mod games;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use sutda_class::{
    Aliases, Change, Class, Download, Draft, Grades, GradingFolder, Roster, Starters, changes,
    file_names, similar,
};
use sutda_league::{standings_csv, standings_html};
use sutda_rules::{GameInfo, Purpose, Terms, quantity, text};

use self::entry::Intake;
use self::games::Games;
use crate::conditions::{BudgetFlag, GameFlags, LimitFlags};
use crate::flags::{self, JobsFlag};
use crate::isolation::BuildFlags;
use crate::output::{self, note, warn};
use crate::run::RunFlags;
use crate::sent::read_sent;
use crate::{bots, views};

#[derive(clap::Args)]
#[command(mut_arg("terms", |terms| terms.help("equal-fuel or equal-work [default: equal-work]")))]
pub struct Args {
    /// A folder or zip from Moodle, Canvas or GitHub Classroom, or with a folder or file for each student
    download: PathBuf,
    /// Where the results go. Grading into it again plays only what has changed, and keeps the earlier result
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The class list, so that every student gets a row. Its columns Submission and File can overrule a choice
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// Also play each student against this bot, apart from the ratings. It may be repeated
    #[arg(long, value_name = "BOT")]
    baseline: Vec<PathBuf>,
    /// Show students under made-up names, in public and to each other. The folder remembers it
    #[arg(long, overrides_with = "no_aliases")]
    aliases: bool,
    /// Go back to real names
    #[arg(long)]
    no_aliases: bool,
    /// Code that you handed out, besides that of `new`, which then counts as nobody's own. It may be repeated
    #[arg(long, value_name = "PATH")]
    starter: Vec<PathBuf>,
    /// How many games for each pairing, and against each baseline
    #[arg(long, value_name = "N", default_value = "50", value_parser = flags::count)]
    games: u64,
    /// In a class with more, each student meets at most this many classmates, drawn by lot
    #[arg(long, value_name = "N", default_value = "50", value_parser = |text: &str| flags::within(text, 2, 10_000))]
    opponents: u64,
    /// How many bots play at one table. With more than 2, a late fix has every table played again [default: 2, or the fewest that the game takes]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    /// Print the grades as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    budget: BudgetFlag,
    #[command(flatten)]
    builds: BuildFlags,
}

/// The grades, and what this one command did.
#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    grades: &'a Grades,
    played_now: u64,
    changes: &'a [Change],
    earlier_result: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    checks::check_flags(args)?;
    let download = Download::open(&args.download)?;
    let roster = args.roster.as_deref().map(Roster::read).transpose()?;
    let Class { students, unmatched, passed_over } =
        Class::new(&download.submissions, roster.as_ref());
    checks::check_for_work(args, &students, &unmatched)?;

    let run_flags = args.run_flags(GradingFolder::class_run(&args.out));
    let mut setup = run_flags.setup(Purpose::Contest, std::slice::from_ref(&args.download))?;
    if !args.game.has_contest_file() && args.limits.terms.is_none() {
        setup.conditions.terms = Terms::EqualWork;
    }
    let conditions = &setup.conditions;
    let seats = args.seats(&conditions.game);
    flags::check_seats(&conditions.game, seats)?;
    let starters = args.starters(&conditions.game)?;
    let sandbox = setup.time.sandbox(args.jobs.get() * seats)?;
    let baselines = bots::admit_all(&sandbox, conditions, &args.baseline)?;

    let mut folder = GradingFolder::open(&args.out)?;
    let earlier = folder.earlier()?;
    earlier.iter().try_for_each(|it| checks::check_same_class(args, it, &students, &baselines))?;
    let names = || students.iter().map(|student| student.name.as_str());
    let wants_aliases = (args.aliases || args.no_aliases).then_some(args.aliases);
    let aliases = folder.aliases(wants_aliases, names())?;
    let pool = args.jobs.pool()?;
    let intake = Intake::new(&sandbox, conditions, &folder, &starters, args.builds);
    let mut entries = pool.install(|| intake.take_in(&students))?;
    for (entry, file_name) in entries.iter_mut().zip(file_names(names())) {
        entry.grade.alias = aliases.of(&entry.grade.name).map(str::to_owned);
        entry.grade.feedback = format!("feedback/{file_name}.html");
    }

    let games = Games::play(args, &setup, &sandbox, &entries, baselines)?;
    games.enter_results(&mut entries);
    let draft = folder.draft()?;
    publish(&draft, &games, &aliases)?;
    let write = || feedback::write_all(&draft, &entries, &games, &aliases, &sandbox, conditions);
    let shown = pool.install(write)?.into_iter();
    shown.zip(&mut entries).for_each(|(games, entry)| entry.grade.shown_games = games);

    let each =
        entries.iter().flat_map(|entry| entry.wordings.iter().map(|it| (&*entry.grade.name, it)));
    let wordings: Vec<_> = each.collect();
    let obstacles = intake.obstacles();
    let grades = Grades {
        format: Grades::FORMAT,
        conditions: conditions.stored(),
        games: games.total(),
        baselines: games.baseline_names(),
        has_roster: roster.is_some(),
        students: entries.iter().map(|entry| entry.grade.clone()).collect(),
        unmatched,
        passed_over,
        similar: similar(&wordings),
        notes: [download.notes.clone(), obstacles.clone(), games.notes()].concat(),
    };

    let changes = earlier.map(|earlier| changes(&earlier, &grades)).unwrap_or_default();
    let line =
        |it: &Change| text::one_line(&format!("{}: {}", it.name, it.change)).into_owned() + "\n";
    let kept = draft.finish(&grades, &changes.iter().map(line).collect::<String>())?;
    let earlier_result = kept.map(|path| path.display().to_string());
    Report { grades: &grades, played_now: games.played_now(), changes: &changes, earlier_result }
        .print(args)?;
    obstacles.iter().for_each(warn);
    Ok(())
}

impl Args {
    fn run_flags(&self, out: PathBuf) -> RunFlags {
        let (game, jobs) = (self.game.clone(), self.jobs.clone());
        RunFlags { game, jobs, out: Some(out), json: self.json, limits: self.limits }
    }

    fn seats(&self, game: &GameInfo) -> usize {
        self.seats.unwrap_or(2.max(*game.seats.start()))
    }

    fn starters(&self, game: &GameInfo) -> Result<Starters> {
        let mut starters = Starters::of_game(game);
        for path in &self.starter {
            let handout = read_sent(path).with_context(|| path.display().to_string())?;
            ensure!(starters.add(&handout), "{}: there is no source in it", path.display());
        }
        Ok(starters)
    }
}

fn publish(draft: &Draft, games: &Games, aliases: &Aliases) -> Result<()> {
    if let Some(standings) = games.standings() {
        let public = aliases.publish(standings);
        draft.write("public/index.html", &standings_html(&public))?;
        draft.write("public/standings.csv", &standings_csv(&public))?;
    }
    Ok(())
}

impl Report<'_> {
    fn print(&self, args: &Args) -> Result<()> {
        match args.json {
            true => output::print_json(self)?,
            false => output::print(|out| views::grades(out, self.grades, self.changes))?,
        }
        let (all, now) = (self.grades.games, self.played_now);
        if now < all {
            let (all, now) = (quantity::counted(all, "game"), quantity::count(now));
            note(format_args!("of {all}, {now} had to be played now"));
        }
        if let Some(kept) = &self.earlier_result {
            note(format_args!("the earlier result is kept in {kept}"));
        }
        let [grades, public, feedback] = ["grades.csv", "public", "feedback"]
            .map(|name| args.out.join(name).display().to_string());
        let has_standings = self.grades.students.iter().any(|grade| grade.place.is_some());
        let first =
            if has_standings { format!("Publish {public}, and give") } else { "Give".into() };
        note(format_args!(
            "the grades are in {grades}. {first} each student their own page of {feedback}. All else \
             is for you alone"
        ));
        Ok(())
    }
}
