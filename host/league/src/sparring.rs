//! One bot's games against fixed opponents, in which it takes each seat in turn on the same deal.

use sutda_rules::Seed;

/// One of those games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SparringGame {
    /// Which deal it has, from 0.
    pub deal: u64,
    /// The bot's seat.
    pub seat: usize,
    /// The game's own seed.
    pub seed: Seed,
}

impl SparringGame {
    /// Game `number`, from 0, at a table of `seats`. Another `label` gives the bots other random
    /// numbers on the same deals.
    pub fn new(seed: &Seed, label: &str, seats: usize, number: u64) -> SparringGame {
        let deal = number / seats as u64;
        let seat = (number % seats as u64) as usize;
        SparringGame { deal, seat, seed: seed.for_game(deal, &format!("{label}{seat}")) }
    }
}

/// Where a bot sits, and whom it meets, when it goes round a field with one game on each deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldGame {
    /// A position in the field.
    pub opponent: usize,
    /// The bot's seat, of two.
    pub seat: usize,
}

impl FieldGame {
    /// The game on `deal`, from 0, against a field of this size.
    pub fn on_deal(deal: u64, opponents: usize) -> FieldGame {
        let opponents = opponents as u64;
        FieldGame { opponent: (deal % opponents) as usize, seat: (deal / opponents % 2) as usize }
    }
}

/// The players in seat order, with the first of them moved round to `seat`.
///
/// ```
/// assert_eq!(sutda_league::with_first_in(1, ["me", "a", "b"]), ["b", "me", "a"]);
/// ```
pub fn with_first_in<Player>(
    seat: usize,
    players: impl IntoIterator<Item = Player>,
) -> Vec<Player> {
    let mut players = Vec::from_iter(players);
    let steps = seat % players.len();
    players.rotate_right(steps);
    players
}
