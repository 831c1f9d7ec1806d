//! Our terms as the protocol's, whose lines count from 0 and whose columns are UTF-16 units.

use daventry_ide::{Completion, CompletionKind, Completions, Edit, Signature, SymbolKind};
use daventry_logic::{Diagnostic, Place, Severity, SourceFile};
use lsp_types as lsp;

use crate::client::Client;

fn position(source: &SourceFile, offset: usize) -> lsp::Position {
    let offset = source.text().floor_char_boundary(offset);
    let line = source.line_of(offset);
    let start = source.line(line).map_or(0, |bytes| bytes.start);
    lsp::Position::new(line as u32 - 1, source.text()[start..offset].encode_utf16().count() as u32)
}

/// A position past the end of a line or of the text stands for that end.
pub(crate) fn offset(source: &SourceFile, position: lsp::Position) -> usize {
    let Some(line) = source.line((position.line as usize).saturating_add(1)) else {
        return source.text().len();
    };
    let mut units = 0;
    let beyond = source.text()[line.clone()].char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > position.character as usize
    });
    beyond.map_or(line.end, |(at, _)| line.start + at)
}

pub(crate) fn range(Place { source, span }: &Place) -> lsp::Range {
    lsp::Range::new(position(source, span.start), position(source, span.end))
}

pub(crate) fn edit(Edit { place, text }: Edit) -> lsp::TextEdit {
    lsp::TextEdit::new(range(&place), text)
}

pub(crate) fn diagnostic(diagnostic: &Diagnostic, place: &Place) -> lsp::Diagnostic {
    let Diagnostic { severity, message, label, help, rule, .. } = diagnostic;
    let is_garbled = message.contains(char::REPLACEMENT_CHARACTER);
    let advice = is_garbled.then_some("reopen the file in that code page before you save it");
    let label = label.as_deref().filter(|label| !message.starts_with(label));
    let lines = [Some(message.as_str()), label, help.as_deref(), advice];
    lsp::Diagnostic {
        range: range(place),
        severity: Some(match severity {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
        }),
        source: Some(if rule.is_some() { "daventry check" } else { "daventry" }.into()),
        code: rule.map(|rule| lsp::NumberOrString::String(rule.into())),
        message: lines.into_iter().flatten().collect::<Vec<_>>().join("\n"),
        ..Default::default()
    }
}

pub(crate) fn completions(
    Completions { place, items }: Completions,
    client: Client,
) -> lsp::CompletionResponse {
    let (range, has_quote) = (range(&place), place.text().starts_with('"'));
    let item = |Completion { text, kind, detail, summary }| lsp::CompletionItem {
        kind: Some(match kind {
            CompletionKind::Command => lsp::CompletionItemKind::FUNCTION,
            CompletionKind::Variable => lsp::CompletionItemKind::VARIABLE,
            CompletionKind::Word => lsp::CompletionItemKind::VALUE,
            CompletionKind::Keyword => lsp::CompletionItemKind::KEYWORD,
            CompletionKind::File => lsp::CompletionItemKind::FILE,
            CompletionKind::Label => lsp::CompletionItemKind::REFERENCE,
            CompletionKind::Constant if client.has_all_completion_kinds => {
                lsp::CompletionItemKind::CONSTANT
            }
            CompletionKind::Constant => lsp::CompletionItemKind::VALUE,
        }),
        // A word is found by its letters, whether or not its quote has been typed.
        filter_text: Some(
            if has_quote { text.trim_end_matches('"') } else { text.trim_matches('"') }.into(),
        ),
        text_edit: Some(lsp::TextEdit::new(range, text.clone()).into()),
        documentation: summary.map(|summary| lsp::Documentation::String(summary.into())),
        ..lsp::CompletionItem::new_simple(text, detail)
    };
    lsp::CompletionResponse::Array(items.into_iter().map(item).collect())
}

pub(crate) fn hover(hover: daventry_ide::Hover, client: Client) -> lsp::Hover {
    let contents = if client.has_plain_hovers {
        let (kind, value) = (lsp::MarkupKind::PlainText, hover.text);
        lsp::HoverContents::Markup(lsp::MarkupContent { kind, value })
    } else {
        // A bare string would be taken for Markdown.
        lsp::HoverContents::Scalar(lsp::MarkedString::from_language_code("text".into(), hover.text))
    };
    lsp::Hover { contents, range: Some(range(&hover.place)) }
}

pub(crate) fn signature(
    (signature, active): (Signature, usize),
    client: Client,
) -> lsp::SignatureHelp {
    // Several parameters may have one name, so each is best given by its place in the label.
    let parameters = signature.parameters.iter().map(|span| lsp::ParameterInformation {
        label: if client.has_label_offsets {
            lsp::ParameterLabel::LabelOffsets([span.start as u32, span.end as u32])
        } else {
            lsp::ParameterLabel::Simple(signature.label[span.clone()].into())
        },
        documentation: None,
    });
    let signatures = vec![lsp::SignatureInformation {
        parameters: Some(parameters.collect()),
        label: signature.label,
        documentation: Some(lsp::Documentation::String(signature.summary.into())),
        active_parameter: None,
    }];
    lsp::SignatureHelp {
        signatures,
        active_signature: Some(0),
        active_parameter: Some(active as u32),
    }
}

#[expect(deprecated, reason = "the struct cannot be made without that field")]
pub(crate) fn symbol(
    name: String,
    kind: SymbolKind,
    location: lsp::Location,
    has_all_kinds: bool,
) -> lsp::SymbolInformation {
    let kind = match kind {
        SymbolKind::File => lsp::SymbolKind::FILE,
        SymbolKind::Name => lsp::SymbolKind::CONSTANT,
        SymbolKind::Message => lsp::SymbolKind::STRING,
        SymbolKind::Label if has_all_kinds => lsp::SymbolKind::KEY,
        SymbolKind::Phrase if has_all_kinds => lsp::SymbolKind::EVENT,
        SymbolKind::Label | SymbolKind::Phrase => lsp::SymbolKind::FUNCTION,
    };
    lsp::SymbolInformation {
        name,
        kind,
        location,
        tags: None,
        deprecated: None,
        container_name: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_utf16_units() {
        let (source, at) = (SourceFile::new("", "a\r\né😀b\rc"), lsp::Position::new);
        assert_eq!(position(&source, 9), at(1, 3));
        let offsets = [at(1, 3), at(1, 2), at(1, 99), at(2, 0), at(9, 0)];
        assert_eq!(offsets.map(|position| offset(&source, position)), [9, 5, 10, 11, 12]);
    }
}
