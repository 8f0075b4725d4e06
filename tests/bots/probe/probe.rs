//! The same in each language: one round shows what a bot can see, and more rounds choose a fault.

use std::hint::black_box;
use std::time::{Duration, SystemTime};

use sutda_sdk::sutda::{self, Bot, GameStart, Turn, TurnStart};
use sutda_sdk::{Random, fuel_left};

#[inline(never)]
fn explode() {
    panic!("boom");
}

fn dive(depth: u32) -> u32 {
    if depth == 0 { 0 } else { black_box([black_box(dive(depth - 1)); 8])[0] }
}

#[derive(Default)]
struct Probe;

impl Bot for Probe {
    fn on_game_start(&mut self, data: &GameStart) {
        match data.rounds {
            2 => explode(),
            3 => drop(black_box(vec![1u8; 100 << 20])),
            4 => println!("{}", dive(u32::MAX)),
            _ => {}
        }
        assert!(std::fs::read_dir(".").is_err() && std::fs::File::create("probe.txt").is_err());
        assert!(std::net::TcpListener::bind("127.0.0.1:0").is_err());
        assert!(std::net::UdpSocket::bind("127.0.0.1:0").is_err());
        assert_eq!((std::env::vars().count(), std::env::args().count()), (0, 0));
        assert_eq!(std::io::stdin().lines().count(), 0);

        let fuel = fuel_left();
        std::thread::sleep(Duration::from_millis(50));
        println!("spent {}", (fuel - fuel_left()) / 1_000_000);
        println!("random {}", Random::default().bits());
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
        eprintln!("year {}", 1970 + seconds / 31_556_952);
        sutda_sdk::log("logged");
    }

    fn on_turn_start(&mut self, data: &TurnStart) -> Turn {
        data.call()
    }
}

sutda::export!(Probe);
