//! Rows for a spreadsheet.

#[derive(Debug, Clone)]
pub(crate) struct Table<const COLUMNS: usize> {
    pub(crate) heading: [&'static str; COLUMNS],
    pub(crate) rows: Vec<[String; COLUMNS]>,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub(crate) fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let heading = self.heading.map(String::from);
        for row in [&heading].into_iter().chain(&self.rows) {
            let cells = row.iter().map(|cell| inert(cell));
            writer.write_record(cells).expect("rows are of one length, and go to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

/// A cell that no spreadsheet takes for a formula, and no terminal for an order.
fn inert(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    let shown = cell.chars().map(|each| if each.is_control() { '\u{FFFD}' } else { each });
    is_formula.then_some('\'').into_iter().chain(shown).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_stay_text() {
        let words = ["=1+1", " @sum(a1)", "-", "+x", "a=b", "\t=1", "say \"hi\", =2"];
        let table = Table { heading: ["word"], rows: words.map(|word| [word.into()]).into() };
        let expected =
            "word\n'=1+1\n' @sum(a1)\n'-\n'+x\na=b\n'\u{FFFD}=1\n\"say \"\"hi\"\", =2\"\n";
        assert_eq!(table.to_csv(), expected);
    }
}
