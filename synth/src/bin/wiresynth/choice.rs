use std::fmt::Debug;

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Takes one of these by its name, in any letter case if the argument ignores it.
pub fn one_of<T: Copy + Debug + Send + Sync>(
    all: &'static [T],
) -> impl TypedValueParser<Value = T> {
    let name = |choice: &T| format!("{choice:?}").to_lowercase();
    PossibleValuesParser::new(all.iter().map(name)).try_map(move |given| {
        let found = all
            .iter()
            .find(|choice| name(choice).eq_ignore_ascii_case(&given));
        found.copied().ok_or("there is no such choice")
    })
}
