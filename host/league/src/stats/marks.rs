//! Ratings on a scale that some fixed players set.

use super::{Rating, rounded};

/// All the ratings of one group, counted from the mean of those at the places `marks`.
///
/// Each interval gains the uncertainty of that mean. The players' errors are taken as independent, but
/// for what their zero mean ties together. So a lone mark is exactly 0.
pub fn against_marks(ratings: &[Rating], marks: &[usize]) -> Vec<Rating> {
    if marks.is_empty() {
        return ratings.to_vec();
    }
    let share = 1.0 / marks.len() as f64;
    let zero: f64 = marks.iter().map(|&mark| ratings[mark].elo * share).sum();
    let untied = ratings.len() as f64 / (ratings.len() as f64 - 1.0).max(1.0);
    let reach =
        |place: usize, end: usize| (ratings[place].interval[end] - ratings[place].elo).abs();
    let shifted = |(place, rating): (usize, &Rating)| {
        // A mark that is stronger than it seems makes everyone else weaker.
        let width = |end: usize| {
            let own = reach(place, end) * if marks.contains(&place) { 1.0 - share } else { 1.0 };
            let others = marks.iter().filter(|&&mark| mark != place);
            let others = others.map(|&mark| (reach(mark, 1 - end) * share).powi(2));
            (untied * (own.powi(2) + others.sum::<f64>())).sqrt()
        };
        let elo = rating.elo - zero;
        let interval = [elo - width(0), elo + width(1)].map(|end| rounded(end, 1));
        Rating { elo: rounded(elo, 1), interval, group: rating.group }
    };
    ratings.iter().enumerate().map(shifted).collect()
}
