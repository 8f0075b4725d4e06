//! A profile as two lists: by function and by line.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::{Function, Profile};

/// What one function cost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FunctionCost {
    /// Which.
    #[serde(flatten)]
    pub function: Function,
    /// Spent in the function itself.
    pub fuel: u64,
    /// Spent in it and in all that it called.
    pub total_fuel: u64,
}

/// What one line of a script cost, without the author's functions that it called.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LineCost {
    /// As faults name it.
    pub file: String,
    /// Counts from 1.
    pub line: u32,
    /// The name of the function that spent the most there.
    pub function: String,
    /// Spent on the line.
    pub fuel: u64,
}

impl Profile {
    /// The costliest first, by their own fuel.
    pub fn functions(&self) -> Vec<FunctionCost> {
        let mut costs = BTreeMap::<&Function, (u64, u64)>::new();
        for (calls, fuel) in self.stacks() {
            costs.entry(&calls[0].function).or_default().0 += fuel;
            for function in BTreeSet::from_iter(calls.iter().map(|call| &call.function)) {
                costs.entry(function).or_default().1 += fuel;
            }
        }
        let cost = |(function, (fuel, total_fuel)): (&Function, _)| FunctionCost {
            function: function.clone(),
            fuel,
            total_fuel,
        };
        let mut costs: Vec<_> = costs.into_iter().map(cost).collect();
        costs.sort_by_key(|cost| Reverse((cost.fuel, cost.total_fuel)));
        costs
    }

    /// The costliest first. A compiled bot has none.
    pub fn lines(&self) -> Vec<LineCost> {
        let mut lines = BTreeMap::<(&str, u32), BTreeMap<&str, u64>>::new();
        for (calls, fuel) in self.stacks() {
            let Function { name, file, .. } = &calls[0].function;
            if let Some(place) = file.as_deref().zip(calls[0].line) {
                *lines.entry(place).or_default().entry(name).or_default() += fuel;
            }
        }
        let cost = |((file, line), functions): ((&str, u32), BTreeMap<&str, u64>)| {
            let (&function, _) = functions.iter().max_by_key(|(_, fuel)| **fuel)?;
            let fuel = functions.values().sum();
            Some(LineCost { file: file.to_owned(), line, function: function.to_owned(), fuel })
        };
        let mut costs: Vec<_> = lines.into_iter().filter_map(cost).collect();
        costs.sort_by_key(|cost| Reverse(cost.fuel));
        costs
    }
}
