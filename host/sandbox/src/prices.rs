//! What costs fuel besides instructions. Each price is near the nanoseconds that the host spends,
//! so that fuel bounds real time. All of them are in the engine's fingerprint.

/// A clock, the fuel gauge or one random number.
pub const QUERY: u64 = 100;
/// Any other call to the host.
pub const CALL: u64 = 500;
/// For each byte that the host reads or makes.
pub const BYTE: u64 = 2;
/// Combo's `score`: about 1,000 tries a turn in any language.
pub const SCORE: u64 = 100_000;
/// Instructions that leave compiled code for the runtime, such as `memory.grow`.
pub const SLOW_INSTRUCTION: u8 = 100;

/// Raise it with any other change to how fuel, clocks or random streams behave.
const REVISION: u64 = 1;

pub const ALL: [u64; 6] = [REVISION, QUERY, CALL, BYTE, SCORE, SLOW_INSTRUCTION as u64];

pub fn call_with(bytes: usize) -> u64 {
    CALL.saturating_add(BYTE.saturating_mul(bytes as u64))
}
