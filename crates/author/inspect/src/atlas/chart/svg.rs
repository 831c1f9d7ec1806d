//! The chart as an image. The page shows this very file, and styles it by its classes.

use std::fmt::Write;

use super::Chart;
use super::geometry::{Arrow, BOX, Geometry};

const INK: &str = "#1d1f29";
const FAINT: &str = "#5f6475";

pub(super) fn draw(chart: &Chart, shown: &[usize]) -> String {
    let Geometry { size, boxes, arrows } = Geometry::of(chart, shown);
    let [width, height] = size.map(|length| length.max(1));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\" font-size=\"12\">\n\
         <title>{}: puzzle chart</title>\n\
         <marker id=\"tip\" viewBox=\"0 0 10 10\" refX=\"10\" refY=\"5\" markerWidth=\"8\" markerHeight=\"8\" \
         markerUnits=\"userSpaceOnUse\" orient=\"auto\"><path d=\"M0 0L10 5L0 10z\" fill=\"{FAINT}\"/></marker>\n\
         <rect class=\"paper\" width=\"100%\" height=\"100%\" fill=\"#f6f4ee\"/>\n",
        escaped(&chart.title)
    );
    for arrow in &arrows {
        let dashes = if arrow.is_for_travel { " stroke-dasharray=\"5 4\"" } else { "" };
        _ = writeln!(
            svg,
            "<path class=\"need\" data-from=\"{}\" data-to=\"{}\" d=\"{}\" fill=\"none\" stroke=\"{FAINT}\" \
             stroke-width=\"1.5\"{dashes} marker-end=\"url(#tip)\"/>",
            arrow.from,
            arrow.to,
            curve(arrow)
        );
    }
    for (at, [x, y]) in boxes {
        let node = &chart.nodes[at];
        let ([outline, fill], [width, height]) = (node.kind.colours(), BOX);
        let [act, place, gains] = node.lines(at).map(|line| escaped(&line));
        _ = writeln!(
            svg,
            "<g data-step=\"{at}\" transform=\"translate({x} {y})\"><title>{}</title>\
             <rect width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"{fill}\" stroke=\"{outline}\" stroke-width=\"{}\"/>\
             <text x=\"8\" y=\"18\" font-weight=\"bold\" fill=\"{INK}\">{act}</text>\
             <text x=\"8\" y=\"34\" fill=\"{outline}\">{place}</text>\
             <text x=\"8\" y=\"50\" fill=\"#00689c\">{gains}</text></g>",
            escaped(&node.label.join(" \u{b7} ")),
            if node.is_essential { 3 } else { 1 },
        );
    }
    svg + "</svg>\n"
}

/// Level at each of its points.
fn curve(Arrow { points, .. }: &Arrow) -> String {
    let mut path = format!("M{} {}", points[0][0], points[0][1]);
    for pair in points.windows(2) {
        let ([left, from], [right, to]) = (pair[0], pair[1]);
        let middle = left.midpoint(right);
        _ = write!(path, "C{middle} {from} {middle} {to} {right} {to}");
    }
    path
}

/// XML allows no control characters, even escaped.
fn escaped(text: &str) -> String {
    html_escape::encode_text(&text.replace(char::is_control, " ")).into_owned()
}
