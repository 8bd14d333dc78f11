use std::fmt;

const ORIGINALS: &str = "adsr after after_steps attack_decay bandpass bell brown_noise chance chip_noise chorus clip \
    compress constant db dc_block decay echo exp_sweep fade_in fade_out flanger gate half_life \
    high_shelf highpass identity keep knob lasting lasting_steps limit linear_sweep loop_sample \
    low_shelf lowpass mix never noise notch note once pan pattern periodically phase_mod \
    pink_noise play_sample pluck pulse quantize rate_reduce reverb saturate saw sine square sum \
    time triangle width";

/// How a wire is written in a patch, and what it does. `Display` gives `lowpass(hz, q)`.
///
/// ```
/// # use wirework_synth::Signature;
/// let bell = Signature::all().find(|wire| wire.name() == "bell").unwrap();
/// assert_eq!(bell.to_string(), "bell(hz, q, db)");
/// assert_eq!(bell.parameters()[2].unit(), "dB");
/// ```
#[derive(Debug)]
pub struct Signature {
    pub(super) group: &'static str,
    pub(super) name: &'static str,
    pub(super) parameters: &'static [Parameter],
    pub(super) summary: &'static str,
    pub(super) example: &'static str,
    pub(super) form: Form,
    pub(super) lasts: Lasts,
}

/// A parameter in a [`Signature`].
#[derive(Debug)]
pub struct Parameter {
    pub(super) name: &'static str,
    pub(super) unit: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Function,
    /// A function of any number of wires, which may be in square brackets.
    List,
    Method,
    /// A method for which `a.m(b).m(c)` is `a.m(b.m(c))`, and whose entry takes any number.
    Associative,
    /// A method that keeps unstarted copies of its wires.
    Restarting,
    /// A method of a list or a score, which is no wire.
    Plain,
}

/// For how long a wire is sure to produce, given how long its arguments are.
#[derive(Clone, Copy, Debug)]
pub enum Lasts {
    Shortest,
    Longest,
    InTurn,
    /// For the duration that is its argument.
    AsGiven,
    /// For ever, if its wire produces at all.
    Repeating,
    Endless,
    Unknown,
}

impl Signature {
    /// The heading that it is listed under.
    pub fn group(&self) -> &'static str {
        self.group
    }

    /// Its name, which is the same in Rust.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its parameters, without a method's receiver.
    pub fn parameters(&self) -> &'static [Parameter] {
        self.parameters
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// A whole patch that uses it.
    pub fn example(&self) -> &'static str {
        self.example
    }

    /// Whether it is written after a wire and a dot.
    pub fn is_method(&self) -> bool {
        !matches!(self.form, Form::Function | Form::List)
    }

    pub(super) fn is_wire(&self) -> bool {
        self.form != Form::Plain
    }

    /// Whether every patch has always been able to call it. Other functions give way to any name
    /// that a patch binds, so that adding one breaks no patch.
    pub(super) fn is_original(&self) -> bool {
        ORIGINALS.split(' ').any(|name| name == self.name)
    }

    /// Whether an argument is a pitch or a place in time, which music needs to be exact.
    pub(super) fn is_musical(&self, argument: usize) -> bool {
        let parameter = self.parameters.get(argument).map_or("", Parameter::name);
        match (self.group, self.name) {
            (_, "db") => false,
            ("Timing" | "Music" | "Samples", _) => true,
            ("Sources", _) | (_, "sfxr") => matches!(parameter, "hz" | "synced"),
            (_, "fade_out" | "hold_for" | "time_scaled") => true,
            _ => matches!(parameter, "delay" | "time"),
        }
    }

    pub(super) fn takes_list(&self) -> bool {
        self.form == Form::List
    }

    pub(super) fn associates(&self) -> bool {
        self.form == Form::Associative
    }

    pub(super) fn keeps_a_copy(&self) -> bool {
        self.form == Form::Restarting
    }

    pub(super) fn lasts(&self) -> Lasts {
        self.lasts
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters = self
            .parameters
            .iter()
            .map(Parameter::name)
            .collect::<Vec<_>>()
            .join(", ");
        f.pad(&match self.form {
            Form::Function => format!("{}({parameters})", self.name),
            Form::List => format!("{}([a, b, …])", self.name),
            _ => format!("a.{}({parameters})", self.name),
        })
    }
}

impl Parameter {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its unit, or nothing if it has none.
    pub fn unit(&self) -> &'static str {
        self.unit
    }
}
