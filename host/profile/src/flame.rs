//! A profile as the bars of a flame graph.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Function, Profile};

/// A bar with less than one part in this many would be thinner than a pixel.
const FINEST_SHARE: u64 = 2000;

/// One function, as reached through one chain of callers.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Bar<'a> {
    pub function: &'a Function,
    /// How many callers it has.
    pub depth: usize,
    /// The fuel of all that lies to its left.
    pub start: u64,
    pub fuel: u64,
}

#[derive(Default)]
struct Tree<'a> {
    fuel: u64,
    callees: BTreeMap<&'a Function, Tree<'a>>,
}

/// Each bar comes before its callees, and those go from the costliest down.
pub(crate) fn bars(profile: &Profile) -> Vec<Bar<'_>> {
    let mut root = Tree::default();
    for (calls, fuel) in profile.stacks() {
        let mut tree = &mut root;
        for call in calls.iter().rev() {
            tree = tree.callees.entry(&call.function).or_default();
            tree.fuel += fuel;
        }
    }
    let mut bars = Vec::new();
    root.lay_out(0, 0, profile.fuel() / FINEST_SHARE, &mut bars);
    bars
}

impl<'a> Tree<'a> {
    fn lay_out(self, depth: usize, mut start: u64, least: u64, bars: &mut Vec<Bar<'a>>) {
        let mut callees = Vec::from_iter(self.callees);
        callees.sort_by_key(|(_, tree)| Reverse(tree.fuel));
        for (function, tree) in callees.into_iter().take_while(|(_, tree)| tree.fuel >= least) {
            let fuel = tree.fuel;
            bars.push(Bar { function, depth, start, fuel });
            tree.lay_out(depth + 1, start, least, bars);
            start += fuel;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Call;

    #[test]
    fn callees_lie_within_their_caller_and_recursion_is_one_bar() {
        let mut profile = Profile::default();
        let [top, small, deep] =
            ["top", "small", "deep"].map(|name| profile.site(Call::of(Function::named(name))));
        profile.add(&[top], 5);
        profile.add(&[small, top], 10);
        profile.add(&[deep, deep, deep, top], 30);
        profile.add(&[small, deep, top], 20);
        let bars = bars(&profile);
        let laid = bars.iter().map(|bar| (&*bar.function.name, bar.depth, bar.start, bar.fuel));
        assert_eq!(
            Vec::from_iter(laid),
            [("top", 0, 0, 65), ("deep", 1, 0, 50), ("small", 2, 0, 20), ("small", 1, 50, 10)]
        );
    }
}
