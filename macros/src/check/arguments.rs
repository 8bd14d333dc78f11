//! What can be known of another macro's arguments.

use proc_macro2::{Span, TokenStream};
use syn::parse::ParseStream;
use syn::{Expr, ExprLit, Lit, Token};

/// As many of its first arguments as are expressions, and whether that is all of them.
pub fn expressions(call: &syn::Macro) -> (Vec<Expr>, bool) {
    // The rest of these is a pattern.
    let most = if call.path.is_ident("matches") {
        1
    } else {
        usize::MAX
    };
    let mut found = Vec::new();
    let outcome = call.parse_body_with(|input: ParseStream| {
        while !input.is_empty() && found.len() < most {
            found.push(match input.parse()? {
                // `name = value`, as in `format!`.
                Expr::Assign(named) => *named.right,
                other => other,
            });
            if !input.is_empty() && input.parse::<Option<Token![;]>>()?.is_none() {
                input.parse::<Token![,]>()?;
            }
        }
        input.parse::<TokenStream>()
    });
    (found, outcome.is_ok())
}

/// The variables that an argument names, if it is a format string such as `"{name:>width$}"`.
pub fn formatted_names(argument: &Expr) -> impl Iterator<Item = (String, Span)> {
    let mut names = Vec::new();
    if let Expr::Lit(ExprLit {
        lit: Lit::Str(text),
        ..
    }) = argument
    {
        let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
        for after_brace in text.value().replace("{{", "").split('{').skip(1) {
            let field = after_brace.split('}').next().unwrap_or_default();
            let (name, format) = field.split_once(':').unwrap_or((field, ""));
            let sizes = format.split_inclusive('$').filter_map(|piece| {
                piece
                    .strip_suffix('$')?
                    .rsplit(|letter| !is_letter(letter))
                    .next()
            });
            names.extend(
                sizes
                    .chain([name.trim()])
                    .map(|name| (name.into(), text.span())),
            );
        }
    }
    names.into_iter()
}
