//! SLC: XML with a `Level` element for each level, and an `L` element for each of its rows.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Draft, Keep};
use crate::input::InputError;

pub fn levels(text: &str, keep: Keep) -> Result<(), InputError> {
    let mut reader = Reader::from_str(text);
    let (mut line, mut counted) = (1, 0);
    let mut line_at = |offset: u64| {
        let end = (offset as usize).clamp(counted, text.len());
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..end]).count() as u64;
        counted = end;
        line
    };
    let (mut draft, mut depth) = (None::<Draft>, 0usize);
    loop {
        let event = reader.read_event();
        let line = line_at(reader.buffer_position());
        let broken = |cause: &dyn std::fmt::Display| {
            InputError::new(format!("the XML is broken: {cause}")).at_line(line)
        };
        let is = |tag: &[u8], name: &str| tag.eq_ignore_ascii_case(name.as_bytes());
        match (event.map_err(|cause| broken(&cause))?, &mut draft) {
            (Event::Start(tag), Some(draft)) if is(tag.local_name().as_ref(), "L") => {
                let span = reader.read_to_end(tag.name()).map_err(|cause| broken(&cause))?;
                let raw = &text[span.start as usize..span.end as usize];
                let squares = unescape(raw).map_err(|cause| broken(&cause))?;
                draft.add_line(line, &squares);
            }
            (Event::Empty(tag), Some(draft)) if is(tag.local_name().as_ref(), "L") => {
                draft.add(line, Ok(Vec::new()))
            }
            (Event::Empty(tag), _) if is(tag.local_name().as_ref(), "Level") => {
                keep(finished(titled(&tag), line))?
            }
            (Event::Start(tag), _) => {
                depth += 1;
                if is(tag.local_name().as_ref(), "Level") {
                    draft.replace(titled(&tag)).map_or(Ok(()), |outer| keep(finished(outer, line)))?;
                }
            }
            (Event::End(tag), _) => {
                depth = depth.saturating_sub(1);
                if let Some(draft) = draft.take_if(|_| is(tag.local_name().as_ref(), "Level")) {
                    keep(finished(draft, line))?;
                }
            }
            (Event::Eof, _) if depth > 0 => return Err(broken(&"it ends inside an element; is it cut off?")),
            (Event::Eof, _) => return Ok(()),
            _ => {}
        }
    }
}

fn titled(tag: &BytesStart) -> Draft {
    let id = tag.attributes().flatten().find(|attribute| attribute.key.as_ref().eq_ignore_ascii_case(b"id"));
    let raw = id.map(|id| String::from_utf8_lossy(&id.value).into_owned()).unwrap_or_default();
    Draft { title: unescape(&raw).map_or(raw.clone(), Into::into), ..Draft::new() }
}

fn finished(mut draft: Draft, line: u64) -> Draft {
    if draft.rows.as_ref().is_ok_and(Vec::is_empty) {
        draft.add(line, Err(InputError::new("the level has no rows")));
    }
    draft
}
