//! What costs fuel.

/// One revision of the price list. An instruction that is not named here costs what wasmtime says,
/// which is nearly always 1. Each price is near the nanoseconds that the host spends, so that fuel
/// bounds real time.
///
/// A released revision never changes, since stored games name it. Any other change to how fuel,
/// clocks or random streams behave needs a new revision too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prices {
    /// Its number in an engine's name.
    pub revision: u32,
    /// A clock, the fuel gauge or one random number.
    pub query: u64,
    /// Any other call to the host.
    pub call: u64,
    /// For each byte that the host reads or makes.
    pub byte: u64,
    /// Combo's `score`: about 1,000 tries a turn in any language.
    pub score: u64,
    /// Instructions that leave compiled code for wasmtime's own, such as `memory.grow`.
    pub slow_instruction: u8,
    /// What a compiled bot's instructions are multiplied by under `equal-work`.
    /// `cargo xtask bench kernels` measures it.
    pub compiled_multiple: u64,
    /// Whether the seed decides where a seat's clocks start. Otherwise they start alike in every game.
    pub draws_clocks: bool,
}

impl Prices {
    /// Every revision that has been released, oldest first.
    pub const RELEASED: [Prices; 2] = [
        Prices::FIRST,
        Prices { revision: 2, compiled_multiple: 53, draws_clocks: true, ..Prices::FIRST },
    ];

    const FIRST: Prices = Prices {
        revision: 1,
        query: 100,
        call: 500,
        byte: 2,
        score: 100_000,
        slow_instruction: 100,
        compiled_multiple: 1,
        draws_clocks: false,
    };

    pub(crate) fn call_with(&self, bytes: usize) -> u64 {
        self.call.saturating_add(self.byte.saturating_mul(bytes as u64))
    }
}
