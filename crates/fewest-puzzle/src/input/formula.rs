//! The cells that a spreadsheet leaves where a formula failed.

/// Whether `cell` is like `#N/A`, `#DIV/0!` or `#NAME?`, in any language. It would pass for a comment or a name.
pub fn is_failed_formula(cell: &str) -> bool {
    cell.strip_prefix('#').is_some_and(|word| {
        word.trim_start_matches(['¡', '¿']).starts_with(char::is_uppercase)
            && !word.contains(char::is_lowercase)
            && (word.ends_with(['!', '?']) || word.chars().nth(1) == Some('/') || word == "NV")
    })
}

#[test]
fn a_failed_formula_is_told_from_a_comment() {
    assert!(["#N/A", "#DIV/0!", "#NAME?", "#NV", "#¡VALOR!", "#Н/Д"].into_iter().all(is_failed_formula));
    assert!(!["#", "#TODO", "#lang", "#Why?", "#!", "N/A"].into_iter().any(is_failed_formula));
}
