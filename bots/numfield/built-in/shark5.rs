//! Makes the bet that would have gained most in the last turn.

#[path = "shared/shark.rs"]
mod shark;

sutda_sdk::numfield::export!(shark::Shark<1, 1>);
