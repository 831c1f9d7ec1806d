//! The chart in Graphviz's language.

use std::fmt::Write;

use super::Chart;

pub(super) fn write(chart: &Chart) -> String {
    let mut text = format!("digraph \"{}\" {{\n  rankdir=LR;\n", escaped(&chart.title));
    text += "  node [shape=box, style=\"rounded,filled\", fontname=monospace];\n";
    for (at, node) in chart.nodes.iter().enumerate() {
        let [outline, fill] = node.kind.colours();
        let label = node.lines(at).map(|line| escaped(&line)).join("\\l");
        let (number, pen) = (at + 1, if node.is_essential { 3 } else { 1 });
        _ = writeln!(
            text,
            "  {number} [label=\"{label}\\l\", color=\"{outline}\", fillcolor=\"{fill}\", penwidth={pen}];"
        );
        for &(from, is_for_travel) in &node.needs {
            let style = if is_for_travel { " [style=dashed]" } else { "" };
            _ = writeln!(text, "  {} -> {number}{style};", from + 1);
        }
    }
    text + "}\n"
}

/// Graphviz also reads HTML's entities in a label.
fn escaped(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
