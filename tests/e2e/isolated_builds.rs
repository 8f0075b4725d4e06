//! `build --isolated`: what a build can reach, and each of its limits.

use std::fs;
use std::net::TcpListener;
use std::os::unix::process::CommandExt;

use crate::common::class::{
    ENDLESS_TEMPLATE, SECRET, can_build_isolated, prying_script, tweaked, with_build_script, zip_of,
};
use crate::common::{Ran, Workdir, assert_has};

fn with_script(body: &str) -> Workdir {
    let dir = Workdir::new();
    dir.write("mine.zip", zip_of(&with_build_script(body)));
    dir
}

#[test]
fn a_build_sees_no_file_variable_or_port_of_ours_and_writes_nowhere() {
    if !can_build_isolated(&["rust"]) {
        return;
    }
    let (dir, server) = (Workdir::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    dir.write("answers.txt", SECRET);
    let script = format!(
        "let mut open = std::fs::read_dir(\"/proc/self/fd\").unwrap().flatten(); \
         let left = open.find(|it| it.path().read_link().is_ok_and(|it| it.ends_with(\"answers.txt\"))); \
         eprintln!(\"left open: {{left:?}}, wrote: {{}}\", std::fs::write({:?}, \"\").is_ok()); {}",
        dir.path("mark"),
        prying_script(&dir, server.local_addr().unwrap().port())
    );
    with_build_script(&script)
        .iter()
        .for_each(|(path, text)| _ = dir.write(&format!("mine/{path}"), text));
    let setup = format!("exec 7<answers.txt && export ANSWERS='{SECRET}'");
    let nothing = ["left open: None, wrote: false", "file: None, variable: None, connected: false"];
    dir.run_after(&setup, "build --isolated mine").fails(1, &nothing);
    assert!(!dir.path("mark").exists() && !dir.path("mine/target").exists());

    // The same script finds it all in an ordinary build, so it does look.
    dir.run("new sdk --lang rust").ok();
    fs::rename(dir.path("sdk/sdk"), dir.path("mine/sdk")).unwrap();
    let found = format!("file: Some({SECRET:?}), variable: Some({SECRET:?}), connected: true");
    dir.run_after(&setup, "build mine").fails(1, &[&found, "left open: Some", "wrote: true"]);
}

#[test]
fn each_limit_stops_a_build_and_is_named() {
    if !can_build_isolated(&["rust", "cpp"]) {
        return;
    }
    let wait = "std::thread::sleep(std::time::Duration::from_secs(600))";
    for (script, flags, saying) in [
        (format!("{wait};"), "--build-time 8", "it took more than 8 s"),
        (
            format!("for _ in 0..500 {{ std::thread::spawn(|| {wait}); }} {wait};"),
            "",
            "more than 400 processes",
        ),
        (
            format!("let _all = std::hint::black_box(vec![1u8; 900 << 20]); {wait};"),
            "--build-memory 700MiB",
            "more than 700 MiB of memory",
        ),
        (
            "for n in 0..20 { std::fs::write(n.to_string(), vec![1u8; 64 << 20]).unwrap(); }"
                .into(),
            "",
            "more than 1 GiB of files",
        ),
        (
            "eprintln!(\"{}\", \"many words\\n\".repeat(2 << 20)); panic!();".into(),
            "",
            "printed more than 16 MiB",
        ),
    ] {
        let ran = with_script(&script).run(&format!("build --isolated mine.zip {flags}"));
        ran.fails(1, &["the build was stopped", saying]);
        assert!(ran.stderr.len() < 100_000);
    }
    let dir = Workdir::new();
    dir.write("endless.cpp", ENDLESS_TEMPLATE);
    dir.run("build --isolated endless.cpp --build-time 2").fails(1, &["it took more than 2 s"]);
    dir.run("build endless.cpp --build-time 2").fails(2, &["are for --isolated"]);
}

#[test]
fn a_file_is_built_alone_and_a_package_cannot_be_fetched() {
    if !can_build_isolated(&["c", "rust"]) {
        return;
    }
    let dir = Workdir::new();
    dir.write("leo.c", tweaked("c", 1)).write("mina.c", "#include \"leo.c\"\n");
    dir.run("build --isolated mina.c").fails(1, &["'leo.c' file not found"]);
    dir.run("build --isolated leo.c").ok();
    assert_eq!(
        dir.json("play leo.wasm level1 --seed 7")["players"][0]["fault"],
        serde_json::Value::Null
    );

    let [(_, manifest), source, _] = with_build_script("");
    let manifest =
        ("Cargo.toml", manifest.replace("[dependencies]", "[dependencies]\nrand = \"0.9\""));
    dir.write("sam.zip", zip_of(&[manifest, source]));
    dir.run("build --isolated sam.zip").fails(1, &["rand", "an isolated build has no network"]);
}

#[test]
fn a_build_is_cached_until_its_source_changes() {
    if !can_build_isolated(&["c"]) {
        return;
    }
    let dir = Workdir::new();
    // bubblewrap runs once to be tried, and once for each build.
    let real = Ran::of(dir.program("sh").args(["-c", "command -v bwrap"])).stdout;
    dir.write(
        "tools/bwrap",
        format!("#!/bin/sh\necho >>{:?}\nexec {} \"$@\"\n", dir.path("runs"), real.trim()),
    );
    let runs = |number| {
        dir.write("runs", "").write("bot.c", tweaked("c", number));
        let setup = "chmod +x tools/* && export PATH=$PWD/tools:$PATH SUTDA_HOST_CACHE=$PWD/cache";
        dir.run_after(setup, "build --isolated bot.c").ok();
        (dir.read("runs").len(), fs::read(dir.path("bot.wasm")).unwrap())
    };
    let [first, again, changed] = [1, 1, 2].map(runs);
    assert_eq!((again.0 + 1, &again.1), (first.0, &first.1));
    assert!(changed.0 == first.0 && changed.1 != first.1);
}

#[test]
fn a_toolchain_that_cannot_build_the_starter_is_blamed_and_not_the_source() {
    if !can_build_isolated(&["c"]) {
        return;
    }
    let dir = Workdir::new();
    // It passes the look for a compiler, and then builds nothing.
    dir.write(
        "tools/bin/clang-24",
        "#!/bin/sh\ncase \"$*\" in *' -c '*) echo 'error: broken' >&2; exit 1;; esac\n",
    );
    dir.write("bot.c", tweaked("c", 1));
    let ran = dir.run_after(
        "chmod -R a+rx tools && export PATH=$PWD/tools/bin:$PATH",
        "build --isolated bot.c",
    );
    ran.fails(1, &["the C toolchain does not work in isolation", "error: broken"]);
}

/// Root's builds are shut in another way, so as root this repeats one as another user.
#[test]
fn an_ordinary_user_is_isolated_too() {
    if !can_build_isolated(&["c"]) {
        return;
    }
    let mut dir = Workdir::new();
    fs::copy(&dir.binary, dir.path("host")).unwrap();
    dir.binary = dir.path("host");
    dir.write("answers.txt", SECRET).write("good.c", tweaked("c", 1));
    dir.write("prying.c", format!("#include {:?}\n{}", dir.path("answers.txt"), tweaked("c", 1)));
    let is_root = rustix::process::geteuid().is_root();
    let build = |file| {
        let mut command = dir.command_after(
            "export SUTDA_HOST_CACHE=$PWD/cache",
            &format!("build --isolated {file}"),
        );
        if is_root {
            std::os::unix::fs::chown(dir.path(""), Some(65534), None).unwrap();
            command.uid(65534).gid(65534);
        }
        Ran::of(&mut command)
    };
    assert_has(&build("good.c").stderr, &["wrote good.wasm"]);
    build("prying.c").fails(1, &["answers.txt' file not found"]);
}
