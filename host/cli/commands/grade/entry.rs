//! From what each student sent to an admitted bot, or to the reason why there is none.

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};

use anyhow::Result;
use rayon::prelude::*;
use sutda_class::{
    Choice, Grade, GradingFolder, SentSource, Starters, Status, Student, Wording, choose, explain,
};
use sutda_project::{Problem, Unpacked};
use sutda_rules::{Conditions, quantity};
use sutda_sandbox::{AdmitError, AdmitOptions, Sandbox};
use sutda_toolchains::{BuildJob, Built, Isolation, Language, NoIsolation};

use crate::bots::{BotFile, NamedBot};
use crate::isolation::BuildFlags;
use crate::progress::count_bar;
use crate::sent::script_in;

const NOT_BUILT: &str = "it was not built, through no fault of its own: the grading machine";

/// One student, on the way to a grade.
#[derive(Default)]
pub struct Entry {
    pub grade: Grade,
    pub bot: Option<NamedBot>,
    /// What the compiler printed.
    pub messages: String,
    /// Of each file that was tried as the bot.
    pub wordings: Vec<Wording>,
}

pub struct Intake<'a> {
    sandbox: &'a Sandbox,
    conditions: &'a Conditions,
    folder: &'a GradingFolder,
    starters: &'a Starters,
    flags: BuildFlags,
    /// It is looked for when the first submission needs it.
    isolation: OnceLock<Result<Isolation, NoIsolation>>,
    /// What this machine lacks, with how many builds needed it.
    obstacles: Mutex<BTreeMap<String, u64>>,
}

/// The outer error stops the grading, and the inner one is the student's reason.
type Attempt<T> = Result<Result<T, String>>;

impl<'a> Intake<'a> {
    pub fn new(
        sandbox: &'a Sandbox,
        conditions: &'a Conditions,
        folder: &'a GradingFolder,
        starters: &'a Starters,
        flags: BuildFlags,
    ) -> Intake<'a> {
        let (isolation, obstacles) = Default::default();
        Intake { sandbox, conditions, folder, starters, flags, isolation, obstacles }
    }

    /// Call it inside a pool of game threads.
    pub fn take_in(&self, students: &[Student]) -> Result<Vec<Entry>> {
        let bar = count_bar("students' work read and built", students.len());
        let each = students.par_iter().with_max_len(1).map(|student| self.entry_of(student));
        let entries = each.inspect(|_| bar.inc(1)).collect();
        bar.finish_and_clear();
        entries
    }

    /// What the teacher must install before everyone can be graded.
    pub fn obstacles(&self) -> Vec<String> {
        let obstacles = self.obstacles.lock().expect("no thread panics");
        let sentence = |(why, &count)| {
            let submissions = quantity::counted(count, "submission");
            format!("{submissions} could not be built, because {why}\nThen grade again.")
        };
        obstacles.iter().map(sentence).collect()
    }

    fn entry_of(&self, student: &Student) -> Result<Entry> {
        let mut entry = Entry::default();
        let grade = &mut entry.grade;
        grade.name.clone_from(&student.name);
        grade.id.clone_from(&student.id);
        grade.notes.clone_from(&student.notes);
        let outcome = match self.open(student, grade) {
            None => {
                grade.reason = Some("no submission was found".to_owned());
                return Ok(entry);
            }
            Some(Err(problem)) => Err(problem),
            Some(Ok((sent, choice))) => self.enter(&sent, &choice, &mut entry)?,
        };
        entry.grade.status = if outcome.is_ok() { Status::Played } else { Status::Failed };
        entry.grade.sha256 = outcome.as_ref().ok().map(|it| it.bot.sha256().to_owned());
        match outcome {
            Ok(bot) => entry.bot = Some(bot),
            Err(reason) => entry.grade.reason = Some(reason),
        }
        Ok(entry)
    }

    /// The first of the student's submissions that holds a bot. If none does, why the first does not.
    fn open(
        &self,
        student: &Student,
        grade: &mut Grade,
    ) -> Option<Result<(Unpacked, Choice), String>> {
        let mut opened = student.submissions.iter().map(|submission| {
            let mut notes = Vec::new();
            let chosen = submission.unpack().and_then(|sent| {
                notes.clone_from(&sent.notes);
                let choice =
                    choose(&sent, &self.conditions.game, self.starters, student.file.as_deref())?;
                Ok::<_, Problem>((sent, choice))
            });
            (*submission, notes, chosen)
        });
        let first = opened.next()?;
        let next = first.2.is_err().then(|| opened.find(|(.., chosen)| chosen.is_ok())).flatten();
        let why = if next.is_some() { "it holds a bot" } else { student.precedence };
        let (submission, notes, chosen) = next.unwrap_or(first);

        grade.submission = Some(submission.path.clone());
        for other in student.submissions.iter().filter(|other| other.path != submission.path) {
            grade.notes.push(format!("{} was taken over {}: {why}", submission.path, other.path));
        }
        grade.notes.extend(submission.is_late.then(|| "the platform marks it as late".to_owned()));
        Some(match chosen {
            Ok(chosen) => {
                grade.notes.extend(notes);
                Ok(chosen)
            }
            // What was left out is the likely cause.
            Err(Problem { cause, cure }) => Err(format!(
                "{}. {cure}",
                [vec![cause], notes].concat().join("; ").trim_end_matches('.')
            )),
        })
    }

    fn enter(&self, sent: &Unpacked, choice: &Choice, entry: &mut Entry) -> Attempt<NamedBot> {
        entry.grade.notes.extend(explain(sent, choice));
        entry.grade.is_starter = choice.is_starter;
        let first = self.admit(sent, &choice.file, choice, entry)?;
        let (Err(reason), Some(stand_in)) = (&first, &choice.stand_in) else { return Ok(first) };

        let mut second = Entry { grade: entry.grade.clone(), ..Entry::default() };
        let Ok(bot) = self.admit(sent, stand_in, choice, &mut second)? else { return Ok(first) };
        entry.grade = second.grade;
        entry.wordings.extend(second.wordings);
        entry
            .grade
            .notes
            .push(format!("{stand_in} plays after all, since {} cannot: {reason}", choice.file));
        Ok(Ok(bot))
    }

    fn admit(
        &self,
        sent: &Unpacked,
        file: &str,
        choice: &Choice,
        entry: &mut Entry,
    ) -> Attempt<NamedBot> {
        let Conditions { game, .. } = self.conditions;
        let language = Language::of_file(file.as_ref()).map_or("WebAssembly", |it| it.title);
        entry.grade.file = Some(file.to_owned());
        entry.grade.language = Some(language.to_owned());
        let wording_of = |files: &BTreeMap<String, Vec<u8>>, paths: Vec<String>| {
            Wording::of(paths.iter().map(|path| (&**path, &*files[path])), self.starters)
        };
        let file = match SentSource::of(sent, file, &choice.rivals, self.starters) {
            None => {
                let file = script_in(sent, file, choice.is_only_bot);
                let files = file.files(game);
                entry.wordings.push(wording_of(&files, files.keys().cloned().collect()));
                file
            }
            Some(source) => {
                entry.wordings.push(wording_of(&source.project.files, source.own_sources()));
                let (built, note) = source.build(game, |job| self.build(job))?;
                entry.grade.notes.extend(note);
                entry.messages = built.messages;
                match built.component {
                    Ok(component) => {
                        BotFile::of_bytes(String::new(), "bot.wasm".as_ref(), component)
                    }
                    Err(why) => return Ok(Err(why)),
                }
            }
        };
        let file = file.for_engine(self.sandbox, self.conditions);
        match file.admit_quietly(self.sandbox, self.conditions, AdmitOptions::default()) {
            Ok(bot) => {
                entry.grade.notes.extend(file.notes_of(&bot).cloned());
                Ok(Ok(NamedBot { name: entry.grade.name.clone(), file, bot }))
            }
            Err(AdmitError::Refused(why)) => Ok(Err(why.to_string())),
            Err(error) => Err(error.into()),
        }
    }

    fn build(&self, job: BuildJob) -> Result<Built> {
        let fingerprint = job.fingerprint();
        if let Some(built) = self.folder.kept_build(&fingerprint) {
            return Ok(built);
        }
        let (obstacle, lack) = match self.isolation.get_or_init(|| self.flags.isolation()) {
            Err(error) => {
                (error.to_string(), "cannot isolate builds (it needs Linux and bubblewrap)")
            }
            Ok(isolation) => match isolation.build(job) {
                Err(error) => {
                    (error.to_string(), "lacks a working toolchain for it, or lost the build")
                }
                Ok(built) => {
                    self.folder.keep_build(&fingerprint, &built)?;
                    return Ok(built);
                }
            },
        };
        *self.obstacles.lock().expect("no thread panics").entry(obstacle).or_default() += 1;
        Ok(Built { messages: String::new(), component: Err(format!("{NOT_BUILT} {lack}")) })
    }
}
