//! How the bot does across one parameter's range, with the others at their best and on the same deals.

use super::{Merit, Range};

const VALUES: usize = 7;
/// A range with up to this many values has each of them tried.
const MOST_WHOLE_VALUES: f64 = 10.0;

/// What one parameter does.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// From the low end up.
    pub stops: Vec<Stop>,
    /// False if every value gave the same scores on every deal.
    pub has_effect: bool,
}

/// The games with one value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// In the range, from 0 to 1.
    pub position: f64,
    /// Of their merits' values.
    pub mean: f64,
    /// Twice the standard error of its difference from the mean of all stops.
    pub reach: f64,
}

impl Sweep {
    /// Where a sweep of this range stops.
    pub(super) fn positions(range: &Range) -> Vec<f64> {
        match range.count().filter(|&count| count <= MOST_WHOLE_VALUES) {
            Some(count) => {
                (0..count as u32).map(|value| (f64::from(value) + 0.5) / count).collect()
            }
            None => (0..VALUES).map(|stop| stop as f64 / (VALUES - 1) as f64).collect(),
        }
    }

    /// `merits` has a list for each position, with one merit for each of two deals or more.
    pub(super) fn of(positions: &[f64], merits: &[Vec<Merit>]) -> Sweep {
        let luck = |deal: usize| mean(merits.iter().map(|all| all[deal].value));
        let stop = |(&position, own): (&f64, &Vec<Merit>)| {
            let leads = own.iter().enumerate().map(|(deal, merit)| merit.value - luck(deal));
            let lead = mean(leads.clone());
            let variance = mean(leads.map(|one| (one - lead).powi(2))) / (own.len() - 1) as f64;
            Stop {
                position,
                mean: mean(own.iter().map(|it| it.value)),
                reach: 2.0 * variance.sqrt(),
            }
        };
        Sweep {
            stops: positions.iter().zip(merits).map(stop).collect(),
            has_effect: merits.iter().any(|own| *own != merits[0]),
        }
    }

    /// The lowest and the highest of all these sweeps, errors included. On one scale, a weak
    /// parameter looks flat.
    pub fn scale(sweeps: &[Sweep]) -> [f64; 2] {
        let stops = || sweeps.iter().flat_map(|sweep| &sweep.stops);
        let low = stops().map(|stop| stop.mean - stop.reach).fold(f64::INFINITY, f64::min);
        [low, stops().map(|stop| stop.mean + stop.reach).fold(f64::NEG_INFINITY, f64::max)]
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len();
    values.sum::<f64>() / count as f64
}
