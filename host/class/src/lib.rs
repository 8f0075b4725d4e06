//! All of `grade` that neither builds nor plays: who sent what, which file is their bot, whose work is
//! alike, and the files that the teacher gets.
//!
//! ```no_run
//! use sutda_class::{Class, Download, Roster, Starters, choose};
//! use sutda_rules::Catalogue;
//!
//! let game = Catalogue::built_in().default_game();
//! let download = Download::open("submissions.zip".as_ref())?;
//! let roster = Roster::read("roster.csv".as_ref())?;
//! for student in Class::new(&download.submissions, Some(&roster)).students {
//!     if let Some(submission) = student.submissions.first() {
//!         let choice = choose(&submission.unpack()?, game, &Starters::built_in(), None)?;
//!         println!("{}: {}", student.name, choice.file);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A student's files are only ever held in memory.

mod aliases;
mod changes;
mod choice;
mod class;
mod download;
mod error;
mod feedback;
mod folder;
mod grades;
mod listing;
mod matching;
mod person_names;
mod platforms;
mod roster;
mod sent;
mod showcase;
mod similarity;
mod spreadsheet;
mod submission;
mod versions;
mod wording;

pub use aliases::Aliases;
pub use changes::{Change, changes};
pub use choice::{Choice, choose};
pub use class::{Class, Student};
pub use download::Download;
pub use error::ClassError;
pub use feedback::{Feedback, ShownGame};
pub use folder::{Draft, GradingFolder, file_names};
pub use grades::{BaselineResult, Grade, Grades, Place, ShownNumber, Status, Unclaimed};
pub use roster::Roster;
pub use sent::{SentSource, explain};
pub use showcase::{Exhibit, FaultCount, Showcase, StudentsGame};
pub use similarity::{Likeness, Similar, similar};
pub use submission::Submission;
pub use wording::{Starters, Wording};
