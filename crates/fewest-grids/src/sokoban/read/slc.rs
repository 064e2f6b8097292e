//! SLC: XML with a `Level` element for each level, and an `L` element for each of its rows.

use fewest_puzzle::input::InputError;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Keep, RawLevel};

pub fn levels(text: &str, keep: Keep) -> Result<(), InputError> {
    let mut reader = Reader::from_str(text);
    let (mut line, mut counted) = (1, 0);
    let mut line_at = |offset: u64| {
        let end = (offset as usize).clamp(counted, text.len());
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..end]).count() as u64;
        counted = end;
        line
    };
    let (mut level, mut depth) = (None::<RawLevel>, 0usize);
    loop {
        let event = reader.read_event();
        let line = line_at(reader.buffer_position());
        let broken = |cause: &dyn std::fmt::Display| {
            InputError::new(format!("the XML is broken: {cause}")).at_line(line)
        };
        let is = |tag: &[u8], name: &str| tag.eq_ignore_ascii_case(name.as_bytes());
        match (event.map_err(|cause| broken(&cause))?, &mut level) {
            (Event::Start(tag), Some(level)) if is(tag.local_name().as_ref(), "L") => {
                let span = reader.read_to_end(tag.name()).map_err(|cause| broken(&cause))?;
                let squares = content(&text[span.start as usize..span.end as usize]);
                level.add_line(line, &squares.map_err(|cause| broken(&cause))?);
            }
            (Event::Empty(tag), Some(level)) if is(tag.local_name().as_ref(), "L") => {
                level.add(line, Ok(Vec::new()))
            }
            (Event::Empty(tag), _) if is(tag.local_name().as_ref(), "Level") => {
                keep(finished(titled(&tag), line))?
            }
            (Event::Start(tag), _) => {
                depth += 1;
                if is(tag.local_name().as_ref(), "Level") {
                    level.replace(titled(&tag)).map_or(Ok(()), |outer| keep(finished(outer, line)))?;
                }
            }
            (Event::End(tag), _) => {
                depth = depth.saturating_sub(1);
                if let Some(level) = level.take_if(|_| is(tag.local_name().as_ref(), "Level")) {
                    keep(finished(level, line))?;
                }
            }
            (Event::Eof, _) if depth > 0 => return Err(broken(&"it ends inside an element; is it cut off?")),
            (Event::Eof, _) => return Ok(()),
            _ => {}
        }
    }
}

/// The text that the markup within an element stands for.
fn content(markup: &str) -> Result<String, quick_xml::Error> {
    let (mut reader, mut text) = (Reader::from_str(markup), String::new());
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event()? {
            Event::Eof => return Ok(text),
            Event::Comment(_) => {}
            Event::CData(data) => text += &data.decode()?,
            _ => text += &unescape(markup.get(start..reader.buffer_position() as usize).unwrap_or_default())?,
        }
    }
}

fn titled(tag: &BytesStart) -> RawLevel {
    let id = tag.attributes().flatten().find(|attribute| attribute.key.as_ref().eq_ignore_ascii_case(b"id"));
    let raw = id.map(|id| String::from_utf8_lossy(&id.value).into_owned()).unwrap_or_default();
    RawLevel { title: unescape(&raw).map_or(raw.clone(), Into::into), ..RawLevel::new() }
}

fn finished(mut level: RawLevel, line: u64) -> RawLevel {
    if level.rows.as_ref().is_ok_and(Vec::is_empty) {
        level.add(line, Err(InputError::new("the level has no rows")));
    }
    level
}
