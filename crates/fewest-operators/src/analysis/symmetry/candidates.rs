//! Guesses at which things are interchangeable, from the shapes of the arrays.

use super::Class;
use crate::task::{Array, Task, Value};

/// The most objects in a class. Each pair of them may have to be tried.
const MOST_OBJECTS: usize = 64;
/// The most guesses for one number of objects.
const MOST_GUESSES: usize = 64;

/// What an array has to do with the objects.
#[derive(Clone, Copy)]
enum Role {
    /// A cell belongs to the object `offset / stride % count`.
    Indexed {
        stride: usize,
    },
    /// Its cells hold objects, which are numbered from this value.
    Pointer {
        first: Value,
    },
    Unrelated,
}

/// The guesses, best first: those with cells of their own before those that are only values, and then the larger.
pub fn candidates(task: &Task) -> impl Iterator<Item = Class> {
    let guesses = move |count, is_indexed| {
        let roles = Vec::from_iter(task.arrays.iter().map(|array| roles(task, array, count, is_indexed)));
        let choices = roles.iter().fold(1usize, |choices, roles| choices.saturating_mul(roles.len()));
        let classes = (0..choices.min(MOST_GUESSES)).map(move |mut choice| {
            let chosen = roles.iter().map(|roles| {
                let role = roles[choice % roles.len()];
                choice /= roles.len();
                role
            });
            class(task, count, chosen)
        });
        classes.flatten().filter(move |class| is_indexed != class.blocks[0].is_empty())
    };
    [true, false].into_iter().flat_map(move |is_indexed| {
        (2..=MOST_OBJECTS).rev().flat_map(move |count| guesses(count, is_indexed))
    })
}

fn roles(task: &Task, array: &Array, count: usize, is_indexed: bool) -> Vec<Role> {
    let (mut roles, mut stride) = (Vec::new(), array.cells().len());
    if stride == 0 {
        return vec![Role::Unrelated];
    }
    for &length in array.shape.iter().filter(|_| is_indexed) {
        stride /= length;
        // A longer dimension is reshaped, as `i % count` and as `i // (length / count)`.
        if length % count == 0 {
            roles.push(Role::Indexed { stride });
            roles.extend((length > count).then_some(Role::Indexed { stride: stride * (length / count) }));
        }
    }
    // A type may have one more value, at either end, that stands for no object.
    if let Some(spare @ 0..=1) = task.domains[array.first].end().checked_sub(count) {
        roles.extend((0..=spare as Value).map(|first| Role::Pointer { first }));
    }
    roles.push(Role::Unrelated);
    roles
}

/// `None` if the roles give no objects, or number them in two ways.
fn class(task: &Task, count: usize, roles: impl Iterator<Item = Role>) -> Option<Class> {
    let (mut blocks, mut pointers, mut first_value) = (vec![Vec::new(); count], Vec::new(), None);
    for (array, role) in task.arrays.iter().zip(roles) {
        match role {
            Role::Indexed { stride } => {
                array.cells().for_each(|cell| blocks[(cell - array.first) / stride % count].push(cell))
            }
            Role::Pointer { first } if *first_value.get_or_insert(first) == first => {
                pointers.extend(array.cells())
            }
            Role::Pointer { .. } => return None,
            Role::Unrelated => {}
        }
    }
    let values = (0..count as Value).map(|object| first_value.unwrap_or(0) + object).collect();
    (!blocks[0].is_empty() || !pointers.is_empty()).then_some(Class { blocks, pointers, values })
}
