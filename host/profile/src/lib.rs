//! Where a bot's fuel went. The sandbox fills a [`Profile`] with samples, and it gives the costs by
//! function and by line, and a page with a flame graph. No I/O and no WebAssembly.
//!
//! ```
//! use sutda_profile::{Call, Function, Profile};
//!
//! let mut profile = Profile::default();
//! let [think, search] = ["think", "search"].map(|name| profile.site(Call::of(Function::named(name))));
//! profile.add(&[search, think], 900);
//! profile.add(&[think], 100);
//! let costs = profile.functions();
//! assert_eq!((&*costs[0].function.name, costs[0].fuel), ("search", 900));
//! assert_eq!((costs[1].fuel, costs[1].total_fuel), (100, 1000));
//! ```

mod costs;
mod flame;
mod page;
mod samples;

pub use costs::{FunctionCost, LineCost};
pub use page::Page;
pub use samples::{Call, Function, Profile, Site};
