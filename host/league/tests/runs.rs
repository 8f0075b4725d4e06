//! Whole runs between simulated bots of known strength.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;

use sutda_league::stats::{Sprt, Verdict};
use sutda_league::{
    Entrant, Fixture, Folder, Manifest, Plan, RunError, Runner, Schedule, Summary, TimeLimits,
    standings_csv,
};
use sutda_rules::{
    Catalogue, EngineName, GameResult, Limits, Outcome, Purpose, Seed, Settings, StoredConditions,
    Terms, Usage, Void, VoidCause,
};

type Play<'a> = &'a (dyn Fn(&Fixture) -> Result<Outcome, Void> + Sync);

fn plan(
    schedule: Schedule,
    entrants: usize,
    seats: usize,
    games: u64,
    seed: impl ToString,
) -> Plan {
    let entrant = |number| Entrant {
        name: format!("bot{number}"),
        sha256: format!("{number:02x}"),
        ..Entrant::default()
    };
    Plan {
        schedule,
        entrants: (0..entrants).map(entrant).collect(),
        games,
        seats,
        seed: Seed::new(seed.to_string()),
        later_seeds: Vec::new(),
    }
}

fn conditions() -> StoredConditions {
    let settings = Settings::defaults(Catalogue::built_in().default_game(), Purpose::Contest);
    let engine = EngineName::of([("rules", 1), ("prices", 1)]);
    StoredConditions {
        game_sha256: None,
        game: "sutda".into(),
        engine,
        settings,
        limits: Limits::default(),
        terms: Terms::default(),
    }
}

fn run(plan: &Plan, folder: Option<&Folder>, jobs: usize, play: Play) -> Result<Summary, RunError> {
    let interrupt = &AtomicBool::new(false);
    let runner = Runner {
        plan,
        folder,
        budget: None,
        jobs,
        thread: thread::Builder::new,
        play,
        on_progress: &|_| {},
        interrupt,
    };
    Ok(Summary::new(Catalogue::built_in().default_game(), conditions(), plan, &runner.run()?))
}

/// Strength plus Gumbel noise makes any two bots meet at their Elo odds. With `lucky_seats` the noise
/// goes with the deal, as cards do; otherwise each game has its own.
fn simulate(
    elos: &[f64],
    lucky_seats: bool,
    Fixture { seats, seed }: &Fixture,
) -> Result<Outcome, Void> {
    let mut dice = if lucky_seats { seed.deals() } else { seed.dice_for("noise") };
    let score = |&entrant: &usize| {
        let uniform = (f64::from(dice.below(1 << 30)) + 0.5) / f64::from(1 << 30);
        let performance = elos[entrant] * std::f64::consts::LN_10 / 400.0 - (-uniform.ln()).ln();
        (performance * 1e9) as i64
    };
    let result = GameResult::new(seats.iter().map(score).collect(), []);
    Ok(Outcome { result, usage: vec![Usage::default(); seats.len()] })
}

fn number_of(name: &str) -> usize {
    name.trim_start_matches("bot").parse().unwrap()
}

#[test]
fn true_strengths_fall_inside_their_intervals_about_95_times_in_100() {
    let field = [-200.0, -100.0, -20.0, 20.0, 100.0, 200.0];
    let designs = [
        (Schedule::Match(None), &[40.0, -40.0][..], 2, 150, false),
        (Schedule::Match(None), &[40.0, -40.0], 2, 400, true),
        (Schedule::RoundRobin, &field, 2, 50, false),
        (Schedule::RoundRobin, &field, 2, 50, true),
        (Schedule::Gauntlet(2), &field, 2, 100, false),
        (Schedule::RoundRobin, &field, 4, 50, false),
    ];
    for (schedule, elos, seats, games, lucky_seats) in designs {
        let (mut inside, mut all) = (0, 0);
        for seed in 0..1800 / elos.len() {
            let plan = plan(schedule, elos.len(), seats, games, seed);
            for player in run(&plan, None, 1, &|fixture| simulate(elos, lucky_seats, fixture))
                .unwrap()
                .players
            {
                inside += u32::from(
                    (player.elo_ci[0]..=player.elo_ci[1]).contains(&elos[number_of(&player.name)]),
                );
                all += 1;
            }
        }
        let coverage = f64::from(inside) / f64::from(all);
        println!("{schedule:?}, {seats} seats, lucky seats {lucky_seats}: {coverage:.3}");
        assert!((0.93..0.98).contains(&coverage), "{schedule:?} {seats} {lucky_seats}: {coverage}");
    }
}

#[test]
fn extreme_matches_give_finite_figures_and_a_test_that_ends() {
    let sprt = Schedule::Match(Some(Sprt { elo0: -10.0, elo1: 10.0 }));
    let cases = [
        ([9e3, 0.0], Verdict::Stronger),
        ([0.0, 500.0], Verdict::Weaker),
        ([0.0, 0.0], Verdict::Undecided),
    ];
    for (elos, verdict) in cases {
        let plan = plan(sprt, 2, 2, 20_000, 1);
        let [one, four] = [1, 4]
            .map(|jobs| run(&plan, None, jobs, &|fixture| simulate(&elos, true, fixture)).unwrap());
        assert_eq!(one, four);
        assert!(one.games < 1100 && one.sprt.unwrap().verdict == verdict, "{one:?}");
        let [low, high] = one.players[0].elo_ci;
        assert!(
            low.is_finite()
                && low < one.players[0].elo
                && one.players[0].elo < high
                && high.is_finite()
        );
        assert_eq!(low > 0.0, verdict == Verdict::Stronger);
    }
}

#[test]
fn between_equal_bots_the_sprt_rarely_shows_either_to_be_better() {
    let sprt = Schedule::Match(Some(Sprt { elo0: -30.0, elo1: 30.0 }));
    let result = |seed| {
        let play = |fixture: &Fixture| simulate(&[0.0, 0.0], false, fixture);
        run(&plan(sprt, 2, 2, 20_000, seed), None, 1, &play).unwrap().sprt.unwrap()
    };
    let results: Vec<_> = (0..200).map(result).collect();
    assert!(results.iter().all(|result| result.verdict != Verdict::Undecided));
    assert!(results.iter().filter(|result| result.shown != Verdict::Undecided).count() <= 10);
}

#[test]
fn every_pairing_plays_the_same_deals_from_both_seats() {
    let fixtures: Vec<_> = plan(Schedule::RoundRobin, 3, 2, 5, 1).fixtures().collect();
    let deal = |fixture: &Fixture| fixture.seed.deals().below(u32::MAX);
    let deals: Vec<_> = fixtures.iter().map(deal).collect();
    assert!(
        deals
            .chunks(5)
            .all(|pairing| pairing == [deals[0], deals[0], deals[2], deals[2], deals[4]])
    );
    assert!(deals[0] != deals[2] && fixtures.len() == 15);
    assert_eq!([&fixtures[0].seats, &fixtures[1].seats], [&[0, 1], &[1, 0]]);
    assert_eq!(
        fixtures
            .iter()
            .map(|fixture| &fixture.seed)
            .collect::<std::collections::HashSet<_>>()
            .len(),
        15
    );
}

#[test]
fn drawn_tables_seat_everyone_equally_often_in_each_seat() {
    for (entrants, seats) in [(7, 3), (17, 16), (10, 4)] {
        let mut sittings = HashMap::new();
        for fixture in plan(Schedule::RoundRobin, entrants, seats, 20, 1).fixtures() {
            fixture
                .seats
                .into_iter()
                .enumerate()
                .for_each(|place| *sittings.entry(place).or_insert(0) += 1);
        }
        assert_eq!(sittings.len(), entrants * seats);
        assert!(sittings.values().all(|&count| count == sittings[&(0, 0)]));
    }
}

#[test]
fn a_bot_that_voids_three_games_is_withdrawn_with_all_its_games() {
    let elos = [0.0, 50.0, 100.0, 150.0, 900.0];
    for seats in [2, 3] {
        let stalls =
            |fixture: &Fixture| match fixture.seats.iter().position(|&entrant| entrant == 4) {
                Some(seat @ 0) => Err(Void {
                    seat,
                    hook: "turn".into(),
                    round: 1,
                    cause: VoidCause::Watchdog("was slow".into()),
                }),
                _ => simulate(&elos, false, fixture),
            };
        let with = run(&plan(Schedule::RoundRobin, 5, seats, 20, 1), None, 2, &stalls).unwrap();
        let without = run(&plan(Schedule::RoundRobin, 4, seats, 20, 1), None, 2, &stalls).unwrap();
        assert_eq!((with.players, with.games), (without.players, without.games));
        assert!(with.rejected[0].name == "bot4" && with.rejected[0].reason.contains("was slow"));
    }
}

#[test]
fn a_run_resumes_from_any_cut_of_its_journal_and_counts_each_game_once() {
    let (plan, scratch) = (plan(Schedule::RoundRobin, 3, 2, 5, 1), tempfile::tempdir().unwrap());
    let played = AtomicU64::new(0);
    let resume = || {
        let manifest = Manifest {
            conditions: conditions(),
            plan: plan.clone(),
            files: vec![String::new(); 3],
            is_seed_drawn: false,
            times: TimeLimits::default(),
        };
        let folder = Folder::begin(scratch.path(), manifest, &[]).unwrap();
        let play = |fixture: &Fixture| {
            played.fetch_add(1, Ordering::Relaxed);
            simulate(&[0.0, 50.0, 100.0], false, fixture)
        };
        (run(&plan, Some(&folder), 2, &play).unwrap(), played.swap(0, Ordering::Relaxed))
    };
    let (unbroken, _) = resume();
    let path = scratch.path().join("games.jsonl");
    let journal = std::fs::read(&path).unwrap();
    for length in (0..journal.len()).step_by(13) {
        std::fs::write(&path, &journal[..length]).unwrap();
        let kept = journal[..length].iter().filter(|&&byte| byte == b'}').count() as u64;
        assert_eq!(resume(), (unbroken.clone(), 15 - kept));
        assert_eq!(resume(), (unbroken.clone(), 0));
    }
}

#[test]
fn a_longer_limit_plays_a_void_game_again_and_keeps_the_games_after_it() {
    let (plan, scratch) = (plan(Schedule::RoundRobin, 2, 2, 10, 1), tempfile::tempdir().unwrap());
    let (third, played) = (plan.fixtures().nth(2).unwrap(), AtomicU64::new(0));
    let resume = |seconds: f64| {
        let manifest = Manifest {
            conditions: conditions(),
            plan: plan.clone(),
            files: vec![String::new(); 2],
            is_seed_drawn: false,
            times: TimeLimits { game: seconds, ..TimeLimits::default() },
        };
        let folder = Folder::begin(scratch.path(), manifest, &[]).unwrap();
        let play = |fixture: &Fixture| {
            played.fetch_add(1, Ordering::Relaxed);
            if *fixture == third && seconds < 2.0 {
                let cause = VoidCause::Watchdog("was slow".into());
                return Err(Void { seat: 0, hook: "turn".into(), round: 1, cause });
            }
            simulate(&[0.0, 50.0], false, fixture)
        };
        (run(&plan, Some(&folder), 2, &play).unwrap().games, played.swap(0, Ordering::Relaxed))
    };
    assert_eq!([1.0, 1.0, 2.0, 1.0].map(resume), [(9, 10), (9, 0), (10, 1), (10, 0)]);
}

#[test]
fn a_failure_of_the_host_stops_the_run_and_is_nobodys_loss() {
    let fails = |_: &Fixture| {
        Err(Void {
            seat: 0,
            hook: "turn".into(),
            round: 1,
            cause: VoidCause::Host("no room".into()),
        })
    };
    assert!(matches!(
        run(&plan(Schedule::RoundRobin, 3, 2, 4, 1), None, 2, &fails),
        Err(RunError::Host(_))
    ));
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let names = [
        ("=1+1", "'=1+1"),
        ("-x", "'-x"),
        ("007", "'007"),
        ("TRUE", "'TRUE"),
        ("a,\"b", "a,\"b"),
        ("섯다\n", r"섯다\n"),
    ];
    let mut plan = plan(Schedule::RoundRobin, names.len(), 2, 2, 1);
    plan.entrants.iter_mut().zip(names).for_each(|(entrant, (name, _))| entrant.name = name.into());
    let elos = [5e4, 4e4, 3e4, 2e4, 1e4, 0.0];
    let csv =
        standings_csv(&run(&plan, None, 1, &|fixture| simulate(&elos, false, fixture)).unwrap());
    let cells: Vec<_> = csv::Reader::from_reader(csv.as_bytes())
        .records()
        .map(|row| row.unwrap()[1].to_owned())
        .collect();
    assert_eq!(cells, names.map(|(_, cell)| cell));
}
