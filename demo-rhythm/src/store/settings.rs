use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use wirework::Time;
use wirework_host::Key;

use super::{Dial, Stored};
use crate::keys::{Layout, can_bind, written};

/// The file's three parts.
const DIALS: &str = "dials";
const KEYS: &str = "keys";
const OFFSETS: &str = "song_offsets_ms";

const SONG_OFFSETS: RangeInclusive<i32> = -1000..=1000;

/// The player's choices.
// People edit this file, so it is kept as it was written. A mistake then costs only its own setting,
// and is still there to be mended after a save.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct Settings(Map<String, Value>);

/// Names may be in any letter case, but songs' names are kept as they are.
impl TryFrom<Map<String, Value>> for Settings {
    type Error = String;

    fn try_from(fields: Map<String, Value>) -> Result<Self, String> {
        let lowered = |fields: Map<_, _>| -> Map<_, _> {
            let lower = |(name, value): (String, Value)| (name.to_lowercase(), value);
            fields.into_iter().map(lower).collect()
        };
        let mut fields = lowered(fields);
        for part in [DIALS, KEYS] {
            if let Some(Value::Object(named)) = fields.get_mut(part) {
                *named = lowered(std::mem::take(named));
            }
        }
        Ok(Self(fields))
    }
}

/// A change to the [`Settings`].
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// Sets a number.
    Dial(Dial, i32),
    /// Sets the keys of the layout that has this name.
    Keys(String, Vec<String>),
    /// Sets a song's offset, in milliseconds.
    SongOffset(String, i32),
}

impl Settings {
    /// A number, which is in its range even if the file's is not.
    pub fn get(&self, dial: Dial) -> i32 {
        let (usual, range, _) = dial.scale();
        let value = self.value(DIALS, dial.name());
        value
            .and_then(|value| number(value, &range))
            .unwrap_or(usual)
    }

    pub(crate) fn turned(&self, dial: Dial, steps: i32) -> Setting {
        let (_, range, step) = dial.scale();
        Setting::Dial(
            dial,
            (self.get(dial) + steps * step).clamp(*range.start(), *range.end()),
        )
    }

    /// A percentage, as a share of 1.
    pub(crate) fn share(&self, dial: Dial) -> f32 {
        self.get(dial) as f32 / 100.0
    }

    /// Milliseconds, as a time.
    pub(crate) fn time(&self, dial: Dial) -> Time {
        Time::from_secs(f64::from(self.get(dial)) / 1000.0)
    }

    /// The player's keys, unless they would leave a lane without one of its own.
    pub(crate) fn keys(&self, layout: Layout) -> Vec<Key> {
        let chosen = self.value(KEYS, &layout.name());
        chosen
            .and_then(|value| keys(value, layout).ok())
            .unwrap_or_else(|| layout.usual_keys())
    }

    /// The offset that is stored under the first of a song's names that has one.
    pub(crate) fn song_offset_ms(&self, names: [&str; 2]) -> i32 {
        let value = names.iter().find_map(|name| self.value(OFFSETS, name));
        value
            .and_then(|value| number(value, &SONG_OFFSETS))
            .unwrap_or(0)
    }

    pub(crate) fn song_offset(name: &str, ms: i32) -> Setting {
        Setting::SongOffset(
            name.into(),
            ms.clamp(*SONG_OFFSETS.start(), *SONG_OFFSETS.end()),
        )
    }

    /// A sentence on each thing in the file that is not used as it stands.
    pub(crate) fn mistakes(&self) -> Vec<String> {
        let mut causes = Vec::new();
        for (part, value) in &self.0 {
            match (value, [DIALS, KEYS, OFFSETS].contains(&part.as_str())) {
                (_, false) => causes.push(format!("there is no setting called `{part}`")),
                (Value::Object(named), _) => {
                    causes.extend(
                        named
                            .iter()
                            .filter_map(|(name, value)| mistake(part, name, value)),
                    );
                }
                _ => causes.push(format!("`{part}` must be in curly brackets")),
            }
        }
        causes
            .iter()
            .map(|cause| format!("In the settings file, {cause}."))
            .collect()
    }

    fn value(&self, part: &str, name: &str) -> Option<&Value> {
        self.0.get(part)?.get(name)
    }
}

fn whole(value: &Value) -> Option<f64> {
    value.as_f64().filter(|number| number.fract() == 0.0)
}

fn number(value: &Value, range: &RangeInclusive<i32>) -> Option<i32> {
    Some((whole(value)? as i32).clamp(*range.start(), *range.end()))
}

/// A list of keys, or one text with spaces between them.
fn keys(value: &Value, layout: Layout) -> Result<Vec<Key>, String> {
    let word = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), String::from)
    };
    let words: Vec<_> = match value {
        Value::Array(values) => values.iter().map(word).collect(),
        _ => word(value).split_whitespace().map(String::from).collect(),
    };
    let (wanted, mut keys) = (layout.usual_keys().len(), Vec::new());
    if words.len() != wanted {
        return Err(format!("needs {wanted} keys and has {}", words.len()));
    }
    for word in words {
        match written(&word).filter(|key| can_bind(*key)) {
            Some(key) if keys.contains(&key) => return Err(format!("has {word} twice")),
            Some(key) => keys.push(key),
            None => return Err(format!("has {word:?}, which is no key that can play")),
        }
    }
    Ok(keys)
}

fn mistake(part: &str, name: &str, value: &Value) -> Option<String> {
    let dial = Dial::ALL.iter().find(|(_, known)| *known == name);
    let (usual, range) = match (part, dial) {
        (OFFSETS, _) => (0, SONG_OFFSETS),
        (DIALS, Some((dial, _))) => (dial.scale().0, dial.scale().1),
        (DIALS, None) => return Some(format!("there is no dial called `{name}`")),
        _ => {
            let Some(layout) = Layout::all().find(|layout| layout.name() == name) else {
                return Some(format!("`{name}` is no layout; write `4 lanes` or `catch`"));
            };
            let cause = keys(value, layout).err()?;
            return Some(format!("`{name}` {cause}, so the usual keys are used"));
        }
    };
    let used = number(value, &range).unwrap_or(usual);
    let (least, most) = range.into_inner();
    (whole(value) != Some(used.into())).then(|| {
        format!("`{name}` is {value}, and must be a whole number from {least} to {most}, so {used} is used")
    })
}

impl Stored for Settings {
    const NAME: &str = "Settings";
    const VERSION: u32 = 1;
    type Change = Setting;

    fn apply(&mut self, change: &Setting) {
        let (part, name, value): (_, &str, Value) = match change {
            Setting::Dial(dial, value) => (DIALS, dial.name(), (*value).into()),
            Setting::Keys(layout, keys) => (KEYS, layout, keys.clone().into()),
            Setting::SongOffset(song, offset) => (OFFSETS, song, (*offset).into()),
        };
        let part = self.0.entry(part).or_insert(Value::Null);
        if !part.is_object() {
            *part = Map::new().into();
        }
        part[name] = value;
    }
}
