//! A document for a terminal. Its only escape sequences are its own colours: a phrase holds none.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::present::{
    self, Block, Choices, Content, Length, Look, Presenter, Remark, Report, Settings, Statement,
    Table, Tone,
};
use crate::text::{self, Language, Phrase};

const BRIEF: Length = Length {
    notes: false,
    rows: 50,
    items: 10,
    rest: Language::cli_rest,
};

const VERBOSE: Length = Length {
    notes: true,
    rows: usize::MAX,
    items: usize::MAX,
    ..BRIEF
};

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub fn length(verbose: bool) -> Length {
    if verbose { VERBOSE } else { BRIEF }
}

/// The answer, or with an older input what changes. Write it to a stream that strips the colours
/// where they are not wanted.
pub fn text(report: &Report, settings: &Settings, length: Length) -> String {
    let choices = Choices::default();
    let presenter = Presenter::new(report, settings, &choices);
    let all = match report.review {
        Some(_) => presenter.changes(length),
        None => presenter.document(length),
    };

    blocks(&all, settings.language)
}

pub fn blocks(blocks: &[Block], language: Language) -> String {
    let mut text = String::new();
    let mut previous = None;
    for next in blocks {
        match (previous, next) {
            (None, _) => {}
            (Some(&Block::Statement(_)), Block::Statement(_)) => text += "\n",
            _ => text += "\n\n",
        }
        text += &block(next, language);
        previous = Some(next);
    }
    text + "\n"
}

fn block(block: &Block, language: Language) -> String {
    match block {
        Block::Title(title) => {
            let rule = "─".repeat(title.to_string().width());
            format!("{}\n{}", phrase(title, BOLD), styled(&rule, DIM))
        }
        Block::Heading(heading) => phrase(&heading.in_words(language), BOLD),
        Block::Statement(it) => statement(it, PLAIN),
        Block::Text(text) => phrase(text, PLAIN),
        Block::Note(text) => phrase(text, DIM),
        Block::List(items) => {
            let items: Vec<String> = items
                .iter()
                .map(|it| format!("- {}", phrase(it, PLAIN)))
                .collect();
            items.join("\n")
        }
        Block::Remarks {
            title,
            rule,
            remarks,
        } => {
            let mut text = statement(title, BOLD);
            if let Some(rule) = rule {
                text += &styled(&format!(" ({rule})"), DIM);
            }
            text + &remarks.iter().map(remark).collect::<String>()
        }
        Block::Table(it) => table(it, language),
        Block::Code(present::Code { title, text }) => {
            let mut lines = vec![phrase(title, DIM), String::new()];
            lines.extend(text.lines().map(|line| format!("    {}", harmless(line))));
            lines.join("\n")
        }
    }
}

fn statement(statement: &Statement, style: Style) -> String {
    let sign = styled(statement.tone.sign(), colour(statement.tone).bold());
    format!("{sign} {}", phrase(&statement.message, style))
}

/// It starts with `file:line`, which editors and terminals turn into a link.
fn remark(remark: &Remark) -> String {
    let mut text = String::from("\n  ");
    if let Some(place) = &remark.place {
        text += &phrase(&place.text, DIM);
        text += "  ";
    }
    text += &phrase(&remark.message, PLAIN);
    for reason in &remark.reasons {
        text += "\n    ";
        text += &styled(&format!("> {}", harmless(reason)), DIM);
    }
    text
}

fn table(table: &Table, language: Language) -> String {
    let (columns, rows) = table.in_words(language);
    let headings = columns.iter().map(|column| (DIM, column.title.to_string()));
    let mut lines: Vec<Vec<(Style, String)>> = vec![headings.collect()];
    for row in rows {
        let cells = row
            .iter()
            .map(|(look, text)| (style_of(*look), text.to_string()));
        lines.push(cells.collect());
    }
    let mut widths = vec![0; columns.len()];
    for line in &lines {
        for ((_, text), width) in line.iter().zip(&mut widths) {
            *width = text.width().max(*width);
        }
    }

    let mut drawn = Vec::new();
    for line in &lines {
        let mut cells = Vec::new();
        for (((style, text), column), width) in line.iter().zip(&columns).zip(&widths) {
            let (padding, text) = (" ".repeat(width - text.width()), styled(text, *style));
            cells.push(match column.content {
                Content::Numbers => padding + &text,
                _ => text + &padding,
            });
        }
        drawn.push(cells.join("  ").trim_end().to_owned());
    }
    drawn.join("\n")
}

/// What stands out in a phrase is bold.
fn phrase(phrase: &Phrase, style: Style) -> String {
    let piece = |(own, text)| match own {
        text::Style::Name => styled(text, style.bold()),
        text::Style::Plain | text::Style::Code => styled(text, style),
    };
    phrase.pieces().map(piece).collect()
}

fn styled(text: &str, style: Style) -> String {
    if text.is_empty() {
        return String::new();
    }
    format!("{style}{text}{style:#}")
}

/// Text that is no phrase, without the characters that would command a terminal.
fn harmless(text: &str) -> Phrase {
    Phrase::styled(text::Style::Plain, text)
}

fn style_of(look: Look) -> Style {
    match look {
        Look::Strong => BOLD,
        Look::Muted | Look::Note | Look::Place => DIM,
        Look::Badge(tone) | Look::Mark(tone) | Look::Over(tone) => colour(tone),
        Look::Plain | Look::Name | Look::Figure => PLAIN,
    }
}

fn colour(tone: Tone) -> Style {
    match tone {
        Tone::Error => AnsiColor::Red.on_default(),
        Tone::Warning => AnsiColor::Yellow.on_default(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Info | Tone::Neutral => PLAIN,
    }
}
