//! All 190 hands, against the rules as written and their counted totals.

use sutda_cards::{Card, Hand, Kind};

fn hand(open: u8, hidden: u8) -> Hand {
    Hand::from_numbers(open, hidden).unwrap()
}

fn share_a_card(one: Hand, other: Hand) -> bool {
    one.holds(other.open()) || one.holds(other.hidden())
}

#[test]
fn each_kind_has_its_counted_number_of_hands() {
    let count =
        |wanted: &dyn Fn(Kind) -> bool| Hand::all().filter(|hand| wanted(hand.kind())).count();
    assert_eq!(Hand::all().count(), 190);
    assert_eq!(count(&|kind| matches!(kind, Kind::GwangTtaeng(..))), 3);
    assert_eq!(count(&|kind| matches!(kind, Kind::Ttaeng(_))), 10);
    let kkeut: Vec<_> = (0..10).map(|digit| count(&|kind| kind == Kind::Kkeut(digit))).collect();
    assert_eq!(kkeut, [16, 19, 16, 20, 15, 20, 16, 20, 16, 19]);
}

#[test]
fn every_two_hands_compare_as_the_rules_say() {
    let named =
        [(3, 8), (1, 8), (1, 3)].into_iter().chain((1..=10).rev().map(|face| (face, face + 10)));
    let strongest_first: Vec<_> = named.collect();
    let strength = |hand: Hand| {
        let (low, high) = hand.numbers();
        let place = strongest_first.iter().rev().position(|&named| named == (low, high));
        (place, (low + high) % 10, hand.open().face().max(hand.hidden().face()), high)
    };
    for one in Hand::all() {
        assert_eq!(one.rank(), hand(one.hidden().number(), one.open().number()).rank());
        for other in Hand::all().filter(|&other| !share_a_card(one, other)) {
            assert_eq!(one.beats(other), strength(one) > strength(other), "{one:?} {other:?}");
            assert_ne!(one.beats(other), other.beats(one), "no round may tie");
        }
    }
}

#[test]
fn second_copies_make_no_gwang_ttaeng_and_count_by_face() {
    let names = [hand(8, 3), hand(13, 18), hand(1, 13), hand(20, 10)].map(|hand| hand.to_string());
    assert_eq!(names, ["3-8 gwang-ttaeng", "1 kkeut", "4 kkeut", "10 ttaeng"]);
    assert!(hand(3, 6).beats(hand(5, 14)));
    assert!(hand(1, 3).beats(hand(10, 20)));
}

#[test]
fn a_hand_wins_half_of_all_deals() {
    let (mut wins, mut deals) = (0, 0);
    for hand in Hand::all() {
        for card in Card::all().filter(|&card| !hand.holds(card)) {
            wins += usize::from(hand.wins_against(card));
            deals += hand.possible_opponents(card).count();
        }
    }
    assert_eq!((2 * wins, deals), (deals, 190 * 18 * 17));
}

#[test]
fn only_two_different_real_cards_are_a_hand() {
    assert_eq!([(0, 1), (1, 21), (7, 7)].map(|(a, b)| Hand::from_numbers(a, b)), [None; 3]);
}
