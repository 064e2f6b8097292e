//! The fingerprint of the rules. The checker makes them from the text and the constants that they name, so those
//! identify them.

use fewest::Fingerprint;
use foldhash::HashMap;

use super::term::{Term, Type};
use crate::diagnostic::Span;
use crate::program::{Domain, Layout, Program, Scalar};

/// A shorter list of plain values is digested again each time that it is met.
const SHORTEST_REMEMBERED: usize = 64;

pub struct RulesDigest {
    /// Whether a rule, a `forbid` or a goal is being checked.
    pub in_rules: bool,
    so_far: Fingerprint,
    /// The constants that the rules have not named yet, by the name in their declaration.
    unused: HashMap<Span, Term>,
    /// Lists may share their items, so that a walk could take exponential time. By address and length.
    tables: HashMap<[i64; 2], Fingerprint>,
}

impl RulesDigest {
    pub fn new(text: &str) -> Self {
        let so_far = Fingerprint::new("model rules").bytes(text.as_bytes());
        Self { in_rules: false, so_far, unused: HashMap::default(), tables: HashMap::default() }
    }

    pub fn declare(&mut self, name: Span, value: Term) {
        self.unused.insert(name, value);
    }

    /// Adds the value of what was declared at `name`, if it is a constant.
    pub fn add_value(&mut self, name: Span, Program { layout, constants, .. }: &Program) {
        if self.in_rules
            && let Some(term) = self.unused.remove(&name)
        {
            let atoms = term.constants().expect("a constant is known");
            self.so_far = self.value(shape(self.so_far, &term.ty, layout), &term.ty, &atoms, constants);
        }
    }

    /// Adds a length, where that is all that the rules use of a value.
    pub fn add_length(&mut self, length: i64) {
        if self.in_rules {
            self.so_far = self.so_far.numbers([length as u64]);
        }
    }

    pub fn finish(self, layout: &Layout) -> Fingerprint {
        let domains =
            layout.variables.iter().flat_map(|variable| variable.axes.iter().chain([&variable.values]));
        self.so_far.numbers(domains.flat_map(|&domain| extent(domain, layout)))
    }

    /// A list counts by its items. Its address depends on the constants before it.
    fn value(&mut self, so_far: Fingerprint, ty: &Type, mut atoms: &[i64], constants: &[i64]) -> Fingerprint {
        match ty {
            Type::Table(item) => so_far.part(self.table(item, [atoms[0], atoms[1]], constants)),
            Type::Members(list) => self.value(so_far, list, atoms, constants),
            Type::Slice(list) => {
                let window = atoms.split_off(..3).unwrap_or_default().iter().map(|&atom| atom as u64);
                self.value(so_far.numbers(window), list, atoms, constants)
            }
            Type::Row(_, item) => self.items(so_far, item, atoms, constants),
            Type::Tuple(parts) => parts.iter().fold(so_far, |so_far, part| {
                self.value(so_far, part, atoms.split_off(..part.width()).unwrap_or_default(), constants)
            }),
            _ => so_far.numbers(atoms.iter().map(|&atom| atom as u64)),
        }
    }

    fn items(&mut self, so_far: Fingerprint, item: &Type, atoms: &[i64], constants: &[i64]) -> Fingerprint {
        if item.is_plain() {
            return so_far.numbers(atoms.iter().map(|&atom| atom as u64));
        }
        atoms.chunks(item.width().max(1)).fold(so_far, |so_far, one| self.value(so_far, item, one, constants))
    }

    fn table(&mut self, item: &Type, place @ [address, len]: [i64; 2], constants: &[i64]) -> Fingerprint {
        let atoms = &constants[address as usize..][..len as usize * item.width()];
        let remembers = atoms.len() >= if item.is_plain() { SHORTEST_REMEMBERED } else { 1 };
        if remembers && let Some(&known) = self.tables.get(&place) {
            return known;
        }
        let digest = self.items(Fingerprint::new("list").numbers([len as u64]), item, atoms, constants);
        self.tables.extend(remembers.then_some((place, digest)));
        digest
    }
}

/// The first value and the count, and those of the parts of a tuple.
fn extent(Domain { scalar, first, count }: Domain, layout: &Layout) -> Vec<u64> {
    let parts = if let Scalar::Tuple(id) = scalar { &layout.tuples[id as usize][..] } else { &[] };
    [first as u64, count as u64]
        .into_iter()
        .chain(parts.iter().flat_map(|&part| extent(part, layout)))
        .collect()
}

/// Tells apart values with the same atoms, such as `0..3` and `(0, 3)`.
fn shape(so_far: Fingerprint, ty: &Type, layout: &Layout) -> Fingerprint {
    let of = |so_far, ty: &Type| shape(so_far, ty, layout);
    match ty {
        Type::Never | Type::Array { .. } => so_far.bytes(b"nothing"),
        Type::Scalar(_) => so_far.bytes(b"scalar"),
        &Type::Range(scalar @ Scalar::Tuple(_)) => {
            so_far.numbers(extent(Domain { scalar, first: 0, count: 0 }, layout))
        }
        Type::Range(_) => so_far.bytes(b"range"),
        Type::Tuple(parts) => parts.iter().fold(so_far.numbers([parts.len() as u64]), of),
        Type::Table(item) => of(so_far.bytes(b"list"), item),
        Type::Row(indices, item) => of(so_far.numbers(extent(*indices, layout)), item),
        Type::Slice(list) => of(so_far.bytes(b"slice"), list),
        Type::Members(list) | Type::Flags(list) => of(so_far.bytes(b"set"), list),
    }
}
