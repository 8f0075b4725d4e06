//! What one step of a plug-in game costs, against a turn of the built-in Numfield.

use crate::common::{Workdir, repo};
use crate::speed::PAIRS;
use crate::{compare, seconds};

const STEPS: u32 = 200;
/// Referees that do nothing but count their steps.
const IDLE: [(&str, &str); 2] = [
    (
        "referee.js",
        "let left = STEPS;
const start = () => ({ ask: [0, 0] });
const next = () => (--left ? start() : { scores: [0, 0] });",
    ),
    (
        "referee.py",
        "left = STEPS
def start(setup): return {'ask': [0, 0]}
def next(moves):
    global left
    left -= 1
    return start(None) if left else {'scores': [0, 0]}",
    ),
];

pub fn cost_of_a_step() {
    let dir = Workdir::new();
    dir.write("typed.js", "const initial_turn = () => 1, turn = initial_turn;");
    dir.write("general.js", "const act = () => 1;");
    let micros = |bot: &str, game: &str, games: u32| {
        let line = format!("match {bot} {bot} --game {game} --games {games} --jobs 1");
        seconds(|| dir.run(&line).ok().len()) * 1e6 / f64::from(games * STEPS)
    };
    let against_built_in = |what: &str, game: &str| {
        let record = dir.json(&format!("play general.js general.js --game {game}"));
        assert_eq!(record["rounds"].as_array().unwrap().len(), STEPS as usize);
        let (plug_in, built_in) =
            (|| micros("general.js", game, 100), || micros("typed.js", "numfield", 1000));
        compare(what, "µs a step", PAIRS, plug_in, built_in);
    };
    against_built_in("Numfield as a plug-in", &repo("tests/games/numfield"));
    for (file, referee) in IDLE {
        let game = file.replace('.', "-");
        dir.write(&format!("{game}/game.toml"), "name = 'idle'\nseats = 2");
        dir.write(&format!("{game}/rules.md"), "Nothing happens.");
        dir.write(&format!("{game}/{file}"), referee.replace("STEPS", &STEPS.to_string()));
        against_built_in(&format!("An idle {file}"), &game);
    }
}
