//! Samples of a bot's calls, each weighted with the fuel that it stands for.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::Serialize;

/// One function of a bot. All its text is the author's.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Function {
    /// As near as can be to how its source spells it.
    pub name: String,
    /// Known only in a script.
    pub file: Option<String>,
    /// Where it begins.
    pub line: Option<u32>,
}

/// A running function, and how far it has come.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// What runs.
    pub function: Function,
    /// The line that it has reached, in a script.
    pub line: Option<u32>,
}

/// A [`Call`] by its number in one [`Profile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site(u32);

/// The fuel of any number of games, by the calls that were running when it was spent.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    calls: Vec<Call>,
    sites: HashMap<Call, Site>,
    /// Innermost call first.
    stacks: BTreeMap<Vec<Site>, u64>,
}

impl Function {
    /// A function with no known place.
    pub fn named(name: impl Into<String>) -> Function {
        Function { name: name.into(), file: None, line: None }
    }

    /// Such as `bot.js:12`, or nothing.
    pub fn place(&self) -> String {
        self.at(self.line).unwrap_or_default()
    }

    fn at(&self, line: Option<u32>) -> Option<String> {
        Some(format!("{}:{}", self.file.as_ref()?, line?))
    }
}

impl Call {
    /// A call at no known line.
    pub fn of(function: Function) -> Call {
        Call { function, line: None }
    }

    /// Such as `bot.js:14`.
    pub fn place(&self) -> Option<String> {
        self.function.at(self.line)
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.function.name)?;
        self.place().map_or(Ok(()), |place| write!(f, " ({place})"))
    }
}

impl Profile {
    /// The number by which [`Profile::add`] knows this call.
    pub fn site(&mut self, call: Call) -> Site {
        *self.sites.entry(call).or_insert_with_key(|call| {
            self.calls.push(call.clone());
            Site(self.calls.len() as u32 - 1)
        })
    }

    /// Books fuel to these calls, of which the innermost is first. A function that calls itself
    /// counts once, so that a deep search makes no tower.
    ///
    /// # Panics
    /// If there is no call.
    pub fn add(&mut self, calls: &[Site], fuel: u64) {
        assert!(!calls.is_empty(), "fuel is spent somewhere");
        let mut stack = calls.to_vec();
        stack.dedup_by(|one, other| self.call(*one).function == self.call(*other).function);
        if fuel > 0 {
            *self.stacks.entry(stack).or_default() += fuel;
        }
    }

    /// Adds all of another.
    pub fn merge(&mut self, other: Profile) {
        let sites: Vec<_> = other.calls.into_iter().map(|call| self.site(call)).collect();
        for (stack, fuel) in other.stacks {
            self.add(&Vec::from_iter(stack.iter().map(|site| sites[site.0 as usize])), fuel);
        }
    }

    /// All the fuel that has been booked.
    pub fn fuel(&self) -> u64 {
        self.stacks.values().sum()
    }

    fn call(&self, site: Site) -> &Call {
        &self.calls[site.0 as usize]
    }

    /// Each different list of calls, innermost first, with its fuel.
    pub(crate) fn stacks(&self) -> impl Iterator<Item = (Vec<&Call>, u64)> {
        let calls = |stack: &[Site]| stack.iter().map(|&site| self.call(site)).collect();
        self.stacks.iter().map(move |(stack, &fuel)| (calls(stack), fuel))
    }
}
