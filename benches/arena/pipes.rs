//! The usual arena: our rules, a process for each bot and game, and a line for each hook. Only a move
//! is answered or waited for, and other lines travel with the next move's, so that they wake no bot.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use sutda_rules::sutda::{
    self, GameEnd, GameStart, Player, RoundEnd, RoundStart, Sutda, Turn, TurnStart,
};
use sutda_rules::{Purpose, Referee, Seat, Seed, Settings, Stop};

use crate::common::{Ran, Running};

struct Piped {
    process: Running,
    unsent: String,
    answers: BufReader<ChildStdout>,
}

/// The better of two ways, so as not to flatter the product: small bots answer sooner on the host's
/// own core, and Node starts sooner with a second one.
pub fn rate(games: u32, bot: &(dyn Fn() -> Command + Sync)) -> f64 {
    let pinned = || {
        let thread = std::fs::read_link("/proc/thread-self").unwrap();
        Ran::of(Command::new("taskset").args(["-cp", "0"]).arg(thread.file_name().unwrap())).ok();
        unpinned_rate(games, bot)
    };
    std::thread::scope(|scope| scope.spawn(pinned).join().unwrap()).max(unpinned_rate(games, bot))
}

fn unpinned_rate(games: u32, bot: &dyn Fn() -> Command) -> f64 {
    let settings =
        Settings::parse(&sutda::Sutda::info(), Purpose::Practice, ["money=10000"]).unwrap();
    let game = |number: u32| {
        let [one, other] = &mut [(); 2].map(|()| {
            let mut child = bot().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            let answers = BufReader::new(child.stdout.take().unwrap());
            Piped { process: Running(child), unsent: String::new(), answers }
        });
        let played =
            Sutda::play(&settings, &Seed::new(number.to_string()), &mut [one, other]).unwrap();
        assert_eq!((played.rounds.len(), played.faults), (200, vec![None, None]));
    };
    f64::from(games) / crate::seconds(|| (0..games).for_each(game))
}

impl Piped {
    fn ask(&mut self, hook: &str, data: Value) -> Value {
        self.tell(hook, data).unwrap();
        self.send();
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn tell(&mut self, hook: &str, data: Value) -> Result<(), Stop> {
        self.unsent += &format!("{hook} {data}\n");
        Ok(())
    }

    fn send(&mut self) {
        self.process.0.stdin.as_mut().unwrap().write_all(self.unsent.as_bytes()).unwrap();
        self.unsent.clear();
    }
}

impl Seat for Piped {}

impl Player for Piped {
    fn on_game_start(&mut self, data: GameStart) -> Result<(), Stop> {
        self.tell("onGameStart", json!({"my_money": data.my_money, "op_money": data.op_money}))
    }

    fn on_round_start(&mut self, data: RoundStart) -> Result<(), Stop> {
        self.tell(
            "onRoundStart",
            json!({"my_money": data.my_money, "my_cards": data.my_cards.numbers()}),
        )
    }

    fn on_turn_start(&mut self, data: TurnStart) -> Result<Turn, Stop> {
        let bet = data.op_turn_result.map(|turn| json!({"action": "raise", "money": turn.money}));
        let answer = self.ask(
            "onTurnStart",
            json!({"my_cards": data.my_cards.numbers(), "op_turn_result": bet}),
        );
        let action = serde_json::from_value(answer["action"].clone()).unwrap();
        Ok(Turn { action, money: answer["money"].as_u64().unwrap() as u32 })
    }

    fn on_round_end(&mut self, data: RoundEnd) -> Result<(), Stop> {
        self.tell(
            "onRoundEnd",
            json!({"win": if data.won { 1 } else { -1 }, "my_money": data.my_money}),
        )
    }

    fn on_game_end(&mut self, data: GameEnd) -> Result<(), Stop> {
        self.tell("onGameEnd", json!({"win": data.result as i8}))?;
        self.send();
        Ok(())
    }
}
