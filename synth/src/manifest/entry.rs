//! A manifest's text.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Table, Value};

use crate::delivery::{Delivery, FileType};
use crate::{Patch, Preset};

const VERSION: i64 = 1;
const MOST_FILES: usize = 10_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Text {
    #[expect(dead_code, reason = "it is checked before the rest is read")]
    version: i64,
    output: Option<PathBuf>,
    #[serde(default)]
    defaults: Table,
    sounds: BTreeMap<String, Table>,
}

/// One sound.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    source: Source,
    pub delivery: Delivery,
}

/// The keys that are not those of a delivery.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Source {
    patch: Option<PathBuf>,
    preset: Option<String>,
    #[serde(rename = "type")]
    file_type: FileType,
    set: Table,
    variants: Option<usize>,
}

const SOURCE_KEYS: [&str; 5] = ["patch", "preset", "type", "set", "variants"];

/// The output folder, and the sounds.
pub fn read(text: &str) -> Result<(PathBuf, Vec<Entry>), Box<dyn Error>> {
    match text.parse::<Table>()?.get("version") {
        Some(Value::Integer(VERSION)) => {}
        Some(Value::Integer(newer)) if *newer > VERSION => {
            return Err(format!(
                "it is of version {newer}, and this program reads version {VERSION}"
            )
            .into());
        }
        _ => return Err(format!("a manifest begins with `version = {VERSION}`").into()),
    }
    let Text {
        output,
        defaults,
        sounds,
        ..
    } = toml::from_str(text)?;
    let (mut entries, mut taken) = (Vec::new(), BTreeSet::new());
    for (name, own) in sounds {
        let mut keys = defaults.clone();
        // What a sound says of its level replaces what the defaults do, by either key.
        if own.contains_key("lufs") || own.contains_key("normalize") {
            keys.retain(|key, _| key != "lufs" && key != "normalize");
        }
        if own.contains_key("loop") {
            keys.retain(|key, _| key != "trim" && key != "seconds");
        }
        keys.extend(own);
        let entry = Entry::new(&name, keys)
            .map_err(|error| format!("the sound {name:?}: {}", error.to_string().trim_end()))?;
        if let Some(file) = entry
            .file_names()
            .find(|file| !taken.insert(file.to_lowercase()))
        {
            return Err(format!("two sounds would be written to {file:?}").into());
        }
        if taken.len() > MOST_FILES {
            return Err(format!("a manifest makes up to {MOST_FILES} sounds and variants").into());
        }
        entries.push(entry);
    }
    for entry in entries.iter().filter(|entry| entry.delivery.stems) {
        for file in entry.file_names() {
            let start = Path::new(&file.to_lowercase())
                .with_extension("")
                .display()
                .to_string()
                + "-";
            let mut ends = taken
                .range(start.clone()..)
                .map_while(|other| other.strip_prefix(&start));
            if let Some(end) = ends.find(|end| {
                end.starts_with(|c: char| c.is_ascii_digit()) || end.starts_with("rest.")
            }) {
                return Err(format!("a stem of {file:?} could be written to \"{start}{end}\", which is another sound's").into());
            }
        }
    }
    Ok((output.unwrap_or("built".into()), entries))
}

impl Entry {
    fn new(name: &str, mut keys: Table) -> Result<Self, Box<dyn Error>> {
        if name.is_empty()
            || !name
                .chars()
                .all(|c| c.is_alphanumeric() || "_- ".contains(c))
        {
            return Err("a name has only letters, digits, spaces, `_` and `-`".into());
        }
        for choice in ["type", "format"] {
            if let Some(Value::String(choice)) = keys.get_mut(choice) {
                choice.make_ascii_lowercase();
            }
        }
        let source: Table = SOURCE_KEYS
            .iter()
            .filter_map(|&key| keys.remove_entry(key))
            .collect();
        let (source, delivery): (Source, Delivery) = (source.try_into()?, keys.try_into()?);
        delivery.check()?;
        if source.patch.is_some() && source.preset.is_some() {
            return Err("it has both a `patch` and a `preset`".into());
        }
        if source
            .variants
            .is_some_and(|variants| !(1..=1000).contains(&variants))
        {
            return Err("there are from 1 to 1000 variants".into());
        }
        Ok(Self {
            name: name.into(),
            source,
            delivery,
        })
    }

    /// One for each variant.
    pub fn file_names(&self) -> impl Iterator<Item = String> {
        let (Self { name, source, .. }, extension) = (self, self.source.file_type.extension());
        (1..=source.variants.unwrap_or(1)).map(move |number| match source.variants {
            Some(_) => format!("{name}-{number}.{extension}"),
            None => format!("{name}.{extension}"),
        })
    }

    /// Its patch, and the file of that unless it is a preset.
    pub fn load(
        &self,
        project: &Path,
    ) -> Result<(Patch, Option<PathBuf>), Box<dyn Error + Send + Sync>> {
        let (mut patch, file) = match &self.source.preset {
            Some(name) => {
                let hint = Preset::resembling(name).map_or(String::new(), |like| {
                    format!("; did you mean `{}`?", like.name())
                });
                let preset = Preset::named(name)
                    .ok_or(format!("there is no preset called {name:?}{hint}"))?;
                (preset.patch(), None)
            }
            None => {
                let file = project.join(
                    self.source
                        .patch
                        .clone()
                        .unwrap_or(format!("{}.wire", self.name).into()),
                );
                (Patch::load_in(&file, project)?, Some(file))
            }
        };
        for (name, value) in &self.source.set {
            patch = patch.set(name, &value.as_str().map_or(value.to_string(), Into::into))?;
        }
        Ok((patch, file))
    }
}
