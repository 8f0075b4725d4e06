//! One number for each hand that a player may hold, with arithmetic on all of them at once.
//!
//! Everything is inlined, so that it becomes SIMD in a caller that enables it.

use std::ops::{Add, Mul, Sub};

/// How many hands [`super::matchup::Matchup`] tells apart.
pub const HANDS: usize = 12;

/// A number for each hand.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct PerHand(pub [f32; HANDS]);

impl PerHand {
    /// 0 for every hand.
    pub const ZERO: PerHand = PerHand::all(0.0);

    /// The same number for every hand.
    #[inline(always)]
    pub const fn all(number: f32) -> PerHand {
        PerHand([number; HANDS])
    }

    /// Combines the two numbers of each hand.
    #[inline(always)]
    pub fn zip(mut self, other: PerHand, combine: impl Fn(f32, f32) -> f32) -> PerHand {
        for hand in 0..HANDS {
            self.0[hand] = combine(self.0[hand], other.0[hand]);
        }
        self
    }

    /// Unlike `f32::max`, this is one instruction.
    #[inline(always)]
    pub fn at_least(self, floor: f32) -> PerHand {
        self.zip(PerHand::all(floor), |number, floor| if number < floor { floor } else { number })
    }

    /// One over each number, which must not be 0.
    #[inline(always)]
    pub fn inverse(self) -> PerHand {
        PerHand::all(1.0).zip(self, |one, number| one / number)
    }

    /// The total over all hands.
    #[inline(always)]
    pub fn sum(self) -> f32 {
        let lane = |at: usize| self.0[at] + self.0[at + 4] + self.0[at + 8];
        (lane(0) + lane(2)) + (lane(1) + lane(3))
    }
}

impl Add for PerHand {
    type Output = PerHand;

    #[inline(always)]
    fn add(self, other: PerHand) -> PerHand {
        self.zip(other, f32::add)
    }
}

impl Sub for PerHand {
    type Output = PerHand;

    #[inline(always)]
    fn sub(self, other: PerHand) -> PerHand {
        self.zip(other, f32::sub)
    }
}

impl Mul for PerHand {
    type Output = PerHand;

    #[inline(always)]
    fn mul(self, other: PerHand) -> PerHand {
        self.zip(other, f32::mul)
    }
}

impl Mul<f32> for PerHand {
    type Output = PerHand;

    #[inline(always)]
    fn mul(self, factor: f32) -> PerHand {
        self * PerHand::all(factor)
    }
}
