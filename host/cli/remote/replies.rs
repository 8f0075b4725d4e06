//! The parts of an arena's answers that the commands read. Their text is a stranger's.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Token;

#[derive(Deserialize)]
pub struct NewToken {
    pub token: Token,
}

#[derive(Deserialize)]
pub struct Visitor {
    name: Option<String>,
    bots: Vec<MyBot>,
}

pub struct Me {
    pub name: String,
    pub bots: Vec<MyBot>,
}

impl From<Visitor> for Option<Me> {
    fn from(Visitor { name, bots }: Visitor) -> Option<Me> {
        Some(Me { name: name?, bots })
    }
}

#[derive(Deserialize)]
pub struct MyBot {
    pub id: i64,
    pub name: String,
    pub game: String,
    pub contest: Option<String>,
}

#[derive(Deserialize)]
pub struct Arena {
    /// The names of the languages that it compiles.
    #[serde(default)]
    pub builds: Vec<String>,
}

#[derive(Deserialize)]
pub struct Contests {
    pub contests: Vec<Contest>,
}

#[derive(Deserialize)]
pub struct Contest {
    pub name: String,
    pub title: String,
    pub game: String,
    /// Only a plug-in game is described here.
    pub plugin: Option<IgnoredAny>,
    pub phase: String,
    pub joined: bool,
    pub my_deadline: Option<String>,
    pub takes_my_bots: bool,
}

#[derive(Deserialize)]
pub struct Submitted {
    pub id: i64,
    pub name: String,
    pub version: i64,
    pub notes: Vec<String>,
}

#[derive(Deserialize)]
pub struct Leaderboard {
    pub settled: bool,
    pub players: Vec<Player>,
    #[serde(default)]
    pub marks: Vec<Player>,
    pub withdrawn: Vec<Withdrawn>,
}

#[derive(Deserialize)]
pub struct Player {
    pub id: i64,
    pub name: String,
    pub version: i64,
    pub rank: Option<u32>,
    pub elo: f64,
    pub elo_ci: Option<[f64; 2]>,
    pub games: u64,
}

#[derive(Deserialize)]
pub struct Withdrawn {
    pub id: i64,
    pub reason: String,
}

#[derive(Deserialize)]
pub struct GamesPage {
    pub games: Vec<GameLine>,
    pub version: i64,
    pub pages: u64,
    pub total: u64,
}

#[derive(Deserialize)]
pub struct GameLine {
    pub id: String,
    pub players: Vec<String>,
    pub seat: usize,
    pub void: Option<String>,
}
