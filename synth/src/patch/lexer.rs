use super::error::{Fault, Result};
use super::signature::Signature;
use super::syntax::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Number(f64),
    Word(&'a str),
    /// What is between the quotes.
    Text(&'a str),
    Symbol(&'static str),
    End,
}

const SYMBOLS: [&str; 19] = [
    "|", ">>", "+", "-", "*", "/", "%", "(", ")", "[", "]", "{", "}", ",", "..=", "..", ".", ";",
    "=",
];

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    /// Reads a part of the text. Places are counted from the start of the whole.
    pub fn new(text: &'a str, part: &Span) -> Self {
        Self {
            text: &text[..part.end],
            at: part.start,
        }
    }

    /// The tokens up to the end, or up to a mistake.
    pub fn tokens(mut self) -> impl Iterator<Item = (Token<'a>, Span)> {
        std::iter::from_fn(move || {
            self.next_token()
                .ok()
                .filter(|(token, _)| *token != Token::End)
        })
    }

    pub fn next_token(&mut self) -> Result<(Token<'a>, Span)> {
        let after_last = self.at;
        self.skip_blanks()?;
        let (start, rest) = (self.at, self.rest());
        let Some(first) = rest.chars().next() else {
            // Where something is missing, point just after what is there.
            return Ok((Token::End, after_last..after_last));
        };
        let token = if starts_with_digit(rest.strip_prefix('.').unwrap_or(rest)) {
            self.number()?
        } else if first == '"' {
            let Some(len) = rest[1..].find('"') else {
                return Err(Fault::new(
                    &(start..start + 1),
                    "these quotes are never closed",
                ));
            };
            self.at += len + 2;
            Token::Text(&rest[1..=len])
        } else if let [b'A'..=b'G' | b'a'..=b'g', b'#', b'0'..=b'9', ..] = rest.as_bytes() {
            self.at += 3;
            Token::Word(&rest[..3])
        } else if is_in_word(first) {
            Token::Word(self.take_while(is_in_word))
        } else if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol)) {
            self.at += symbol.len();
            Token::Symbol(symbol)
        } else {
            return Err(stray(first, &(start..start + first.len_utf8())));
        };
        Ok((token, start..self.at))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let len = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += len;
        &rest[..len]
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.take_while(char::is_whitespace);
            if self.rest().starts_with("//") {
                self.take_while(|c| c != '\n' && c != '\r');
            } else if self.rest().starts_with("/*") {
                self.skip_block_comment()?;
            } else {
                return Ok(());
            }
        }
    }

    /// These nest, as in Rust.
    fn skip_block_comment(&mut self) -> Result<()> {
        let opening = self.at..self.at + 2;
        let mut depth = 0;
        loop {
            let (change, len) = match self.text.as_bytes()[self.at..] {
                [b'/', b'*', ..] => (1, 2),
                [b'*', b'/', ..] => (-1, 2),
                [_, ..] => (0, 1),
                [] => return Err(Fault::new(&opening, "this comment is never closed")),
            };
            self.at += len;
            depth += change;
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn number(&mut self) -> Result<Token<'a>> {
        let start = self.at;
        self.take_while(is_in_word);
        // As in Rust, `1.` is a number but `1.hold()` calls a method.
        if !starts_with_range(self.rest())
            && self
                .rest()
                .strip_prefix('.')
                .is_some_and(|rest| starts_with_digit(rest) || !rest.starts_with(is_in_word))
        {
            self.at += 1;
            self.take_while(is_in_word);
        }
        let in_exponent = self.text[..self.at].ends_with(['e', 'E']);
        if in_exponent
            && self
                .rest()
                .strip_prefix(['+', '-'])
                .is_some_and(starts_with_digit)
        {
            self.at += 1;
            self.take_while(is_in_word);
        }

        let (span, written) = (start..self.at, &self.text[start..self.at]);
        let digits = written.replace('_', "").to_ascii_lowercase();
        let value = match digits.strip_suffix("f32") {
            Some(single) => single.parse::<f32>().map(f64::from),
            None => digits.strip_suffix("f64").unwrap_or(&digits).parse(),
        };
        match value {
            Ok(value) if value.is_finite() => Ok(Token::Number(value)),
            Ok(_) => Err(Fault::new(&span, "this number is too large")),
            Err(_) => Err(Fault::new(&span, "this is not a number")
                .help("write numbers without units, as in `440`, `0.25` or `1e-3`; they are in Hz, seconds and dB")),
        }
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// In `1..hold(0)`, the first point is the number's.
fn starts_with_range(text: &str) -> bool {
    text.strip_prefix("..").is_some_and(|rest| {
        let rest = rest.trim_start();
        let (word, after) = rest.split_at(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()));
        let is_named =
            |wire: &Signature| wire.is_method() && wire.name().eq_ignore_ascii_case(word);
        !(after.trim_start().starts_with('(') && Signature::all().any(is_named))
    })
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn stray(character: char, span: &Span) -> Fault {
    let fault = Fault::new(span, format!("unexpected character {character:?}"));
    match character {
        '#' => fault.help("a comment starts with `//`"),
        '>' | '»' => fault.help("wires are joined by `>>`"),
        '−' | '–' | '—' => fault.help("that is a typographic dash; a minus sign is `-`"),
        '^' => fault.help("a power is written `pow(2, 3)`"),
        '×' => fault.help("multiplication is `*`"),
        '\'' | '“' | '”' | '‘' | '’' => {
            fault.help("text goes in straight double quotes, as in `note(\"A4\")`")
        }
        '\0' | char::REPLACEMENT_CHARACTER => {
            fault.help("this does not look like text; save the patch as UTF-8")
        }
        _ => fault,
    }
}
