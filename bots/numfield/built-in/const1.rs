//! Always bets 1.

#[path = "shared/constant.rs"]
mod constant;

sutda_sdk::numfield::export!(constant::Constant<1>);
