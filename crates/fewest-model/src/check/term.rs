//! A value during checking: its type, and the atoms that it is made of.

use std::rc::Rc;

use crate::diagnostic::code;
use crate::program::{Atom, Domain, Layout, Scalar};

#[derive(Clone, PartialEq, Eq)]
pub enum Type {
    /// The bottom type: an item of an empty list. It converts to any type, and has no atoms.
    Never,
    Scalar(Scalar),
    /// The atoms of each part in turn.
    Tuple(Rc<[Type]>),
    /// Its first value, and the one after its last.
    Range(Scalar),
    /// A list among the program's constants: its address and its length.
    Table(Rc<Type>),
    /// A list made during a move, with these indices: the atoms of each item in turn.
    Row(Domain, Rc<Type>),
    /// A state variable with its first `axis` indices applied: its first cell.
    Array {
        variable: usize,
        axis: usize,
    },
    /// Some items of a list, where their number is not constant: see [`Slice`](super::slice::Slice).
    Slice(Rc<Type>),
    /// A set, as a list of its members. A `Table` is in ascending order, and only a `Row` may repeat one.
    Members(Rc<Type>),
    /// A set, as a list with a bool for each possible member.
    Flags(Rc<Type>),
}

#[derive(Clone)]
pub struct Term {
    pub ty: Type,
    pub atoms: Vec<Atom>,
}

impl Scalar {
    /// The least upper bound of the two.
    pub(super) fn join(self, other: Self) -> Option<Self> {
        match (self, other) {
            _ if self == other => Some(self),
            (Self::Number | Self::Character, Self::Number | Self::Character) => Some(Self::Number),
            _ => None,
        }
    }
}

impl Type {
    /// How many atoms a value has.
    pub fn width(&self) -> usize {
        match self {
            Self::Never => 0,
            Self::Scalar(_) | Self::Array { .. } => 1,
            Self::Range(_) | Self::Table(_) => 2,
            Self::Tuple(parts) => parts.iter().map(Self::width).fold(0, usize::saturating_add),
            Self::Row(indices, item) => item.width().saturating_mul(indices.count as usize),
            Self::Slice(list) => list.width().saturating_add(3),
            Self::Members(list) | Self::Flags(list) => list.width(),
        }
    }

    /// How many types it is made of.
    pub fn size(&self) -> usize {
        1 + match self {
            Self::Never | Self::Scalar(_) | Self::Range(_) | Self::Array { .. } => 0,
            Self::Tuple(parts) => parts.iter().map(Self::size).sum(),
            Self::Table(inner)
            | Self::Row(_, inner)
            | Self::Slice(inner)
            | Self::Members(inner)
            | Self::Flags(inner) => inner.size(),
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::Range(_) | Self::Table(_) | Self::Row(..) | Self::Array { .. } | Self::Slice(_))
    }

    /// The type of the items of a list that is not an `Array`.
    pub fn item(&self) -> Option<Self> {
        match self {
            &Self::Range(scalar) => Some(Self::Scalar(scalar)),
            Self::Table(item) | Self::Row(_, item) => Some((**item).clone()),
            Self::Slice(list) => list.item(),
            _ => None,
        }
    }

    /// Whether it is a tuple of ranges, which `in` takes for all the tuples with a part from each.
    pub fn is_product(&self) -> bool {
        matches!(self, Self::Tuple(parts) if parts.iter().all(|part| matches!(part, Self::Range(_)) || part.is_product()))
    }

    pub fn is_string(&self) -> bool {
        matches!(self, Self::Table(item) if **item == Self::Scalar(Scalar::Character))
    }

    pub fn is_set(&self) -> bool {
        matches!(self, Self::Members(_) | Self::Flags(_))
    }

    /// Whether it is a scalar, or a tuple of such.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Tuple(parts) => parts.iter().all(Self::is_plain),
            _ => matches!(self, Self::Scalar(_) | Self::Never),
        }
    }

    /// Whether it may be the item of a `Table`. Joining two such types never changes their atoms.
    pub fn is_storable(&self) -> bool {
        match self {
            Self::Scalar(_) | Self::Range(_) | Self::Table(_) => true,
            Self::Tuple(parts) => parts.iter().all(Self::is_storable),
            Self::Members(list) => list.is_storable(),
            Self::Never | Self::Row(..) | Self::Array { .. } | Self::Slice(_) | Self::Flags(_) => false,
        }
    }

    /// The type that values of both can be converted to.
    pub fn join(&self, other: &Self) -> Option<Self> {
        let inner = |one: &Self, other: &Self| one.join(other).map(Rc::new);
        Some(match (self, other) {
            (Self::Never, any) | (any, Self::Never) => any.clone(),
            (Self::Scalar(one), Self::Scalar(other)) => Self::Scalar(one.join(*other)?),
            (Self::Range(one), Self::Range(other)) => Self::Range(one.join(*other)?),
            (Self::Tuple(one), Self::Tuple(other)) if one.len() == other.len() => Self::Tuple(
                one.iter().zip(&**other).map(|(one, other)| one.join(other)).collect::<Option<_>>()?,
            ),
            (Self::Table(one), Self::Table(other)) => Self::Table(inner(one, other)?),
            (Self::Row(indices, one), Self::Table(other)) | (Self::Table(one), Self::Row(indices, other)) => {
                Self::Row(*indices, inner(one, other)?)
            }
            (Self::Row(indices, one), Self::Row(same, other)) if indices == same => {
                Self::Row(*indices, inner(one, other)?)
            }
            (Self::Slice(one), Self::Slice(other)) => Self::Slice(inner(one, other)?),
            (Self::Slice(list), other) | (other, Self::Slice(list)) => Self::Slice(inner(list, other)?),
            (Self::Members(one), Self::Members(other)) => Self::Members(inner(one, other)?),
            (Self::Flags(one), Self::Flags(other)) => Self::Flags(inner(one, other)?),
            _ => return None,
        })
    }

    /// Its name in a message.
    pub fn describe(&self, layout: &Layout) -> String {
        match self {
            Self::Never => "nothing".into(),
            Self::Scalar(Scalar::Number) => "a number".into(),
            Self::Scalar(Scalar::Character) => "a character".into(),
            Self::Scalar(Scalar::Bool) => "a bool".into(),
            Self::Scalar(Scalar::Enum(id)) => {
                format!("a member of {}", code(&layout.enums[*id as usize].name))
            }
            Self::Scalar(Scalar::Tuple(id)) => format!("a tuple of {}", layout.tuples[*id as usize].len()),
            Self::Tuple(parts) if parts.len() > 4 => format!("a tuple of {}", parts.len()),
            Self::Tuple(parts) => {
                format!(
                    "a tuple ({})",
                    Vec::from_iter(parts.iter().map(|part| part.describe(layout))).join(", ")
                )
            }
            Self::Range(Scalar::Tuple(id)) => {
                let counts = layout.tuples[*id as usize].iter().map(|part| part.count.to_string());
                format!("{} cells", Vec::from_iter(counts).join(" by "))
            }
            Self::Range(_) => "a range".into(),
            Self::Slice(_) => "a list whose length can vary".into(),
            Self::Table(item) => match **item {
                Self::Never => "an empty list".into(),
                Self::Scalar(Scalar::Character) => "a string".into(),
                _ => format!("a constant list [{}]", item.describe(layout)),
            },
            Self::Row(indices, item) => {
                format!("a list [{}] of length {}", item.describe(layout), indices.count)
            }
            Self::Array { .. } => "an array".into(),
            Self::Members(_) => "a set in braces".into(),
            Self::Flags(_) => "a set variable".into(),
        }
    }
}

impl Term {
    pub const NEVER: Self = Self { ty: Type::Never, atoms: Vec::new() };

    pub fn scalar(scalar: Scalar, atom: impl Into<Atom>) -> Self {
        Self { ty: Type::Scalar(scalar), atoms: vec![atom.into()] }
    }

    pub fn range(Domain { scalar, first, count }: Domain) -> Self {
        Self { ty: Type::Range(scalar), atoms: vec![first.into(), (first + count).into()] }
    }

    pub fn tuple(parts: &[Self]) -> Self {
        let ty = Type::Tuple(parts.iter().map(|part| part.ty.clone()).collect());
        Self { ty, atoms: parts.iter().flat_map(|part| &part.atoms).copied().collect() }
    }

    /// A placeholder for a value that is never read.
    pub fn zeros(ty: &Type) -> Self {
        Self { ty: ty.clone(), atoms: vec![Atom::FALSE; ty.width()] }
    }

    /// The same atoms as another type.
    pub fn reinterpret(&self, ty: &Type) -> Self {
        Self { ty: ty.clone(), atoms: self.atoms.clone() }
    }

    pub fn wrapped(self, set: fn(Rc<Type>) -> Type) -> Self {
        Self { ty: set(self.ty.into()), ..self }
    }

    /// The parts of a tuple.
    pub fn parts(&self) -> Option<Vec<Self>> {
        let Type::Tuple(types) = &self.ty else { return None };
        let mut atoms = self.atoms.iter().copied();
        Some(
            types
                .iter()
                .map(|ty| Self { ty: ty.clone(), atoms: atoms.by_ref().take(ty.width()).collect() })
                .collect(),
        )
    }

    /// The numbers, if all are known.
    pub fn constants(&self) -> Option<Vec<i64>> {
        self.atoms.iter().map(|atom| atom.constant()).collect()
    }
}
