//! Finds misuses that would otherwise compile and go wrong, or get a puzzling error.

mod arguments;
mod scope;

use proc_macro2::{Ident, Span};
use quote::quote;
use syn::visit::{self, Visit};
use syn::{Error, Expr, Result};

use self::arguments::{expressions, formatted_names};
use self::scope::{Local, names_in};
use crate::closure::Closure;
use crate::keyword::Keyword;

pub fn misuses(closure: &Closure) -> Result<()> {
    let Ok(whole) = syn::parse2::<syn::ExprClosure>({
        let rest = &closure.rest;
        quote!(|| #rest)
    }) else {
        return Ok(());
    };
    let mut checker = Checker::default();
    for parameter in closure.dt.iter().chain([&closure.input]) {
        checker.locals.extend(names_in(parameter));
    }
    checker.visit_expr(&whole.body);
    let combined = checker.errors.into_iter().reduce(|mut all, error| {
        all.combine(error);
        all
    });
    combined.map_or(Ok(()), Err)
}

#[derive(Default)]
struct Checker {
    /// The names in scope, innermost last.
    locals: Vec<Local>,
    /// In a value that is made once: its macro, and how many of `locals` are out of its reach.
    hoisting: Option<(Keyword, usize)>,
    /// What may run this place many times in a step, or none.
    repeater: Option<&'static str>,
    /// In another `wire!`, whose three macros are its own.
    is_nested: bool,
    errors: Vec<Error>,
}

impl Checker {
    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let len = self.locals.len();
        visit(self);
        self.locals.truncate(len);
    }

    fn repeated(&mut self, by: &'static str, visit: impl FnOnce(&mut Self)) {
        let outer = self.repeater.replace(by);
        self.scoped(visit);
        self.repeater = outer;
    }

    fn refuse(&mut self, span: Span, message: String) {
        self.errors.push(Error::new(span, message));
    }

    fn mention(&mut self, name: &str, span: Span) {
        let Some((keyword, unreachable)) = self.hoisting else {
            return;
        };
        let place = self.locals.iter().rposition(|local| local.name == name);
        let Some(local) = place
            .filter(|place| *place < unreachable)
            .map(|place| &self.locals[place])
        else {
            return;
        };
        let cure = match keyword {
            _ if local.is_item => "move it out of `wire!`",
            Keyword::Step => {
                "pass it in the input, as in `step!(wire, input)`; or if it is a part, give it a `let name = part!(…)` of its own"
            }
            Keyword::State => "start the state from another value, and then assign to it",
            Keyword::Part => "pass it to the part's `step` or `spawn`",
        };
        let made = keyword.name();
        self.refuse(span, format!("`{name}` exists only during a step, but what `{made}!` holds is made once, before the first; {cure}"));
    }

    fn keyword(&mut self, keyword: Keyword, word: &Ident, arguments: &[Expr]) {
        let (name, span) = (keyword.name(), word.span());
        if let Some((outer, _)) = self.hoisting {
            let outer = outer.name();
            return self.refuse(span, format!("`{name}!` cannot be inside what `{outer}!` holds, which is made before the first step; give it a `let` of its own"));
        }
        let (value, input) = match (keyword, arguments) {
            (Keyword::Step, [wire, input]) => (wire, Some(input)),
            (Keyword::State | Keyword::Part, [value]) => (value, None),
            (Keyword::Step, _) => {
                return self.refuse(span, "`step!` takes a wire and its input: `step!(wire, input)`, or `step!(wire, ())`".into());
            }
            _ => return self.refuse(span, format!("`{name}!` takes one value: `{name}!(value)`")),
        };
        if !(keyword == Keyword::Step && self.is_lent(value)) {
            if let Some(repeater) = self.repeater {
                self.refuse(span, repeated_message(keyword, repeater));
            }
            self.hoisting = Some((keyword, self.locals.len()));
            self.visit_expr(value);
            self.hoisting = None;
        }
        input.into_iter().for_each(|input| self.visit_expr(input));
    }

    fn is_lent(&self, value: &Expr) -> bool {
        let Expr::Path(value) = value else {
            return false;
        };
        let local = self
            .locals
            .iter()
            .rfind(|local| value.path.is_ident(&local.name));
        local.is_some_and(|local| local.is_lent)
    }
}

fn repeated_message(keyword: Keyword, repeater: &str) -> String {
    let cure = match keyword {
        Keyword::Step => {
            "for many wires use `part!(Pool::of(make))`, and to step one many times, lend it first with `let wire = part!(…)`"
        }
        Keyword::State | Keyword::Part => "give it a `let` before that",
    };
    format!(
        "`{}!` in {repeater} would be one thing, shared by every turn; {cure}",
        keyword.name()
    )
}

impl<'a> Visit<'a> for Checker {
    fn visit_macro(&mut self, call: &'a syn::Macro) {
        let Some(word) = call.path.segments.last().map(|last| &last.ident) else {
            return;
        };
        let (arguments, is_whole) = expressions(call);
        match Keyword::of(word).filter(|_| !self.is_nested) {
            Some(keyword) if is_whole => self.keyword(keyword, word, &arguments),
            // The compiler will say what is wrong with its arguments.
            Some(_) => {}
            None => {
                let was_nested = self.is_nested;
                self.is_nested |= word == "wire";
                for argument in &arguments {
                    formatted_names(argument).for_each(|(name, span)| self.mention(&name, span));
                    self.visit_expr(argument);
                }
                self.is_nested = was_nested;
            }
        }
    }

    fn visit_path(&mut self, path: &'a syn::Path) {
        // In `a::b`, `a` is a module or a type, and never a variable.
        if let Some(first) = path.segments.first().map(|first| &first.ident) {
            let name = first.to_string();
            if path.segments.len() == 1 || name.starts_with(char::is_uppercase) {
                self.mention(&name, first.span());
            }
        }
        visit::visit_path(self, path);
    }

    fn visit_block(&mut self, block: &'a syn::Block) {
        self.scoped(|this| {
            this.locals
                .extend(block.stmts.iter().filter_map(Local::of_item));
            visit::visit_block(this, block);
        });
    }

    fn visit_item_fn(&mut self, function: &'a syn::ItemFn) {
        // A function cannot see the step's variables, so it is only checked where it is in the body.
        if self.hoisting.is_none() {
            self.repeated("a function", |this| this.visit_block(&function.block));
        }
    }

    fn visit_local(&mut self, statement: &'a syn::Local) {
        // Its value comes before its names do.
        statement
            .init
            .iter()
            .for_each(|init| self.visit_local_init(init));
        let value = statement.init.as_ref().map(|init| &*init.expr);
        let is_lent = matches!(value, Some(Expr::Macro(call)) if call.mac.path.is_ident("part"));
        let is_whole = scope::is_one_name(&statement.pat);
        let names = names_in(&statement.pat).into_iter();
        self.locals.extend(names.map(|local| Local {
            is_lent: is_lent && is_whole,
            ..local
        }));
    }

    fn visit_expr_let(&mut self, condition: &'a syn::ExprLet) {
        self.visit_expr(&condition.expr);
        self.locals.extend(names_in(&condition.pat));
    }

    fn visit_expr_if(&mut self, choice: &'a syn::ExprIf) {
        self.scoped(|this| {
            this.visit_expr(&choice.cond);
            this.visit_block(&choice.then_branch);
        });
        choice
            .else_branch
            .iter()
            .for_each(|(_, other)| self.visit_expr(other));
    }

    fn visit_arm(&mut self, arm: &'a syn::Arm) {
        self.scoped(|this| {
            this.locals.extend(names_in(&arm.pat));
            visit::visit_arm(this, arm);
        });
    }

    fn visit_expr_closure(&mut self, closure: &'a syn::ExprClosure) {
        self.repeated("a closure", |this| {
            this.locals.extend(closure.inputs.iter().flat_map(names_in));
            this.visit_expr(&closure.body);
        });
    }

    fn visit_expr_async(&mut self, block: &'a syn::ExprAsync) {
        self.repeated("an async block", |this| this.visit_block(&block.block));
    }

    fn visit_expr_for_loop(&mut self, each: &'a syn::ExprForLoop) {
        self.visit_expr(&each.expr);
        self.repeated("a loop", |this| {
            this.locals.extend(names_in(&each.pat));
            this.visit_block(&each.body);
        });
    }

    fn visit_expr_while(&mut self, each: &'a syn::ExprWhile) {
        self.repeated("a loop", |this| visit::visit_expr_while(this, each));
    }

    fn visit_expr_loop(&mut self, each: &'a syn::ExprLoop) {
        self.repeated("a loop", |this| this.visit_block(&each.body));
    }
}
