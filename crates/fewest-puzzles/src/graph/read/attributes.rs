//! Edges that name each of their fields, as those of GraphML and JSON do.

use std::slice;

use fewest_puzzle::input::InputError;

use super::builder::Builder;
use super::columns::Columns;
use super::row::Row;

/// One edge at a time, as a table of one row. The columns are worked out anew only if the names change.
#[derive(Default)]
pub struct Attributes {
    names: Row,
    values: Row,
    columns: Option<Columns>,
}

impl Attributes {
    pub fn push(&mut self, name: &str, value: &str) {
        self.names.push(name);
        self.values.push(value);
    }

    pub fn push_ends(&mut self, [from, to]: [&str; 2]) {
        self.push("source", from);
        self.push("target", to);
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.fields().any(|other| other == name)
    }

    /// Adds the edge to `builder`, and begins the next. `line` is asked for only on a fault.
    pub fn add_to(&mut self, builder: &mut Builder, line: impl FnOnce() -> u64) -> Result<(), InputError> {
        let added = self.add(builder).map_err(|error| error.without_line().at_line(line()));
        self.names.clear();
        self.values.clear();
        added.and_then(|()| builder.afford())
    }

    fn add(&mut self, builder: &mut Builder) -> Result<(), InputError> {
        let Self { names, values, columns } = self;
        let columns = match columns {
            Some(columns) if columns.headings.fields().eq(names.fields()) => columns,
            _ => {
                let columns =
                    columns.insert(Columns::named(names, slice::from_ref(values), builder.options)?);
                builder.set_columns(columns)?;
                columns
            }
        };
        builder.add_row(columns.ends.map(|end| values.get(end)), values, columns)
    }
}
