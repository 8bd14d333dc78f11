//! Finds the literals of tunable constants in Rust source.

use std::ops::Range;

/// A tunable constant, as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Literal<'s> {
    /// The constant's name.
    pub name: &'s str,
    /// The bytes of the source that give its value.
    pub span: Range<usize>,
    /// The line on which its `tunable!` begins, from 1.
    pub line: u32,
}

/// The constants in a file's `tunable!` blocks.
///
/// ```
/// let source = "tunable! {\n    // const JUMP: f32 = 1.0;\n    const JUMP: f32 = -2.5;\n}";
/// let [jump] = &wirework::tuning::literals(source)[..] else { panic!() };
/// assert_eq!((jump.name, &source[jump.span.clone()]), ("JUMP", "-2.5"));
/// ```
pub fn literals(source: &str) -> Vec<Literal<'_>> {
    let (code, mut found) = (without_comments(source), Vec::new());
    for (start, _) in code.match_indices("tunable!") {
        let line = 1 + code[..start].matches('\n').count() as u32;
        let mut at = start;
        for item in up_to_closing_bracket(&code[start..]).split_inclusive(';') {
            found.extend(name_and_value(item).map(|[name, value]| Literal {
                name: &source[at + name.start..at + name.end],
                span: at + value.start..at + value.end,
                line,
            }));
            at += item.len();
        }
    }
    found
}

/// In `const NAME: TYPE = VALUE;`.
fn name_and_value(item: &str) -> Option<[Range<usize>; 2]> {
    let equals = item.rfind('=')?;
    let name = item[..equals].rfind("const ")? + "const ".len();
    let colon = name + item[name..equals].find(':')?;
    let trimmed = |span: Range<usize>| {
        let start = span.end - item[span.clone()].trim_start().len();
        start..start + item[span].trim().len()
    };
    Some([name..colon, equals + 1..item.strip_suffix(';')?.len()].map(trimmed))
}

fn up_to_closing_bracket(code: &str) -> &str {
    let mut depth = 0;
    let end = code.find(|letter| {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        depth <= 0 && ")]}".contains(letter)
    });
    &code[..end.unwrap_or(code.len())]
}

/// The same bytes, with spaces for those of comments and strings.
fn without_comments(source: &str) -> String {
    // The quotation mark as a character comes first, so that it opens no string.
    const SKIPPED: [[&str; 2]; 6] = [
        ["'\"", "'"],
        ["'\\\"", "'"],
        ["//", "\n"],
        ["/*", "*/"],
        ["r#\"", "\"#"],
        ["\"", "\""],
    ];
    let (mut code, mut closer, mut rest) = (String::new(), None::<&str>, source);
    while let Some(letter) = rest.chars().next() {
        let (mut length, was_skipping) = (letter.len_utf8(), closer.is_some());
        match closer {
            Some("\"") if rest.starts_with("\\\"") || rest.starts_with("\\\\") => length = 2,
            Some(end) if rest.starts_with(end) => (length, closer) = (end.len(), None),
            Some(_) => {}
            None => {
                if let Some([start, end]) = SKIPPED.iter().find(|pair| rest.starts_with(pair[0])) {
                    (length, closer) = (start.len(), Some(*end));
                }
            }
        }
        match (was_skipping || closer.is_some()) && letter != '\n' {
            true => code.extend(std::iter::repeat_n(' ', length)),
            false => code.push(letter),
        }
        rest = &rest[length..];
    }
    code
}
