//! JavaScript of several files, and what bundlers and compilers make of it.

use crate::common::scripts::Files;
use crate::common::{CALLER, Workdir, column};

#[test]
fn imports_and_requires_reach_every_kind_of_file() {
    let files: &Files = &[
        ("module.js", "export let n = 7; export const inc = () => n++; export default 8;"),
        ("common.cjs", "exports.n = 8;"),
        ("typed.ts", "export const n: number = 8;"),
        ("lib/index.js", "export { n } from '../typed';"),
        ("data.json", "\u{feff}{\"n\": 8}"),
        ("one.js", "exports.n = 8; exports.back = require('./other').n;"),
        ("other.js", "exports.n = require('./one').n;"),
    ];
    let dir = Workdir::with_project(files);
    for top_level in [
        "import { n, inc } from './module.js'; inc(); print(n);",
        "import eight from './module'; print(eight);",
        "import { n } from './common.cjs'; print(n);",
        "import * as all from './common.cjs'; print(all.n);",
        "import { n } from './typed.js'; print(n);",
        "import { n } from './lib'; print(n);",
        "import data from './data.json' with { type: 'json' }; print(data.n);",
        "export const { n } = await import('./common.cjs'); print(n);",
        "print(require('./data.json').n);",
        "print(require('./module.js').default);",
        "print(require('./one').back);",
        "try { require('fs'); } catch { print(8); }",
    ] {
        for main in ["mine/main.js", "mine/main.ts"] {
            let ran = dir.write(main, format!("{top_level}\n{CALLER}")).try_out(main);
            assert_eq!(ran.log(), ["8"], "{top_level} in {main}");
        }
    }
}

#[test]
fn an_import_that_cannot_work_is_refused_with_its_file_and_line() {
    let cases: [(&str, &[&str]); 6] = [
        ("\nimport './missing.js';", &["lib/helper.js:2", "no such file"]),
        ("\nrequire('./missing');", &["lib/helper.js:2", "no such file"]),
        ("import fs from 'node:fs';", &["lib/helper.js:1", "readFile"]),
        ("import { b } from './a.js';", &["Could not find export 'b'"]),
        ("import './bad.json';", &["lib/bad.json:2", "not JSON"]),
        ("\n\nlet = = 1;", &["lib/helper.js:3", "SyntaxError"]),
    ];
    let main = format!("import './lib/helper.js';\n{CALLER}");
    let dir = Workdir::with_project(&[
        ("bot.js", &main),
        ("lib/a.js", "export let a;"),
        ("lib/bad.json", "{\n,}"),
    ]);
    for (helper, saying) in cases {
        dir.write("mine/lib/helper.js", helper).try_out("mine").fails(1, saying);
    }
}

const THROWING: &Files = &[
    (
        "bot.ts",
        "import { think } from './lib/think';\nexport function onTurnStart(data: any) {\n  return think(data);\n}",
    ),
    (
        "lib/think.ts",
        "interface A {\n  a: 1;\n}\nexport function think(_: A) {\n  throw new Error('boom');\n}",
    ),
];

#[test]
fn the_usual_outputs_of_tsc_and_esbuild_play_and_fail_at_the_authors_line() {
    let dir = Workdir::with_project(THROWING);
    dir.try_out("mine").forfeits(&["Error: boom (lib/think.ts:5)"]);
    let tsc = "tsc mine/bot.ts --skipLibCheck --outDir out";
    let esbuild = "esbuild mine/bot.ts --bundle --outfile=out/bot.js";
    for line in [
        format!("{tsc} --sourceMap"),
        format!("{tsc} --inlineSourceMap --target es2022 --module es2022"),
        format!("{esbuild} --sourcemap"),
        format!("{esbuild} --sourcemap=inline --format=cjs --platform=node"),
        format!("{esbuild} --sourcemap --format=esm --minify"),
        format!("{esbuild} --sourcemap --minify --global-name=bot"),
    ] {
        if dir.run_npm_tool(&format!("rm -rf out; {line}")) {
            dir.try_out("out/bot.js").forfeits(&["Error: boom", "lib/think.ts:5)"]);
        }
    }
}

#[test]
fn the_command_that_a_refusal_prints_bundles_an_npm_package() {
    let main = "import bet from 'bets';\nfunction onTurnStart() {\n  throw new Error(bet);\n}";
    let dir = Workdir::with_project(&[
        ("my bot.js", main),
        ("node_modules/bets/index.js", "module.exports = 8;"),
    ]);
    let refused = dir.try_out("mine");
    refused.fails(1, &["my bot.js:1", "npm packages"]);
    let command = refused.stderr.split_once("npx ").unwrap().1.lines().next().unwrap();
    if dir.run_npm_tool(&format!("cd mine; {command}")) {
        dir.try_out("mine").forfeits(&["Error: 8 (my bot.js:3)"]);
    }
}

#[test]
fn a_bundle_enters_for_its_source_and_is_said_to_be_stale_after_an_edit() {
    let source = format!("import 'bets';\n{CALLER}");
    let dir = Workdir::with_project(&[("bot.js", &source), ("bot.bundle.js", CALLER)]);
    let summary = dir.json("tournament . level1 --games 2");
    assert!(column(&summary["players"], "name").contains(&"mine".into()));
    assert_eq!(column(&summary["rejected"], "name"), [""; 0]);

    let is_called_stale = || dir.try_out("mine").stderr.contains("bot.js has changed since");
    assert!(!is_called_stale());
    let bundle = std::fs::File::options().write(true).open(dir.path("mine/bot.bundle.js")).unwrap();
    bundle.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert!(is_called_stale());
}

#[test]
fn the_whole_console_and_the_shared_globals_are_there() {
    let script = r#"
        console.groupCollapsed("group"); console.count(); console.countReset(); console.count();
        console.groupEnd(); console.table([{ a: 1 }]); console.assert(false, "no");
        const ring = { map: new Map([[1, [2]]]), bytes: new TextEncoder().encode("섯") }; ring.me = ring;
        const copy = structuredClone(ring); ring.map.get(1).pop();
        print(copy.me === copy, copy.map, copy.bytes, new TextDecoder().decode(copy.bytes));
        console.time("t"); console.timeEnd("t");"#;
    let mut log =
        Workdir::new().write("bot.js", format!("{CALLER}{script}")).try_out("bot.js").log();
    let timed = log.pop().unwrap();
    assert!(
        timed.strip_prefix("t: ").unwrap().strip_suffix("ms").unwrap().parse::<f64>().unwrap()
            > 0.0
    );
    assert_eq!(
        log.join("\n"),
        "group\n  default: 1\n  default: 1\n(index) | a\n0       | 1\nAssertion failed: no\n\
         true Map {1 => [2]} [236, 132, 175] 섯"
    );
}
