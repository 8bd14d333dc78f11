//! The expansion of `wire!`, which is in `wirework::prelude`, and of the host's `assets!`.
//!
//! `hoist` does the expanding, and works on bare tokens. So a line that is only half typed expands
//! as it will once it is whole, which is what an editor needs to complete it. `check` looks for
//! misuses, and runs only if the closure parses; if it does not, the compiler says why.

mod check;
mod closure;
mod expand;
mod folder;
mod hoist;
mod keyword;

use proc_macro::TokenStream;

/// Takes the path of `wirework_core`, and then the closure.
#[doc(hidden)]
#[proc_macro]
pub fn expand_wire(input: TokenStream) -> TokenStream {
    let mut tokens = proc_macro2::TokenStream::from(input).into_iter();
    let core = tokens.next().into_iter().collect();
    expand::wire(&core, tokens.collect())
        .unwrap_or_else(|error| {
            let errors = error.into_compile_error();
            quote::quote!({ #errors #core::never() })
        })
        .into()
}

/// Takes the name of a folder.
#[doc(hidden)]
#[proc_macro]
pub fn include_folder(input: TokenStream) -> TokenStream {
    let files = syn::parse(input).and_then(|name| folder::include(&name));
    files.unwrap_or_else(syn::Error::into_compile_error).into()
}
