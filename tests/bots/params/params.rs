//! The same in each compiled language: it logs a parameter of each type, and what one call costs.

use std::hint::black_box;

use sutda_sdk::sutda::{self, Bot, GameStart, Turn, TurnStart};
use sutda_sdk::{fuel_left, log, param};

struct Params {
    early: i32,
}

impl Default for Params {
    fn default() -> Params {
        Params { early: param("EARLY", 7) }
    }
}

impl Bot for Params {
    fn on_game_start(&mut self, _data: &GameStart) {
        println!("EARLY {}", self.early);
        println!("REAL {}", param("REAL", 0.5_f64).to_bits());
        println!("SHORT {}", param("SHORT", 0.5_f32).to_bits());
        println!("WHOLE {}", param("WHOLE", 3));
        println!("LONG {}", param("LONG", 4_i64));
        println!("FLAG {}", param("FLAG", true));
        println!("TEXT {}", param("TEXT", "plain"));
        log(&format!("getenv {}", std::env::var("TEXT").as_deref().unwrap_or("nothing")));

        let before = fuel_left();
        for _ in 0..100 {
            black_box(param(black_box("REAL"), 0.5));
        }
        println!("cost {}", (before - fuel_left()) / 100);
    }

    fn on_turn_start(&mut self, data: &TurnStart) -> Turn {
        data.call()
    }
}

sutda::export!(Params);
