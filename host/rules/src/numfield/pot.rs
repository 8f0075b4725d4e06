//! How one pot is shared out.

/// Where a pot went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// What each player receives, before paying its bet.
    pub payouts: Vec<i32>,
    /// What is left for the next pot.
    pub carry: i32,
}

/// Shares out `bets` plus `extra`, which is the carry-over and the bonus.
///
/// ```
/// let split = sutda_rules::numfield::split(&[0, 2, 2, 5], 3 + 1);
/// assert_eq!((split.payouts, split.carry), (vec![0, 3, 3, 5], 2));
/// ```
pub fn split(bets: &[i32], extra: i32) -> Split {
    let pot = bets.iter().sum::<i32>() + extra;
    let shares = |bet: &i32| bets.iter().filter(|other| (1..=*bet).contains(other)).count() as i64;
    let all_shares = bets.iter().map(shares).sum::<i64>().max(1);
    let payouts: Vec<i32> =
        bets.iter().map(|bet| (i64::from(pot) * shares(bet) / all_shares) as i32).collect();
    Split { carry: pot - payouts.iter().sum::<i32>(), payouts }
}
