//! Where the boxes and arrows of the chart go. Each connected part is laid out by itself.

use dagre::graph::{Graph, GraphOptions};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};

use super::Chart;
use crate::atlas::packing::pack;

/// In pixels.
pub(super) const BOX: [i32; 2] = [196, 58];
const GAP: i32 = 20;

pub(super) struct Arrow {
    pub from: usize,
    pub to: usize,
    pub is_for_travel: bool,
    pub points: Vec<[i32; 2]>,
}

#[derive(Default)]
pub(super) struct Geometry {
    pub size: [i32; 2],
    /// Each node with its top left corner.
    pub boxes: Vec<(usize, [i32; 2])>,
    pub arrows: Vec<Arrow>,
}

impl Geometry {
    /// `shown` has all that its nodes need.
    pub fn of(chart: &Chart, shown: &[usize]) -> Self {
        let mut parts = connected(chart, shown);
        parts.sort_by_key(|part| (std::cmp::Reverse(part.len()), part[0]));
        let parts = Vec::from_iter(parts.iter().map(|part| Self::layered(chart, part)));
        let origins =
            pack(&Vec::from_iter(parts.iter().map(|part| part.size.map(|it| it + GAP))), 1.6);
        let mut all = Self::default();
        for (part, origin) in parts.into_iter().zip(origins) {
            let moved = |point: [i32; 2]| [0, 1].map(|axis| point[axis] + origin[axis] + GAP);
            all.size = [0, 1].map(|axis| all.size[axis].max(moved(part.size)[axis] + GAP));
            all.boxes.extend(part.boxes.into_iter().map(|(node, corner)| (node, moved(corner))));
            for arrow in part.arrows {
                all.arrows.push(Arrow {
                    points: arrow.points.iter().copied().map(moved).collect(),
                    ..arrow
                });
            }
        }
        all.boxes.sort_unstable();
        all
    }

    /// From the top down.
    fn layered(chart: &Chart, part: &[usize]) -> Self {
        let mut graph =
            Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
        let [width, height] = BOX.map(f64::from);
        for node in part {
            graph.set_node(
                node.to_string(),
                Some(NodeLabel { width, height, ..NodeLabel::default() }),
            );
        }
        let needs = || {
            part.iter().flat_map(|&to| chart.nodes[to].needs.iter().map(move |&need| (need, to)))
        };
        for ((from, _), to) in needs() {
            graph.set_edge(from.to_string(), to.to_string(), Some(EdgeLabel::default()), None);
        }
        let options = LayoutOptions {
            rankdir: RankDir::LR,
            nodesep: 12.0,
            edgesep: 6.0,
            ranksep: 48.0,
            ..LayoutOptions::default()
        };
        dagre::layout(&mut graph, Some(options));

        let mut geometry = Self::default();
        for &node in part {
            let label = graph.node(&node.to_string());
            let centre = label.and_then(|it| it.x.zip(it.y)).unwrap_or_default();
            geometry
                .boxes
                .push((node, [centre.0 as i32 - BOX[0] / 2, centre.1 as i32 - BOX[1] / 2]));
        }
        let corner = |node| geometry.boxes.iter().find(|it| it.0 == node).map_or([0, 0], |it| it.1);
        for ((from, is_for_travel), to) in needs() {
            let label = graph.edge(&from.to_string(), &to.to_string(), None);
            let bends = label.iter().flat_map(|it| &it.points).map(|it| [it.x as i32, it.y as i32]);
            let bends = Vec::from_iter(bends);
            let ([left, top], [right, bottom]) = (corner(from), corner(to));
            let mut points = vec![[left + BOX[0], top + BOX[1] / 2]];
            // The bends alternate between gaps and columns. An arrow runs level past each column.
            for &[x, y] in bends.iter().take(bends.len().saturating_sub(1)).skip(2).step_by(2) {
                points.extend([[x - BOX[0] / 2, y], [x + BOX[0] / 2, y]]);
            }
            points.push([right, bottom + BOX[1] / 2]);
            geometry.arrows.push(Arrow { from, to, is_for_travel, points });
        }
        let corners = geometry.boxes.iter().map(|(_, [x, y])| [x + BOX[0], y + BOX[1]]);
        let points = corners.chain(geometry.arrows.iter().flat_map(|it| it.points.iter().copied()));
        let size =
            points.fold([0, 0], |size, point| [0, 1].map(|axis| point[axis].max(size[axis])));
        Self { size, ..geometry }
    }
}

fn connected(chart: &Chart, shown: &[usize]) -> Vec<Vec<usize>> {
    let mut parts: Vec<Vec<usize>> = Vec::new();
    for &node in shown {
        let is_needed =
            |part: &mut Vec<usize>| chart.nodes[node].needs.iter().any(|it| part.contains(&it.0));
        let mut part = Vec::from_iter(parts.extract_if(.., is_needed).flatten().chain([node]));
        part.sort_unstable();
        parts.push(part);
    }
    parts
}
