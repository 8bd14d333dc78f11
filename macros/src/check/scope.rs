//! The names that patterns and items bring into scope.

use proc_macro2::Ident;
use syn::visit::{self, Visit};
use syn::{Item, Pat, Stmt};

pub struct Local {
    pub name: String,
    /// A constant, a function or a type, and not a variable.
    pub is_item: bool,
    /// The variable of a `let name = part!(…)`.
    pub is_lent: bool,
}

impl Local {
    fn new(name: &Ident, is_item: bool) -> Self {
        Self {
            name: name.to_string(),
            is_item,
            is_lent: false,
        }
    }

    pub fn of_item(statement: &Stmt) -> Option<Self> {
        let name = match statement {
            Stmt::Item(Item::Const(item)) => &item.ident,
            Stmt::Item(Item::Static(item)) => &item.ident,
            Stmt::Item(Item::Fn(item)) => &item.sig.ident,
            Stmt::Item(Item::Struct(item)) => &item.ident,
            Stmt::Item(Item::Enum(item)) => &item.ident,
            Stmt::Item(Item::Type(item)) => &item.ident,
            _ => return None,
        };
        Some(Self::new(name, true))
    }
}

pub fn names_in(pattern: &Pat) -> Vec<Local> {
    struct Names(Vec<Local>);

    impl<'a> Visit<'a> for Names {
        fn visit_pat_ident(&mut self, pattern: &'a syn::PatIdent) {
            // By its syntax alone, `None` could be a new variable.
            if !pattern.ident.to_string().starts_with(char::is_uppercase) {
                self.0.push(Local::new(&pattern.ident, false));
            }
            visit::visit_pat_ident(self, pattern);
        }

        /// A guard's closures have names of their own.
        fn visit_expr(&mut self, _: &'a syn::Expr) {}
    }

    let mut names = Names(Vec::new());
    names.visit_pat(pattern);
    names.0
}

pub fn is_one_name(pattern: &Pat) -> bool {
    match pattern {
        Pat::Type(typed) => is_one_name(&typed.pat),
        other => matches!(other, Pat::Ident(_)),
    }
}
