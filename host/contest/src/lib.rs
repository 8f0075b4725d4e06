//! Reads a `contest.toml`, for the command line and the arena alike. docs/contest-file.md describes it.
//!
//! ```
//! use sutda_contest::ContestFile;
//!
//! let file = ContestFile::parse(b"title = 'Spring cup'\n[settings]\nrounds = 50")?;
//! assert_eq!(file.arrangements.title.as_deref(), Some("Spring cup"));
//! assert_eq!(file.settings, ["rounds=50"]);
//! # Ok::<(), sutda_contest::FileError>(())
//! ```

mod arrangements;
mod file;
mod limits;
mod time;
mod value;

pub use arrangements::Arrangements;
pub use file::{ContestFile, FileError, MAX_FILE_BYTES};
pub use limits::{GivenLimits, InvalidLimit, fuel, memory, seconds};
pub use time::{InvalidTime, parse_time};
