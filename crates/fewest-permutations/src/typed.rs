//! Numbers and lists as programs print them.

/// `text` with the brackets and quotes of a list as spaces, and with `/` after each of the lists within it.
pub fn unbracket(text: &str) -> String {
    let (opening, closing) = (['[', '(', '{'], [']', ')', '}']);
    let end = if text.matches(opening).count() > 1 { "/" } else { " " };
    text.trim().replace(closing, end).replace(opening, " ").replace(['"', '\''], " ")
}

/// Reads a whole number, which may be written as `2.0`. `2.000` is not one, as it may be two thousand.
pub fn whole_number(word: &str) -> Option<u64> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    whole.parse().ok().filter(|_| fraction.len() != 3 && fraction.bytes().all(|digit| digit == b'0'))
}
