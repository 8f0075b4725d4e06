//! Always bets 2.

#[path = "shared/constant.rs"]
mod constant;

sutda_sdk::numfield::export!(constant::Constant<2>);
