//! The closure that `wire!` is given.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;
use syn::{Error, ExprClosure, Pat, Result};

const SHAPE: &str =
    "`wire!` takes a closure: `wire!(|input: Type| …)` or `wire!(|dt, input: Type| …)`";

pub struct Closure {
    pub dt: Option<Pat>,
    pub input: Pat,
    /// Any return type, and the body.
    pub rest: TokenStream,
}

impl Closure {
    pub fn split(tokens: TokenStream) -> Result<Self> {
        let mut tokens: Vec<_> = tokens.into_iter().collect();
        tokens.pop_if(|last| is_punct(last, ','));
        // It always moves what it captures.
        let start =
            usize::from(matches!(&tokens[..], [TokenTree::Ident(word), ..] if word == "move"));
        let span = tokens
            .get(start)
            .map_or_else(Span::call_site, TokenTree::span);
        let mut bars = (0..tokens.len()).filter(|place| is_punct(&tokens[*place], '|'));
        let Some((_, end)) = bars.next().filter(|first| *first == start).zip(bars.next()) else {
            return Err(Error::new(span, SHAPE));
        };

        let header = &tokens[start..=end];
        let mut parameters = syn::parse2::<ExprClosure>(quote!(#(#header)* ()))?
            .inputs
            .into_iter();
        let (dt, input) = match (parameters.next(), parameters.next(), parameters.next()) {
            (Some(input), None, _) => (None, input),
            (Some(dt), Some(input), None) => (Some(dt), input),
            (None, ..) => {
                return Err(Error::new(
                    span,
                    format!("{SHAPE}; for no input, write `|()|`"),
                ));
            }
            (.., Some(third)) => {
                return Err(Error::new_spanned(
                    third,
                    format!("{SHAPE}; several inputs go in a tuple"),
                ));
            }
        };
        let rest = tokens.drain(end + 1..).collect();
        Ok(Self { dt, input, rest })
    }
}

pub fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}
