//! A game comes back whole from its moves, and nothing else is ever shown in its place.

use std::sync::Arc;

use sutda_rules::combo::{self, Combo, ScoreTable};
use sutda_rules::numfield::{self, Numfield, Setup};
use sutda_rules::sutda::{self, GameEnd, GameStart, RoundEnd, RoundStart, Sutda, Turn};
use sutda_rules::{
    Conditions, DamagedMoves, Dice, EngineName, Failure, FaultKind, GameResult, Limits, Moves,
    NotReproducible, Purpose, Record, Referee, RoundJson, Seat, SeatMoves, Seed, Settings, Stop,
    StoredGame, StoredPlayer, Terms,
};

/// Moves at random. One call in `odds` crashes, and as many moves are illegal.
struct Erratic {
    dice: Dice,
    odds: u32,
}

impl Erratic {
    fn survives(&mut self) -> Result<(), Stop> {
        match self.dice.below(self.odds) {
            0 => Err(Stop::Failed(Failure {
                line: Some(7),
                ..Failure::new(FaultKind::Crash, "oops")
            })),
            _ => Ok(()),
        }
    }

    fn number(&mut self, bound: u32, illegal: u32) -> Result<u32, Stop> {
        self.survives()?;
        Ok(if self.dice.below(self.odds) == 0 { illegal } else { self.dice.below(bound) })
    }
}

impl Seat for Erratic {
    fn start_up(&mut self) -> Result<(), Stop> {
        self.survives()
    }
}

impl sutda::Player for Erratic {
    fn on_game_start(&mut self, _: GameStart) -> Result<(), Stop> {
        self.survives()
    }

    fn on_round_start(&mut self, _: RoundStart) -> Result<(), Stop> {
        self.survives()
    }

    fn on_turn_start(&mut self, data: sutda::TurnStart) -> Result<Turn, Stop> {
        let standing = data.op_turn_result.map_or(0, |turn| turn.money);
        Ok(match self.number(5, 5)? {
            5 => Turn::raise(0),
            1 if (1..=data.my_money).contains(&standing) => Turn::call(standing),
            2.. if standing < data.my_money => {
                Turn::raise(standing + 1 + self.dice.below(data.my_money - standing) / 4)
            }
            _ => Turn::DIE,
        })
    }

    fn on_round_end(&mut self, _: RoundEnd) -> Result<(), Stop> {
        self.survives()
    }

    fn on_game_end(&mut self, _: GameEnd) -> Result<(), Stop> {
        self.survives()
    }
}

impl numfield::Player for Erratic {
    fn priv_init(&mut self, _: Setup) -> Result<(), Stop> {
        self.survives()
    }

    fn initial_turn(&mut self) -> Result<i32, Stop> {
        Ok(self.number(4, 9)?.pow(4) as i32)
    }

    fn turn(&mut self, _: &[i32], _: &[i32], _: i32, _: u32) -> Result<i32, Stop> {
        self.initial_turn()
    }

    fn destroy(&mut self) -> Result<(), Stop> {
        self.survives()
    }
}

impl combo::Player for Erratic {
    fn find_word(&mut self, _: combo::TurnStart, _: &ScoreTable) -> Result<String, Stop> {
        (0..9).map(|_| Ok(char::from(b'a' + self.number(26, 26)? as u8))).collect()
    }
}

type AsPlayer<R> = fn(&mut Erratic) -> &mut <R as Referee>::Player;

/// A game as it would be stored, and its true rounds.
fn played<R: Referee>(
    number: u32,
    changes: &[&str],
    as_player: AsPlayer<R>,
) -> (StoredGame, Vec<RoundJson>) {
    let game = Arc::new(R::info());
    let seed = Seed::new(number.to_string());
    let settings = Settings::parse(&game, Purpose::Practice, changes).unwrap();
    let seats = game.seats.clone().cycle().nth(number as usize).unwrap();
    let odds = [4, 30, 300, 1_000_000][number as usize % 4];
    let erratic = |seat: usize| Erratic { dice: seed.dice_for(&seat.to_string()), odds };
    let mut players: Vec<_> = (0..seats).map(erratic).collect();
    let played =
        R::play(&settings, &seed, &mut Vec::from_iter(players.iter_mut().map(as_player))).unwrap();
    let moves_of = |seat| SeatMoves {
        fuel: 1000,
        is_fuel_partial: false,
        moves: R::moves_of(&played.rounds, seat),
    };
    let result = GameResult::new(played.scores, played.faults);
    let moves = Some(Moves::pack(&seed, &result.faults, &Vec::from_iter((0..seats).map(moves_of))));
    let engine = EngineName::of([("rules", game.rules_revision), ("prices", 1)]);
    let stored = StoredGame {
        conditions: Conditions {
            game,
            engine,
            settings,
            limits: Limits::default(),
            terms: Terms::default(),
        },
        players: vec![
            StoredPlayer {
                name: "bot".into(),
                sha256: "00".into(),
                params: Default::default()
            };
            seats
        ],
        result: GameResult { moves, ..result },
        seed,
    };
    (stored, played.rounds.iter().map(RoundJson::of).collect())
}

fn comes_back_whole<R: Referee>(changes: &[&str], as_player: AsPlayer<R>) {
    let mut faulted_in = std::collections::HashSet::new();
    for number in 0..300 {
        let (stored, rounds) = played::<R>(number, changes, as_player);
        let record = stored.record(None).unwrap();
        assert!(record.from_moves && record.rounds == rounds, "game {number}");
        assert_eq!(record.result(), GameResult { moves: None, ..stored.result.clone() });
        faulted_in.extend(stored.result.faults.into_iter().map(|(_, fault)| fault.hook));
    }
    assert_eq!(
        faulted_in.len(),
        R::info().hooks.len() + 1,
        "every hook and start-up must be tried"
    );
}

#[test]
fn any_game_comes_back_from_its_moves_whichever_hook_fails() {
    comes_back_whole::<Sutda>(&["money=1000", "rounds=20"], |player| player);
    comes_back_whole::<Sutda>(&["money=9", "rules=table-stakes"], |player| player);
    comes_back_whole::<Numfield>(&["turns=20"], |player| player);
    comes_back_whole::<Combo>(&["table=hidden", "turns=3"], |player| player);
}

/// It has no fault. The record is what playing it again would give.
fn sutda_game() -> (StoredGame, Record) {
    let (stored, _) = played::<Sutda>(3, &["money=1000", "rounds=20"], |player| player);
    let again = Record { from_moves: false, ..stored.record(None).unwrap() };
    (stored, again)
}

#[test]
fn a_game_that_is_played_again_is_used_only_if_it_is_the_same() {
    let (stored, again) = sutda_game();
    assert_eq!(stored.record(Some(again.clone())).as_ref(), Ok(&again));
    let changes: [fn(&mut Record); 5] = [
        |record| record.rounds.swap(0, 1),
        |record| record.players[0].fuel += 1,
        |record| record.players[0].score += 1,
        |record| record.players[1].sha256.push('0'),
        |record| record.engine = EngineName::of([("rules", 1), ("prices", 2)]),
    ];
    for change in changes {
        let mut other = again.clone();
        change(&mut other);
        assert_eq!(stored.record(Some(other)), stored.record(None));
    }
}

#[test]
fn a_game_without_moves_needs_its_own_engine_scores_and_faults() {
    let (mut stored, again) = sutda_game();
    stored.result.moves = None;
    assert_eq!(stored.record(Some(again.clone())).as_ref(), Ok(&again));
    assert_eq!(stored.record(None), Err(NotReproducible::NoMoves));
    let engine = EngineName::of([("rules", 1), ("prices", 2)]);
    assert_eq!(
        stored.record(Some(Record { engine, ..again.clone() })),
        Err(NotReproducible::NoMoves)
    );
    stored.result.faults = played::<Sutda>(0, &[], |player| player).0.result.faults;
    assert_eq!(stored.record(Some(again)), Err(NotReproducible::NoMoves));
}

#[test]
fn damage_to_any_byte_and_other_rules_are_refused() {
    let (stored, again) = sutda_game();
    let refusal = |change: &dyn Fn(&mut StoredGame)| {
        let mut changed = stored.clone();
        change(&mut changed);
        changed.record(Some(again.clone())).unwrap_err()
    };
    let bytes = stored.result.moves.as_ref().unwrap().as_bytes();
    for at in 0..bytes.len() {
        let mut flipped = bytes.to_vec();
        flipped[at] ^= 1;
        for damaged in [flipped, bytes[..at].to_vec()] {
            let moves = Moves::from_bytes(damaged);
            assert_eq!(
                refusal(&|game| game.result.moves = Some(moves.clone())),
                DamagedMoves.into()
            );
        }
    }
    assert_eq!(refusal(&|game| game.seed = Seed::new("other")), DamagedMoves.into());
    assert_eq!(refusal(&|game| game.result.scores.reverse()), DamagedMoves.into());
    assert_eq!(refusal(&|game| drop(game.players.pop())), DamagedMoves.into());
    let (mut faulty, _) = played::<Sutda>(0, &[], |player| player);
    faulty.result.faults[0].1.kind = FaultKind::Memory;
    assert_eq!(faulty.record(None), Err(DamagedMoves.into()));
    let later = EngineName::of([("rules", 99), ("prices", 1)]);
    assert_eq!(
        refusal(&|game| game.conditions.engine = later.clone()),
        NotReproducible::OtherRules
    );
}

/// Stored moves mean what these rules make of them. If this fails, see docs/changing-the-engine.md.
#[test]
fn the_rules_do_not_change_under_their_revision() {
    fn digest<R: Referee>(changes: &[&str], as_player: AsPlayer<R>) -> String {
        use sha2::{Digest, Sha256};
        let mut hash = Sha256::new();
        for number in 0..100 {
            let (stored, rounds) = played::<R>(number, changes, as_player);
            let faults =
                stored.result.faults.iter().map(|(seat, fault)| (seat, &fault.hook, fault.round));
            let game =
                (rounds, &stored.result.scores, &stored.result.moves, Vec::from_iter(faults));
            hash.update(serde_json::to_vec(&game).unwrap());
        }
        format!(
            "{} rules-{} {}",
            R::NAME,
            R::info().rules_revision,
            hex::encode(&hash.finalize()[..6])
        )
    }
    let pinned = [
        "sutda rules-1 604acb42fae2",
        "sutda rules-1 a85d55bb9b23",
        "numfield rules-1 513e03994b68",
        "combo rules-1 3e589d146c73",
        "combo rules-1 9ed30d08970b",
    ];
    let found = [
        digest::<Sutda>(&["money=1000"], |player| player),
        digest::<Sutda>(&["money=9", "rules=table-stakes"], |player| player),
        digest::<Numfield>(&[], |player| player),
        digest::<Combo>(&[], |player| player),
        digest::<Combo>(&["table=hidden"], |player| player),
    ];
    assert!(found.iter().all(|line| pinned.contains(&line.as_str())), "{found:#?}");
}
