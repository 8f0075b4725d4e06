//! What differs between Linux, macOS and Windows, so that no other crate has to ask which it is on.
//!
//! [`process`], [`files`] and [`shell`] say what is promised. `unix.rs` and `windows.rs` keep those
//! promises, with the same functions in the same order. docs/systems.md lists what a user can notice.
//!
//! ```no_run
//! use sutda_system::files::{self, Readers};
//!
//! files::create_private_folder("secrets".as_ref())?;
//! files::replace("secrets/token".as_ref(), b"7", Readers::Owner)?;
//! # Ok::<(), std::io::Error>(())
//! ```

pub mod files;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;
pub mod process;
pub mod shell;
