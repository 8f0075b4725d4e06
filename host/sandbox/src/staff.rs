//! Admits a plug-in game's own programs, once for all the bots that play it.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use sutda_project::{Project, Syntax, decode};
use sutda_rules::plugin::{self, Plugin, Program, REFEREE_LIMITS};
use sutda_rules::{Conditions, EngineName, Terms};

use crate::admission::{Admission, AdmitOptions};
use crate::bot::{Admitted, Staff};
use crate::built_in::built_in;
use crate::games::plugin::HookPlaces;
use crate::refusal::AdmitError;
use crate::runtimes::line_of_hook;

/// By the game's hash and the engine. Each lasts as long as a bot that plays with it.
#[derive(Default)]
pub(crate) struct KnownStaff(Mutex<HashMap<(String, EngineName), Weak<Staff>>>);

impl KnownStaff {
    /// `None` unless the game is a plug-in.
    pub fn of(
        &self,
        admission: &Admission,
        conditions: &Conditions,
        options: AdmitOptions,
    ) -> Result<Option<Arc<Staff>>, AdmitError> {
        let Some(plugin) = &conditions.game.plugin else { return Ok(None) };
        let key = (plugin.sha256.clone(), conditions.engine.clone());
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(staff) = known().get(&key).and_then(Weak::upgrade) {
            return Ok(Some(staff));
        }
        let options = AdmitOptions { is_for_profile: false, ..options };
        let staff = Arc::new(admit(admission, conditions, plugin, options)?);
        let mut known = known();
        known.retain(|_, staff| staff.strong_count() > 0);
        known.insert(key, Arc::downgrade(&staff));
        Ok(Some(staff))
    }
}

impl Staff {
    pub fn engine_parts(&self) -> impl Iterator<Item = (&str, u32)> {
        self.house.values().chain([&self.referee]).flat_map(|program| program.engine.parts())
    }
}

fn admit(
    admission: &Admission,
    conditions: &Conditions,
    plugin: &Plugin,
    options: AdmitOptions,
) -> Result<Staff, AdmitError> {
    let admit = |conditions, file_name: &str, bytes| -> Result<Admitted, AdmitError> {
        let admitted = admission.admit(conditions, file_name, bytes, options);
        admitted.map_err(|rejection| rejection.of(file_name).of_the_game())
    };
    let as_referee = Conditions {
        game: Arc::clone(plugin::referee_role()),
        limits: REFEREE_LIMITS,
        terms: Terms::EqualFuel,
        ..conditions.clone()
    };
    let referee = admit(&as_referee, &plugin.referee.file_name, &plugin.referee.bytes)?;
    let mut house = BTreeMap::new();
    for name in conditions.game.house_players(2) {
        if let Some(bot) = built_in(&conditions.game, name).filter(|_| !house.contains_key(name)) {
            house.insert(name.to_owned(), admit(conditions, bot.file_name, bot.bytes)?);
        }
    }
    let places = Arc::new(places_in(&plugin.referee));
    Ok(Staff { game_sha256: plugin.sha256.clone(), referee, places, house })
}

fn places_in(Program { file_name, bytes, .. }: &Program) -> HookPlaces {
    let project = Project::from_zip(bytes, plugin::referee_role()).ok();
    let (file, bytes) =
        project.as_ref().map_or((file_name, bytes), |it| (&it.main, &it.files[&it.main]));
    let source = Syntax::of(file).and_then(|_| decode(bytes).ok()).unwrap_or_default().0;
    let place =
        |hook| line_of_hook(&source, hook).map_or(file.clone(), |line| format!("{file}:{line}"));
    HookPlaces { file: file.clone(), start: place(plugin::START), next: place(plugin::NEXT) }
}
