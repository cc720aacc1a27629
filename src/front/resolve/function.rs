//! Prototypes and definitions of functions.

use glsl_lang::ast::{self, FunctionParameterDeclarationData as Written};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::declaration::Qualifiers;
use super::error::only;
use super::scope::Symbol;
use super::statement::Body;
use super::{Resolver, builtin};
use crate::front::ir::{Builtin, Passing, Signature, StmtId, Storage, Type, Variable, VariableId};
use crate::front::parse::tokens_of;
use crate::front::{Fallible, limits};

pub type Types = SmallVec<Type, 6>;

/// Every function declared so far, with a body or not.
#[derive(Default)]
pub struct Functions {
    pub all: Vec<Declared>,
    by_signature: FxHashMap<(SmolStr, Types), usize>,
}

pub struct Declared {
    pub name: SmolStr,
    pub parameters: Vec<(Type, Passing)>,
    pub result: Type,
    pub signatures: Vec<Signature>,
    pub definition: Option<Definition>,
}

pub struct Definition {
    pub parameters: Vec<VariableId>,
    pub block: StmtId,
    pub body: Body,
}

impl Functions {
    pub fn find(&self, name: &SmolStr, types: Types) -> Option<usize> {
        self.by_signature.get(&(name.clone(), types)).copied()
    }

    /// The index of the function with this name and these parameter types, which is added if new.
    fn find_or_add(
        &mut self,
        name: &SmolStr,
        parameters: &[(Type, Passing)],
        result: Type,
    ) -> usize {
        let types = parameters.iter().map(|&(ty, _)| ty).collect();
        *self.by_signature.entry((name.clone(), types)).or_insert_with(|| {
            let (name, parameters) = (name.clone(), parameters.to_vec());
            self.all.push(Declared {
                name,
                parameters,
                result,
                signatures: Vec::new(),
                definition: None,
            });
            self.all.len() - 1
        })
    }
}

impl Resolver<'_> {
    pub(super) fn provide_prototype(&mut self, name: &'static str, parameters: &[(Type, Passing)]) {
        self.functions.find_or_add(&name.into(), parameters, Type::Void);
        self.scopes.insert(name.into(), Symbol::Function, None);
    }

    /// Returns the function's index, and its parameters as this prototype names them.
    pub(super) fn declare_function(
        &mut self,
        prototype: &ast::FunctionPrototype,
    ) -> Fallible<(usize, Vec<Variable>)> {
        let name = tokens_of(&prototype.name).start;
        let result = self.specifier(&prototype.ty.ty)?;
        let result = self.complete(result, tokens_of(&prototype.ty))?;
        let written = if is_void(&prototype.parameters) { &[] } else { &prototype.parameters[..] };
        let resolved: Vec<_> =
            written.iter().map(|parameter| self.parameter(parameter)).collect::<Fallible<_>>()?;
        let parameters: Vec<_> =
            resolved.iter().map(|(variable, passing)| (variable.ty, *passing)).collect();
        self.bind_function(&prototype.name.0, name)?;

        let index = self.functions.find_or_add(&prototype.name.0, &parameters, result);
        self.check_agreement(index, &parameters, result, name)?;
        let close = tokens_of(prototype).end - 1;
        let signature = Signature { name, close };
        self.functions.all[index].signatures.push(signature);
        Ok((index, resolved.into_iter().map(|(variable, _)| variable).collect()))
    }

    pub(super) fn define_function(&mut self, function: &ast::FunctionDefinition) -> Fallible<()> {
        let name = tokens_of(&function.prototype.name).start;
        let (index, variables) = self.declare_function(&function.prototype)?;
        let declared = &mut self.functions.all[index];
        if declared.definition.is_some() {
            let earlier = declared.signatures[0].name;
            return Err(self.redeclared(name, Some(earlier)));
        }
        declared.signatures.rotate_right(1);
        self.body = Body::returning(declared.result);

        // The parameters and the outermost block share one scope.
        self.scopes.open();
        let parameters = variables
            .into_iter()
            .map(|variable| self.add_variable(variable))
            .collect::<Fallible<_>>()?;
        limits::TOTAL_SCALARS.check(self.scalars, self.site(name))?;
        let block = self.block(&function.statement)?;
        self.scopes.close();

        let body = std::mem::take(&mut self.body);
        if body.lacks_return() {
            let message = format!("`{}` never returns a value", function.prototype.name.0);
            return Err(self.type_error(
                message,
                only(name),
                "declared with a result",
                "add a `return`, or declare it `void`",
            ));
        }
        self.functions.all[index].definition = Some(Definition { parameters, block, body });
        Ok(())
    }

    fn parameter(
        &mut self,
        parameter: &ast::FunctionParameterDeclaration,
    ) -> Fallible<(Variable, Passing)> {
        let (qualifier, specifier, declared) = match &parameter.content {
            Written::Named(qualifier, declarator) => {
                (qualifier, &declarator.ty, Some(&declarator.ident))
            }
            Written::Unnamed(qualifier, specifier) => (qualifier, specifier, None),
        };
        let Qualifiers { constant, passing, .. } = Qualifiers::new(qualifier.as_ref());
        let passing = passing.unwrap_or(Passing::In);
        let specified = self.specifier(specifier)?;
        let specified =
            self.with_brackets(specified, declared.and_then(|name| name.array_spec.as_ref()))?;
        let ty = self.complete(specified, tokens_of(parameter))?;
        self.expect_storable(ty, tokens_of(parameter))?;
        let name = declared.map(|name| name.ident.0.clone()).unwrap_or_default();
        let token = declared.map(|name| tokens_of(name).start);
        Ok((Variable { name, ty, storage: Storage::Parameter(passing), constant, token }, passing))
    }

    fn bind_function(&mut self, name: &str, token: u32) -> Fallible<()> {
        if builtin::named(name).is_some_and(|builtin| builtin != Builtin::Assert) {
            return Err(self.redeclared(token, None));
        }
        match self.scopes.find(name) {
            Some(Symbol::Function) => Ok(()),
            _ => self.bind(token, Symbol::Function),
        }
    }

    fn check_agreement(
        &self,
        index: usize,
        parameters: &[(Type, Passing)],
        result: Type,
        name: u32,
    ) -> Fallible<()> {
        let declared = &self.functions.all[index];
        if declared.result == result && declared.parameters == parameters {
            return Ok(());
        }
        let message = format!("`{}` differs from its earlier declaration", declared.name);
        let help = "give both the same result, and the same `in`, `out` and `inout`";
        let error = self.type_error(message, only(name), "same parameter types", help);
        Err(Box::new(match declared.signatures.first() {
            Some(earlier) => error.label(self.site(earlier.name), "first declared here"),
            None => {
                error.help("Shadertoy declares it `void`, with the colour `out` and the rest `in`")
            }
        }))
    }
}

/// Whether the list is `(void)`.
fn is_void(parameters: &[ast::FunctionParameterDeclaration]) -> bool {
    matches!(parameters, [only] if matches!(&only.content, Written::Unnamed(_, specifier)
        if specifier.ty.content == ast::TypeSpecifierNonArrayData::Void))
}
