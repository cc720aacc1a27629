//! Splits a tab's text into lexemes, with no preprocessing. Any text can be split.

use std::borrow::Cow;

use crate::shader::{Span, TabId};

/// The lexemes of `code`, in order. Only blanks and line continuations lie between them.
pub fn lex(code: &str, tab: TabId) -> Lexer<'_> {
    Lexer { code, tab, position: 0 }
}

/// The same, without comments and line ends.
pub fn lex_code(code: &str, tab: TabId) -> impl Iterator<Item = Lexeme<'_>> {
    lex(code, tab)
        .filter(|lexeme| !matches!(lexeme.kind, LexemeKind::Comment | LexemeKind::LineEnd))
}

#[derive(Clone, Debug)]
pub struct Lexer<'a> {
    code: &'a str,
    tab: TabId,
    position: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lexeme<'a> {
    pub kind: LexemeKind,
    pub span: Span,
    /// The characters as written, line continuations included.
    pub raw: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LexemeKind {
    /// An identifier or a keyword.
    Word,
    /// Anything that starts like a number, valid or not.
    Number,
    /// An operator, `#`, or one character that GLSL does not know.
    Punctuation,
    /// A `//` comment without its line end, or a whole `/* */` comment.
    Comment,
    /// A `/*` and the rest of the text.
    UnclosedComment,
    /// LF, CRLF or CR, outside comments and continuations.
    LineEnd,
}

impl<'a> Lexeme<'a> {
    /// The characters, without line continuations.
    pub fn text(&self) -> Cow<'a, str> {
        join_lines(self.raw)
    }
}

/// Removes line continuations.
pub(super) fn join_lines(raw: &str) -> Cow<'_, str> {
    if !raw.bytes().any(|byte| byte == b'\\') {
        return Cow::Borrowed(raw);
    }
    Cow::Owned(raw.replace("\\\r\n", "").replace("\\\n", "").replace("\\\r", ""))
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    fn next(&mut self) -> Option<Lexeme<'a>> {
        self.eat_while(|byte| matches!(byte, b' ' | b'\t' | 0x0b | 0x0c));
        let (first, after) = self.peek()?;
        let start = after - 1;
        self.position = after;
        let kind = match first {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word(),
            b'0'..=b'9' => self.number(),
            b'.' if self.eat_if(|byte| byte.is_ascii_digit()) => self.number(),
            b'/' if self.eat(b'/') => self.line_comment(),
            b'/' if self.eat(b'*') => self.block_comment(),
            b'\n' | b'\r' => self.line_end(first),
            _ => self.punctuation(first),
        };
        let range = start..self.position;
        Some(Lexeme { kind, span: Span::new(self.tab, range.clone()), raw: &self.code[range] })
    }
}

impl Lexer<'_> {
    fn word(&mut self) -> LexemeKind {
        self.eat_while(is_word_byte);
        LexemeKind::Word
    }

    /// Unlike in C, a sign belongs only to a decimal exponent: `0x1e+2` is a sum.
    fn number(&mut self) -> LexemeKind {
        self.eat_while(|byte| byte.is_ascii_digit() || byte == b'.');
        if self.eat_if(|byte| matches!(byte, b'e' | b'E')) {
            self.eat_if(|byte| matches!(byte, b'+' | b'-'));
        }
        self.eat_while(is_word_byte);
        LexemeKind::Number
    }

    fn line_comment(&mut self) -> LexemeKind {
        self.eat_while(|byte| !matches!(byte, b'\n' | b'\r'));
        LexemeKind::Comment
    }

    fn block_comment(&mut self) -> LexemeKind {
        while let Some(star) = self.code[self.position..].find('*') {
            self.position += star + 1;
            if self.eat(b'/') {
                return LexemeKind::Comment;
            }
        }
        self.position = self.code.len();
        LexemeKind::UnclosedComment
    }

    fn line_end(&mut self, first: u8) -> LexemeKind {
        if first == b'\r' && self.code.as_bytes().get(self.position) == Some(&b'\n') {
            self.position += 1;
        }
        LexemeKind::LineEnd
    }

    fn punctuation(&mut self, first: u8) -> LexemeKind {
        match first {
            b'+' | b'-' | b'&' | b'|' | b'^' => {
                self.eat_if(|byte| byte == first || byte == b'=');
            }
            b'<' | b'>' => {
                self.eat(first);
                self.eat(b'=');
            }
            b'*' | b'/' | b'%' | b'=' | b'!' => {
                self.eat(b'=');
            }
            _ => self.position = self.code.ceil_char_boundary(self.position),
        }
        LexemeKind::Punctuation
    }

    /// The next byte past any line continuations, and the position after it.
    fn peek(&self) -> Option<(u8, usize)> {
        let bytes = self.code.as_bytes();
        let mut position = self.position;
        loop {
            let byte = *bytes.get(position)?;
            position += 1;
            if byte != b'\\' {
                return Some((byte, position));
            }
            match bytes[position..] {
                [b'\r', b'\n', ..] => position += 2,
                [b'\r' | b'\n', ..] => position += 1,
                _ => return Some((byte, position)),
            }
        }
    }

    fn eat_if(&mut self, wanted: impl Fn(u8) -> bool) -> bool {
        let next = self.peek().filter(|&(byte, _)| wanted(byte));
        next.map(|(_, after)| self.position = after).is_some()
    }

    fn eat(&mut self, wanted: u8) -> bool {
        self.eat_if(|byte| byte == wanted)
    }

    fn eat_while(&mut self, wanted: impl Fn(u8) -> bool) {
        while self.eat_if(&wanted) {}
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(code: &str, expected: &[&str]) {
        let texts: Vec<_> = lex(code, TabId(0)).map(|lexeme| lexeme.text()).collect();
        assert_eq!(texts, expected);
    }

    #[test]
    fn a_sign_joins_only_a_decimal_exponent() {
        check("1e3+2. 1e-3 0x1e+2 .5f", &["1e3", "+", "2.", "1e-3", "0x1e", "+", "2", ".5f"]);
    }

    #[test]
    fn operators_are_as_long_as_possible() {
        check("a<<=b+++c^^d", &["a", "<<=", "b", "++", "+", "c", "^^", "d"]);
    }

    #[test]
    fn continuations_may_stand_anywhere() {
        check("ve\\\nc3 +\\\r\n= // a\\\nb\nc", &["vec3", "+=", "// ab", "\n", "c"]);
    }

    #[test]
    fn stars_do_not_prolong_a_comment() {
        check("/** x **/ y /*/ z", &["/** x **/", "y", "/*/ z"]);
    }

    #[test]
    fn every_line_end_and_stray_character_is_one_lexeme() {
        check("\r\n\r\né\r\\", &["\r\n", "\r\n", "é", "\r", "\\"]);
    }
}
