//! Division by a number fixed at run time, without the divide instruction.

#[derive(Clone, Copy, Debug)]
pub struct Divisor {
    pub value: u64,
    /// ⌊(2⁶⁴ − 1) / value⌋. A quotient taken with it is at most one too small.
    reciprocal: u64,
}

impl Divisor {
    pub fn new(value: u64) -> Self {
        Self { value, reciprocal: u64::MAX / value.max(1) }
    }

    /// The quotient and the remainder.
    #[inline(always)]
    pub fn split(self, n: u64) -> (u64, u64) {
        let quotient = ((u128::from(n) * u128::from(self.reciprocal)) >> 64) as u64;
        let remainder = n - quotient * self.value;
        let short = remainder >= self.value;
        (quotient + u64::from(short), remainder - std::hint::select_unpredictable(short, self.value, 0))
    }
}

#[test]
fn agrees_with_division() {
    let mut rng = fastrand::Rng::with_seed(1);
    let edges = [1, 2, 3, 1 << 32, (1 << 32) + 1, 1 << 63, u64::MAX - 1, u64::MAX];
    let numbers: Vec<u64> = (0..300).map(|i| (rng.u64(..) >> (i % 64)).max(1)).chain(edges).collect();
    for &divisor in &numbers {
        for &n in numbers.iter().chain(&[0]) {
            assert_eq!(Divisor::new(divisor).split(n), (n / divisor, n % divisor));
        }
    }
}
