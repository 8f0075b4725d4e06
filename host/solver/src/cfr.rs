//! Discounted CFR (Brown and Sandholm, 2019) with alpha 3/2, beta 0 and gamma 2.
//!
//! It uses only arithmetic and square roots, which give the same bits on every machine.

use crate::game::{BettingTree, Node, Strategy, expected, product};

/// The average strategy after `iterations`, which approaches an equilibrium.
pub fn solve(game: &BettingTree, iterations: u32) -> Strategy {
    let (mut regrets, mut sums) = (game.cells(|_| 0.0), game.cells(|_| 0.0));
    let mut strategy = game.uniform();
    let everyone = vec![1.0; game.hands()];
    for step in (1..=iterations).map(f64::from) {
        let kept = step * step.sqrt() / (step * step.sqrt() + 1.0);
        for me in [0, 1] {
            add_to_average(
                game,
                game.root(),
                me,
                &strategy,
                &vec![step * step; game.hands()],
                &mut sums,
            );
            game.walk(game.root(), me, &strategy, &everyone, &mut |node, values| {
                let now = expected(&strategy[node], &values);
                for (regrets, values) in regrets[node].iter_mut().zip(values) {
                    for ((regret, value), now) in regrets.iter_mut().zip(values).zip(&now) {
                        *regret += value - now;
                        *regret *= if *regret > 0.0 { kept } else { 0.5 };
                    }
                }
                now
            });
            set_in_proportion(&mut strategy, &regrets);
        }
    }
    set_in_proportion(&mut strategy, &sums);
    strategy
}

fn add_to_average(
    game: &BettingTree,
    node: usize,
    me: usize,
    strategy: &Strategy,
    weight: &[f64],
    sums: &mut Strategy,
) {
    let Node::Decision { player, children } = &game.nodes[node] else { return };
    for (choice, &child) in children.iter().enumerate() {
        if *player == me {
            let weight = product(weight, &strategy[node][choice]);
            sums[node][choice].iter_mut().zip(&weight).for_each(|(sum, part)| *sum += part);
            add_to_average(game, child, me, strategy, &weight, sums);
        } else {
            add_to_average(game, child, me, strategy, weight, sums);
        }
    }
}

/// Each hand's chances follow its positive weights, or are equal if it has none.
fn set_in_proportion(strategy: &mut Strategy, weights: &Strategy) {
    for (chances, weights) in strategy.iter_mut().zip(weights) {
        for hand in 0..weights.first().map_or(0, Vec::len) {
            let total: f64 = weights.iter().map(|of| of[hand].max(0.0)).sum();
            for (chance, weight) in chances.iter_mut().zip(weights) {
                chance[hand] = if total > 0.0 {
                    weight[hand].max(0.0) / total
                } else {
                    1.0 / weights.len() as f64
                };
            }
        }
    }
}
