//! The sliders of sfxr and jsfxr, from each way that they are saved.

mod writing;

use std::collections::{BTreeMap, HashMap};

use tinyjson::JsonValue;

/// The sliders, in the order of a share string.
const SHARED: &str = "env_attack env_sustain env_punch env_decay base_freq freq_limit freq_ramp \
    freq_dramp vib_strength vib_speed arp_mod arp_speed duty duty_ramp repeat_speed pha_offset \
    pha_ramp lpf_freq lpf_ramp lpf_resonance hpf_freq hpf_ramp";
/// Those of an `.sfs` file, after its version and its wave.
const SAVED: &str = "sound_vol base_freq freq_limit freq_ramp freq_dramp duty duty_ramp vib_strength \
    vib_speed vib_delay env_attack env_sustain env_decay env_punch filter_on lpf_resonance lpf_freq \
    lpf_ramp hpf_freq hpf_ramp pha_offset pha_ramp repeat_speed arp_speed arp_mod";
const LONGEST_TEXT: usize = 16 << 10;
const UNKNOWN: &str = "this is not a MIDI file, jsfxr's JSON or share string, or sfxr's .sfs";

pub struct Settings {
    /// Whether it is from the first sfxr, which differs a little from jsfxr.
    is_original: bool,
    wave: &'static str,
    sliders: BTreeMap<&'static str, f64>,
}

impl Settings {
    pub fn from_text(text: &str) -> Result<Self, String> {
        match text.trim() {
            text if text.len() > LONGEST_TEXT => Err(format!(
                "{UNKNOWN}; jsfxr's text may be up to {} KiB",
                LONGEST_TEXT >> 10
            )),
            text if text.starts_with('{') => Self::from_json(text),
            // A link has the string after its `#`.
            text => Self::from_share_string(text.rsplit('#').next().unwrap_or(text)),
        }
    }

    fn from_json(text: &str) -> Result<Self, String> {
        // The parser would recurse without limit.
        if text.matches(['{', '[']).count() > 32 {
            return Err("this JSON is not jsfxr's, which is one flat object".into());
        }
        let json: JsonValue = text
            .parse()
            .map_err(|error| format!("this JSON is damaged: {error}"))?;
        let fields = json.get::<HashMap<_, _>>().ok_or(UNKNOWN)?;
        let number = |key: &str| match fields.get(key) {
            None => Ok(None),
            Some(JsonValue::Number(number)) => Ok(Some(*number)),
            Some(other) => {
                let quoted = other.get::<String>().and_then(|text| text.parse().ok());
                quoted.map(Some).ok_or(format!("`{key}` is not a number"))
            }
        };
        let wave = number("wave_type")?.ok_or("this JSON is not jsfxr's: it has no `wave_type`")?;
        let mut sliders = Vec::from_iter(number("sound_vol")?.map(|value| ("sound_vol", value)));
        for name in SHARED.split(' ') {
            sliders.extend(number(&format!("p_{name}"))?.map(|value| (name, value)));
        }
        Self::new(false, wave, sliders)
    }

    fn from_share_string(text: &str) -> Result<Self, String> {
        let bytes = bs58::decode(text).into_vec().map_err(|_| UNKNOWN)?;
        let Some((&wave, values)) = bytes
            .split_first()
            .filter(|(_, values)| values.len() == 4 * SHARED.split(' ').count())
        else {
            return Err(format!(
                "{UNKNOWN}; if it is a share string, it is not whole"
            ));
        };
        let values = values
            .as_chunks()
            .0
            .iter()
            .map(|bytes| f32::from_le_bytes(*bytes).into());
        Self::new(false, wave.into(), SHARED.split(' ').zip(values).collect())
    }

    pub fn from_sfs(mut file: &[u8]) -> Result<Self, String> {
        let mut take = |len: usize| file.split_off(..len).ok_or("this .sfs file is cut short");
        let mut word = |len| take(len).map(|bytes| bytes.try_into().unwrap_or([0; 4]));
        let (version, wave) = (i32::from_le_bytes(word(4)?), word(4));
        if !(100..=102).contains(&version) {
            return Err(format!(
                "{UNKNOWN}; that has versions 100 to 102, and this would be {version}"
            ));
        }
        let mut sliders = Vec::new();
        for name in SAVED.split(' ') {
            match (name, version) {
                ("sound_vol", ..102) | ("freq_dramp" | "arp_speed" | "arp_mod", ..101) => {}
                ("filter_on", _) => _ = word(1)?,
                // sfxr saves it, and never uses it.
                ("vib_delay", _) => _ = word(4)?,
                _ => sliders.push((name, f32::from_le_bytes(word(4)?).into())),
            }
        }
        Self::new(true, i32::from_le_bytes(wave?).into(), sliders)
    }

    fn new(is_original: bool, wave: f64, given: Vec<(&'static str, f64)>) -> Result<Self, String> {
        let mut waves = [0.0, 1.0, 2.0, 3.0]
            .into_iter()
            .zip(["square", "saw", "sine", "noise"]);
        let (_, wave) = waves
            .find(|&(number, _)| number == wave)
            .ok_or(format!("the wave is from 0 to 3, not {wave}"))?;
        // Their own random sounds go a little past the sliders' ends.
        if let Some((name, value)) = given
            .iter()
            .find(|(_, value)| !(-4.0..=4.0).contains(value))
        {
            return Err(format!(
                "`{name}` is {value}, which is far outside its slider"
            ));
        }
        let defaults = [
            ("env_sustain", 0.3),
            ("env_decay", 0.4),
            ("base_freq", 0.3),
            ("lpf_freq", 1.0),
            ("sound_vol", 0.5),
        ];
        Ok(Self {
            is_original,
            wave,
            sliders: defaults.into_iter().chain(given).collect(),
        })
    }

    fn get(&self, name: &str) -> f64 {
        self.sliders.get(name).copied().unwrap_or(0.0)
    }
}
