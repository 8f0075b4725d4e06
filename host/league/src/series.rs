//! A numbered sequence of games among fixed members. Any game is computed from its number alone.

use sha2::{Digest, Sha256};
use sutda_rules::Seed;

use crate::{FieldGame, Plan, Schedule, stats, with_first_in};

/// One game to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The entrant in each seat.
    pub seats: Vec<usize>,
    /// The game's own seed.
    pub seed: Seed,
}

pub(crate) struct Series {
    /// The same in any run that has these very games, which lets a run resume with other entrants.
    pub key: String,
    pub games: u64,
    members: Vec<usize>,
    /// Who is at every table, and not among `members`.
    champion: Option<usize>,
    seats: usize,
    /// Which of the plan's seeds it is dealt from.
    intake: usize,
}

impl Series {
    pub fn pairing(plan: &Plan, pair: [usize; 2], intake: usize) -> Series {
        Series::new(plan, pair.to_vec(), None, 2, plan.games, intake)
    }

    /// On each deal the first two members meet the same one of the others, in the same seat.
    pub fn against_field(plan: &Plan, members: Vec<usize>, intake: usize) -> Series {
        let games = plan.games * 2 * (members.len() as u64 - 2);
        Series::new(plan, members, None, 2, games, intake)
    }

    /// Tables of more than two, in whole cycles so that all play equally often.
    pub fn tables(
        plan: &Plan,
        mut field: Vec<usize>,
        champion: Option<usize>,
        intake: usize,
    ) -> Series {
        let (entrants, seats) = (field.len() as u64, plan.seats.min(field.len()));
        let companions = seats as u64 - 1;
        if entrants == seats as u64 {
            return Series::new(plan, field, None, seats, plan.games, intake);
        }
        let cycles = match champion {
            Some(_) => plan.games.div_ceil(companions),
            None => (plan.games * (entrants - 1)).div_ceil(seats as u64 * companions),
        };
        field.retain(|&entrant| Some(entrant) != champion);
        let games = cycles * field.len() as u64;
        Series::new(plan, field, champion, seats, games, intake)
    }

    fn new(
        plan: &Plan,
        members: Vec<usize>,
        champion: Option<usize>,
        seats: usize,
        games: u64,
        intake: usize,
    ) -> Series {
        let entrant = |&position: &usize| &plan.entrants[position];
        let identity = (
            plan.schedule.is_comparison(),
            seats,
            champion.as_ref().map(entrant),
            members.iter().map(entrant).collect::<Vec<_>>(),
        );
        let mut identity = serde_json::to_vec(&identity).expect("names and numbers make JSON");
        if intake > 0 {
            identity.extend(plan.seed_of(intake).as_str().bytes());
        }
        let key = hex::encode(&Sha256::digest(identity)[..8]);
        Series { key, games, members, champion, seats, intake }
    }

    pub fn games_per_deal(&self) -> u64 {
        stats::games_per_deal(self.seats)
    }

    /// How many games in a row make one sample for an interval. Against a field that is a whole cycle
    /// of opponents and seats, or the differences between those would pass for luck.
    pub fn games_per_sample(&self, plan: &Plan) -> u64 {
        match plan.schedule {
            Schedule::Field(..) => 4 * (self.members.len() as u64 - 2),
            _ => self.games_per_deal(),
        }
    }

    pub fn seats(&self) -> usize {
        self.seats
    }

    /// In a cycle the members stand in a ring, and each table starts one place further round.
    pub fn seating(&self, plan: &Plan, game: u64) -> Vec<usize> {
        if let Schedule::Field(..) = plan.schedule {
            let (rivals, opponents) = self.members.split_at(2);
            let FieldGame { opponent, seat } = FieldGame::on_deal(game / 2, opponents.len());
            return with_first_in(seat, [rivals[(game % 2) as usize], opponents[opponent]]);
        }
        let mut ring = self.members.clone();
        let size = ring.len();
        if self.seats > 2 {
            plan.seed_of(self.intake)
                .dice_for(&format!("cycle {}", game / size as u64))
                .draw(&mut ring, size);
        }
        ring.rotate_left((game % size as u64) as usize);
        if let Some(champion) = self.champion {
            ring.insert((game % self.seats as u64) as usize, champion);
        }
        ring.truncate(self.seats);
        ring
    }

    pub fn fixture(&self, plan: &Plan, game: u64) -> Fixture {
        let seats = self.seating(plan, game);
        // No hash goes into a seed, so under one seed an edited bot meets the old one's chances.
        let variant = match plan.schedule {
            Schedule::Match(_) => (game % 2).to_string(),
            Schedule::Field(..) => String::new(),
            _ => seats.iter().map(|&seat| format!("{}\0", plan.entrants[seat].name)).collect(),
        };
        let deal = game / self.games_per_deal();
        Fixture { seed: plan.seed_of(self.intake).for_game(deal, &variant), seats }
    }
}
