//! No one visitor keeps the others out.

use std::io::Read;
use std::net::TcpStream;
use std::time::Duration;

use crate::common::arena::Server;
use crate::common::{CALLER, Workdir, assert_has, wait_until};

/// All that the server says before it closes the connection.
fn last_words(mut socket: TcpStream) -> String {
    let mut answer = String::new();
    socket.set_read_timeout(Some(Duration::from_secs(100))).unwrap();
    socket.read_to_string(&mut answer).map(|_| answer).unwrap()
}

#[test]
fn clients_that_stall_take_no_room_and_are_sent_away() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "");
    let token = arena.register("alice");
    let announce = |path: &str, bytes: usize| {
        arena.raw(format!("POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {bytes}\r\n\r\n"))
    };
    let mut silent: Vec<_> = (0..100).map(|_| announce("/api/practice/game", 4 << 20)).collect();
    silent.push(announce("/api/session", 100));
    let unfinished = [arena.raw("GET / HTTP/1.1\r\nHost: x\r\nX-"), arena.raw("")];

    let padded = format!("{CALLER}//{}", "x".repeat(1 << 20));
    arena.submit(&token, "big.js", &padded);
    arena.send("POST /api/practice/game", &[], &padded).json(200);
    silent
        .into_iter()
        .for_each(|socket| assert_has(&last_words(socket), &["HTTP/1.1 408", "stalled"]));
    unfinished.into_iter().for_each(|socket| assert_eq!(last_words(socket), ""));
}

#[test]
fn a_visitor_who_fills_their_share_of_upload_room_leaves_some_for_others() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "");
    let token = arena.register("alice");
    let head = format!(
        "POST /api/practice/game HTTP/1.1\r\nHost: x\r\nContent-Length: {}\r\n\r\n",
        64 << 20
    );
    let nearly_whole = [head.as_bytes(), &vec![0; (64 << 20) - 1]].concat();
    let padded = format!("{CALLER}//{}", "x".repeat(1 << 20));
    // If the third upload gets in before the two are read, one of those is refused in its place.
    let _held = wait_until("the share is full", || {
        let held = [(); 2].map(|()| arena.raw(&nearly_whole));
        std::thread::sleep(Duration::from_millis(500));
        (arena.send("POST /api/practice/game", &[], &padded).status == 503).then_some(held)
    });
    arena.send("POST /api/practice/game", &[], CALLER).json(200);
    arena.as_user(&token, "POST /api/practice/game", &padded).json(200);
}

#[test]
fn a_flood_of_practice_holds_up_no_submission_and_no_other_visitor() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--practice-jobs 1 --fuel 1000B --behind-proxy");
    let token = arena.register("alice");
    let flood = [(); 70]
        .map(|()| arena.begin_post("/api/practice/game", "function onTurnStart() { for (;;); }"));
    let answered = || {
        let has_answer = |socket: &&TcpStream| {
            socket.set_nonblocking(true).and_then(|()| socket.peek(&mut [0])).is_ok()
        };
        flood.iter().filter(has_answer).count()
    };
    wait_until("the line is full", || (answered() >= 5).then_some(()));
    arena.submit(&token, "a.js", CALLER);
    arena.as_user(&token, "POST /api/practice/game", CALLER).json(200);
    arena.send("POST /api/practice/game", &[("x-forwarded-for", "192.0.2.1")], CALLER).json(200);
    assert_eq!(answered(), 6, "only one more had to give up its place");
}

#[cfg(target_os = "linux")]
#[test]
fn a_compile_ends_when_its_visitor_leaves_or_the_practice_limit_is_up() {
    use rustix::process::{Signal, kill_process};

    let dir = Workdir::new();
    let mut serve = dir.command("serve --listen 127.0.0.1:0".split(' '));
    let arena =
        Server::of(&dir, crate::common::arena::log_to(&dir, serve.env("SUTDA_HOST_CACHE", "")));
    let stuck_compile = || {
        let visitor = arena.begin_post("/api/practice/game", crate::common::wasm::bulky(0));
        let compile = wait_until("it compiles", || arena.process.children().pop());
        kill_process(compile, Signal::STOP).map(|()| visitor).unwrap()
    };
    drop(stuck_compile());
    wait_until("the compile is ended", || arena.process.children().is_empty().then_some(()));
    assert_has(&last_words(stuck_compile()), &["HTTP/1.1 422", "still being compiled"]);
    assert!(arena.process.children().is_empty());
}

#[test]
fn a_port_or_another_address_of_one_network_gives_no_more_guesses() {
    let dir = Workdir::new();
    let arena = Server::start(&dir, "--behind-proxy");
    let guess = |from: &str| {
        let body = r#"{"name": "nobody", "password": "wrong guess"}"#;
        arena.send("POST /api/session", &[("x-forwarded-for", from)], body).status
    };
    let spellings = [
        ["192.0.2.1:10N", "::ffff:192.0.2.1", "198.51.100.N, 192.0.2.1"],
        ["2001:db8::N", "[2001:db8::a:N]:443", "[2001:DB8:0:0:N::1]"],
        ["unknown-N", "_hidden:N", "127.0.0.1"],
    ];
    for forms in spellings {
        let statuses: Vec<_> =
            (0..11).map(|n| guess(&forms[n % 3].replace('N', &n.to_string()))).collect();
        assert_eq!(statuses, [[401; 10].as_slice(), &[429]].concat(), "{forms:?}");
    }
    assert_eq!([guess("192.0.2.2"), guess("2001:db8:0:1::1")], [401, 401]);
}
