//! Turns changes to a pass's tokens into edits of the text that they came from.
//!
//! A token from a macro is edited where it is spelled, in the definition or in the argument, if
//! every token spelled there gets the same change. Otherwise that one use is written out in full.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::flow::Flow;
use crate::front::ir::Module;
use crate::front::token::{Token, TokenKind, Tokens};
use crate::interpret::Tap;
use crate::shader::{EditSet, Shader, Span};

/// Ways to write the same changes. The first reads best; the others are for when it fails to verify.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    /// Never touch a macro's definition or arguments.
    pub expand_macros: bool,
    /// Put new statements after any `#endif` that follows, so that they serve all its branches.
    pub past_conditionals: bool,
    /// Edit only the sites that were found under one setting of the switches: they may serve the
    /// others too, where the sites of all together would move a ray twice.
    pub only_version: Option<usize>,
}

impl Style {
    /// Every style for a shader with this many variants, best first.
    pub fn all(variants: usize) -> impl Iterator<Item = Self> {
        let plain = Self::default();
        let single =
            (0..=variants).rev().map(move |version| Self { only_version: Some(version), ..plain });
        let others =
            [Self { past_conditionals: true, ..plain }, Self { expand_macros: true, ..plain }];
        [plain].into_iter().chain(single).chain(others)
    }
}

#[derive(Clone, Default, PartialEq)]
struct Change {
    before: String,
    text: Option<String>,
    after: String,
    /// Whole statements, which follow `after`.
    statements: Vec<String>,
}

#[derive(Default)]
pub struct TokenEdits {
    changes: BTreeMap<u32, Change>,
    /// Where the statement that ends in a token starts, for its indentation.
    statement_starts: FxHashMap<u32, u32>,
}

impl TokenEdits {
    fn at(&mut self, token: u32) -> &mut Change {
        self.changes.entry(token).or_default()
    }

    pub fn replace(&mut self, token: u32, text: String) {
        self.at(token).text = Some(text);
    }

    pub fn insert_before(&mut self, token: u32, text: &str) {
        self.at(token).before.insert_str(0, text);
    }

    pub fn insert_after(&mut self, token: u32, text: &str) {
        self.at(token).after += text;
    }

    /// Inner expressions must be wrapped before outer ones.
    pub fn wrap(&mut self, tokens: Tokens, opening: &str, closing: &str) {
        self.insert_before(tokens.start, opening);
        self.insert_after(tokens.end - 1, closing);
    }

    /// Adds a statement after a token, indented like the token `like`.
    pub fn add_statement(&mut self, after: u32, like: u32, text: String) {
        self.statement_starts.insert(after, like);
        self.at(after).statements.push(text);
    }

    /// Adds a statement where a tap between statements takes effect.
    pub fn add_statement_at(&mut self, flow: &Flow, place: &Tap, text: String) {
        let like = flow[place.statement(flow)].tokens.start;
        self.add_statement(place.position(flow) - 1, like, text);
    }

    pub fn lower(&self, module: &Module, shader: &Shader, style: Style) -> EditSet {
        let mut lowering = Lowering {
            edits: self,
            module,
            shader,
            style,
            out: EditSet::default(),
            by_spelling: None,
        };
        let mut done = 0;
        for &token in self.changes.keys() {
            if token as usize >= done {
                let group = use_round(&module.tokens, token as usize);
                done = group.end;
                lowering.group(group);
            }
        }
        lowering.out
    }
}

/// The tokens that one outermost macro use produced, or a plain token alone.
fn use_round(tokens: &[Token], index: usize) -> Range<usize> {
    let same = |token: &&Token| token.site == tokens[index].site;
    index - tokens[..index].iter().rev().take_while(same).count()
        ..index + tokens[index..].iter().take_while(same).count()
}

struct Lowering<'a> {
    edits: &'a TokenEdits,
    module: &'a Module,
    shader: &'a Shader,
    style: Style,
    out: EditSet,
    by_spelling: Option<FxHashMap<Span, Vec<u32>>>,
}

impl Lowering<'_> {
    fn group(&mut self, group: Range<usize>) {
        let (module, edits) = (self.module, self.edits);
        let (first, last) = (group.start as u32, group.end as u32 - 1);
        let changes: Vec<(u32, &Change)> =
            edits.changes.range(first..=last).map(|(&token, change)| (token, change)).collect();
        let site = module.tokens[group.start].site;
        let is_plain = site == module.tokens[group.start].spelling;
        let is_outside = |&(token, change): &(u32, &Change)| {
            let closes = change.after.is_empty() && change.statements.is_empty();
            change.text.is_none()
                && (token == first || change.before.is_empty())
                && (token == last || closes)
        };
        if is_plain || changes.iter().all(is_outside) {
            changes.iter().for_each(|&(token, change)| self.write(site, token, change, true));
        } else if !self.style.expand_macros && self.can_edit_spellings(site, &changes) {
            changes.iter().for_each(|&(token, change)| {
                self.write(module.tokens[token as usize].spelling, token, change, false)
            });
        } else {
            self.out.replace(site, self.expanded(group));
        }
    }

    fn write(&mut self, span: Span, token: u32, change: &Change, in_plain_text: bool) {
        let (mut at, mut separator) = (span.after(), " ".to_owned());
        if in_plain_text && !change.statements.is_empty() {
            (at, separator) = self.statement_place(span, token);
        }
        let statements: String =
            change.statements.iter().map(|statement| format!("{separator}{statement}")).collect();
        let pieces = [
            (span.before(), Some(&change.before)),
            (span, change.text.as_ref()),
            (span.after(), Some(&change.after)),
            (at, Some(&statements)),
        ];
        for (span, text) in pieces {
            if let Some(text) = text.filter(|text| !text.is_empty()) {
                self.out.replace_once(span, text);
            }
        }
    }

    /// A statement gets a line of its own where the one before it ends its line.
    fn statement_place(&self, span: Span, token: u32) -> (Span, String) {
        let code = &self.shader[span.tab].code;
        let next = self
            .module
            .tokens
            .get(token as usize + 1)
            .map(|next| next.site)
            .filter(|next| next.tab == span.tab);
        let gap = Span { end: next.map_or(code.len() as u32, |next| next.start), ..span.after() };
        let closed = self
            .module
            .conditionals
            .iter()
            .map(|conditional| conditional.span.after())
            .filter(|&end| gap.contains(end));
        let from = closed.filter(|_| self.style.past_conditionals).max().unwrap_or(span.after());
        let rest = &code[from.end as usize..];
        let rest_of_line = &rest[..rest.find('\n').unwrap_or(rest.len())];
        let remark = rest_of_line.trim();
        if !(remark.is_empty() || remark.starts_with("//") && !remark.ends_with('\\')) {
            return (span.after(), " ".into());
        }
        let like = self.module.tokens[self.edits.statement_starts[&token] as usize].site;
        let line = self.shader[like.tab].code[..like.start as usize]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let end = from.end as usize + rest_of_line.len();
        (Span::new(span.tab, end..end), format!("\n{indent}"))
    }

    fn can_edit_spellings(&mut self, site: Span, changes: &[(u32, &Change)]) -> bool {
        let tokens = &self.module.tokens;
        let by_spelling = self.by_spelling.get_or_insert_with(|| {
            let mut by_spelling: FxHashMap<Span, Vec<u32>> = FxHashMap::default();
            (0..).zip(tokens).filter(|(_, token)| token.site != token.spelling).for_each(
                |(index, token)| by_spelling.entry(token.spelling).or_default().push(index),
            );
            by_spelling
        });
        let is_unanimous = |&(token, change): &(u32, &Change)| {
            let token = &tokens[token as usize];
            let copies = by_spelling.get(&token.spelling).map_or(&[][..], Vec::as_slice);
            self.shader.text(token.spelling) == token.text
                && copies.iter().all(|copy| self.edits.changes.get(copy) == Some(change))
        };
        // In an argument, new text must not add a comma or a parenthesis of its own.
        let mut depth = 0;
        let mut in_arguments = tokens
            [changes[0].0 as usize..=changes[changes.len() - 1].0 as usize]
            .iter()
            .zip(changes[0].0..)
            .filter(|(token, _)| site.contains(token.spelling));
        let stays_one_argument = in_arguments.all(|(token, index)| {
            let change = self.edits.changes.get(&index).cloned().unwrap_or_default();
            let own = if "()".contains(token.text.as_str()) { token.text.as_str() } else { "" };
            [&change.before, own, &change.after, &change.statements.concat()].concat().chars().all(
                |letter| {
                    depth += i32::from(letter == '(') - i32::from(letter == ')');
                    letter != ',' || depth > 0
                },
            )
        });
        let added: String = changes
            .iter()
            .filter(|(token, _)| site.contains(tokens[*token as usize].spelling))
            .flat_map(|(_, change)| [&*change.before, &change.after])
            .collect();
        stays_one_argument
            && added.matches('(').count() == added.matches(')').count()
            && changes.iter().all(is_unanimous)
    }

    /// A macro use written out, with its changes.
    fn expanded(&self, group: Range<usize>) -> String {
        let mut text = String::new();
        for index in group {
            let token = &self.module.tokens[index];
            let change = self.edits.changes.get(&(index as u32)).cloned().unwrap_or_default();
            let hugs = token.kind == TokenKind::Punctuation
                && ["(", ")", "[", "]", ",", ";", "."].contains(&token.text.as_str());
            if !(text.is_empty()
                || text.ends_with(['(', '['])
                || hugs && change.before.is_empty()
                || follows_dot(&self.module.tokens, index))
            {
                text.push(' ');
            }
            text.extend([
                &change.before,
                change.text.as_deref().unwrap_or(&token.text),
                &change.after,
            ]);
            change.statements.iter().for_each(|statement| text.extend([" ", statement]));
        }
        text
    }
}

fn follows_dot(tokens: &[Token], index: usize) -> bool {
    index > 0 && tokens[index - 1].text == "."
}
