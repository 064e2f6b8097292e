//! Gathers the edges that any format finds.

use fewest_puzzle::input::{InputError, is_failed_formula, quote};

use super::columns::{self, Columns};
use super::direction::{DirectionColumn, Way};
use super::marks::DecimalMarks;
use super::options::{Format, Options, Warn};
use super::row::{Row, Separator};
use crate::graph::decimal::{CostError, Decimal};
use crate::graph::edges::Edges;
use crate::graph::summary::Summary;
use crate::graph::vertices::Vertices;

/// The contents of a graph file.
pub struct GraphFile {
    pub vertices: Vertices,
    pub edges: Edges,
    /// The name of the first vertex.
    pub first: String,
    pub summary: Summary,
}

pub struct Builder<'a> {
    pub options: &'a Options<'a>,
    pub warn: Warn<'a>,
    pub vertices: Vertices,
    pub edges: Edges,
    pub first: Option<String>,
    /// The memory that the reader holds besides.
    pub held: usize,
    /// The direction of an edge that states none.
    usual: Way,
    /// Whether `edges` is followed only forwards. An undirected edge is then in it twice.
    is_directed: bool,
    /// How many are in it twice.
    mirrored: usize,
    closed: usize,
    /// Where the costs are, once the columns are known.
    costs: Option<Option<String>>,
    ignored: Vec<String>,
    marks: DecimalMarks,
    /// Each of these is warned of once.
    doubts_direction: bool,
    doubts_closing: bool,
}

impl<'a> Builder<'a> {
    pub fn new(options: &'a Options<'a>, warn: Warn<'a>) -> Self {
        Self {
            options,
            warn,
            vertices: Vertices::default(),
            edges: Edges::new(),
            first: None,
            held: 0,
            usual: Way::Both,
            is_directed: options.directed == Some(true),
            mirrored: 0,
            closed: 0,
            costs: None,
            ignored: Vec::new(),
            marks: DecimalMarks::default(),
            doubts_direction: false,
            doubts_closing: false,
        }
    }

    /// Sets the direction of the edges to come, unless they state their own.
    pub fn set_directed(&mut self, directed: bool) -> Result<(), InputError> {
        self.usual = if directed { Way::Forward } else { Way::Both };
        if directed { self.make_directed() } else { Ok(()) }
    }

    /// Notes where the costs are, which must be the same for every edge.
    pub fn set_costs(&mut self, place: Option<String>) -> Result<(), InputError> {
        let place = place.filter(|_| !self.options.unweighted);
        let earlier = self.costs.get_or_insert_with(|| place.clone());
        if *earlier == place {
            return Ok(());
        }
        let [this, others] = [&place, earlier]
            .map(|place| place.as_ref().map_or("no cost".into(), |place| format!("a cost in {place}")));
        Err(InputError::new(format!(
            "this edge has {this}, but the first has {others}; choose with --cost-column, or count edges with --unweighted"
        )))
    }

    pub fn set_columns(&mut self, columns: &Columns) -> Result<(), InputError> {
        if columns.is_guess && self.costs.is_none() && self.options.has_headings.is_none() {
            let [from, to] = columns.ends.map(|end| columns.label(end));
            let costs = columns
                .cost
                .map(|cost| format!(" and costs from {}", columns.label(cost)))
                .unwrap_or_default();
            (self.warn)(columns.headings.error(format!(
                "was taken for headings, with edges from {from} to {to}{costs}; settle it with --header, --no-header or --cost-column"
            )));
        }
        for at in columns.ignored() {
            let label = columns.label(at);
            if !self.doubts_closing && columns::may_close_edges(columns.headings.get(at)) {
                self.doubts_closing = true;
                (self.warn)(InputError::new(format!(
                    "the column {label} may close edges, but is ignored; give those the cost `Inf`"
                )));
            }
            if self.ignored.len() <= Summary::MAX_IGNORED && !self.ignored.contains(&label) {
                self.ignored.push(label);
            }
        }
        let labels = [columns.cost, columns.reverse_cost].into_iter().flatten().map(|at| columns.label(at));
        self.set_costs(labels.reduce(|forward, back| format!("{forward} and {back}")))
    }

    /// How many edges the file has listed.
    pub fn listed(&self) -> u64 {
        (self.edges.len() - self.mirrored + self.closed) as u64
    }

    /// Adds a vertex that no edge need meet.
    pub fn add_vertex(&mut self, name: &str) -> Result<(), InputError> {
        self.first.get_or_insert_with(|| name.to_owned());
        self.vertices.add(name, &mut self.edges, self.options.request)
    }

    /// Adds the edge of a row, between `ends`.
    pub fn add_row(&mut self, ends: [&str; 2], row: &Row, columns: &Columns) -> Result<(), InputError> {
        if ends.contains(&"") {
            return Err(row.error("does not name two vertices"));
        } else if let Some(end) = ends.into_iter().find(|end| is_failed_formula(end)) {
            return Err(InputError::new(format!("the vertex {} is a formula that failed", quote(end))));
        }
        let mut cost = |column: Option<usize>| match column.map(|column| row.get(column)) {
            None => Ok(Some(Decimal::ONE)),
            Some("") if !self.options.unweighted => {
                Err(row
                    .error("has no cost, though other edges do; --unweighted ignores costs and counts edges"))
            }
            Some(text)
                if columns.reverse_cost.is_some() && Decimal::parse(text) == Err(CostError::Negative) =>
            {
                Ok(None)
            }
            Some(text) => self.cost(text, row.separator),
        };
        let (forward, back) = (cost(columns.cost)?, cost(columns.reverse_cost)?);
        let way = self.way(row, columns)?;
        if columns.reverse_cost.is_none() {
            return self.add(ends, forward, way);
        }
        self.add(ends, forward.filter(|_| way != Way::Backward), Way::Forward)?;
        self.add(ends, back.filter(|_| way != Way::Forward), Way::Backward)
    }

    /// `None` for the infinite cost of a closed edge.
    pub fn cost(&mut self, text: &str, separator: Separator) -> Result<Option<Decimal>, InputError> {
        match Decimal::parse(text) {
            Err(CostError::Infinite) => Ok(None),
            _ if self.options.unweighted => Ok(Some(Decimal::ONE)),
            cost => {
                self.marks.note(text, separator)?;
                cost.map(Some).map_err(|cause| cause.of(text))
            }
        }
    }

    /// Adds an edge, or only its ends if it is closed.
    pub fn add(&mut self, [from, to]: [&str; 2], cost: Option<Decimal>, way: Way) -> Result<(), InputError> {
        self.first.get_or_insert_with(|| from.to_owned());
        let Some(cost) = cost else {
            self.closed += 1;
            return self.add_vertex(from).and_then(|()| self.add_vertex(to));
        };
        let way = if way == Way::Usual { self.usual } else { way };
        if way != Way::Both {
            self.make_directed()?;
        }
        let request = self.options.request;
        let [from, to] = self.vertices.ids([from, to], &mut self.edges, request)?;
        self.edges.push(if way == Way::Backward { [to, from] } else { [from, to] }, cost, request)?;
        if way == Way::Both && self.is_directed && self.options.directed.is_none() {
            self.mirrored += 1;
            self.edges.push([to, from], cost, request)?;
        }
        Ok(())
    }

    /// Fails if what has been read passes the memory limit.
    pub fn afford(&self) -> Result<(), InputError> {
        self.options.request.afford(self.held + self.edges.bytes() + self.vertices.bytes())
    }

    pub fn finish(self, format: Format) -> Result<GraphFile, InputError> {
        let Self {
            options,
            warn,
            vertices,
            mut edges,
            first,
            is_directed,
            mirrored,
            closed,
            costs,
            ignored,
            ..
        } = self;
        let first = first.ok_or_else(|| InputError::new("there are no edges"))?;
        let rounded_to = edges.make_room_for_sums(options.request, warn)?;
        let summary = Summary {
            format: format.name(),
            directed: is_directed,
            vertices: 0,
            edges: (edges.len() - mirrored) as u64,
            two_way: mirrored as u64,
            closed: closed as u64,
            costs: costs.flatten(),
            rounded_to,
            ignored,
        };
        Ok(GraphFile { vertices, edges, first, summary })
    }

    fn make_directed(&mut self) -> Result<(), InputError> {
        if !self.is_directed && self.options.directed.is_none() {
            (self.is_directed, self.mirrored) = (true, self.edges.len());
            self.edges.mirror(self.options.request)?;
        }
        Ok(())
    }

    /// The first direction that `row` states.
    fn way(&mut self, row: &Row, columns: &Columns) -> Result<Way, InputError> {
        for &(at, kind) in &columns.directions {
            match kind.way(row.get(at)) {
                Some(Way::Usual) => {}
                Some(way) => return Ok(way),
                None if self.options.directed.is_some()
                    || kind == DirectionColumn::Direction && self.doubts_direction => {}
                None => {
                    let doubt = InputError::new(format!(
                        "{} under {} is no known direction; settle it with --directed or --undirected",
                        quote(row.get(at)),
                        columns.label(at)
                    ));
                    // It may be a bearing, such as north.
                    if kind != DirectionColumn::Direction {
                        return Err(doubt);
                    }
                    self.doubts_direction = true;
                    (self.warn)(doubt);
                }
            }
        }
        Ok(Way::Usual)
    }
}
