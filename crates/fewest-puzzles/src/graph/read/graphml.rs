//! GraphML. A vertex is named by its `id`, and nested graphs are merged into one.

use std::fmt::Display;

use fewest_puzzle::input::{InputError, quote};
use foldhash::HashMap;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::attributes::Attributes;
use super::builder::Builder;
use super::foreign;

/// The most keys that give edges a default, since each is work for every edge.
const MAX_DEFAULTS: usize = 100;

/// Whether `opening` begins an XML document.
pub fn is_xml(opening: &str) -> bool {
    ["<?xml", "<!", "<graphml", "<gexf"].iter().any(|tag| opening.trim_start().starts_with(tag))
}

pub fn read(text: &str, builder: &mut Builder) -> Result<(), InputError> {
    let mut xml = Reader::from_str(text);
    xml.config_mut().expand_empty_elements = true;
    let mut document =
        Document { text, xml, names: HashMap::default(), defaults: Vec::new(), edge: Attributes::default() };
    document.read(builder).map_err(|error| error.at_line(line_at(text, document.xml.buffer_position())))
}

struct Document<'a> {
    text: &'a str,
    xml: Reader<&'a [u8]>,
    /// Of the attribute that each key's id stands for.
    names: HashMap<String, String>,
    /// The names and values of the attributes that an edge has unless it says otherwise.
    defaults: Vec<(String, String)>,
    edge: Attributes,
}

impl<'a> Document<'a> {
    fn read(&mut self, builder: &mut Builder) -> Result<(), InputError> {
        match self.child()?.as_ref().map(|root| root.local_name().into_inner()) {
            Some(b"graphml") => {}
            Some(b"gexf") => return Err(foreign::refusal("GEXF")),
            _ => return Err(foreign::refusal("XML other than GraphML")),
        }
        // For each open element, whether the graph around it is directed.
        let (mut open, mut has_graph) = (vec![false], false);
        while let Some(&directed) = open.last() {
            let Some(tag) = self.child()? else {
                open.pop();
                continue;
            };
            match tag.local_name().into_inner() {
                b"key" => self.key(&tag)?,
                b"graph" if open.len() == 1 && std::mem::replace(&mut has_graph, true) => {
                    return Err(InputError::new(
                        "a second graph begins here; save each in a file of its own",
                    ));
                }
                b"graph" => open.push(match attribute(&tag, "edgedefault")?.as_deref() {
                    Some("directed") => true,
                    Some("undirected") => false,
                    None => directed,
                    Some(other) => {
                        return Err(InputError::new(format!(
                            "the edgedefault {} is not directed or undirected",
                            quote(other)
                        )));
                    }
                }),
                b"node" => {
                    builder.add_vertex(required(&tag, "id")?.trim())?;
                    builder.afford()?;
                    open.push(directed);
                }
                b"edge" => {
                    builder.set_directed(directed)?;
                    self.edge(&tag, builder)?;
                }
                b"hyperedge" | b"locator" => {
                    return Err(InputError::new(
                        "hyperedges and graphs in other files are not read; write them as edges",
                    ));
                }
                _ => drop(self.content(&tag)?),
            }
        }
        Ok(())
    }

    fn key(&mut self, tag: &BytesStart) -> Result<(), InputError> {
        let id = required(tag, "id")?;
        let name = attribute(tag, "attr.name")?.unwrap_or_else(|| id.clone());
        let is_for_edges = attribute(tag, "for")?.is_none_or(|domain| domain == "edge" || domain == "all");
        while let Some(child) = self.child()? {
            let value = self.content(&child)?;
            if is_for_edges && child.local_name().into_inner() == b"default" {
                self.defaults.push((name.clone(), value));
            }
        }
        if self.defaults.len() > MAX_DEFAULTS {
            return Err(InputError::new(format!("more than {MAX_DEFAULTS} keys give edges a default")));
        }
        // Gephi gives one id to a key for nodes and another for edges.
        if is_for_edges {
            self.names.insert(id, name);
        }
        Ok(())
    }

    fn edge(&mut self, tag: &BytesStart, builder: &mut Builder) -> Result<(), InputError> {
        let start = self.xml.buffer_position();
        self.edge.push_ends([&required(tag, "source")?, &required(tag, "target")?]);
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            let name = String::from_utf8_lossy(attribute.key.into_inner());
            if !["source", "target", "id", "sourceport", "targetport"].contains(&&*name) {
                self.edge.push(&name, &attribute.unescape_value().map_err(malformed)?);
            }
        }
        while let Some(child) = self.child()? {
            let value = self.content(&child)?;
            match child.local_name().into_inner() {
                b"data" => {
                    let key = required(&child, "key")?;
                    self.edge.push(self.names.get(&key).unwrap_or(&key), &value);
                }
                b"graph" => return Err(InputError::new("a graph within an edge is not read; move it out")),
                _ => {}
            }
        }
        for (name, value) in &self.defaults {
            if !self.edge.has(name) {
                self.edge.push(name, value);
            }
        }
        self.edge.add_to(builder, || line_at(self.text, start))
    }

    /// The next element within the open one, or `None` at its end.
    fn child(&mut self) -> Result<Option<BytesStart<'a>>, InputError> {
        loop {
            match self.xml.read_event().map_err(malformed)? {
                Event::Start(tag) => return Ok(Some(tag)),
                Event::End(_) => return Ok(None),
                Event::Eof => {
                    return Err(InputError::new("the file ends before its elements do; is it cut off?"));
                }
                _ => {}
            }
        }
    }

    /// The text from `tag` to its end.
    fn content(&mut self, tag: &BytesStart) -> Result<String, InputError> {
        let text = self.xml.read_text(tag.name()).map_err(malformed)?;
        let text = text.trim();
        Ok(text.strip_prefix("<![CDATA[").and_then(|text| text.strip_suffix("]]>")).unwrap_or(text).into())
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, InputError> {
    let found = tag.try_get_attribute(name).map_err(malformed)?;
    found.map(|attribute| attribute.unescape_value().map(String::from).map_err(malformed)).transpose()
}

fn required(tag: &BytesStart, name: &str) -> Result<String, InputError> {
    let missing = || InputError::new(format!("the element {} has no {name}", quote(tag.name())));
    attribute(tag, name)?.ok_or_else(missing)
}

fn malformed(error: impl Display) -> InputError {
    InputError::new(format!("this is not sound XML: {error}"))
}

fn line_at(text: &str, offset: u64) -> u64 {
    1 + text.bytes().take(offset as usize).filter(|&byte| byte == b'\n').count() as u64
}
