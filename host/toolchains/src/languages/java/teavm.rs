//! TeaVM's jars and the SDK's classes, which are fetched and compiled once and kept in the cache.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use include_dir::{Dir, include_dir};
use sutda_system::files::real_path;
use sutda_system::shell::PerSystem;

use super::{JAVA, SDK, STRATEGY};
use crate::clang::Clang;
use crate::files::Files;
use crate::isolation::Toolchain;
use crate::tree::files_under;
use crate::{ToolchainError, at, install, isolation, tool};

static GLUE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/java/glue");
static COMPILER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/java/compiler");

const POM: &str = include_str!("../../../../../guest-sdk/java/pom.xml");
/// TeaVM itself needs it.
const OLDEST_RELEASE: u32 = 17;
const CLASS_PATH_SEPARATOR: &str = PerSystem { linux: ":", macos: ":", windows: ";" }.here();

pub(super) struct TeaVm {
    java: PathBuf,
    /// It holds `lib`, `classes`, and `src`, where TeaVM finds the name of our plug-in.
    folder: PathBuf,
}

impl TeaVm {
    /// Without a cache, it is installed in `scratch` for this one build.
    pub fn find(scratch: &Path) -> Result<TeaVm, ToolchainError> {
        let (java, javac) = find_jdk()?;
        let mut files = Files::default();
        files.add("pom.xml", POM);
        for sources in [&SDK, &GLUE, &COMPILER] {
            files.add_all("src", sources, &|path| path != STRATEGY);
        }
        let mut version = DefaultHasher::new();
        files.hash(&mut version);
        let name = format!("java-{:016x}", version.finish());

        let in_cache = sutda_sandbox::trusted_cache_folder();
        if let Some(folder) = in_cache.as_ref().map(|it| it.join(&name)).filter(|it| it.is_dir()) {
            return Ok(TeaVm { java, folder });
        }
        let unfinished =
            |parent: &Path| tempfile::Builder::new().prefix("unfinished-java-").tempdir_in(parent);
        let unfinished = match in_cache.map(|cache| unfinished(&cache)) {
            Some(Ok(folder)) => folder,
            _ => unfinished(scratch).map_err(at(scratch))?,
        };
        files.write(unfinished.path())?;
        install(unfinished.path(), &javac)?;
        let folder = unfinished.path().with_file_name(name);
        // Another build may have got there first.
        match fs::rename(unfinished.path(), &folder) {
            Err(cause) if !folder.is_dir() => Err(at(&folder)(cause)),
            _ => Ok(TeaVm { java, folder }),
        }
    }

    /// The program of `guest-sdk/java/compiler`, which says what its arguments are.
    pub fn compiler(&self) -> Command {
        let parts = ["classes", "src", "lib/*"].map(|part| OsString::from(self.folder.join(part)));
        let mut java = Command::new(&self.java);
        // A run this short is over before the optimising compiler pays.
        java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xss16m", "-cp"]);
        java.arg(parts.join(CLASS_PATH_SEPARATOR.as_ref())).arg("sutdahost.compiler.Main");
        java
    }
}

pub(super) fn toolchain() -> Result<Toolchain, ToolchainError> {
    let (java, _) = find_jdk()?;
    let java = java.canonicalize().map_err(at(&java))?;
    let home = java.ancestors().nth(2).unwrap_or(Path::new("/usr"));
    let mut toolchain = Clang::find_with_longjmp()?.toolchain()?;
    toolchain.add_home(home, "release");
    toolchain.add_program(&java, "-version")?;
    toolchain.name_folder("JAVA_HOME", home);
    toolchain.add_to_cache = Some(link_into);
    Ok(toolchain)
}

/// Puts it where [`TeaVm::find`] looks, if that is given this cache.
fn link_into(cache: &Path) -> Result<(), ToolchainError> {
    let TeaVm { folder, .. } = TeaVm::find(cache)?;
    let link = cache.join(folder.file_name().unwrap_or_default());
    if link != folder {
        isolation::link(&folder, &link).map_err(at(&link))?;
    }
    Ok(())
}

fn install(folder: &Path, javac: &Path) -> Result<(), ToolchainError> {
    let maven = find_maven()?;
    tool::say("note: fetching TeaVM, the compiler for Java bots, which is needed only once\n");
    let mut maven = Command::new(maven);
    maven.current_dir(folder).args(["--batch-mode", "--quiet", "--strict-checksums"]);
    let fetched =
        tool::capture(maven.args(["dependency:copy-dependencies", "-DoutputDirectory=lib"]))?;
    if !fetched.succeeded {
        tool::say(&fetched.messages);
        let why = "Maven could not fetch TeaVM; its messages are above. The first build of a Java bot needs the network";
        return Err(ToolchainError::NoOutput(why));
    }
    let mut javac = Command::new(javac);
    javac.current_dir(folder).args([
        "--release",
        &OLDEST_RELEASE.to_string(),
        "-encoding",
        "UTF-8",
    ]);
    // On Windows, Java's launcher would expand `lib/*` by itself into several arguments.
    let jars = format!("lib/*{CLASS_PATH_SEPARATOR}classes");
    javac.args(["-proc:none", "-nowarn", "-g", "-cp", &jars, "-d", "classes"]);
    tool::run(javac.args(files_under(&folder.join("src")).filter(|file| JAVA.owns(file)))).map(drop)
}

pub(super) fn describe_jdk() -> Result<String, ToolchainError> {
    Ok(tool::describe(&find_jdk()?.0, "-version"))
}

/// Without its version, which takes it a second to give.
pub(super) fn describe_maven() -> Result<String, ToolchainError> {
    Ok(format!("Maven, at {}", find_maven()?.display()))
}

fn find_maven() -> Result<PathBuf, ToolchainError> {
    let what = "Maven, which fetches the compiler for Java bots,";
    which::which("mvn").map_err(|_| ToolchainError::MissingTool { what, command: install::MAVEN })
}

/// `java` and `javac` of one JDK.
fn find_jdk() -> Result<(PathBuf, PathBuf), ToolchainError> {
    let in_home = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin/javac"));
    let on_path = which::which("javac").ok().and_then(|javac| real_path(&javac).ok());
    let pair = |javac: PathBuf| {
        let java = javac.with_file_name("java");
        let version = tool::capture(Command::new(&java).arg("-version")).ok()?.messages;
        let (_, number) = version.split_once(" version \"")?;
        let release: u32 = number.split(['.', '"', '-']).next()?.parse().ok()?;
        (release >= OLDEST_RELEASE).then_some((java, which::which(javac).ok()?))
    };
    let missing =
        ToolchainError::MissingTool { what: "a JDK, release 17 or later,", command: install::JDK };
    in_home.into_iter().chain(on_path).find_map(pair).ok_or(missing)
}
