//! JSON: nodes and links, a list of edges, each vertex's neighbours, or a matrix.

use fewest_puzzle::input::{InputError, quote};

use super::attributes::Attributes;
use super::builder::Builder;
use super::columns::Columns;
use super::direction::{DirectionColumn, Way};
use super::literal::{Literals, Members, Parsed, Value};
use super::matrix::{self, Matrix};
use super::options::Format;
use super::row::Row;

const EDGES: &[&str] = &["edges", "links", "arcs"];
/// Members that hold the whole graph.
const WRAPPERS: &[&str] = &["graph", "elements"];
const MAX_WRAPPERS: usize = 4;
/// Members that hold the attributes of a node or an edge.
const DETAILS: &[&str] = &["data", "attributes", "properties", "metadata"];
/// Enough rows to tell a matrix from edges.
const SAMPLE: usize = 100;

/// Whether `opening` begins with a bracket that holds its whole line, unlike a name such as `(0,1)` or a title.
pub fn is_json(opening: &str) -> bool {
    let line = opening.trim_start().lines().next().unwrap_or_default().trim_end().trim_end_matches(',');
    let mut depth = 0;
    let end = line.find(|character| {
        depth +=
            i32::from(matches!(character, '(' | '[' | '{')) - i32::from(matches!(character, ')' | ']' | '}'));
        depth == 0
    });
    line.starts_with(['(', '[', '{'])
        && end.is_none_or(|end| end + 1 == line.len() && line.contains([',', ':']))
}

pub fn read(literals: &Literals, builder: &mut Builder) -> Result<Format, InputError> {
    builder.held = literals.bytes();
    builder.afford()?;
    let mut document = Document {
        literals,
        builder,
        edge: Attributes::default(),
        states_direction: false,
        format: Format::Json,
    };
    match literals.values()?[..] {
        [whole] => document.graph(whole, MAX_WRAPPERS)?,
        ref lines => document.list(lines)?,
    }
    Ok(document.format)
}

/// Gives `edge` the members of an object, and those of its details.
pub fn push_members(members: Members, edge: &mut Attributes) -> Result<(), InputError> {
    flattened(members)?.into_iter().for_each(|(name, value)| edge.push(&name, &value.text()));
    Ok(())
}

struct Document<'a, 'b> {
    literals: &'a Literals,
    builder: &'a mut Builder<'b>,
    edge: Attributes,
    /// Whether the file states the graph's direction.
    states_direction: bool,
    format: Format,
}

impl Document<'_, '_> {
    fn graph(&mut self, whole: Value, wrappers: usize) -> Result<(), InputError> {
        let members = match whole.parse()? {
            Parsed::List(edges) => return self.list(&edges),
            Parsed::Object(members) => members,
            Parsed::Scalar(_) => return Err(self.unknown_shape(whole)),
        };
        self.direction(&members)?;
        if let Some(Parsed::Object(options)) =
            named(&members, &["options"]).next().map(Value::parse).transpose()?
        {
            self.direction(&options)?;
        }
        let edges = Vec::from_iter(named(&members, EDGES));
        let nodes = named(&members, &["nodes", "vertices"]).next();
        match (&edges[..], named(&members, WRAPPERS).next(), nodes) {
            (&[edges], ..) if wrappers > 0 => {
                nodes.map_or(Ok(()), |nodes| self.nodes(nodes))?;
                let declared = self.builder.vertices.id_count();
                self.graph(edges, wrappers - 1)?;
                if declared == 0 || self.builder.vertices.id_count() == declared {
                    return Ok(());
                }
                let stranger = quote(self.builder.vertices.name(declared as u32));
                Err(InputError::new(format!("an edge meets {stranger}, which is not the id of a node")))
            }
            ([], Some(inner), None) if wrappers > 0 => self.graph(inner, wrappers - 1),
            ([], None, None) => self.neighbours(whole, &members),
            _ => Err(self.unknown_shape(whole)),
        }
    }

    fn direction(&mut self, members: &Members) -> Result<(), InputError> {
        for (name, value) in members {
            let Some(column) = DirectionColumn::headed(&name.to_lowercase()) else { continue };
            let text = value.text();
            // In graphology's mixed graphs, an edge is directed unless it says otherwise.
            let text = if text == "mixed" { "directed" } else { &text };
            if let Some(way @ (Way::Forward | Way::Both)) = column.way(text) {
                self.states_direction = true;
                self.builder.set_directed(way == Way::Forward)?;
            }
        }
        Ok(())
    }

    /// Adds the nodes that have ids. Edges meet the others by their places in the list.
    fn nodes(&mut self, nodes: Value) -> Result<(), InputError> {
        let ids = match nodes.parse()? {
            Parsed::Scalar(_) => return Ok(()),
            Parsed::Object(members) => {
                return members.iter().try_for_each(|(id, _)| self.builder.add_vertex(id.trim()));
            }
            Parsed::List(ids) => ids,
        };
        for node in ids {
            let id = match node.parse()? {
                Parsed::Object(members) => {
                    let members = flattened(members)?;
                    named(&members, &["id"]).chain(named(&members, &["key"])).next()
                }
                _ => Some(node),
            };
            id.map_or(Ok(()), |id| self.builder.add_vertex(id.text().trim()))?;
            self.builder.afford()?;
        }
        Ok(())
    }

    fn list(&mut self, edges: &[Value]) -> Result<(), InputError> {
        let mut sample = Vec::from_iter(edges.iter().take(SAMPLE).map_while(|edge| row(edge.parse().ok()?)));
        // A message names one of the first rows.
        sample.iter_mut().zip(edges).take(3).for_each(|(row, &edge)| row.line = self.literals.line_of(edge));
        if let Some(mut matrix) = Matrix::recognise(&sample, edges.len() <= SAMPLE, self.builder)? {
            self.format = Format::Matrix;
            for &cells in edges.iter().skip(matrix.skipped_rows) {
                let row = row(cells.parse()?).ok_or_else(|| self.unknown_shape(cells))?;
                matrix.add_row(&row, self.builder).map_err(|error| self.place(error, cells))?;
            }
            return matrix.finish(self.builder);
        }
        edges.iter().try_for_each(|&edge| self.edge(None, edge).map_err(|error| self.place(error, edge)))
    }

    /// `{"a": ["b"]}`, `{"a": [["b", 1]]}`, `{"a": {"b": 1}}` or `{"a": {"b": {"weight": 1}}}`.
    fn neighbours(&mut self, whole: Value, members: &Members) -> Result<(), InputError> {
        if !self.states_direction {
            self.builder.set_directed(true)?;
        }
        members.iter().try_for_each(|(vertex, _)| self.builder.add_vertex(vertex.trim()))?;
        for (from, neighbours) in members {
            match neighbours.parse()? {
                Parsed::List(edges) => edges.into_iter().try_for_each(|edge| self.edge(Some(from), edge)),
                Parsed::Object(edges) => {
                    edges.iter().try_for_each(|(to, rest)| self.add([from, to], &[*rest]))
                }
                Parsed::Scalar(_) => Err(self.unknown_shape(whole)),
            }
            .map_err(|error| self.place(error, *neighbours))?;
        }
        // Keys such as "cities" and "roads" are no vertices, and no edge leads to them.
        let mut meets_a_key = false;
        self.builder.edges.for_each_edge(|[_, to]| meets_a_key |= (to as usize) < members.len());
        let cause = "this JSON is no known form of graph, since no edge leads to any of its keys; if they are vertices, \
                     give the others keys too, such as \"b\": {}, or else write a list of edges such as [[\"a\", \"b\", 2]]";
        if meets_a_key { Ok(()) } else { Err(self.place(InputError::new(cause), whole)) }
    }

    /// Adds an edge that has both its ends, or only the one that is not `from`.
    fn edge(&mut self, from: Option<&str>, edge: Value) -> Result<(), InputError> {
        match (from, edge.parse()?) {
            (Some(from), Parsed::Scalar(to)) => self.add([from, &to], &[]),
            (Some(from), Parsed::List(items)) if !items.is_empty() => {
                self.add([from, &items[0].text()], &items[1..])
            }
            (None, Parsed::List(items)) if items.len() > 1 => {
                self.add([&items[0].text(), &items[1].text()], &items[2..])
            }
            (_, Parsed::Object(members)) => {
                from.into_iter().for_each(|from| self.edge.push("source", from));
                push_members(members, &mut self.edge)?;
                self.edge.add_to(self.builder, || 0)
            }
            _ => Err(self.unknown_shape(edge)),
        }
    }

    /// `rest` is nothing, a cost, or an object of attributes.
    fn add(&mut self, ends: [&str; 2], rest: &[Value]) -> Result<(), InputError> {
        if let [details] = rest
            && let Parsed::Object(members) = details.parse()?
        {
            self.edge.push_ends(ends);
            push_members(members, &mut self.edge)?;
            return self.edge.add_to(self.builder, || 0);
        }
        let mut row = Row::default();
        ends.into_iter().for_each(|end| row.push(end));
        rest.iter().for_each(|item| row.push(&item.text()));
        if row.len() > 3 && self.builder.options.cost_column.is_none() {
            return Err(row.error(format!("has {} fields, not 3; {}", row.len(), matrix::WIDE_ROW_HINT)));
        }
        let columns = Columns::unnamed(row.len(), self.builder.options)?;
        self.builder.set_columns(&columns)?;
        self.builder.add_row([row.get(0), row.get(1)], &row, &columns)?;
        self.builder.afford()
    }

    fn place(&self, error: InputError, value: Value) -> InputError {
        error.without_line().at_line(self.literals.line_of(value))
    }

    fn unknown_shape(&self, value: Value) -> InputError {
        let cause = "this JSON is no known form of graph; write a list of edges such as [[\"a\", \"b\", 2]], or put one under \"edges\"";
        self.place(InputError::new(cause), value)
    }
}

fn named<'a>(members: &Members<'a>, names: &[&str]) -> impl Iterator<Item = Value<'a>> {
    members
        .iter()
        .filter(|(key, _)| names.iter().any(|name| key.eq_ignore_ascii_case(name)))
        .map(|&(_, value)| value)
}

fn flattened(members: Members) -> Result<Members, InputError> {
    let mut flat = Vec::new();
    for (key, value) in members {
        match DETAILS.contains(&&*key).then(|| value.parse()).transpose()? {
            Some(Parsed::Object(details)) => flat.extend(details),
            _ => flat.push((key, value)),
        }
    }
    Ok(flat)
}

fn row(list: Parsed) -> Option<Row> {
    let (Parsed::List(items), mut row) = (list, Row::default()) else { return None };
    items.into_iter().for_each(|item| row.push(&item.text()));
    Some(row)
}
