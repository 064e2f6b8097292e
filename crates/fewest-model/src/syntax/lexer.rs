//! From text to tokens.

use crate::mistake::{Mistake, Result, Span, code};

/// Each comes before its prefixes.
const SYMBOLS: [&str; 27] = [
    "..=", "..", "==", "!=", "<=", ">=", "+=", "-=", "//", "=", "<", ">", "+", "-", "*", "%", ",", ":", ".",
    ";", "(", ")", "[", "]", "{", "}", "\n",
];

/// Operators of other languages, and what to write instead.
const FOREIGN: [(&str, &str); 9] = [
    ("**", "multiply instead"),
    ("*=", "write `x = x * e`"),
    ("/=", "write `x = x // e`"),
    ("%=", "write `x = x % e`"),
    ("/", "`//` divides, rounding down"),
    ("&", "write `and`"),
    ("|", "write `or`"),
    ("!", "write `not`"),
    ("^", "for two bools, write `!=`"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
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
    pub class: Class,
    pub span: Span,
}

/// The tokens of a part of `text`, with [`Class::End`] last. Their brackets match.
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
        return Err(bracket.mistake(format!("this `{}` is never closed", bracket.of(text))));
    }
    let last = tokens.last().map_or(part.range().start, |token| token.span.range().end);
    tokens.push(Token { class: Class::End, span: Span::new(last..last) });
    Ok(tokens)
}

fn next_token(rest: &str, first: char, at: usize) -> Result<Token> {
    let span = |len| Span::new(at..at + len);
    let is_wordy = |character: char| character.is_alphanumeric() || character == '_';
    let (class, len) = if is_wordy(first) {
        let class = if first.is_ascii_digit() { Class::Number } else { Class::Word };
        (class, rest.find(|character| !is_wordy(character)).unwrap_or(rest.len()))
    } else if first == '"' || first == '\'' {
        let len =
            quoted_len(rest, first).ok_or_else(|| span(1).mistake("this quote is not closed on its line"))?;
        (if first == '"' { Class::Text } else { Class::Character }, len)
    } else {
        let symbol = SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol)).map_or(0, |symbol| symbol.len());
        if let Some((foreign, help)) =
            FOREIGN.iter().find(|(sign, _)| sign.len() > symbol && rest.starts_with(sign))
        {
            return Err(span(foreign.len()).mistake(format!("there is no operator `{foreign}`")).help(*help));
        } else if symbol == 0 {
            return Err(stray(first, span(first.len_utf8())));
        }
        (Class::Symbol, symbol)
    };
    Ok(Token { class, span: span(len) })
}

fn stray(character: char, span: Span) -> Mistake {
    let mistake = span.mistake(format!("the character {character:?} means nothing here"));
    match character {
        '‘' | '’' | '“' | '”' => mistake.help("use straight quotes"),
        '−' | '–' => mistake.help("use the keyboard's `-`"),
        _ => mistake,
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
        None => Err(closer.mistake(format!("this `{sign}` closes nothing"))),
        Some((_, opening)) if matches!((opening, sign), ("(", ")") | ("[", "]") | ("{", "}")) => Ok(()),
        Some((opener, opening)) => Err(closer
            .mistake(format!("this `{sign}` does not match `{opening}`"))
            .related(opener, "opened here")),
    }
}

/// What a stretch between quotes stands for.
pub fn unescape(text: &str, span: Span) -> Result<String> {
    let mut characters = span.of(text).char_indices();
    let mut plain = String::new();
    while let Some((at, character)) = characters.next() {
        plain.push(match (character == '\\').then(|| characters.next()) {
            None => character,
            Some(Some((_, escaped @ ('\\' | '"' | '\'')))) => escaped,
            Some(_) => {
                let at = span.range().start + at;
                let mistake =
                    Span::new(at..at + 1).mistake("only a quote or a backslash may follow a backslash");
                return Err(mistake.help(r"write `\\` for a backslash"));
            }
        });
    }
    Ok(plain)
}

/// The value of a [`Class::Number`].
pub fn number(text: &str, span: Span) -> Result<i64> {
    let digits = span.of(text).replace('_', "");
    digits.parse().map_err(|_| {
        if digits.bytes().all(|byte| byte.is_ascii_digit()) {
            span.mistake(format!("this number is larger than {}", i64::MAX))
        } else {
            span.mistake(format!("{} is neither a number nor a name", code(span.of(text))))
        }
    })
}
