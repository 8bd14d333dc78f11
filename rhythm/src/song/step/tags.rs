//! The text of the formats: `#TAG:value:value;`.

use crate::song::Fault;

pub struct Tag {
    /// In upper case.
    pub name: String,
    /// Without comments and escapes, but with their line ends.
    pub values: Vec<String>,
    pub line: usize,
    /// The text between its semicolon and the next tag.
    pub after: String,
}

impl Tag {
    pub fn value(&self) -> &str {
        self.values.first().map_or("", |value| value.trim())
    }

    /// All of it, as a title may have a colon that is not escaped.
    pub fn text(&self) -> String {
        self.values.join(":").trim().into()
    }

    /// `None` if it is empty.
    pub fn number(&self) -> Result<Option<f64>, Fault> {
        let (name, value) = (&self.name, self.value());
        match value.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ if value.is_empty() => Ok(None),
            _ => Err(
                Fault::new(format!("#{name} must be a number, not {value:?}"))
                    .about(value)
                    .on_line(self.line),
            ),
        }
    }

    pub fn is_rows(&self) -> bool {
        self.name == "NOTES" || self.name == "NOTES2"
    }

    pub fn line_of(&self, value: usize) -> usize {
        self.line
            + self.values[..value]
                .iter()
                .map(|value| value.matches('\n').count())
                .sum::<usize>()
    }
}

pub fn tags(text: &str) -> Vec<Tag> {
    let (mut tags, mut open) = (Vec::<Tag>::new(), false);
    for (line, letters) in (1..).zip(text.split_inclusive('\n')) {
        open &= !letters.trim_start().starts_with('#');
        let mut letters = letters.chars().peekable();
        while let Some(letter) = letters.next() {
            let letter = match (letter, tags.last_mut().filter(|_| open)) {
                ('/', _) if letters.peek() == Some(&'/') => {
                    letters.by_ref().last().filter(|last| *last == '\n')
                }
                ('#', None) => {
                    tags.push(Tag {
                        name: String::new(),
                        values: Vec::new(),
                        line,
                        after: String::new(),
                    });
                    open = true;
                    None
                }
                (';', _) => {
                    open = false;
                    None
                }
                (':', Some(tag)) => {
                    tag.values.push(String::new());
                    None
                }
                ('\\', _) => letters.next(),
                _ => Some(letter),
            };
            if let (Some(letter), Some(tag)) = (letter, tags.last_mut()) {
                match tag.values.last_mut() {
                    _ if !open => tag.after.push(letter),
                    Some(value) => value.push(letter),
                    None if letter.is_whitespace() => {}
                    None => tag.name.push(letter.to_ascii_uppercase()),
                }
            }
        }
    }
    tags.retain(|tag| !tag.values.is_empty());
    tags
}

/// The song's tags, or a chart's.
#[derive(Clone, Copy)]
pub struct Tags<'t>(pub &'t [Tag]);

impl<'t> Tags<'t> {
    pub fn named(self, name: &str) -> impl DoubleEndedIterator<Item = &'t Tag> {
        self.0.iter().filter(move |tag| tag.name == name)
    }

    /// The last of that name.
    pub fn get(self, name: &str) -> Option<&'t Tag> {
        self.named(name).next_back()
    }

    /// The last of that name, unless it is empty.
    pub fn filled(self, name: &str) -> Option<&'t Tag> {
        self.get(name).filter(|tag| !tag.value().is_empty())
    }

    pub fn text(self, name: &str) -> Option<String> {
        self.get(name)
            .map(Tag::text)
            .filter(|text| !text.is_empty())
    }
}

/// The number that a text starts with, as in `0.83b`.
pub fn leading_number(text: &str) -> Option<f64> {
    let text = text.trim();
    let whole = text.parse().ok();
    let start = || {
        let end = text.find(|letter: char| !letter.is_ascii_digit() && !"+-.".contains(letter))?;
        text[..end].parse().ok()
    };
    whole
        .or_else(start)
        .filter(|number: &f64| number.is_finite())
}
