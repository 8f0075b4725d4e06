//! Seeds, and the one-way derivation of all chance from them.
//!
//! Records store seeds, so every derivation here is fixed for good.

use std::fmt;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const DEAL_DIGITS: usize = 32;
const VARIANT_DIGITS: usize = 8;

/// Any text that decides a game or a run of games.
///
/// A run gives each of its games a seed of the form `DEAL-VARIANT` (32 and 8 hexadecimal digits).
/// Games that share the first part get the same cards; the whole decides the bots' random numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(String);

impl Seed {
    /// The seed with this text.
    pub fn new(text: impl Into<String>) -> Seed {
        Seed(text.into())
    }

    /// The seed that spells out these random bits.
    pub fn from_entropy(bits: [u8; 16]) -> Seed {
        Seed(hex::encode(bits))
    }

    /// Whether [`Seed::from_entropy`] could have made it.
    pub fn looks_drawn(&self) -> bool {
        hex::decode_to_slice(&self.0, &mut [0; 16]).is_ok()
    }

    /// The text to pass to `--seed`.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The seed of one game in this run. It reveals nothing about the run's seed or its other deals.
    ///
    /// Games with the same `deal` get the same cards. `variant` tells them apart: it names the seat
    /// rotation and, in a tournament, the pairing.
    pub fn for_game(&self, deal: u64, variant: &str) -> Seed {
        let deal = derive("game deal", &[self.0.as_bytes(), &deal.to_le_bytes()]);
        let deal = &deal[..DEAL_DIGITS / 2];
        let variant = derive("game variant", &[deal, variant.as_bytes()]);
        Seed(format!("{}-{}", hex::encode(deal), hex::encode(&variant[..VARIANT_DIGITS / 2])))
    }

    /// The chance that the rules use: cards and hidden tables.
    pub fn deals(&self) -> Dice {
        Dice::keyed(derive("deals", &[self.deal_part().as_bytes()]))
    }

    /// The key of a plug-in referee's random stream, which is its deals.
    pub fn referee_key(&self) -> [u8; 32] {
        derive("referee", &[self.deal_part().as_bytes()])
    }

    /// The key of one seat's own random stream.
    pub fn seat_key(&self, seat: usize) -> [u8; 32] {
        derive("seat", &[self.0.as_bytes(), &(seat as u64).to_le_bytes()])
    }

    /// Chance for any other `purpose`, such as drawing tables, independent of the rest.
    pub fn dice_for(&self, purpose: &str) -> Dice {
        Dice::keyed(derive("other", &[self.0.as_bytes(), purpose.as_bytes()]))
    }

    fn deal_part(&self) -> &str {
        let is_hex = |part: &str, digits| {
            part.len() == digits && part.bytes().all(|b| b.is_ascii_hexdigit())
        };
        match self.0.split_once('-') {
            Some((deal, variant))
                if is_hex(deal, DEAL_DIGITS) && is_hex(variant, VARIANT_DIGITS) =>
            {
                deal
            }
            _ => &self.0,
        }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Each part is prefixed with its length, so that no two lists of parts hash the same bytes.
fn derive(purpose: &str, parts: &[&[u8]]) -> [u8; 32] {
    let mut hash = Sha256::new();
    for part in [purpose.as_bytes()].iter().chain(parts) {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize().into()
}

/// Uniform draws from ChaCha. The sampling is our own because `rand`'s may change between versions.
pub struct Dice(ChaCha8Rng);

impl Dice {
    fn keyed(key: [u8; 32]) -> Dice {
        Dice(ChaCha8Rng::from_seed(key))
    }

    /// A number from 0 up to but not including `bound`, without bias.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        let fair_end = u32::MAX - u32::MAX % bound;
        loop {
            let draw = self.0.next_u32();
            if draw < fair_end {
                return draw % bound;
            }
        }
    }

    /// Moves a uniformly drawn sequence of `count` items to the front, and returns them.
    #[inline]
    pub fn draw<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        for position in 0..count {
            let left = (items.len() - position) as u32;
            items.swap(position, position + self.below(left) as usize);
        }
        &items[..count]
    }
}
