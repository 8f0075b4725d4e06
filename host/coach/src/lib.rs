//! Finds where a Sutda bot loses money: records in, a [`Report`] out. No I/O.
//!
//! ```
//! use sutda_coach::{Coach, CoachError, Report};
//! use sutda_rules::Record;
//!
//! /// Each game comes with the seat of the bot under study.
//! fn study(games: &[(Record, usize)]) -> Result<Report, CoachError> {
//!     let mut coach = Coach::new();
//!     for (record, seat) in games {
//!         coach.add(record, *seat)?;
//!     }
//!     Ok(coach.report())
//! }
//! ```

mod bands;
mod coach;
mod evidence;
mod habits;
mod leak;
mod luck;
mod report;
mod review;
mod view;

pub use coach::{Coach, CoachError};
pub use leak::LeakKind;
pub use report::{Earnings, Example, Leak, Opponent, REPORT_FORMAT, Report, Row};
