//! A game's moves in a few bytes, from which the rules can rebuild its rounds without its bots.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};

use crate::{Fault, Seed};

const CHECKSUM_BYTES: usize = 4;

/// What one seat did in one game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatMoves {
    /// See [`crate::PlayerRecord::fuel`].
    pub fuel: u64,
    /// See [`crate::PlayerRecord::fuel_is_partial`].
    pub is_fuel_partial: bool,
    /// Its legal moves in order, numbered by [`crate::Referee::moves_of`].
    pub moves: Vec<u64>,
}

/// Every seat's [`SeatMoves`] in postcard's wire format, where a small number takes one byte, and
/// then a checksum. In JSON it is base64. Users store it, so the encoding is fixed for good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves(Vec<u8>);

/// Stored moves that were altered, or that belong to another game.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("its stored moves are damaged")]
pub struct DamagedMoves;

impl Moves {
    /// The moves of the game with this seed and these faults.
    pub fn pack(seed: &Seed, faults: &[(usize, Fault)], seats: &[SeatMoves]) -> Moves {
        let mut bytes = postcard::to_stdvec(seats).expect("a Vec takes any numbers");
        bytes.extend(checksum(&bytes, seed, faults));
        Moves(bytes)
    }

    /// Each seat's moves.
    ///
    /// # Errors
    /// Unless they are what [`Moves::pack`] made for this seed and these faults.
    pub fn unpack(
        &self,
        seed: &Seed,
        faults: &[(usize, Fault)],
    ) -> Result<Vec<SeatMoves>, DamagedMoves> {
        match self.0.split_last_chunk() {
            Some((packed, stored)) if *stored == checksum(packed, seed, faults) => {
                postcard::from_bytes(packed).map_err(|_| DamagedMoves)
            }
            _ => Err(DamagedMoves),
        }
    }

    /// From a database. Nothing is checked until they are unpacked.
    pub fn from_bytes(bytes: Vec<u8>) -> Moves {
        Moves(bytes)
    }

    /// For a database.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

/// A changed bet or fault often leaves the scores as they were, so they cannot stand in for this.
fn checksum(packed: &[u8], seed: &Seed, faults: &[(usize, Fault)]) -> [u8; CHECKSUM_BYTES] {
    let mut hash = Sha256::new().chain_update(packed).chain_update(seed.as_str());
    for (seat, Fault { kind, hook, round, .. }) in faults {
        hash.update(format!(" {seat} {kind} {hook} {round}"));
    }
    let hash = hash.finalize();
    std::array::from_fn(|at| hash[at])
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD_NO_PAD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Moves, D::Error> {
        let text = String::deserialize(deserializer)?;
        // Damage here must not cost the game its result. It shows when the moves are unpacked.
        Ok(Moves(BASE64_STANDARD_NO_PAD.decode(text).unwrap_or_default()))
    }
}
