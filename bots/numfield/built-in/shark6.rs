//! Makes the bet that would have gained most in the last two turns.

#[path = "shared/shark.rs"]
mod shark;

sutda_sdk::numfield::export!(shark::Shark<2, 0>);
