//! 95% intervals for games that come in correlated groups.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::Score;

const NORMAL_95: f64 = 1.959_963_984_540_054;

/// For wins / games, given each cluster's results and how many games are played on one deal.
pub fn win_rate_interval(clusters: &[Score], games_per_deal: u64) -> [f64; 2] {
    let total: Score = clusters.iter().copied().sum();
    if total.games() == 0 {
        return [0.0, 1.0];
    }
    let rate = total.wins as f64 / total.games() as f64;
    let played = clusters.iter().filter(|cluster| cluster.games() > 0);
    let surprises: Vec<_> =
        played.map(|cluster| cluster.wins as f64 - rate * cluster.games() as f64).collect();
    share_interval(rate, total.games() as f64, &surprises, games_per_deal as f64)
}

/// For the mean score of a game, given each cluster's games and the sum of their scores. One cluster
/// shows no spread, and so gives `None`.
pub fn mean_interval(clusters: &[(u64, f64)]) -> Option<[f64; 2]> {
    let count = clusters.len() as f64;
    if count < 2.0 {
        return None;
    }
    let games: f64 = clusters.iter().map(|(games, _)| *games as f64).sum();
    let mean = clusters.iter().map(|(_, sum)| sum).sum::<f64>() / games;
    let squares: f64 =
        clusters.iter().map(|(games, sum)| (sum - mean * *games as f64).powi(2)).sum();
    let reach = student_95(count - 1.0) * (squares * count / (count - 1.0)).sqrt() / games;
    Some([mean - reach, mean + reach])
}

/// Wilson's interval, for as many independent games as would give the spread that the clusters show.
///
/// `surprises` is how far each cluster fell from what was expected of it. Two imagined samples, one
/// all won and one all lost, keep the spread above zero when every cluster is alike.
pub(super) fn share_interval(share: f64, games: f64, surprises: &[f64], sample: f64) -> [f64; 2] {
    let clusters = surprises.len() as f64;
    let (independent, z) = if clusters < 2.0 {
        (1.0, NORMAL_95)
    } else {
        let seen = surprises.iter().map(|s| s * s).sum::<f64>() * clusters / (clusters - 1.0);
        let imagined = sample * sample * (share * share + (1.0 - share) * (1.0 - share));
        let (won, lost) = (share * games + sample, (1.0 - share) * games + sample);
        (won * lost / (seen + imagined), student_95(clusters - 1.0))
    };
    let pull = z * z / independent;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    [(centre - reach).clamp(0.0, share), (centre + reach).clamp(share, 1.0)]
}

pub(crate) fn student_95(freedom: f64) -> f64 {
    StudentsT::new(0.0, 1.0, freedom).expect("there are two clusters or more").inverse_cdf(0.975)
}

#[cfg(test)]
mod tests {
    /// The mean is 5 and its standard error 1.29, for which the tables give 3.18 at 3 degrees.
    #[test]
    fn a_means_interval_is_students_and_counts_a_deal_once() {
        let scores = [2.0, 4.0, 6.0, 8.0];
        let [low, high] = super::mean_interval(&scores.map(|score| (1, score))).unwrap();
        assert!((low - 0.8915).abs() < 1e-4 && (high - 9.1085).abs() < 1e-4, "{low} to {high}");
        assert_eq!(super::mean_interval(&scores.map(|score| (2, 2.0 * score))), Some([low, high]));
        assert_eq!(super::mean_interval(&[(2, 10.0)]), None);
    }

    #[test]
    fn students_t_matches_the_tables() {
        for (freedom, expected) in [(1.0, 12.7062), (2.0, 4.3027), (10.0, 2.2281), (255.0, 1.9693)]
        {
            let found = super::student_95(freedom);
            assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
        }
    }
}
