//! Turns a recording into the documents of each shared file.

use std::ops::Range;

use super::draft::Draft;
use super::kept::Kept;
use super::terminal::{self, Known};
use super::tree;
use crate::engine::model::{
    Body, Coverage, InputFormat, NoPods, NotCounted, NoteKind, Object, ReadErrorKind, Span,
};
use crate::engine::read::Reading;
use crate::engine::read::syntax::record::{Passage, Recording, Syntax, Uses};
use crate::engine::read::syntax::{Excerpt, Node, Tree, parse_json, parse_yaml};
use crate::engine::source::{Provenance, Source};

/// These stand in for a document that could not be read, so that the totals remain "at least".
const BROKEN: &str = "# A document that could not be read\napiVersion: v1\nkind: [hidden\n";
const TEMPLATE: &str = "# A template that was not rendered\napiVersion: v1\nkind: {{ hidden }}\n";

pub struct File {
    /// The original, for its name and the way that it is read.
    pub source: Source,
    pub documents: Vec<Document>,
}

impl File {
    /// It stands for the charts and overlays that are missing from the totals.
    pub fn not_rendered() -> File {
        File {
            source: Source::new("not-rendered.yaml", ""),
            documents: vec![Document::stand_in(BROKEN)],
        }
    }

    /// A rendered text is named after its target, which must not pass for a project's file.
    pub fn name(&self) -> String {
        let name = &self.source.name;
        if !matches!(self.source.provenance, Provenance::Rendered(_)) {
            return name.to_string();
        }
        let stem = name.trim_end_matches(".yaml").trim_end_matches(".yml");
        let words = stem
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let words: Vec<&str> = std::iter::once("rendered").chain(words).collect();
        format!("{}.yaml", words.join("-"))
    }
}

#[derive(Default)]
pub struct Document {
    pub draft: Draft,
    /// It holds only what house rules can.
    pub is_policy: bool,
    /// The namespaces that its objects name, if it is a policy.
    pub namespaces: Vec<String>,
}

/// A source's index, and a byte of it.
type Position = (usize, usize);

/// Something that the reading found at a position.
enum Found<'a> {
    Object(&'a Object),
    Note,
    /// An object whose workloads are in the input, and count in its place.
    Replaced,
    /// An object of an unknown kind that is not counted, for a sign that is not shared.
    SignOfPods,
    /// An error that the trimmed text gives again, if any of its passage was read.
    Error,
    /// An error that kept its document from being read, and what stands in for that.
    Unread(&'static str),
}

pub fn files(reading: &Reading, recording: &Recording, drop_namespaces: bool) -> Vec<File> {
    let writer = Writer::new(reading, recording, drop_namespaces);
    let mut documents: Vec<(Position, Document)> = Vec::new();
    let passages = final_passages(reading, recording);
    for steps in passages.chunk_by(|above, below| writer.is_one_cut(above, below)) {
        let start = steps[0].range.start;
        documents.extend(
            writer
                .documents(steps)
                .into_iter()
                .map(|document| (start, document)),
        );
    }
    for (position, found) in &writer.found {
        let next = passages.partition_point(|passage| passage.range.end <= *position);
        let is_in_passage = passages
            .get(next)
            .is_some_and(|passage| passage.range.contains(position));
        let stand_in = match found {
            Found::Unread(stand_in) => stand_in,
            Found::Error if !is_in_passage => BROKEN,
            _ => continue,
        };
        documents.push((*position, Document::stand_in(stand_in)));
    }
    documents.sort_by_cached_key(|(position, _)| *position);

    let file = |source: &Source| File {
        source: source.clone(),
        documents: Vec::new(),
    };
    let mut files: Vec<File> = reading.map.sources().iter().map(file).collect();
    for ((source, _), document) in documents {
        files[source].documents.push(document);
    }
    files
}

/// A passage that no later reading of the same text replaced.
struct FinalPassage<'a> {
    passage: &'a Passage,
    range: Range<Position>,
    /// The `apiVersion` and `kind` that the last typed list, such as a `PodList`, gave its items.
    item_type: Option<(String, String)>,
}

/// In the order of the input.
fn final_passages<'a>(reading: &Reading, recording: &'a Recording) -> Vec<FinalPassage<'a>> {
    let mut passages: Vec<FinalPassage> = Vec::new();
    let mut item_type = None;
    for passage in &recording.passages {
        if uses(passage).is_some_and(Uses::is_empty) {
            continue;
        }
        // The head of a list is parsed apart from the input, before its items.
        if passage.span.piece == Span::NOWHERE.piece {
            item_type = parse(passage).and_then(|head| type_of_items(head.root()));
        }
        let Some(range) = locate(reading, passage.span) else {
            continue;
        };
        // A later reading replaces those that it overlaps, or that start where it does.
        let first = passages
            .partition_point(|own| own.range.end <= range.start && own.range.start < range.start);
        let after = passages
            .partition_point(|own| own.range.start < range.end || own.range.start <= range.start);
        passages.drain(first..after);
        let item_type = item_type.clone();
        let later = FinalPassage {
            passage,
            range,
            item_type,
        };
        passages.insert(first, later);
    }
    passages
}

struct Writer<'a> {
    reading: &'a Reading,
    /// In the order of the input.
    found: Vec<(Position, Found<'a>)>,
    known: Known<'a>,
    drop_namespaces: bool,
}

impl<'a> Writer<'a> {
    fn new(reading: &'a Reading, recording: &'a Recording, drop_namespaces: bool) -> Writer<'a> {
        let inventory = &reading.inventory;
        let objects = inventory
            .objects
            .iter()
            .map(|object| (object.meta.span, Found::Object(object)));
        let notes = inventory.notes.iter().filter(|note| {
            !matches!(
                note.kind,
                NoteKind::TakenFor(InputFormat::Wrapped | InputFormat::Recipe)
            )
        });
        let notes = notes.map(|note| (note.span, Found::Note));
        let errors = inventory
            .errors
            .iter()
            .map(|error| (error.span, of_error(&error.kind)));
        let documents = inventory.documents.iter();
        let documents = documents
            .filter_map(|document| Some((document.span, of_coverage(&document.coverage)?)));
        let mut found: Vec<(Position, Found)> = objects
            .chain(notes)
            .chain(errors)
            .chain(documents)
            .filter_map(|(span, found)| Some((locate(reading, span)?.start, found)))
            .collect();
        found.sort_by_cached_key(|(position, _)| *position);

        let mut known = Known::default();
        if recording
            .passages
            .iter()
            .any(|passage| uses(passage).is_none())
        {
            known
                .fields
                .extend(recording.described_fields.iter().map(String::as_str));
            for object in &inventory.objects {
                known.add_object(object);
            }
            for note in &inventory.notes {
                known.add_note(&note.kind);
            }
        }
        Writer {
            reading,
            found,
            known,
            drop_namespaces,
        }
    }

    fn found_in(&self, range: &Range<Position>) -> &[(Position, Found<'a>)] {
        let first = self
            .found
            .partition_point(|(position, _)| *position < range.start);
        let end = self
            .found
            .partition_point(|(position, _)| *position < range.end);
        &self.found[first..end.max(first)]
    }

    fn objects_in(&self, range: &Range<Position>) -> Vec<&'a Object> {
        let object = |(_, found): &(Position, Found<'a>)| match found {
            Found::Object(object) => Some(*object),
            _ => None,
        };
        self.found_in(range).iter().filter_map(object).collect()
    }

    /// A cut through a manifest is parsed in steps, one for each level that it climbs out of.
    fn is_one_cut(&self, above: &FinalPassage, below: &FinalPassage) -> bool {
        let (source, end) = above.range.end;
        let between = self.reading.map.sources()[source]
            .text
            .get(end..below.range.start.1);
        above.passage.span.piece == below.passage.span.piece
            && uses(above.passage).is_some()
            && uses(below.passage).is_some()
            && between
                .is_some_and(|text| text.chars().all(|c| c.is_whitespace() || "]},".contains(c)))
    }

    /// `steps` are one passage, or several that are one cut.
    fn documents(&self, steps: &[FinalPassage]) -> Vec<Document> {
        let (first, last) = (&steps[0], &steps[steps.len() - 1]);
        let range = first.range.start..last.range.end;
        let found = self.found_in(&range);
        let objects = self.objects_in(&range);
        if uses(first.passage).is_none() {
            let mut document = Document::of(&objects);
            let drop_namespaces = self.drop_namespaces && document.is_policy;
            document.draft = terminal::trim(&first.passage.text, &self.known, drop_namespaces);
            return vec![document];
        }
        if found
            .iter()
            .all(|(_, found)| matches!(found, Found::Unread(_)))
        {
            return Vec::new();
        }
        // Without its chart, a release would be one that is not counted.
        let is_replaced = found
            .iter()
            .any(|(_, found)| matches!(found, Found::Replaced));
        if is_replaced
            && matches!(
                objects[..],
                [Object {
                    body: Body::Counted,
                    ..
                }]
            )
        {
            return Vec::new();
        }
        let trees: Vec<(Tree, &Uses)> = steps
            .iter()
            .filter_map(|step| Some((parse(step.passage)?, uses(step.passage)?)))
            .collect();

        // A list of objects becomes a document for each.
        let item_type = first
            .item_type
            .as_ref()
            .filter(|(_, kind)| objects.iter().all(|object| object.meta.kind == *kind));
        let mut items = Vec::new();
        for (tree, uses) in &trees {
            items.extend(unlisted(tree.root()).into_iter().map(|item| (item, *uses)));
        }
        let items_count = items.len();
        let is_typed = |item: Node| {
            item.get("kind").exists() || (item_type.is_some() && item.get("metadata").exists())
        };
        if !items.is_empty() && items.iter().all(|(item, _)| is_typed(*item)) {
            let document = |(item, uses): (Node, &Uses)| {
                let mut kept = tree::trim(item, uses, &objects);
                let mut kind = item.get("kind").peek().unwrap_or_default();
                if let Some((api_version, implied)) = item_type.filter(|_| kind.is_empty()) {
                    kept.add_type(api_version, implied);
                    kind = implied;
                }
                if items_count == 1
                    && found
                        .iter()
                        .any(|(_, found)| matches!(found, Found::SignOfPods))
                {
                    kept.add_sign_of_pods();
                }
                let name = item.at(&["metadata", "name"]).peek();
                let is_own = |object: &&&Object| {
                    object.meta.kind == kind && Some(&*object.meta.name) == name
                };
                match objects.len() {
                    1 => self.document(&objects, vec![kept]),
                    _ => self.document(objects.iter().find(is_own).copied().as_slice(), vec![kept]),
                }
            };
            return items.into_iter().map(document).collect();
        }
        let mut kept: Vec<Kept> = trees
            .iter()
            .map(|(tree, uses)| tree::trim(tree.root(), uses, &objects))
            .collect();
        if kept.iter().any(|step| !step.is_empty()) {
            kept.retain(|step| !step.is_empty());
        }
        vec![self.document(&objects, kept)]
    }

    fn document(&self, objects: &[&Object], steps: Vec<Kept>) -> Document {
        let mut document = Document::of(objects);
        let levels = (0..steps.len()).rev();
        for (mut step, level) in steps.into_iter().zip(levels) {
            if self.drop_namespaces && document.is_policy {
                step.drop_namespace();
            }
            step.write(2 * level, &mut document.draft);
        }
        document
    }
}

impl Document {
    fn stand_in(text: &str) -> Document {
        let mut document = Document::default();
        document.draft.push(text);
        document
    }

    fn of(objects: &[&Object]) -> Document {
        let is_rule = |object: &&Object| {
            matches!(
                object.body,
                Body::LimitRange(_)
                    | Body::Quota(_)
                    | Body::Node(_)
                    | Body::Pool(_)
                    | Body::KarpenterPool(_)
                    | Body::NodeClass(_)
                    | Body::RuntimeClass(_)
                    | Body::PriorityClass(_)
            )
        };
        let is_namespace = |object: &&Object| matches!(object.body, Body::Namespace);
        let is_policy = objects.iter().any(is_rule)
            && objects
                .iter()
                .all(|object| is_rule(object) || is_namespace(object));
        let mut namespaces = Vec::new();
        if is_policy {
            namespaces.extend(
                objects
                    .iter()
                    .filter_map(|object| object.meta.namespace.clone()),
            );
        }
        Document {
            draft: Draft::default(),
            is_policy,
            namespaces,
        }
    }
}

fn of_error(kind: &ReadErrorKind) -> Found<'static> {
    match kind {
        ReadErrorKind::Template => Found::Unread(TEMPLATE),
        ReadErrorKind::Syntax(_)
        | ReadErrorKind::BadSeparator
        | ReadErrorKind::NoObject
        | ReadErrorKind::More(_)
        | ReadErrorKind::Binary
        | ReadErrorKind::Limit(_)
        | ReadErrorKind::Tabs(_)
        | ReadErrorKind::CurlyQuotes(_) => Found::Unread(BROKEN),
        _ => Found::Error,
    }
}

/// None if it adds nothing to the objects and errors of its document.
fn of_coverage(coverage: &Coverage) -> Option<Found<'static>> {
    match coverage {
        Coverage::NoPods(NoPods::Observations) => Some(Found::Note),
        Coverage::NoPods(NoPods::MadeWorkloads) => Some(Found::Replaced),
        Coverage::Counted | Coverage::Guessed(_) | Coverage::NoPods(_) => None,
        Coverage::NotCounted(reason) => match reason {
            NotCounted::Error
            | NotCounted::InPart { .. }
            | NotCounted::Injection(..)
            | NotCounted::Mismatch { .. } => None,
            NotCounted::UnknownKind { .. } => Some(Found::SignOfPods),
            NotCounted::CutOff
            | NotCounted::CommandFailed(_)
            | NotCounted::Unreadable(_)
            | NotCounted::ProjectFile
            | NotCounted::PartialObject => Some(Found::Unread(BROKEN)),
            _ => Some(Found::Error),
        },
    }
}

fn locate(reading: &Reading, span: Span) -> Option<Range<Position>> {
    let location = reading.map.locate(span)?;
    Some((location.source, location.bytes.start)..(location.source, location.bytes.end))
}

/// None for terminal output.
fn uses(passage: &Passage) -> Option<&Uses> {
    match &passage.syntax {
        Syntax::Yaml(uses) | Syntax::Json(uses) => Some(uses),
        Syntax::Terminal => None,
    }
}

fn parse(passage: &Passage) -> Option<Tree<'_>> {
    let text = Excerpt::new(&passage.text, 0);
    match passage.syntax {
        Syntax::Yaml(_) => parse_yaml(text).ok(),
        Syntax::Json(_) => parse_json(text).ok().map(|(tree, _)| tree),
        Syntax::Terminal => None,
    }
}

fn type_of_items(list: Node) -> Option<(String, String)> {
    let kind = list.get("kind").str()?.strip_suffix("List")?;
    Some((list.get("apiVersion").str()?.to_owned(), kind.to_owned()))
}

/// The items of a list, or of a `List` whose items say what they are. Else `node` itself.
fn unlisted(node: Node<'_>) -> Vec<Node<'_>> {
    let items = node.get("items");
    if node.is_list() {
        node.items().collect()
    } else if node.get("kind").peek() == Some("List") && items.is_list() {
        items.items().collect()
    } else {
        vec![node]
    }
}
