//! From text to tokens.

use crate::diagnostic::{Diagnostic, Result, Span, code};

/// A symbol comes before its prefixes, so that the longest match wins.
const SYMBOLS: [&str; 41] = [
    "..=", "<<=", ">>=", "//=", "..", "==", "!=", "<=", ">=", "+=", "-=", "*=", "%=", "&=", "|=", "^=", "//",
    "<<", ">>", "&", "|", "^", "~", "=", "<", ">", "+", "-", "*", "%", ",", ":", ".", ";", "(", ")", "[",
    "]", "{", "}", "\n",
];

/// Operators of other languages, and what to write instead.
const FOREIGN: [(&str, &str); 6] = [
    ("**", "multiply instead"),
    ("/=", "`//=` divides, rounding down"),
    ("/", "`//` divides, rounding down"),
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("!", "write `not`"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    Character,
    Text,
    /// Also the end of a line, unless it is inside `( )` or `[ ]`.
    Symbol,
    End,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

/// The tokens of a part of `text`, with [`TokenKind::End`] last. Their brackets match.
pub fn tokens(text: &str, part: Span) -> Result<Vec<Token>> {
    let (mut at, end) = (part.range().start, part.range().end);
    let (mut tokens, mut open) = (Vec::<Token>::new(), Vec::<Span>::new());
    while let Some(first) = text[at..end].chars().next() {
        let rest = &text[at..end];
        let is_continued = open.last().is_some_and(|bracket| bracket.of(text) != "{");
        if first == '#' {
            at += rest.find('\n').unwrap_or(rest.len());
        } else if first.is_whitespace() && (first != '\n' || is_continued) {
            at += first.len_utf8();
        } else {
            let token = next_token(rest, first, at)?;
            match first {
                '(' | '[' | '{' => open.push(token.span),
                ')' | ']' | '}' => close(text, open.pop(), token.span)?,
                _ => {}
            }
            at = token.span.range().end;
            tokens.push(token);
        }
    }
    if let Some(bracket) = open.pop() {
        return Err(bracket.error(format!("this `{}` is never closed", bracket.of(text))));
    }
    let last = tokens.last().map_or(part.range().start, |token| token.span.range().end);
    tokens.push(Token { kind: TokenKind::End, span: Span::new(last..last) });
    Ok(tokens)
}

fn next_token(rest: &str, first: char, at: usize) -> Result<Token> {
    let span = |len| Span::new(at..at + len);
    let is_wordy = |character: char| character.is_alphanumeric() || character == '_';
    let (kind, len) = if is_wordy(first) {
        let kind = if first.is_ascii_digit() { TokenKind::Number } else { TokenKind::Word };
        (kind, rest.find(|character| !is_wordy(character)).unwrap_or(rest.len()))
    } else if first == '"' || first == '\'' {
        let len =
            quoted_len(rest, first).ok_or_else(|| span(1).error("this quote is not closed on its line"))?;
        (if first == '"' { TokenKind::Text } else { TokenKind::Character }, len)
    } else {
        let symbol = SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol)).map_or(0, |symbol| symbol.len());
        if let Some((foreign, help)) =
            FOREIGN.iter().find(|(sign, _)| sign.len() > symbol && rest.starts_with(sign))
        {
            return Err(span(foreign.len()).error(format!("there is no operator `{foreign}`")).help(*help));
        } else if symbol == 0 {
            return Err(stray(first, span(first.len_utf8())));
        }
        (TokenKind::Symbol, symbol)
    };
    Ok(Token { kind, span: span(len) })
}

fn stray(character: char, span: Span) -> Diagnostic {
    let error = span.error(format!("the character {character:?} means nothing here"));
    match character {
        '‘' | '’' | '“' | '”' => error.help("use straight quotes"),
        '@' => error.help("to read a parameter from a file, write --set NAME=@FILE"),
        '−' | '–' => error.help("use the keyboard's `-`"),
        _ => error,
    }
}

fn quoted_len(rest: &str, quote: char) -> Option<usize> {
    let mut characters = rest.char_indices().skip(1).take_while(|&(_, character)| character != '\n');
    loop {
        match characters.next()? {
            (_, '\\') => drop(characters.next()),
            (at, character) if character == quote => return Some(at + 1),
            _ => {}
        }
    }
}

fn close(text: &str, opener: Option<Span>, closer: Span) -> Result<()> {
    let sign = closer.of(text);
    match opener.map(|opener| (opener, opener.of(text))) {
        None => Err(closer.error(format!("this `{sign}` closes nothing"))),
        Some((_, opening)) if matches!((opening, sign), ("(", ")") | ("[", "]") | ("{", "}")) => Ok(()),
        Some((opener, opening)) => Err(closer
            .error(format!("this `{sign}` does not match `{opening}`"))
            .related(opener, "opened here")),
    }
}

/// Resolves the escapes in the text between quotes.
pub fn unescape(text: &str, span: Span) -> Result<String> {
    let mut characters = span.of(text).char_indices();
    let mut plain = String::new();
    while let Some((at, character)) = characters.next() {
        plain.push(match (character == '\\').then(|| characters.next()) {
            None => character,
            Some(Some((_, escaped @ ('\\' | '"' | '\'')))) => escaped,
            Some(_) => {
                let at = span.range().start + at;
                let error = Span::new(at..at + 1).error("only a quote or a backslash may follow a backslash");
                return Err(error.help(r"write `\\` for a backslash"));
            }
        });
    }
    Ok(plain)
}

/// The value of a [`TokenKind::Number`].
pub fn number(text: &str, span: Span) -> Result<i64> {
    let digits = span.of(text).replace('_', "");
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0b", rest)) => (2, rest),
        Some(("0x", rest)) => (16, rest),
        _ => (10, &*digits),
    };
    i64::from_str_radix(digits, radix).map_err(|_| {
        if !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)) {
            span.error(format!("this number is larger than {}", i64::MAX))
        } else {
            span.error(format!("{} is neither a number nor a name", code(span.of(text))))
        }
    })
}
