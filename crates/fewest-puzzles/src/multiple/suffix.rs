//! Whether a multiple exists, decided without a search.
//!
//! Only the factors 2 and 5 can rule one out, and they depend only on the last few digits. If a suffix is
//! divisible by them, then by the pigeonhole principle some repetition of it is divisible by the other factors
//! too.

/// Whether some positive multiple of `number` has only `digits`.
pub fn has_multiple(number: u64, digits: &[u8]) -> bool {
    digits != [0] && Suffix { value: 0, place: 1, divisor: 1 }.extends_to_multiple(number, digits)
}

/// The last k digits of a number.
struct Suffix {
    /// Their value, modulo the number.
    value: u64,
    /// 10ᵏ, modulo the number.
    place: u64,
    /// The greatest common divisor of the number and 10ᵏ, which divides `value`.
    divisor: u64,
}

impl Suffix {
    /// Whether this suffix can be extended to a multiple.
    fn extends_to_multiple(&self, number: u64, digits: &[u8]) -> bool {
        let factors = [2, 5].into_iter().filter(|&factor| (number / self.divisor).is_multiple_of(factor));
        let divisor = self.divisor * factors.product::<u64>();
        divisor == self.divisor
            || digits.iter().any(|&digit| {
                let value = (self.value + self.place * u64::from(digit)) % number;
                let longer = Self { value, place: self.place * 10 % number, divisor };
                value == 0 || value.is_multiple_of(divisor) && longer.extends_to_multiple(number, digits)
            })
    }
}
