//! A bot for a plug-in game, whose rules say what a view and a move hold.

use sutda_sdk::Random;
use sutda_sdk::plugin::{self, Bot, Value, json};

/// Each game starts with a fresh one.
#[derive(Default)]
struct Mine {
    random: Random,
}

impl Bot for Mine {
    fn act(&mut self, view: Value) -> Value {
        // Many games list the legal moves. If yours does not, start from what this prints.
        let Some(legal) = view["legal"].as_array().filter(|legal| !legal.is_empty()) else {
            println!("{view}");
            return json!(0);
        };
        legal[self.random.below(legal.len() as u32) as usize].clone()
    }
}

plugin::export!(Mine);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn makes_the_only_legal_move() {
        assert_eq!(Mine::default().act(json!({"legal": [{"take": 2}]})), json!({"take": 2}));
    }
}
