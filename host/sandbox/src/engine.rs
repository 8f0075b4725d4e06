//! The parts that engines are made of, and choosing among them by an engine's name.

use std::sync::Arc;

use sutda_rules::{
    Conditions, EngineName, GameInfo, Limits, PRICES_PART, Purpose, RULES_PART, Settings, Terms,
};

use crate::error::MissingEngine;
use crate::file_kind::FileKind;
use crate::prices::Prices;
use crate::runtimes::{self, LANGUAGES, Runtime, ScriptLanguage};

/// Every price list and runtime that games can be played on. New games get the latest of each, and
/// earlier ones are kept for stored games and for runs that began on them.
///
/// wasmtime's version is no part, so that taking a patch of it stops nothing. tests/e2e/revisions.rs
/// fails if it changes what anything costs.
#[derive(Clone)]
pub struct EngineParts {
    /// At least one.
    pub prices: Vec<Prices>,
    /// At least one for each language.
    pub runtimes: Vec<Runtime>,
}

/// The parts that one bot plays on. Prices and runtime are positions in [`EngineParts`].
pub(crate) struct Chosen {
    pub name: EngineName,
    pub prices: usize,
    /// `None` for a compiled bot.
    pub runtime: Option<usize>,
    /// A revision, for a script that is translated first.
    pub translator: Option<u32>,
}

impl EngineParts {
    /// Those of this release.
    pub fn released() -> EngineParts {
        EngineParts {
            prices: Prices::RELEASED.into(),
            runtimes: LANGUAGES.iter().flat_map(|language| language.released()).collect(),
        }
    }

    /// The engine for new games, with the parts for every kind of bot.
    pub fn latest(&self, game: &GameInfo) -> EngineName {
        let mut parts = self.all(game);
        parts.sort_unstable_by(|one, other| other.cmp(one));
        parts.dedup_by_key(|(name, _)| *name);
        EngineName::of(parts)
    }

    /// `engine` itself if all of it is here. Otherwise only the parts that are gone become the latest.
    pub fn nearest(&self, game: &GameInfo, engine: &EngineName) -> EngineName {
        if self.check_all(game, engine).is_ok() {
            return engine.clone();
        }
        let latest = self.latest(game);
        let kept = |(part, latest)| (part, self.pick(game, engine, part).unwrap_or(latest));
        EngineName::of(latest.parts().into_iter().map(kept))
    }

    /// The game's default settings, limits and terms, on the latest engine.
    pub fn default_conditions(&self, game: &Arc<GameInfo>, purpose: Purpose) -> Conditions {
        Conditions {
            game: Arc::clone(game),
            engine: self.latest(game),
            settings: Settings::defaults(game, purpose),
            limits: Limits::default(),
            terms: Terms::default(),
        }
    }

    /// # Errors
    /// Unless every part that `engine` names is here.
    pub fn check_all(&self, game: &GameInfo, engine: &EngineName) -> Result<(), MissingEngine> {
        self.check_shared(game, engine)?;
        engine.parts().into_iter().try_for_each(|(part, _)| self.pick(game, engine, part).map(drop))
    }

    /// # Errors
    /// Unless the parts that every bot needs are here, which are the rules and the prices.
    pub fn check_shared(&self, game: &GameInfo, engine: &EngineName) -> Result<(), MissingEngine> {
        self.choose(game, engine, FileKind::Wasm).map(drop)
    }

    /// False if `engine` names a runtime for this kind of script that runs only single files.
    pub fn runs_projects(&self, game: &GameInfo, engine: &EngineName, kind: FileKind) -> bool {
        self.runtime_for(game, engine, kind).is_none_or(|(language, it)| language.runs_projects(it))
    }

    /// False if `engine` names a runtime for this kind of script that has no `param`.
    pub fn gives_params(&self, game: &GameInfo, engine: &EngineName, kind: FileKind) -> bool {
        self.runtime_for(game, engine, kind).is_none_or(|(language, it)| language.gives_params(it))
    }

    fn runtime_for(
        &self,
        game: &GameInfo,
        engine: &EngineName,
        kind: FileKind,
    ) -> Option<(&dyn ScriptLanguage, &Runtime)> {
        let position = self.choose(game, engine, kind).ok()?.runtime?;
        Some((runtimes::language_of(kind)?, &self.runtimes[position]))
    }

    /// The parts of `engine` that this kind of file needs.
    pub(crate) fn choose(
        &self,
        game: &GameInfo,
        engine: &EngineName,
        kind: FileKind,
    ) -> Result<Chosen, MissingEngine> {
        if engine.revision_of(PRICES_PART).is_none() {
            return Err(MissingEngine { engine: engine.clone(), part: None });
        }
        let language = runtimes::language_of(kind);
        let translator = language.and_then(|language| language.translator(kind));
        let needed = [RULES_PART, PRICES_PART]
            .into_iter()
            .chain(language.map(|language| language.name()))
            .chain(translator.as_ref().map(|translator| translator.name));
        let parts = needed.map(|part| Ok((part, self.pick(game, engine, part)?)));
        let parts = parts.collect::<Result<Vec<_>, MissingEngine>>()?;
        let mut prices = self.prices.iter().map(|prices| (PRICES_PART, prices.revision));
        let mut runtimes = self.runtimes.iter().map(|runtime| (runtime.language, runtime.revision));
        Ok(Chosen {
            prices: prices.position(|part| parts.contains(&part)).expect("they were picked here"),
            runtime: runtimes.position(|part| parts.contains(&part)),
            translator: translator.map(|it| self.pick(game, engine, it.name)).transpose()?,
            name: EngineName::of(parts),
        })
    }

    /// The revision of a part that `engine` names, or the latest if it names none.
    fn pick(&self, game: &GameInfo, engine: &EngineName, part: &str) -> Result<u32, MissingEngine> {
        let wanted = engine.revision_of(part);
        let revisions = self.all(game).into_iter().filter(|(name, _)| *name == part);
        let fitting = revisions.filter(|&(_, revision)| wanted.is_none_or(|it| it == revision));
        fitting.map(|(_, revision)| revision).max().ok_or_else(|| MissingEngine {
            engine: engine.clone(),
            part: Some(wanted.map_or(part.to_owned(), |revision| format!("{part}-{revision}"))),
        })
    }

    fn all(&self, game: &GameInfo) -> Vec<(&'static str, u32)> {
        let prices = self.prices.iter().map(|prices| (PRICES_PART, prices.revision));
        let runtimes = self.runtimes.iter().map(|runtime| (runtime.language, runtime.revision));
        let translators = LANGUAGES.iter().flat_map(|language| {
            language.kinds().iter().filter_map(|&kind| language.translator(kind))
        });
        prices
            .chain(runtimes)
            .chain(translators.flat_map(|it| it.revisions.map(move |revision| (it.name, revision))))
            .chain([(RULES_PART, game.rules_revision)])
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use sutda_rules::{Referee, sutda::Sutda};

    use super::*;

    fn chosen(parts: &[(&str, u32)], kind: FileKind) -> String {
        let engine = EngineName::of(parts.iter().copied());
        match EngineParts::released().choose(&Sutda::info(), &engine, kind) {
            Ok(chosen) => chosen.name.to_string(),
            Err(missing) => format!("no {}", missing.part.unwrap_or_default()),
        }
    }

    #[test]
    fn a_bot_needs_only_its_own_parts() {
        let named =
            |javascript| [("rules", 1), ("prices", 1), ("javascript", javascript), ("cobol", 7)];
        assert_eq!(chosen(&named(99), FileKind::Wasm), "rules-1+prices-1");
        assert_eq!(chosen(&named(99), FileKind::JavaScript), "no javascript-99");
        assert_eq!(chosen(&named(1), FileKind::JavaScript), "rules-1+prices-1+javascript-1");
        assert!(chosen(&named(1), FileKind::TypeScript).contains("+javascript-1+typescript-"));
    }

    #[test]
    fn only_a_part_that_is_gone_is_replaced() {
        let engine =
            EngineName::of([("rules", 1), ("prices", 1), ("javascript", 1), ("typescript", 0)]);
        let nearest = EngineParts::released().nearest(&Sutda::info(), &engine);
        assert_eq!(nearest.revision_of("javascript"), Some(1));
        assert!(nearest.revision_of("typescript") > Some(0));
    }

    #[test]
    fn other_rules_or_prices_stop_every_bot() {
        assert_eq!(chosen(&[("rules", 99), ("prices", 1)], FileKind::Wasm), "no rules-99");
        assert_eq!(chosen(&[("rules", 1), ("prices", 99)], FileKind::Wasm), "no prices-99");
        assert_eq!(chosen(&[("rules", 1)], FileKind::Wasm), "no ");
    }
}
