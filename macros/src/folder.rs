//! Builds the files of a folder into a program.

use std::path::Path;
use std::{env, fs, io};

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, LitStr};

/// A slice of each file's name and bytes. The folder is named from the package's own.
pub fn include(folder: &LitStr) -> syn::Result<TokenStream> {
    let root =
        Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(folder.value());
    let mut files = Vec::new();
    list(&root, "", &mut files).map_err(|error| {
        Error::new(
            folder.span(),
            format!("cannot read {}: {error}", root.display()),
        )
    })?;
    files.sort();
    let paths = files
        .iter()
        .map(|name| root.join(name).display().to_string());
    Ok(quote!(&[#((#files, ::core::include_bytes!(#paths))),*]))
}

fn list(folder: &Path, prefix: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        let name = name.to_string_lossy();
        match (name.starts_with('.'), path.is_dir()) {
            (true, _) => {}
            (_, true) => list(&path, &format!("{prefix}{name}/"), files)?,
            (_, false) => files.push(format!("{prefix}{name}")),
        }
    }
    Ok(())
}
