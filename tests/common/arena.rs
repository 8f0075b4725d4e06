//! An arena of a test's own, on a free loopback port.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use ureq::http;

use super::{Running, Workdir, wait_until};

pub struct Server {
    pub process: Running,
    pub url: String,
}

pub struct Answer {
    pub status: u16,
    pub headers: http::HeaderMap,
    pub text: String,
}

/// Starts a command whose stderr is added to the working folder's file `log`.
pub fn logged(dir: &Workdir, line: &str) -> Running {
    log_to(dir, &mut dir.command(line.split_whitespace()))
}

pub fn log_to(dir: &Workdir, command: &mut Command) -> Running {
    let log = File::options().append(true).create(true).open(dir.path("log")).unwrap();
    Running(command.stdout(Stdio::piped()).stderr(log).spawn().unwrap())
}

/// Makes a contest from this file, and returns what `admin` says of it.
pub fn create_contest(dir: &Workdir, database: &str, name: &str, file: &str) -> String {
    dir.write("new.toml", file)
        .run(&format!("admin contest create {name} --config new.toml {database}"))
        .ok()
        .to_owned()
}

pub fn join_code_in(said: &str) -> &str {
    said.lines().find_map(|line| line.strip_prefix("join code: ")).unwrap()
}

/// A deadline of `now` is a whole second, and what arrived in that second would be late.
pub fn wait_for_the_next_second() {
    let second = || std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let began = second();
    wait_until("the next second", || (second() > began).then_some(()));
}

impl Server {
    pub fn start(dir: &Workdir, flags: &str) -> Server {
        Server::of(dir, logged(dir, &format!("serve --listen 127.0.0.1:0 {flags}")))
    }

    pub fn of(dir: &Workdir, mut process: Running) -> Server {
        let mut line = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let url = line
            .trim()
            .strip_prefix("The arena is at ")
            .unwrap_or_else(|| panic!("{}", dir.read("log")));
        Server { process, url: url.trim_end_matches('/').to_owned() }
    }

    /// `route` is a method and a path.
    pub fn send(&self, route: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Answer {
        let (method, path) = route.split_once(' ').unwrap();
        let request = http::Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request =
            headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let agent = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .build()
            .new_agent();
        let (parts, mut body) =
            agent.run(request.body(body.as_ref()).unwrap()).unwrap().into_parts();
        Answer {
            status: parts.status.as_u16(),
            headers: parts.headers,
            text: body.read_to_string().unwrap(),
        }
    }

    /// Sends these bytes on a new connection, and leaves it open.
    pub fn raw(&self, bytes: impl AsRef<[u8]>) -> TcpStream {
        let mut socket = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        socket.write_all(bytes.as_ref()).map(|()| socket).unwrap()
    }

    /// Posts a body, and does not wait for the answer.
    pub fn begin_post(&self, path: &str, body: impl AsRef<[u8]>) -> TcpStream {
        let length = body.as_ref().len();
        let head = format!("POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n");
        self.raw([head.as_bytes(), body.as_ref()].concat())
    }

    pub fn as_user(&self, token: &str, route: &str, body: impl AsRef<[u8]>) -> Answer {
        self.send(route, &[("authorization", &format!("Bearer {token}"))], body)
    }

    pub fn get(&self, path: &str) -> Value {
        self.send(&format!("GET {path}"), &[], "").json(200)
    }

    pub fn credentials(&self, route: &str, name: &str, password: &str) -> Answer {
        self.send(route, &[], json!({"name": name, "password": password}).to_string())
    }

    pub fn register(&self, name: &str) -> String {
        self.credentials("POST /api/accounts", name, "correct horse").json(201)["token"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// Submits a Sutda bot under its file's stem, and returns its id.
    pub fn submit(&self, token: &str, file: &str, content: impl AsRef<[u8]>) -> i64 {
        let route = format!(
            "POST /api/bots?game=sutda&name={}&file={file}",
            file.split('.').next().unwrap()
        );
        self.as_user(token, &route, content).json(201)["id"].as_i64().unwrap()
    }

    /// Like [`Server::submit`], to a contest.
    pub fn enter(
        &self,
        token: &str,
        contest: &str,
        file: &str,
        content: impl AsRef<[u8]>,
    ) -> Answer {
        let name = file.split('.').next().unwrap();
        self.as_user(
            token,
            &format!("POST /api/bots?contest={contest}&name={name}&file={file}"),
            content,
        )
    }

    /// Registers an account, and has `admin` make it an organiser.
    pub fn organiser(&self, dir: &Workdir, database: &str) -> String {
        let token = self.register("olga");
        dir.run(&format!("admin add-organiser olga {database}")).ok();
        token
    }

    /// A contest's leaderboard, once all the games of that stage are played.
    pub fn settled_contest(&self, token: &str, contest: &str, stage: &str) -> Value {
        wait_until("the contest is settled", || {
            std::thread::sleep(std::time::Duration::from_millis(30));
            let board = self
                .as_user(token, &format!("GET /api/leaderboard?contest={contest}"), "")
                .json(200);
            (board["settled"] == true && board["stage"] == stage).then_some(board)
        })
    }

    /// The leaderboard, once all its games are played.
    pub fn settled(&self, game: &str) -> Value {
        wait_until("the ladder is settled", || {
            let answer = self.send(&format!("GET /api/leaderboard?game={game}"), &[], "");
            std::thread::sleep(std::time::Duration::from_millis(30));
            (answer.status == 200)
                .then(|| answer.json(200))
                .filter(|board| board["settled"] == true)
        })
    }
}

impl Answer {
    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, status: u16, saying: &str) {
        super::assert_has(self.json(status)["error"].as_str().unwrap(), &[saying]);
    }
}
