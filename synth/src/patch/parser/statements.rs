//! `use`, `let`, and the expression that ends a file or a block.

use std::collections::BTreeMap;
use std::mem;

use super::Parser;
use crate::patch::error::{Fault, Result};
use crate::patch::files::Files;
use crate::patch::lexer::{Lexer, Token};
use crate::patch::limits::MAX_DEPTH;
use crate::patch::scope::{Scope, Written};
use crate::patch::syntax::{Expr, Kind, Tree};

pub fn parse(files: &Files) -> Result<Tree> {
    let mut parser = Parser {
        files,
        lexer: Lexer::new("", &(0..0)),
        token: Token::End,
        span: 0..0,
        last_end: 0,
        depth: 0,
        bindings: Vec::new(),
        locals: 0,
        scope: Scope::default(),
    };
    let mut names = BTreeMap::new();
    for &used in &files.order {
        // A used file may end with a sound, for trying it by itself.
        parser.file(used, &names)?;
        names.insert(used, mem::take(&mut parser.scope));
    }
    match parser.file(0, &names)? {
        Some(result) => Ok(Tree {
            bindings: parser.bindings,
            result,
        }),
        None => Err(Fault::new(&parser.span, "this patch has no sound in it")
            .help("end it with an expression, such as `sine(440) >> decay(1)`")),
    }
}

impl<'a> Parser<'a> {
    /// `names` has those of the files that it uses.
    fn file(&mut self, index: usize, names: &BTreeMap<usize, Scope<'a>>) -> Result<Option<Expr>> {
        self.lexer = Lexer::new(&self.files.text, &self.files.all[index].span);
        self.advance()?;
        loop {
            if let Some(used) = self.use_line()? {
                self.scope.include(&names[&used]);
            } else if self.at_let() {
                let (name, value) = self.let_line()?;
                self.scope.bind(name, self.bindings.len());
                self.bindings.push((name.into(), value));
            } else {
                break;
            }
        }
        if self.token == Token::End {
            return Ok(None);
        }
        let result = self.chain()?;
        let finished = self.eat(";")?;
        match self.token {
            Token::End => Ok(Some(result)),
            _ if finished => Err(Fault::new(&result.span, "this sound is not used")
                .help("only the last expression is played; name this one with `let`")),
            _ => Err(self.unexpected("an operator, or the end of the patch")),
        }
    }

    /// The file that it names, if one comes next. Its `;` may be left out.
    fn use_line(&mut self) -> Result<Option<usize>> {
        let next = self.lexer.clone().next_token().ok();
        let used = next.and_then(|(_, span)| self.files.uses.get(&span.start).copied());
        if used.is_some() {
            self.advance()?;
            self.advance()?;
            self.eat(";")?;
        }
        Ok(used)
    }

    fn let_line(&mut self) -> Result<(&'a str, Expr)> {
        self.advance()?;
        let (name, _) = self.word("a name")?;
        self.expect("=")?;
        let outer = self.scope.defining.replace(name);
        let value = self.chain()?;
        self.scope.defining = outer;
        self.expect(";")?;
        Ok((name, value))
    }

    /// What is between braces.
    pub(super) fn block(&mut self) -> Result<Expr> {
        if !self.at_let() {
            return self.chain();
        }
        let start = self.span.start;
        if self.depth == MAX_DEPTH {
            return Err(Fault::too_deep(&self.span));
        }
        let (name, value) = self.let_line()?;
        let number = self.locals;
        let written = if matches!(value.kind, Kind::Function(..)) {
            Written::Function
        } else {
            Written::Other
        };
        self.bind_local(name, Some(written));
        self.depth += 1;
        let rest = self.block()?;
        self.depth -= 1;
        self.scope.locals.pop();
        let function = self.since(start, Kind::Function(number..number + 1, Box::new(rest)));
        Ok(self.since(start, Kind::Apply(Box::new(function), vec![value])))
    }
}
