//! The text of the formats: `#TAG:value:value;`.

use crate::song::Fault;

pub struct Tag {
    /// In upper case.
    pub name: String,
    /// Without comments and escapes, but with their line ends.
    pub values: Vec<String>,
    pub line: usize,
}

impl Tag {
    pub fn value(&self) -> &str {
        self.values.first().map_or("", |value| value.trim())
    }

    /// All of it, as a title may have a colon that is not escaped.
    pub fn text(&self) -> String {
        self.values.join(":").trim().into()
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
            if let (Some(letter), Some(tag)) = (letter, tags.last_mut().filter(|_| open)) {
                match tag.values.last_mut() {
                    Some(value) => value.push(letter),
                    None => tag
                        .name
                        .extend((!letter.is_whitespace()).then(|| letter.to_ascii_uppercase())),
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
    pub fn get(self, name: &str) -> Option<&'t Tag> {
        self.0.iter().rev().find(|tag| tag.name == name)
    }

    pub fn number(self, name: &str) -> Result<Option<f64>, Fault> {
        let parse = |tag: &Tag| {
            number(tag.value()).ok_or_else(|| {
                Fault::new(format!("#{name} must be a number, not {:?}", tag.value()))
                    .about(tag.value())
                    .on_line(tag.line)
            })
        };
        self.get(name)
            .filter(|tag| !tag.value().is_empty())
            .map(parse)
            .transpose()
    }
}

pub fn number(text: &str) -> Option<f64> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}
