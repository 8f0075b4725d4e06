//! Numfield's pot, deaths, faults and each seat's view.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sutda_rules::numfield::{FAULT_SCORE, Numfield, Player, Round};
use sutda_rules::{FaultKind, Played, Purpose, Referee, Seat, Seed, Settings, Stop};

type View = (Vec<i32>, Vec<i32>, i32, u32);

/// Cycles through its bets.
struct Scripted {
    bets: Vec<i32>,
    views: Vec<View>,
}

impl Seat for Scripted {}

impl Player for Scripted {
    fn initial_turn(&mut self) -> Result<i32, Stop> {
        Ok(self.bets[0])
    }

    fn turn(&mut self, bets: &[i32], scores: &[i32], carry: i32, number: u32) -> Result<i32, Stop> {
        self.views.push((bets.to_vec(), scores.to_vec(), carry, number));
        Ok(self.bets[number as usize % self.bets.len()])
    }
}

fn play(changes: &[&str], bets: Vec<Vec<i32>>) -> (Played<Round>, Vec<Scripted>) {
    let settings = Settings::parse(&Numfield::info(), Purpose::Practice, changes).unwrap();
    let mut seats: Vec<_> = bets.into_iter().map(|bets| Scripted { bets, views: vec![] }).collect();
    let mut players: Vec<_> = seats.iter_mut().map(|seat| seat as &mut dyn Player).collect();
    (Numfield::play(&settings, &Seed::new("7"), &mut players).unwrap(), seats)
}

#[test]
fn the_worked_example_after_three_turns_without_a_bet() {
    let (played, seats) = play(&["turns=5"], [0, 2, 2, 5].map(|bet| vec![0, 0, 0, bet]).to_vec());
    assert_eq!(played.rounds[2].carry, 3);
    assert_eq!(
        played.rounds[3],
        Round { bets: vec![0, 2, 2, 5], scores: vec![100, 101, 101, 100], carry: 2 }
    );
    assert_eq!(seats[2].views[0].3, 1);
    assert_eq!(seats[2].views[3], (vec![2, 5, 0, 2], vec![101, 100, 100, 101], 2, 4));
}

#[test]
fn the_dead_keep_their_slot_and_show_no_bet() {
    let (played, seats) = play(&["score=5", "turns=3"], vec![vec![1], vec![50, 1], vec![1]]);
    assert_eq!((played.rounds[0].bets[1], played.scores[1], seats[1].views.len()), (50, -23, 0));
    assert_eq!(seats[0].views[0].0, [1, 0, 1]);
}

#[test]
fn a_bet_out_of_range_is_a_fault_that_leaves_the_others_playing() {
    for bet in [-1, 100] {
        let (played, _) = play(&["turns=9"], vec![vec![1], vec![1, bet], vec![1]]);
        let fault = played.faults[1].as_ref().unwrap();
        assert_eq!((fault.kind, &*fault.hook, fault.round), (FaultKind::IllegalMove, "turn", 2));
        assert_eq!(
            (played.rounds[1].bets[1], played.scores[1], played.rounds.len()),
            (0, FAULT_SCORE.into(), 9)
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn scores_and_carry_over_grow_by_exactly_the_bonus(
        bets in prop::collection::vec(prop::collection::vec(0..=99, 1..5), 2..=16),
        bonus in 0..20,
    ) {
        let mut total = 100 * bets.len() as i32;
        let (played, _) = play(&[&format!("bonus={bonus}")], bets);
        for round in &played.rounds {
            total += bonus;
            prop_assert_eq!(round.scores.iter().sum::<i32>() + round.carry, total);
        }
        prop_assert!(played.rounds.len() == 200 || played.scores.iter().filter(|&&score| score > 0).count() < 2);
    }
}
