use proc_macro2::Ident;

/// The three macros that mean something inside `wire!`.
#[derive(Clone, Copy, PartialEq)]
pub enum Keyword {
    Step,
    State,
    Part,
}

impl Keyword {
    pub fn of(name: &Ident) -> Option<Self> {
        [Self::Step, Self::State, Self::Part]
            .into_iter()
            .find(|keyword| name == keyword.name())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::State => "state",
            Self::Part => "part",
        }
    }
}
