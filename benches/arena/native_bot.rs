//! Plays like level1 against itself, over pipes. The benchmark compiles it on its own.

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        match (line.starts_with("onTurnStart"), line.ends_with("null}")) {
            (true, true) => println!(r#"{{"action":"raise","money":1}}"#),
            (true, false) => println!(r#"{{"action":"call","money":1}}"#),
            (false, _) => {}
        }
    }
}
