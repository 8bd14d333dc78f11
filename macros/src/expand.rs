//! Puts the pieces together: the parts, and then the closure that uses them.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Result;

use crate::check;
use crate::closure::Closure;
use crate::hoist::{Hoisted, Hoister};
use crate::keyword::Keyword;

pub fn wire(core: &TokenStream, tokens: TokenStream) -> Result<TokenStream> {
    let closure = Closure::split(tokens)?;
    // These names cannot meet the user's own.
    let [parts, dt, input, wire] =
        ["parts", "dt", "input", "wire"].map(|name| Ident::new(name, Span::mixed_site()));
    let mut hoister = Hoister {
        core,
        dt: &dt,
        found: Vec::new(),
    };
    let body = hoister.rewrite(closure.rest.clone(), false);
    check::misuses(&closure)?;

    let made = hoister.found.iter().map(|part| make(core, part));
    let refusals = hoister.found.iter().map(|part| refuse_wires(core, part));
    // Pairs inside pairs, since tuples have a longest length.
    let names = hoister.found.iter().rev().fold(
        quote!(()),
        |rest, Hoisted { name, .. }| quote!((#name, #rest)),
    );
    let own_dt = closure
        .dt
        .map_or(quote!(_), |dt| quote!(#[allow(unused_variables)] #dt));
    let own_input = closure.input;
    Ok(quote!({
        #[allow(unused_imports)]
        use #core::notation::{MayLeave as _, OtherKind as _};
        #(#made)*
        let #wire = #core::notation::wire(#names, move |#parts, #dt, #input| {
            let #names = #parts;
            #core::notation::call(#dt, #input, |#own_dt, #own_input| #body)
        });
        #(#refusals)*
        #wire
    }))
}

fn make(core: &TokenStream, part: &Hoisted) -> TokenStream {
    let Hoisted {
        value, name, span, ..
    } = part;
    let label = match &part.label {
        Some(label) => {
            let text = label.to_string();
            quote!(::core::option::Option::Some(#text))
        }
        None => quote!(::core::option::Option::None),
    };
    match part.keyword {
        Keyword::Step => {
            quote_spanned!(*span=> let #name = #core::notation::stepped(#value, #label);)
        }
        Keyword::Part => quote_spanned!(*span=> let #name = #core::notation::part(#value, #label);),
        Keyword::State => {
            let kind = kind_of(name);
            quote_spanned!(*span=> let (#name, #kind) = #core::notation::state(#value, #label);)
        }
    }
}

/// It comes after the closure, which may be what settles the state's type.
fn refuse_wires(core: &TokenStream, part: &Hoisted) -> Option<TokenStream> {
    let kind = kind_of(&part.name);
    (part.keyword == Keyword::State)
        .then(|| quote_spanned!(part.span=> #core::notation::require_plain(#kind.kind());))
}

fn kind_of(name: &Ident) -> Ident {
    format_ident!("{name}_kind", span = name.span())
}
