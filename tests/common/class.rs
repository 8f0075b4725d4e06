//! A made-up class, as Moodle hands out its work.

use std::io::{Cursor, Write};

use serde_json::Value;
use sutda_rules::Catalogue;
use sutda_toolchains::Language;

use super::{Workdir, skip};

pub const SECRET: &str = "the answers are 3 and 8";
/// It doubles its work with each step, and never gets deep enough for the compiler to give up.
pub const ENDLESS_TEMPLATE: &str = "#include \"sutda.h\"
template <int N, class T> struct Left {};
template <int N, class T> struct Right {};
template <int N, class T> struct Tree {
    static const int size = Tree<N - 1, Left<N, T>>::size ^ Tree<N - 1, Right<N, T>>::size;
};
template <class T> struct Tree<0, T> { static const int size = 1; };
sutda_turn on_turn_start(const sutda_turn_start *data) { return sutda_raise(data, Tree<60, int>::size); }
";
/// A bot of a student's own, and long enough to be recognised.
pub const READER: &str = "let seen = 0, raises = 0, folds = 0;
function strength(data) {
  const beaten = sutda.wins(data.my_cards, data.op_card);
  return beaten / 17 + (raises > seen / 2 ? 0.1 : -0.05);
}
function onTurnStart(data) {
  const mine = strength(data);
  if (data.op_turn_result && data.op_turn_result.money > 4) raises += 1;
  const price = Math.min(data.pot, data.my_money) / Math.max(1, data.my_money);
  if (mine > 0.92 && folds < 50) return sutda.raise(data, 2 + Math.floor(mine * 6));
  for (const level of [0.1, 0.3, 0.6]) {
    if (price < level && mine > level + 0.2) return sutda.call(data);
  }
  folds += 1;
  return sutda.die();
}
function onRoundEnd() { seen += 1; }
";

const GIVEN_NAMES: [&str; 20] = [
    "Ana", "Ben", "Cho", "Dan", "Eve", "Fay", "Gil", "Hye", "Ian", "Joy", "Kai", "Leo", "Mia",
    "Noa", "Oli", "Pia", "Ray", "Sam", "Tia", "Uma",
];
const SURNAMES: [&str; 20] = [
    "Ahn", "Bae", "Choi", "Do", "Eom", "Gang", "Han", "Im", "Jang", "Kim", "Lee", "Min", "Nam",
    "Oh", "Park", "Ryu", "Seo", "Tak", "Woo", "Yun",
];

/// A different one for each of 400 numbers.
pub fn name(number: usize) -> String {
    format!("{} {}", GIVEN_NAMES[number % 20], SURNAMES[(number + number / 20) % 20])
}

/// The starter with two figures changed, differently for each of 400 numbers.
pub fn tweaked(language: &str, number: usize) -> String {
    let starter = Language::named(language).unwrap().starter(Catalogue::built_in().default_game());
    let (raise, call) = (4 + number / 10, 2 + number % 10);
    let with_raise = ["data, 3)", "raise(3)", "Raise(3)", "raise_to(3)"]
        .iter()
        .fold(starter.to_owned(), |text, old| {
            text.replacen(old, &old.replace('3', &raise.to_string()), 1)
        });
    with_raise.replace(">= 6", &format!(">= {call}")).replace(" 6.. =>", &format!(" {call}.. =>"))
}

pub fn zip_of<Name: AsRef<str>, Bytes: AsRef<[u8]>>(files: &[(Name, Bytes)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn moodle_folder(number: usize) -> String {
    format!("{}_{}_assignsubmission_file_", name(number), 100 + number)
}

/// False, with a skip noted, if this machine cannot build one of the languages in isolation.
pub fn can_build_isolated(languages: &[&str]) -> bool {
    let dir = Workdir::new();
    languages.iter().all(|language| {
        dir.run(&format!("new {language} --lang {language}")).ok();
        let built = dir.run(&format!("build --isolated {language}"));
        let lacks =
            ["is missing. Install it", "cannot isolate"].iter().any(|it| built.stderr.contains(it));
        match lacks {
            true => skip(&format!("isolated builds: {}", built.stderr.trim().replace('\n', " "))),
            false => drop(built.ok()),
        }
        !lacks
    })
}

/// A Rust project whose `build.rs` has this body.
pub fn with_build_script(body: &str) -> [(&'static str, String); 3] {
    [
        ("Cargo.toml", include_str!("../../guest-sdk/rust/starters/Cargo.toml.tmpl").to_owned()),
        ("src/lib.rs", tweaked("rust", 1)),
        ("build.rs", format!("fn main() {{ {body} }}")),
    ]
}

/// It stops the build with all that it could find of the test's own file, variable and port.
pub fn prying_script(dir: &Workdir, port: u16) -> String {
    format!(
        "panic!(\"file: {{:?}}, variable: {{:?}}, connected: {{}}\", std::fs::read_to_string({:?}).ok(), \
         std::env::var(\"ANSWERS\").ok(), std::net::TcpStream::connect((\"127.0.0.1\", {port})).is_ok());",
        dir.path("answers.txt")
    )
}

/// Writes `download.zip`, `roster.csv` and `answers.txt`. Students 0 to 28 can play, 29 to 36 cannot,
/// and 37 to 39 send nothing.
pub fn write_class_of_40(dir: &Workdir, port: u16) {
    let one = |file: &str, text: &str| vec![(file.to_owned(), text.as_bytes().to_vec())];
    let zipped = |files: &[(&str, String)]| vec![("hw3.zip".to_owned(), zip_of(files))];
    let work = |number: usize| {
        let own = |language| tweaked(language, number);
        match number {
            0 => one("bot.c", &own("c")),
            1 => one("내 봇.cpp", &own("cpp")),
            2 => one("Bot.java", &own("java")),
            3 => one("bot.go", &own("go")),
            4 => {
                let [manifest, ..] = with_build_script("");
                zipped(&[
                    manifest,
                    ("src/lib.rs", own("rust")),
                    ("target/release/old.wasm", "".into()),
                ])
            }
            5 => [one("bot.c", &own("c")), one("bot_old.c", &tweaked("c", 99))].concat(),
            6 => zipped(&[("hw3/src/main.ts", own("ts")), ("hw3/dist/main.js", own("js"))]),
            7 => one("bot.js", READER),
            8 => one("mine.js", READER),
            9 => one("bot.js", &format!("// My own work\n{}", READER.replace("mine", "power"))),
            10 => one(
                "bot.js",
                &(READER.replace("0.92", "0.9") + "function onGameEnd() { console.log(seen); }"),
            ),
            11 => {
                one("bot.py", &own("python").replace("return DIE", "return [DIE][self.rounds_won]"))
            }
            12..=17 => one("bot.py", &own("python")),
            18..=20 => one("final/bot.ts", &own("ts")),
            21..=28 => one("bot.js", &own("js")),
            29 => one("bot.js", "function onTurnStart(data) {\n  return sutda.call(data;\n}"),
            30 => one(
                "bot.cpp",
                &own("cpp").replace("int wins = data.wins();", "int wins = data.winz();"),
            ),
            31 => one("bot.c", &format!("#include {:?}\n{}", dir.path("answers.txt"), own("c"))),
            32 => zipped(&with_build_script(&prying_script(dir, port))),
            33 => one("bot.cpp", ENDLESS_TEMPLATE),
            34 => one("report.pdf", "%PDF-1.7"),
            35 => one("hw3.zip", "PK\x03\x04 cut short"),
            36 => {
                one("bot.py", "import numpy\n\ndef on_turn_start(data):\n    return data.call()\n")
            }
            _ => Vec::new(),
        }
    };
    let in_folder = |number| {
        work(number)
            .into_iter()
            .map(move |(file, it)| (format!("{}/{file}", moodle_folder(number)), it))
    };
    let mut files: Vec<_> = (0..40).flat_map(in_folder).collect();
    files.push(("Zed Guest_999_assignsubmission_file_/bot.js".into(), super::CALLER.into()));
    files.push((format!("__MACOSX/{}/._bot.js", moodle_folder(7)), vec![0, 5, 22, 7]));
    dir.write("download.zip", zip_of(&files)).write("answers.txt", SECRET);
    let row = |number| format!("{};0{}\r\n", name(number).replace(' ', ";"), 2700 + number);
    let rows: String = (0..40).map(row).collect();
    dir.write("roster.csv", format!("\u{feff}First name;Last name;Student ID\r\n{rows}"));
}

#[track_caller]
pub fn student<'a>(grades: &'a Value, name: &str) -> &'a Value {
    let mut students = grades["students"].as_array().unwrap().iter();
    students
        .find(|student| student["name"] == name)
        .unwrap_or_else(|| panic!("no {name} in {grades}"))
}
