//! The binary, from the outside.

#[path = "../common/mod.rs"]
mod common;

mod accounts;
mod admission;
mod arena;
mod c_family;
mod champion;
mod coach;
mod compiled_params;
mod conformance;
mod contest_file;
mod crowds;
mod determinism;
mod fairness;
mod faults;
mod formats;
mod go;
mod java;
mod ladders;
mod languages;
mod machines;
mod modules;
mod operators;
mod other_games;
mod play;
mod projects;
mod python;
mod replay;
mod revisions;
mod scripts;
mod sprt;
mod starter_tests;
mod stored_games;
mod submissions;
mod terms;
mod tls;
mod tournaments;
mod typescript;
mod vectors;
mod versions;
mod workers;
