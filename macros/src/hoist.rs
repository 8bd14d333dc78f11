//! Takes each wire, pool and state out of the closure, and leaves a use of it in its place.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote_spanned};
use syn::parse::{ParseStream, Parser};

use crate::closure::is_punct;
use crate::keyword::Keyword;

/// Something that is made once, with the wire.
pub struct Hoisted {
    pub keyword: Keyword,
    pub value: TokenStream,
    /// What the body calls it.
    pub name: Ident,
    /// The variable that the user gave it to.
    pub label: Option<Ident>,
    pub span: Span,
}

pub struct Hoister<'h> {
    pub core: &'h TokenStream,
    pub dt: &'h Ident,
    /// In the order of the text, which is the order of their seeds.
    pub found: Vec<Hoisted>,
}

impl Hoister<'_> {
    /// `is_inner` says that a `?` in these tokens leaves an inner closure or function, not the step.
    pub fn rewrite(&mut self, tokens: TokenStream, is_inner: bool) -> TokenStream {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let (mut out, mut place, mut inner) = (TokenStream::new(), 0, Inner::None);
        while place < tokens.len() {
            let (before, rest) = tokens.split_at(place);
            let is_inner = is_inner || inner != Inner::None;
            let (taken, replacement) = self.replace(before, rest, is_inner);
            inner = inner.after(before.last(), &rest[0]);
            out.extend(replacement);
            place += taken;
        }
        out
    }

    /// Gives how many of `rest` it has taken, and what stands for them.
    fn replace(
        &mut self,
        before: &[TokenTree],
        rest: &[TokenTree],
        is_inner: bool,
    ) -> (usize, TokenStream) {
        use TokenTree::{Group as G, Ident as I};
        let unchanged = |count: usize| (count, rest[..count].iter().cloned().collect());
        match rest {
            [I(name), bang, G(arguments), ..] if is_punct(bang, '!') => match Keyword::of(name) {
                Some(keyword) => (3, self.hoist(keyword, name, arguments, label_of(before))),
                // A `wire!` in this one has parts of its own.
                None if name == "wire" => unchanged(3),
                None => unchanged(1),
            },
            [I(name), _, _, G(_), ..] if name == "macro_rules" => unchanged(4),
            [G(group), ..] => {
                let mut rewritten =
                    Group::new(group.delimiter(), self.rewrite(group.stream(), is_inner));
                rewritten.set_span(group.span());
                (1, G(rewritten).into())
            }
            [mark, ..]
                if is_punct(mark, '?') && !is_inner && before.last().is_some_and(ends_value) =>
            {
                (1, quote_spanned!(mark.span()=> .__wire_may_leave() #mark))
            }
            _ => unchanged(1),
        }
    }

    fn hoist(
        &mut self,
        keyword: Keyword,
        word: &Ident,
        arguments: &Group,
        label: Option<Ident>,
    ) -> TokenStream {
        let (core, dt, span) = (self.core, self.dt, word.span());
        let (value, input) = split_first(arguments.stream());
        let is_lent = |part: &Hoisted| {
            part.keyword == Keyword::Part
                && part
                    .label
                    .as_ref()
                    .is_some_and(|label| *label == value.to_string())
        };
        if keyword == Keyword::Step && self.found.iter().any(is_lent) {
            let input = self.rewrite(input, false);
            return quote_spanned!(span=> #value.step(#dt, #input));
        }

        let name = format_ident!(
            "part_{}",
            self.found.len(),
            span = Span::mixed_site().located_at(span)
        );
        self.found.push(Hoisted {
            keyword,
            value,
            name: name.clone(),
            label,
            span,
        });
        match keyword {
            Keyword::Step => {
                let input = self.rewrite(input, false);
                quote_spanned!(span=> #core::Wire::step(#name, #dt, #input))
            }
            Keyword::State => quote_spanned!(span=> #core::notation::State::get(#name)),
            Keyword::Part => quote_spanned!(span=> #core::notation::lend(#name)),
        }
    }
}

/// A macro's first argument, and the rest.
fn split_first(arguments: TokenStream) -> (TokenStream, TokenStream) {
    // Only a parser can tell the commas of `::<A, B>` from the one that ends the argument.
    let skip_first = |input: ParseStream| {
        input
            .parse::<syn::Expr>()
            .and_then(|_| input.parse::<TokenStream>())
    };
    let left = skip_first
        .parse2(arguments.clone())
        .map(|rest| rest.into_iter().count());
    let tokens: Vec<_> = arguments.into_iter().collect();
    let from = left.map_or(0, |left| tokens.len() - left);
    let comma = (from..tokens.len()).find(|place| is_punct(&tokens[*place], ','));
    let (first, rest) = tokens.split_at(comma.unwrap_or(tokens.len()));
    (
        first.iter().cloned().collect(),
        rest.iter().skip(1).cloned().collect(),
    )
}

/// The name in a `let name =` or a `let name: Type =` that these tokens end with.
fn label_of(before: &[TokenTree]) -> Option<Ident> {
    let is_word =
        |token: &TokenTree, word: &str| matches!(token, TokenTree::Ident(name) if name == word);
    let (_, before) = before
        .split_last()
        .filter(|(last, _)| is_punct(last, '='))?;
    let statement = before.rsplit(|token| is_punct(token, ';')).next()?;
    let start = statement.iter().rposition(|token| is_word(token, "let"))?;
    let mut pattern = statement[start + 1..]
        .iter()
        .filter(|token| !is_word(token, "mut"));
    match (pattern.next()?, pattern.next()) {
        (TokenTree::Ident(name), None) => Some(name.clone()),
        (TokenTree::Ident(name), Some(colon)) if is_punct(colon, ':') => Some(name.clone()),
        _ => None,
    }
}

/// Whether a `?` or a `|` after this token is an operator, and not the start of something.
fn ends_value(token: &TokenTree) -> bool {
    match token {
        TokenTree::Ident(word) => word != "move" && word != "return",
        TokenTree::Punct(punct) => punct.as_char() == '?',
        TokenTree::Group(_) | TokenTree::Literal(_) => true,
    }
}

/// Where the tokens of one group stand, with regard to a closure or a function among them.
#[derive(Clone, Copy, PartialEq)]
enum Inner {
    None,
    Parameters,
    ClosureBody,
    Function,
}

impl Inner {
    fn after(self, previous: Option<&TokenTree>, token: &TokenTree) -> Self {
        let is_bar = is_punct(token, '|');
        let is_operator =
            previous.is_some_and(|previous| ends_value(previous) || is_punct(previous, '|'));
        match (self, token) {
            (Self::None, _) if is_bar && !is_operator => Self::Parameters,
            (Self::None, TokenTree::Ident(word)) if word == "fn" => Self::Function,
            (Self::Parameters, _) if is_bar => Self::ClosureBody,
            (Self::ClosureBody, _) if is_punct(token, ',') => Self::None,
            (Self::Function, TokenTree::Group(body)) if body.delimiter() == Delimiter::Brace => {
                Self::None
            }
            _ if is_punct(token, ';') => Self::None,
            _ => self,
        }
    }
}
