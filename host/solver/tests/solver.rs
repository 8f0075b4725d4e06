//! The method against Kuhn poker's known figures, and the committed table against the method.

use sutda_solver::{BettingTree, Node, quality, solve, table};

const COMMITTED: &[u8] = include_bytes!("../../../bots/sutda/built-in/solver.table");

fn kuhn_poker() -> BettingTree {
    let decision =
        |player, children: [usize; 2]| Node::Decision { player, children: children.to_vec() };
    let nodes = vec![
        Node::End([-1.0, 1.0]),  // check, check
        Node::End([-1.0, -1.0]), // check, bet, fold
        Node::End([-2.0, 2.0]),  // check, bet, call
        decision(0, [1, 2]),
        decision(1, [0, 3]),
        Node::End([1.0, 1.0]),  // bet, fold
        Node::End([-2.0, 2.0]), // bet, call
        decision(1, [5, 6]),
        decision(0, [4, 7]),
    ];
    BettingTree {
        nodes,
        first_wins: (0..3).map(|a| (0..3).map(|b| (a != b).then_some(a > b)).collect()).collect(),
    }
}

#[test]
fn kuhn_poker_has_its_known_figures() {
    let game = kuhn_poker();
    assert!((game.exploitability(&game.uniform()) - 0.4583).abs() < 5e-5);
    let strategy = solve(&game, 5000);
    assert!((game.value(&strategy) + 1.0 / 18.0).abs() < 1e-5);
    assert!(game.exploitability(&strategy) < 1e-4);
}

#[test]
fn a_best_response_gains_under_a_hundredth_of_a_coin() {
    let gain = quality(COMMITTED).exploitability;
    assert!((0.0..0.01).contains(&gain), "{gain}");
}

#[test]
fn solving_again_gives_the_committed_table() {
    assert!(table() == COMMITTED, "run `cargo xtask solve`, then `cargo xtask embed`");
}
