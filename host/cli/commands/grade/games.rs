//! A grading's games: one run for the class, and one for each baseline, so that no baseline moves a rating.

use std::collections::HashMap;

use anyhow::Result;
use sutda_class::{BaselineResult, GradingFolder, Place, Status, file_names};
use sutda_league::{Schedule, Summary};
use sutda_sandbox::Sandbox;

use super::Args;
use super::entry::Entry;
use crate::bots::NamedBot;
use crate::conditions::Setup;
use crate::run::{Finished, Run};

pub struct Games {
    /// `None` if fewer than two students can play.
    class: Option<Finished>,
    baselines: Vec<(NamedBot, Finished)>,
}

impl Games {
    pub fn play(
        args: &Args,
        setup: &Setup,
        sandbox: &Sandbox,
        entries: &[Entry],
        mut baselines: Vec<NamedBot>,
    ) -> Result<Games> {
        let play = |entrants: &[NamedBot], schedule, seats, out| {
            let run = Run {
                sandbox,
                conditions: setup.conditions.clone(),
                time: setup.time,
                entrants,
                schedule,
                games: args.games,
                seats,
                budget: Some(args.budget.or(setup.budget).get()),
                rejected: Vec::new(),
                passed_over: Vec::new(),
            };
            run.play_missing(&args.run_flags(out), schedule.subject().is_none())
        };
        let mut students: Vec<_> = entries.iter().filter_map(|entry| entry.bot.clone()).collect();
        let mut games = Games { class: None, baselines: Vec::new() };
        if students.len() > 1 {
            let schedule = Schedule::Sample(args.opponents as usize);
            let seats = args.seats(&setup.conditions.game);
            let class = play(&students, schedule, seats, GradingFolder::class_run(&args.out))?;
            students.retain(|it| class.summary.rejected.iter().all(|left| left.name != it.name));
            games.class = Some(class);
        }
        for baseline in &mut baselines {
            while entries.iter().any(|entry| entry.grade.name == baseline.name) {
                baseline.name += " (baseline)";
            }
        }
        let folders = file_names(baselines.iter().map(|baseline| baseline.name.as_str()));
        for (baseline, folder) in
            baselines.into_iter().zip(folders).filter(|_| !students.is_empty())
        {
            let entrants = [std::slice::from_ref(&baseline), &students].concat();
            let out = GradingFolder::baseline_run(&args.out, &folder);
            games.baselines.push((baseline, play(&entrants, Schedule::Gauntlet(0), 2, out)?));
        }
        Ok(games)
    }

    /// Each run, with its baseline if it has one.
    pub fn runs(&self) -> impl Iterator<Item = (Option<&NamedBot>, &Finished)> {
        let baselines = self.baselines.iter().map(|(baseline, run)| (Some(baseline), run));
        self.class.iter().map(|run| (None, run)).chain(baselines)
    }

    pub fn enter_results(&self, entries: &mut [Entry]) {
        let mut grades: HashMap<_, _> =
            entries.iter_mut().map(|it| (it.grade.name.clone(), &mut it.grade)).collect();
        for (baseline, Finished { summary, .. }) in self.runs() {
            for standing in &summary.players {
                let Some(grade) = grades.get_mut(&standing.name) else { continue };
                grade.faults += standing.faults;
                match baseline {
                    Some(it) => grade.baselines.push(BaselineResult::of(&it.name, standing)),
                    None => grade.place = Some(Place::of(standing)),
                }
            }
            for left in &summary.rejected {
                let Some(grade) = grades.get_mut(&left.name) else { continue };
                match baseline {
                    Some(it) => {
                        grade.notes.push(format!("against {} it was {}", it.name, left.reason))
                    }
                    None => {
                        grade.status = Status::Failed;
                        grade.reason = Some(format!("it was {}", left.reason));
                    }
                }
            }
        }
    }

    /// The class's, if it has any.
    pub fn standings(&self) -> Option<&Summary> {
        self.class.as_ref().map(|run| &run.summary).filter(|summary| summary.players.len() > 1)
    }

    pub fn baseline_names(&self) -> Vec<String> {
        self.baselines.iter().map(|(baseline, _)| baseline.name.clone()).collect()
    }

    pub fn total(&self) -> u64 {
        self.runs().map(|(_, run)| run.summary.games).sum()
    }

    pub fn played_now(&self) -> u64 {
        self.runs().map(|(_, run)| run.progress.played).sum()
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = match self.standings() {
            Some(standings) => standings.notes.clone(),
            None => vec!["Fewer than two students played, so there are no standings.".to_owned()],
        };
        for (baseline, Finished { summary, .. }) in self.runs() {
            notes.extend(summary.voids.iter().map(|it| match it.void.cause.blames_the_seat() {
                true => format!("A game of {} counts for nobody: {}", it.name, it.void),
                false => format!("A game counts for nobody: {}", it.void),
            }));
            let is_baseline = |name: &String| baseline.is_some_and(|it| it.name == *name);
            let withdrawn = summary.rejected.iter().filter(|left| is_baseline(&left.name));
            notes.extend(withdrawn.map(|it| format!("The baseline {} was {}", it.name, it.reason)));
        }
        notes
    }
}
