//! Bradley-Terry ratings on the Elo scale.

use std::collections::BTreeMap;

use super::interval::share_interval;
use super::{Cluster, Groups, Score, rounded};

const ELO_PER_LOG: f64 = 400.0 / std::f64::consts::LN_10;
/// Imagined drawn games for each player, spread over its opponents. They keep an unbeaten one finite.
const PRIOR_GAMES: f64 = 1.0;
/// Keeps the equations solvable when a player has no games.
const RIDGE: f64 = 1e-9;
const MAX_STEPS: usize = 200;
const FURTHEST_SHIFT: f64 = 30.0;

/// Some games between two players.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// Two different players.
    pub players: [usize; 2],
    /// The group of deals that the games belong to.
    pub cluster: Cluster,
    /// Of the first player.
    pub score: Score,
}

/// A player's strength. The mean of its group is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// To one decimal.
    pub elo: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
    /// Players who never met, even through others, cannot be compared. 0 is the largest group.
    pub group: usize,
}

/// All the games between two players, the imagined ones included.
#[derive(Clone, Copy)]
struct Link {
    players: [usize; 2],
    games: f64,
    points: f64,
}

/// Each player's rating, or `None` for one with no games. One sample holds `sample` of a player's
/// pairwise results: 2 for a duplicate pair, or one for each opponent at a larger table.
pub fn ratings(players: usize, meetings: &[Meeting], sample: u64) -> Vec<Option<Rating>> {
    let mut groups = Groups::new(players);
    meetings.iter().for_each(|meeting| groups.join(meeting.players[0], meeting.players[1]));
    let groups = groups.members();
    let (mut group_of, mut place_of) = (vec![0; players], vec![0; players]);
    for (group, members) in groups.iter().enumerate() {
        for (place, &player) in members.iter().enumerate() {
            (group_of[player], place_of[player]) = (group, place);
        }
    }
    let mut within = vec![Vec::new(); groups.len()];
    for meeting in meetings {
        let players = meeting.players.map(|player| place_of[player]);
        within[group_of[meeting.players[0]]].push(Meeting { players, ..*meeting });
    }
    let rate = |group: usize| group_ratings(group, groups[group].len(), &within[group], sample);
    let rated: Vec<_> = (0..groups.len()).map(rate).collect();
    (0..players).map(|player| rated[group_of[player]][place_of[player]]).collect()
}

fn group_ratings(
    group: usize,
    players: usize,
    meetings: &[Meeting],
    sample: u64,
) -> Vec<Option<Rating>> {
    let links = links(players, meetings, PRIOR_GAMES);
    let (strengths, covariance) = fit(players, &links);

    let mut surprises = vec![BTreeMap::<Cluster, f64>::new(); players];
    for Meeting { players: [a, b], cluster, score } in meetings.iter().copied() {
        let surprise = score.points() - score.games() as f64 * chance(strengths[a] - strengths[b]);
        *surprises[a].entry(cluster).or_default() += surprise;
        *surprises[b].entry(cluster).or_default() -= surprise;
    }
    let mut leads = vec![Vec::new(); players];
    for Link { players: [a, b], games, .. } in links {
        leads[a].push((strengths[a] - strengths[b], games));
        leads[b].push((strengths[b] - strengths[a], games));
    }

    let rating = |player: usize| {
        let surprises: Vec<_> = surprises[player].values().copied().collect();
        let shifts = shifts(&leads[player], &surprises, sample, covariance[player][player])?;
        let elo = |shift: f64| rounded((strengths[player] + shift) * ELO_PER_LOG, 1);
        Some(Rating { elo: elo(0.0), interval: shifts.map(elo), group })
    };
    (0..players).map(rating).collect()
}

/// The fit alone, in natural logarithms, with `prior` imagined draws for each player.
pub fn log_strengths(players: usize, meetings: &[Meeting], prior: f64) -> Vec<f64> {
    fit(players, &links(players, meetings, prior)).0
}

/// Each rank within its group: 1 is best, and equal ratings share a rank.
pub fn ranks(ratings: &[Rating]) -> Vec<u32> {
    let rank = |mine: &Rating| {
        let better =
            ratings.iter().filter(|other| other.group == mine.group && other.elo > mine.elo);
        1 + better.count() as u32
    };
    ratings.iter().map(rank).collect()
}

/// How far a player's strength could move before its share of points left that share's interval.
///
/// Unlike a symmetric interval this stays honest for an unbeaten player. It holds the opponents
/// still, so it is then scaled by what their own uncertainty and the zero mean add.
fn shifts(leads: &[(f64, f64)], surprises: &[f64], sample: u64, variance: f64) -> Option<[f64; 2]> {
    let games: f64 = leads.iter().map(|(_, games)| games).sum();
    let share =
        |shift: f64| leads.iter().map(|(lead, n)| n * chance(lead + shift)).sum::<f64>() / games;
    let information: f64 = leads.iter().map(|(lead, n)| n * chance(*lead) * chance(-lead)).sum();
    let scale = (variance * information).sqrt();
    let shift_to =
        |goal| scale * bisect(-FURTHEST_SHIFT, FURTHEST_SHIFT, |shift| share(shift) < goal);
    (games > 0.0).then(|| share_interval(share(0.0), games, surprises, sample as f64).map(shift_to))
}

/// Where `is_below` turns false.
pub(super) fn bisect(mut low: f64, mut high: f64, is_below: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        if is_below(middle) { low = middle } else { high = middle }
    }
    (low + high) / 2.0
}

fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

fn links(players: usize, meetings: &[Meeting], prior: f64) -> Vec<Link> {
    let mut totals = BTreeMap::<[usize; 2], Score>::new();
    for Meeting { players: [a, b], score, .. } in meetings.iter().copied() {
        let (pair, score) = if a < b { ([a, b], score) } else { ([b, a], score.reversed()) };
        *totals.entry(pair).or_default() += score;
    }
    let mut opponents = vec![0u32; players];
    totals.keys().flatten().for_each(|&player| opponents[player] += 1);
    let link = |(players @ [a, b], score): ([usize; 2], Score)| {
        let imagined = prior / f64::from(opponents[a].min(opponents[b]));
        Link {
            players,
            games: score.games() as f64 + imagined,
            points: score.points() + imagined / 2.0,
        }
    };
    totals.into_iter().map(link).collect()
}

/// Newton's method. It returns the strengths, and their covariance if all games were independent.
fn fit(players: usize, links: &[Link]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let mut has_played = vec![0.0; players];
    links.iter().flat_map(|link| link.players).for_each(|player| has_played[player] = 1.0);
    let count = has_played.iter().sum::<f64>().max(1.0);
    // Adding this to the information pins the mean, and taking it from the inverse undoes that.
    let mean_term = |a: usize, b: usize| has_played[a] * has_played[b] / count;

    let mut strengths = vec![0.0; players];
    let mut inverse = Vec::new();
    for _ in 0..MAX_STEPS {
        let row =
            |a| (0..players).map(|b| mean_term(a, b) + if a == b { RIDGE } else { 0.0 }).collect();
        let mut information: Vec<Vec<f64>> = (0..players).map(row).collect();
        let mut surplus = vec![0.0; players];
        for &Link { players: [a, b], games, points } in links {
            let expected = chance(strengths[a] - strengths[b]);
            let weight = games * expected * (1.0 - expected);
            for (me, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                surplus[me] += sign * (points - games * expected);
                information[me][me] += weight;
                information[me][other] -= weight;
            }
        }
        inverse = inverted(information);
        let step: Vec<f64> =
            inverse.iter().map(|row| row.iter().zip(&surplus).map(|(a, b)| a * b).sum()).collect();
        let longest = step.iter().fold(0.0, |most: f64, part| most.max(part.abs()));
        strengths
            .iter_mut()
            .zip(step)
            .for_each(|(strength, part)| *strength += part / longest.max(1.0));
        if longest < 1e-7 {
            break;
        }
    }
    for (a, row) in inverse.iter_mut().enumerate() {
        row.iter_mut().enumerate().for_each(|(b, cell)| *cell -= mean_term(a, b));
    }
    (strengths, inverse)
}

/// Gauss-Jordan in place. The matrix is positive definite, so it needs no pivoting.
fn inverted(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let scale = 1.0 / std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell *= scale);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}
