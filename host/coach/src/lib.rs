//! Finds where a Sutda bot loses money.
