//! A safe wrapper around libyaml's event parser. This is the project's only `unsafe` code.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

use libyaml_rs as sys;

use super::SyntaxError;

pub struct Parser<'t> {
    /// A raw pointer, because libyaml keeps the parser's address inside it.
    raw: *mut sys::yaml_parser_t,
    /// The latest event, which owns the strings that [`Event`] borrows.
    event: Option<sys::yaml_event_t>,
    text: PhantomData<&'t [u8]>,
}

pub struct Event<'p> {
    pub kind: EventKind<'p>,
    /// Its bytes, from its anchor or tag if it has one.
    pub start: usize,
    pub end: usize,
    /// The anchor that it defines, or that an alias names; else empty.
    pub anchor: &'p str,
}

pub enum EventKind<'p> {
    StreamStart,
    DocumentStart,
    DocumentEnd,
    StreamEnd,
    MapStart,
    ListStart,
    /// The end of a mapping or list.
    End,
    Alias,
    Scalar {
        value: &'p str,
        tag: &'p str,
        plain: bool,
    },
}

impl<'t> Parser<'t> {
    pub fn new(text: &'t str) -> Parser<'t> {
        let raw = Box::into_raw(Box::new(MaybeUninit::<sys::yaml_parser_t>::zeroed())).cast();
        // SAFETY: `raw` is a live allocation of the right size, and `text` outlives the parser.
        // Initialising cannot fail: this libyaml aborts when it is out of memory, as Rust does.
        unsafe {
            let _ = sys::yaml_parser_initialize(raw);
            sys::yaml_parser_set_encoding(raw, sys::YAML_UTF8_ENCODING);
            sys::yaml_parser_set_input_string(raw, text.as_ptr(), text.len() as u64);
        }
        Parser {
            raw,
            event: None,
            text: PhantomData,
        }
    }

    pub fn next_event(&mut self) -> Result<Event<'_>, SyntaxError> {
        self.free_event();
        let mut event = MaybeUninit::uninit();
        // SAFETY: the parser is initialised, and libyaml fills the whole event when it succeeds.
        unsafe {
            if sys::yaml_parser_parse(self.raw, event.as_mut_ptr()).fail {
                return Err(error(&*self.raw));
            }
            Ok(convert(self.event.insert(event.assume_init())))
        }
    }

    fn free_event(&mut self) {
        if let Some(mut event) = self.event.take() {
            // SAFETY: the event came from libyaml, and `&mut self` shows that nothing borrows its
            // strings.
            unsafe { sys::yaml_event_delete(&mut event) }
        }
    }
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        self.free_event();
        // SAFETY: `raw` came from the box in `new` and is not used again.
        unsafe {
            sys::yaml_parser_delete(self.raw);
            drop(Box::from_raw(
                self.raw.cast::<MaybeUninit<sys::yaml_parser_t>>(),
            ));
        }
    }
}

/// # Safety
/// `event` must have been filled by `yaml_parser_parse` and not yet deleted.
unsafe fn convert(event: &sys::yaml_event_t) -> Event<'_> {
    // SAFETY: `type_` says which field of the union is set, and its strings live as long as the
    // event.
    let (kind, anchor) = unsafe {
        match event.type_ {
            sys::YAML_STREAM_START_EVENT => (EventKind::StreamStart, ""),
            sys::YAML_DOCUMENT_START_EVENT => (EventKind::DocumentStart, ""),
            sys::YAML_DOCUMENT_END_EVENT => (EventKind::DocumentEnd, ""),
            sys::YAML_MAPPING_START_EVENT => {
                (EventKind::MapStart, c_text(event.data.mapping_start.anchor))
            }
            sys::YAML_SEQUENCE_START_EVENT => (
                EventKind::ListStart,
                c_text(event.data.sequence_start.anchor),
            ),
            sys::YAML_MAPPING_END_EVENT | sys::YAML_SEQUENCE_END_EVENT => (EventKind::End, ""),
            sys::YAML_ALIAS_EVENT => (EventKind::Alias, c_text(event.data.alias.anchor)),
            sys::YAML_SCALAR_EVENT => {
                let scalar = event.data.scalar;
                let bytes = std::slice::from_raw_parts(scalar.value, scalar.length as usize);
                let value = std::str::from_utf8(bytes).unwrap_or_default();
                let plain = scalar.style == sys::YAML_PLAIN_SCALAR_STYLE;
                (
                    EventKind::Scalar {
                        value,
                        tag: c_text(scalar.tag),
                        plain,
                    },
                    c_text(scalar.anchor),
                )
            }
            _ => (EventKind::StreamEnd, ""),
        }
    };
    Event {
        kind,
        start: event.start_mark.index as usize,
        end: event.end_mark.index as usize,
        anchor,
    }
}

/// # Safety
/// `parser` must have just failed.
unsafe fn error(parser: &sys::yaml_parser_t) -> SyntaxError {
    // SAFETY: `error` is null or one of libyaml's string literals.
    let sentence = unsafe { c_text(parser.problem.cast()) };
    let at = match sentence {
        _ if parser.error == sys::YAML_READER_ERROR => parser.problem_offset,
        // These are noticed long after the place that needs mending: the key, or the opening quote.
        "could not find expected ':'" | "found unexpected end of stream" => {
            parser.context_mark.index
        }
        _ => parser.problem_mark.index,
    };
    SyntaxError::yaml(at as usize, sentence)
}

/// # Safety
/// `text` must be null, or end in a zero byte and live for `'a`.
unsafe fn c_text<'a>(text: *const u8) -> &'a str {
    if text.is_null() {
        return "";
    }
    // SAFETY: as the caller promises.
    unsafe { CStr::from_ptr(text.cast()) }
        .to_str()
        .unwrap_or("?")
}
