//! Which file of a folder or a zip plays, what it gets, and what is refused.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sutda_project::{Folder, MAX_FILES, MAX_PROJECT_BYTES, Problem, Project};
use sutda_rules::Catalogue;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const PY: &str = "def on_turn_start(data): pass\n";
const JS: &str = "export function onTurnStart() {}\n";
const CLASS: &str = "class Bot:\n    def on_turn_start(self, data): pass\n";

type Files<'a> = [(&'a str, &'a str)];
type Writer = ZipWriter<Cursor<Vec<u8>>>;

fn zip_with(files: &Files, more: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    more(&mut zip);
    zip.finish().unwrap().into_inner()
}

fn unzip(bytes: &[u8]) -> Result<Project, Problem> {
    Project::from_zip(bytes, Catalogue::built_in().default_game())
}

fn from_zip(files: &Files) -> Result<Project, Problem> {
    unzip(&zip_with(files, |_| {}))
}

fn on_disk<T>(files: &Files, look: impl FnOnce(Folder) -> T) -> T {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files {
        fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
        fs::write(root.path().join(path), text).unwrap();
    }
    look(Folder::open(root.path()).unwrap())
}

/// A folder and a zip of it must agree.
fn project(files: &Files) -> Result<Project, Problem> {
    let found = on_disk(files, |folder| folder.project(Catalogue::built_in().default_game()));
    assert_eq!(found, from_zip(files));
    found
}

fn paths(project: &Project) -> Vec<&str> {
    project.files.keys().map(String::as_str).collect()
}

#[track_caller]
fn refused(result: Result<Project, Problem>, saying: &str) {
    let problem = result.map(|project| project.main).unwrap_err().to_string();
    assert!(problem.contains(saying), "{problem}");
}

fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut changed = bytes.to_vec();
    for (at, _) in bytes.windows(old.len()).enumerate().filter(|(_, window)| *window == old) {
        changed[at..at + old.len()].copy_from_slice(new);
    }
    changed
}

#[test]
fn the_main_file_is_the_first_of_each_of_these() {
    let sparring = format!("import bot\n{PY}");
    let layouts: [&Files; 14] = [
        &[("main.py", "from strategy import (a, on_turn_start)"), ("strategy.py", PY)],
        &[("main.py", "from strategy import *"), ("strategy.py", PY)],
        &[("index.js", "export * from './strategy';"), ("strategy.js", JS)],
        &[
            ("strategy.py", PY),
            ("main.py", "from math import *\nfrom strategy import on_turn_start as mine"),
        ],
        &[("bot.py", PY), ("main.py", "from bot import on_turn_start")],
        &[("mine.py", PY), ("notes.py", "# def on_turn_start(data):\n'def on_turn_start('")],
        &[("mine.py", PY), ("test_mine.py", PY), ("tests/other.py", PY)],
        &[("player.py", "from bot import Bot\nclass Player(Bot): pass"), ("bot.py", CLASS)],
        &[("bot.py", PY), ("spar.py", &sparring)],
        &[("bot.js", "export * from './lib/hooks.js';"), ("lib/hooks.js", JS)],
        &[("bot.bundle.js", JS), ("bot.js", JS)],
        &[("src/main.ts", JS), ("dist/main.js", JS)],
        &[("bot.py", PY), ("old/first.py", PY)],
        &[("a.py", PY), ("env/pyvenv.cfg", ""), ("env/b.py", PY), ("__MACOSX/a.py", PY)],
    ];
    for files in layouts {
        assert_eq!(project(files).unwrap().main, files[0].0);
    }
}

#[test]
fn two_files_with_hooks_get_a_note_or_a_refusal() {
    let chosen = project(&[("bot.py", PY), ("old.py", PY)]).unwrap();
    assert_eq!(chosen.notes, ["bot.py plays, although there are hooks in old.py too"]);
    refused(
        project(&[("a.py", PY), ("b.js", JS)]),
        "2 bots, none of which imports another: a.py, b.js",
    );
    refused(project(&[("a.py", ""), ("b.py", "")]), "no file in it defines onTurnStart");
}

#[test]
fn a_main_file_that_is_passed_over_gets_a_note() {
    let found = project(&[("main.py", "from styles import Bot"), ("styles.py", CLASS)]).unwrap();
    assert_eq!(
        found.notes,
        ["main.py is not run, since the hooks are in styles.py; to play it, name it bot.py"]
    );
}

#[test]
fn a_file_that_only_the_settings_name_is_given_too() {
    let main = format!("open('settings.json')\n{PY}");
    let files = [
        ("bot.py", &*main),
        ("settings.json", r#"{"model": "v3.bin"}"#),
        ("v2.bin", ""),
        ("v3.bin", ""),
    ];
    let named = on_disk(&files, |folder| folder.project_of(Path::new("bot.py"))).unwrap();
    assert_eq!(paths(&named), ["bot.py", "settings.json", "v3.bin"]);
}

#[test]
fn a_zip_in_a_zip_or_an_unusual_method_is_named_as_the_cause() {
    refused(from_zip(&[("bot.zip", "")]), "it holds a zip");
    let mut zip = zip_with(&[("bot.py", PY)], |_| {});
    let listed = zip.windows(4).position(|four| four == b"PK\x01\x02").unwrap();
    let bzip2 = 12;
    (zip[8], zip[listed + 10]) = (bzip2, bzip2);
    refused(unzip(&zip), "Deflate");
}

#[test]
fn a_bot_gets_what_it_imports_and_data_only_if_it_reads_files() {
    let others =
        [("a.py", "import b"), ("b.py", ""), ("c.py", ""), ("t_1.csv", ""), ("diary.txt", "")];
    let with = |main: &'static str| [&[("bot.py", main)], &others[..]].concat();
    let importer = with("import a\ndef on_turn_start(data): pass");
    assert_eq!(paths(&project(&importer).unwrap()), ["a.py", "b.py", "bot.py"]);

    let reader = with("def on_turn_start(data): open(f't_{data.pot}.csv')");
    assert_eq!(project(&reader).unwrap().files.len(), reader.len());
    let named = on_disk(&reader, |folder| folder.project_of(Path::new("bot.py"))).unwrap();
    assert_eq!(paths(&named), ["bot.py", "t_1.csv"]);
}

#[test]
fn typescript_gets_its_settings_only_if_they_change_what_it_does() {
    let main = format!("import './lib/a';\nclass A {{}}\n{JS}");
    let with = |base: &str| {
        project(&[
            ("bot.ts", &main),
            ("lib/a.ts", "class B {}"),
            ("lib/tsconfig.json", "{}"),
            ("tsconfig.json", "{/* shared */ \"extends\": [\"./.base\",],}"),
            (".base.json", base),
        ])
    };
    assert_eq!(
        paths(&with(r#"{"compilerOptions": {"target": "esnext"}}"#).unwrap()),
        ["bot.ts", "lib/a.ts"]
    );
    assert_eq!(
        paths(&with(r#"{"compilerOptions": {"target": "es5"}}"#).unwrap()),
        [".base.json", "bot.ts", "lib/a.ts", "lib/tsconfig.json", "tsconfig.json"]
    );
    for (base, cause) in [
        ("{\"a\": ".to_owned() + &"[".repeat(200_000), "is not a JSON object"),
        (" ".repeat(300_000), "has more than 256 KiB"),
    ] {
        let note = format!(".base.json {cause}, so its settings are not used");
        assert_eq!(with(&base).unwrap().notes, [note]);
    }
}

#[test]
fn a_tsconfig_that_is_taken_as_data_brings_its_bases() {
    let found = project(&[
        ("bot.ts", &format!("class A {{}}\nreadFile(name);\n{JS}")),
        ("tsconfig.json", r#"{"extends": "./.base", "compilerOptions": {"target": "es5"}}"#),
        (".base.json", r#"{"compilerOptions": {"useDefineForClassFields": true}}"#),
    ]);
    assert_eq!(paths(&found.unwrap()), [".base.json", "bot.ts", "tsconfig.json"]);
}

#[test]
fn a_folder_past_the_limits_gives_the_files_that_are_named() {
    let (main, log) = (format!("open('odds.csv')\n{PY}"), "x".repeat(MAX_PROJECT_BYTES));
    let files = [("bot.py", &*main), ("odds.csv", ""), ("training.log", &log)];
    let found = on_disk(&files, |it| it.project(Catalogue::built_in().default_game())).unwrap();
    assert_eq!(paths(&found), ["bot.py", "odds.csv"]);
    assert!(found.notes[0].contains("more than 16 MiB"), "{:?}", found.notes);
}

#[test]
fn a_zip_that_leads_out_of_itself_is_refused() {
    for path in ["../a.py", "lib/../../a.py", "..\\a.py", "/a.py", "C:\\a.py"] {
        refused(from_zip(&[("bot.py", PY), (path, "")]), "leads out of the zip");
    }
    let link =
        |zip: &mut Writer| zip.add_symlink("a.txt", "b.txt", SimpleFileOptions::default()).unwrap();
    refused(unzip(&zip_with(&[("bot.py", PY)], link)), "a.txt is a link");
}

#[test]
fn a_zip_is_taken_up_to_each_limit_and_refused_past_it() {
    let names: Vec<_> = (0..MAX_FILES).map(|number| format!("{number}.txt")).collect();
    let files: Vec<_> =
        [("bot.py", PY)].into_iter().chain(names.iter().map(|it| (&**it, ""))).collect();
    from_zip(&files[..MAX_FILES]).unwrap();
    refused(from_zip(&files), "more than 1,000 files");

    let filling = "0".repeat(MAX_PROJECT_BYTES - PY.len() + 1);
    from_zip(&[("bot.py", PY), ("big.txt", &filling[1..])]).unwrap();
    refused(from_zip(&[("bot.py", PY), ("big.txt", &filling)]), "One of the largest is big.txt");
    refused(from_zip(&[("bot.py", PY), (&"a".repeat(501), "")]), "longer than 500 bytes");
}

#[test]
fn a_zip_that_understates_a_files_size_is_refused() {
    let zip =
        zip_with(&[("bot.py", &format!("open('a')\n{PY}")), ("a", &"0".repeat(0x123456))], |_| {});
    let understated = replaced(&zip, &0x123456_u32.to_le_bytes(), &9_u32.to_le_bytes());
    refused(unzip(&understated), "larger than its declared");
}

#[test]
fn names_from_windows_and_macos_are_those_that_the_script_uses() {
    let (main, name) = (format!("open('a')\n{PY}"), "승률표입니다.csv");
    let decomposed = icu_normalizer::DecomposingNormalizerBorrowed::new_nfd().normalize(name);
    assert_eq!(paths(&project(&[("bot.py", &main), (&decomposed, "")]).unwrap()), ["bot.py", name]);

    let legacy = encoding_rs::EUC_KR.encode(name).0;
    let stand_in = "x".repeat(legacy.len());
    let zip = zip_with(&[("bot.py", &main), (&format!("data\\{stand_in}"), "")], |_| {});
    let found = unzip(&replaced(&zip, stand_in.as_bytes(), &legacy)).unwrap();
    assert_eq!(paths(&found), ["bot.py", &format!("data/{name}")]);
}

/// Records know a folder's bot by the hash of these bytes, so no update of a library may change them.
#[test]
fn a_project_always_packs_to_the_same_bytes() {
    let found = project(&[("bot.py", &format!("import 표\n{PY}")), ("표.py", "")]).unwrap();
    let (zip, mut checksum) = (found.to_zip(), flate2::Crc::new());
    checksum.update(&zip);
    assert_eq!((zip.len(), checksum.sum()), (267, 120_781_298));
    assert_eq!(unzip(&zip).unwrap(), found);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_zip_is_refused_or_gives_undamaged_files(at: prop::sample::Index, byte: u8) {
        let main = format!("import a\n{PY}");
        let mut zip = zip_with(&[("bot.py", &main), ("a.py", "A = 1")], |_| {});
        *at.get_mut(&mut zip) = byte;
        for bytes in unzip(&zip).iter().flat_map(|project| project.files.values()) {
            prop_assert!(bytes == main.as_bytes() || bytes == b"A = 1");
        }
    }

    #[test]
    fn any_script_is_gathered_again_from_its_own_zip(
        text in r#"(import |from |require\(|class |def |open\(|a|b|섯|\.\.?/?|['"`#/*\\\n(){}$:]){0,40}"#,
        extension in "py|js",
    ) {
        let (main, helper) = (format!("bot.{extension}"), format!("a.{extension}"));
        let files = [(&*main, &*text), (&helper, &text), ("b/a.json", "1")];
        let found = from_zip(&files).unwrap();
        prop_assert_eq!(unzip(&found.to_zip()).unwrap().files, found.files);
    }
}
