//! The comments by which an author allows a finding: `// check: allow flag-never-set`.

use std::collections::BTreeMap;

use daventry_logic::{Address, Diagnostic, Place, SourceFile};

use crate::Rule;

const LEAD: &str = "check: allow";
const WHOLE_FILE: &str = "-file";
/// What begins a comment in a logic or in `words.txt`.
const OPENERS: [&str; 4] = ["//", "/*", "[", "#"];

/// By the name of the source: each rule that is allowed, and on which line. `None` is every line.
pub(crate) struct Comments<'a>(BTreeMap<&'a str, Vec<(Rule, Option<usize>)>>);

impl<'a> Comments<'a> {
    /// A name that is no rule's becomes a finding.
    pub fn read(
        sources: impl Iterator<Item = &'a SourceFile>,
        findings: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut all = BTreeMap::new();
        for source in sources {
            all.entry(source.name()).or_insert_with(|| {
                let leads = source.text().match_indices(LEAD);
                leads.flat_map(|(start, _)| comment(source, start, findings)).collect()
            });
        }
        Self(all)
    }

    pub fn allow(&self, finding: &Diagnostic) -> bool {
        finding
            .place
            .as_ref()
            .zip(finding.rule)
            .is_some_and(|(place, rule)| self.cover(rule, place))
    }

    fn cover(&self, rule: &str, place: &Place) -> bool {
        let covers = |&(allowed, line): &(Rule, Option<usize>)| {
            allowed.name() == rule && line.is_none_or(|line| line == place.line())
        };
        self.0.get(place.source.name()).is_some_and(|allowed| allowed.iter().any(covers))
    }
}

/// Whether a comment allows what another tool has found.
pub fn is_allowed(rule: Rule, place: &Place) -> bool {
    Comments::read([&place.source].into_iter(), &mut Vec::new()).cover(rule.name(), place)
}

fn comment(
    source: &SourceFile,
    start: usize,
    found: &mut Vec<Diagnostic>,
) -> Vec<(Rule, Option<usize>)> {
    let (text, line) = (source.text(), source.line_of(start));
    let bounds = source.line(line).unwrap_or(start..text.len());
    let before = text[bounds.start..start].trim_end();
    let Some(code) = OPENERS.iter().find_map(|opener| before.strip_suffix(opener)) else {
        return Vec::new();
    };
    let rest = &text[start + LEAD.len()..bounds.end];
    let (names, line) = match rest.strip_prefix(WHOLE_FILE) {
        Some(names) => (names, None),
        None if is_blank(code) => (rest, Some(next_code_line(source, line))),
        None => (rest, Some(line)),
    };
    // Commas join the names, and whatever follows the last is the author's reason.
    let mut allowed = Vec::new();
    for part in names.split(',').map(str::trim_start) {
        let length = part.find(|it: char| !it.is_alphanumeric() && it != '-').unwrap_or(part.len());
        let (name, reason) = part.split_at(length);
        match Rule::from_name(name) {
            Some(rule) => allowed.push((rule, line)),
            None => found.push(Rule::UnknownRule.finding(
                Address::Comment,
                Some(Place { source: source.clone(), span: start..bounds.end }),
                format!("there is no rule `{name}`; `daventry check --rules` lists them"),
            )),
        }
        if !reason.trim().is_empty() {
            break;
        }
    }
    allowed
}

/// An editor may leave the byte order mark in the text.
fn is_blank(text: &str) -> bool {
    text.trim_start_matches('\u{FEFF}').trim().is_empty()
}

/// A few lines of comment may stand between the permission and the code.
fn next_code_line(source: &SourceFile, line: usize) -> usize {
    const MOST_LINES: usize = 20;
    let is_comment = |line| {
        let text = source.line(line).map_or("", |bounds| source.text()[bounds].trim_start());
        ["//", "[", "# "].iter().any(|opener| text.starts_with(opener))
    };
    (line + 1..line + MOST_LINES).find(|&line| !is_comment(line)).unwrap_or(line)
}
