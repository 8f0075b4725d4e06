//! Why a file was not admitted.

use std::fmt;

use serde::{Deserialize, Serialize};
use sutda_project::Problem;
use sutda_rules::{GameInfo, plugin, text};

use crate::error::{HostError, MissingEngine};

const MAX_CAUSE_BYTES: usize = 1500;

/// Why [`crate::Sandbox::admit`] gave no bot.
#[derive(Debug, thiserror::Error)]
pub enum AdmitError {
    /// The file is to blame.
    #[error(transparent)]
    Refused(Refusal),
    /// A plug-in game's referee, or a built-in that it needs, is to blame. No bot can play the game.
    #[error("the game cannot be played: {0}")]
    Game(Refusal),
    /// The file may be fine.
    #[error(transparent)]
    Host(#[from] HostError),
    /// The file would need a part that this release lacks.
    #[error(transparent)]
    Engine(#[from] MissingEngine),
    /// The caller asked for it to stop.
    #[error("compiling was cancelled")]
    Cancelled,
}

impl AdmitError {
    /// The same, where the file is one of a plug-in game's own.
    pub fn of_the_game(self) -> AdmitError {
        match self {
            AdmitError::Refused(refusal) => AdmitError::Game(refusal),
            other => other,
        }
    }
}

/// What is wrong with a file. It may quote the file: pass it through [`text`] for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The file's name.
    pub file: String,
    /// Where in a script, if known.
    pub line: Option<u32>,
    /// What is wrong.
    pub cause: String,
    /// What to do about it, as a sentence.
    pub cure: String,
    /// The same for someone who has only a browser, where `cure` names a command or a flag.
    web_cure: Option<Box<str>>,
}

impl Refusal {
    /// For the folder or file `label`, whose files could not be gathered.
    pub fn of_project(label: &str, Problem { cause, cure }: Problem) -> Refusal {
        Refusal { file: label.to_owned(), line: None, cause, cure, web_cure: None }
    }

    /// With a cure that needs no command line.
    pub fn for_the_web(mut self) -> Refusal {
        self.cure = self.web_cure.take().map_or(self.cure, String::from);
        self
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}. {}", self.file, self.cause, self.cure)
    }
}

impl std::error::Error for Refusal {}

/// A refusal that does not know the file's name yet.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reason {
    pub cause: String,
    pub cure: String,
    pub web_cure: Option<Box<str>>,
    pub line: Option<u32>,
    /// Which of a script's files it is about.
    pub file: Option<Box<str>>,
}

impl Reason {
    pub fn new(cause: impl AsRef<str>, cure: impl Into<String>) -> Reason {
        let cause = text::shortened(cause.as_ref().trim_end_matches('.'), MAX_CAUSE_BYTES);
        let (web_cure, line, file) = Default::default();
        Reason { cause: cause.into_owned(), cure: cure.into(), web_cure, line, file }
    }

    /// For a bot of the game `actual`, where one of `wanted` should be.
    pub fn other_game(actual: &GameInfo, wanted: &GameInfo) -> Reason {
        let (noun, title) = (actual.program_noun(), &actual.title);
        if wanted.interface == plugin::REFEREE_INTERFACE {
            return Reason::new(
                format!("it is a {noun}"),
                "A referee has the hooks start and next.",
            );
        }
        let cause = format!("it is a {noun}, but the game is {}", wanted.title);
        match actual.has_plugin_hooks() {
            true => Reason::new(cause, "Name its game's folder with `--game PATH`.")
                .on_the_web("Choose its contest as the game."),
            false => Reason::new(cause, format!("Play it with `--game {}`.", actual.name))
                .on_the_web(format!("Choose {title} as the game.")),
        }
    }

    /// See [`Refusal::for_the_web`].
    pub fn on_the_web(self, cure: impl Into<Box<str>>) -> Reason {
        Reason { web_cure: Some(cure.into()), ..self }
    }

    pub fn at(self, line: Option<u32>) -> Reason {
        Reason { line, ..self }
    }

    pub fn in_file(self, file: &str) -> Reason {
        Reason { file: Some(file.into()), ..self }
    }

    /// A line of a zip or a folder would mean nothing, so the place moves into the cause.
    pub fn within_project(mut self) -> Reason {
        let line = self.line.take().map(|line| format!(":{line}")).unwrap_or_default();
        self.cause.extend(self.file.take().map(|file| format!(" ({file}{line})")));
        self
    }
}

impl From<Problem> for Reason {
    fn from(Problem { cause, cure }: Problem) -> Reason {
        Reason::new(cause, cure)
    }
}

pub(crate) enum Rejection {
    Refused(Reason),
    Host(HostError),
    Engine(MissingEngine),
    Cancelled,
}

impl Rejection {
    pub fn map_reason(self, change: impl FnOnce(Reason) -> Reason) -> Rejection {
        match self {
            Rejection::Refused(reason) => Rejection::Refused(change(reason)),
            other => other,
        }
    }

    pub fn of(self, file: &str) -> AdmitError {
        match self {
            Rejection::Refused(Reason { cause, cure, web_cure, line, .. }) => {
                AdmitError::Refused(Refusal { file: file.to_owned(), line, cause, cure, web_cure })
            }
            Rejection::Host(error) => AdmitError::Host(error),
            Rejection::Engine(missing) => AdmitError::Engine(missing),
            Rejection::Cancelled => AdmitError::Cancelled,
        }
    }
}

impl From<Reason> for Rejection {
    fn from(reason: Reason) -> Rejection {
        Rejection::Refused(reason)
    }
}

impl From<HostError> for Rejection {
    fn from(error: HostError) -> Rejection {
        Rejection::Host(error)
    }
}

impl From<MissingEngine> for Rejection {
    fn from(missing: MissingEngine) -> Rejection {
        Rejection::Engine(missing)
    }
}
