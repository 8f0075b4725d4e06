//! Zero-sum betting games for two, in which each player holds one of a few private hands.

/// A place in the betting. Payoffs are the first player's.
pub enum Node {
    /// A player picks one of the children, which are indices into [`BettingTree::nodes`].
    Decision {
        /// 0 or 1.
        player: usize,
        /// One for each move.
        children: Vec<usize>,
    },
    /// The payoff if the first player's hand is the worse, and if it is the better.
    End([f64; 2]),
}

/// The betting tree, and how hands are dealt and compared.
pub struct BettingTree {
    /// Children come before their parents, so the root is last.
    pub nodes: Vec<Node>,
    /// For each hand of the first player and then of the second, whether the first is the better.
    /// `None` if they cannot be dealt together; all other deals are equally likely.
    pub first_wins: Vec<Vec<Option<bool>>>,
}

/// By node, then move, then hand: the chance of that move. Empty at an end.
pub type Strategy = Vec<Vec<Vec<f64>>>;

impl BettingTree {
    pub(crate) fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    pub(crate) fn hands(&self) -> usize {
        self.first_wins.len()
    }

    /// Shaped like a strategy, with `fill(moves)` in every cell.
    pub(crate) fn cells(&self, fill: impl Fn(usize) -> f64) -> Strategy {
        let node = |node: &Node| match node {
            Node::Decision { children, .. } => {
                vec![vec![fill(children.len()); self.hands()]; children.len()]
            }
            Node::End(_) => Vec::new(),
        };
        self.nodes.iter().map(node).collect()
    }

    /// Every move equally often.
    pub fn uniform(&self) -> Strategy {
        self.cells(|moves| 1.0 / moves as f64)
    }

    /// What the first player makes when both follow `strategy`.
    pub fn value(&self, strategy: &Strategy) -> f64 {
        self.mean(0, strategy, &|node, values| expected(&strategy[node], &values))
    }

    /// What an exact best response makes against `strategy`, on average over the two seats.
    pub fn exploitability(&self, strategy: &Strategy) -> f64 {
        let best = |_, values: Vec<Vec<f64>>| {
            (0..self.hands())
                .map(|hand| values.iter().map(|of| of[hand]).fold(f64::MIN, f64::max))
                .collect()
        };
        (self.mean(0, strategy, &best) + self.mean(1, strategy, &best)) / 2.0
    }

    fn mean(
        &self,
        me: usize,
        strategy: &Strategy,
        decide: &dyn Fn(usize, Vec<Vec<f64>>) -> Vec<f64>,
    ) -> f64 {
        let deals = self.first_wins.iter().flatten().flatten().count();
        let values =
            self.walk(self.root(), me, strategy, &vec![1.0; self.hands()], &mut |node, values| {
                decide(node, values)
            });
        values.iter().sum::<f64>() / deals as f64
    }

    /// What each of my hands makes from `node` on, summed over the opponent's hands, each weighted by
    /// its chance `reach` of playing to here. At my own nodes `decide` combines my moves' values.
    pub(crate) fn walk(
        &self,
        node: usize,
        me: usize,
        strategy: &Strategy,
        reach: &[f64],
        decide: &mut dyn FnMut(usize, Vec<Vec<f64>>) -> Vec<f64>,
    ) -> Vec<f64> {
        match &self.nodes[node] {
            Node::End(payoffs) => {
                (0..self.hands()).map(|hand| self.at_end(me, hand, payoffs, reach)).collect()
            }
            Node::Decision { player, children } if *player == me => {
                let values = children
                    .iter()
                    .map(|&child| self.walk(child, me, strategy, reach, decide))
                    .collect();
                decide(node, values)
            }
            Node::Decision { children, .. } => {
                let mut total = vec![0.0; self.hands()];
                for (&child, chances) in children.iter().zip(&strategy[node]) {
                    let values = self.walk(child, me, strategy, &product(reach, chances), decide);
                    total.iter_mut().zip(values).for_each(|(total, value)| *total += value);
                }
                total
            }
        }
    }

    fn at_end(&self, me: usize, hand: usize, payoffs: &[f64; 2], reach: &[f64]) -> f64 {
        let against = |(other, reach): (usize, &f64)| {
            let (first, second, sign) =
                if me == 0 { (hand, other, 1.0) } else { (other, hand, -1.0) };
            self.first_wins[first][second]
                .map_or(0.0, |wins| sign * reach * payoffs[usize::from(wins)])
        };
        reach.iter().enumerate().map(against).sum()
    }
}

pub(crate) fn product(one: &[f64], other: &[f64]) -> Vec<f64> {
    one.iter().zip(other).map(|(a, b)| a * b).collect()
}

/// By hand: each move's value times its chance.
pub(crate) fn expected(chances: &[Vec<f64>], values: &[Vec<f64>]) -> Vec<f64> {
    (0..values[0].len())
        .map(|hand| chances.iter().zip(values).map(|(c, v)| c[hand] * v[hand]).sum())
        .collect()
}
