//! Who has met whom, directly or through others.

/// Players start apart, and each meeting joins two groups.
#[derive(Clone, Debug)]
pub struct Groups {
    /// For each player, the lowest-numbered one in its group.
    leaders: Vec<usize>,
}

impl Groups {
    /// With everyone alone.
    pub fn new(players: usize) -> Groups {
        Groups { leaders: (0..players).collect() }
    }

    /// Notes that two players have met.
    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.leaders[one], self.leaders[other]);
        if one != other {
            let absorbed = self.leaders.iter_mut().filter(|leader| **leader == one.max(other));
            absorbed.for_each(|leader| *leader = one.min(other));
        }
    }

    /// Whether the two are in one group.
    pub fn are_joined(&self, one: usize, other: usize) -> bool {
        self.leaders[one] == self.leaders[other]
    }

    /// The members of each group. The largest is first, and of equals the one with the lowest player.
    pub fn members(&self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.leaders.len()];
        self.leaders.iter().enumerate().for_each(|(player, &leader)| groups[leader].push(player));
        groups.retain(|group| !group.is_empty());
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }
}
