//! What stops a whole grading. One student's trouble never does.

use std::path::{Path, PathBuf};

/// A download, a roster or an `--out` folder that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct ClassError {
    path: PathBuf,
    problem: Box<dyn std::error::Error + Send + Sync>,
}

pub(crate) fn at<Problem>(path: &Path) -> impl Fn(Problem) -> ClassError
where
    Problem: Into<Box<dyn std::error::Error + Send + Sync>>,
{
    move |problem| ClassError { path: path.to_owned(), problem: problem.into() }
}
