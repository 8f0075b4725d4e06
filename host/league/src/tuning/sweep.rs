//! How the bot did across one parameter's range, whatever the others were at the time.

use super::Range;

const BANDS: usize = 12;

/// The games of a search, by the value that one parameter had.
#[derive(Clone, Debug, PartialEq)]
pub struct Landscape {
    /// Of equal width, from the low end up.
    pub bands: Vec<Band>,
}

/// The games in one part of a range.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Band {
    /// How many.
    pub games: u64,
    sum: f64,
}

impl Band {
    /// Of their merits' values, if there were any.
    pub fn mean(self) -> Option<f64> {
        (self.games > 0).then(|| self.sum / self.games as f64)
    }
}

impl Landscape {
    pub(super) fn of(range: &Range) -> Landscape {
        let bands = range.count().map_or(BANDS, |count| BANDS.min(count as usize));
        Landscape { bands: vec![Band::default(); bands] }
    }

    pub(super) fn add(&mut self, position: f64, value: f64) {
        let last = self.bands.len() - 1;
        let band = last.min((position * self.bands.len() as f64) as usize);
        self.bands[band].games += 1;
        self.bands[band].sum += value;
    }

    /// The lowest and the highest mean of a band.
    pub fn extremes(&self) -> [f64; 2] {
        let means = || self.bands.iter().filter_map(|band| band.mean());
        [means().fold(f64::INFINITY, f64::min), means().fold(f64::NEG_INFINITY, f64::max)]
    }
}
