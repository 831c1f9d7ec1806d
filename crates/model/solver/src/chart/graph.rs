//! The chart laid out for speed, as it is gone through for nearly every move.

use daventry_analysis::Cell;

use super::{Id, Label, Scope, Vertex};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    Room,
    /// Nothing takes it back once it holds, or it is of an item.
    LastingFact,
    PassingFact,
    LocalFact,
    Operator,
    Exit,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Head {
    pub kind: Kind,
    pub cost: u8,
    /// How many inputs it needs, if it needs all. Zero if any will do.
    pub needs: u16,
    first_input: u32,
    first_output: u32,
}

#[derive(Default)]
pub(super) struct Graph {
    /// One more than there are vertices, to end the lists of the last.
    pub heads: Vec<Head>,
    inputs: Vec<Id>,
    outputs: Vec<Id>,
}

impl Graph {
    pub fn of(vertices: &[Vertex]) -> Self {
        let mut graph = Self::default();
        for vertex in vertices.iter().chain(vertices.first()) {
            let kind = match vertex.label {
                Label::None | Label::Test(_) => Kind::Plain,
                Label::Fact(fact) if fact.cell == Cell::ROOM => Kind::Room,
                Label::Fact(_) if vertex.is_lasting => Kind::LastingFact,
                Label::Fact(fact) if fact.scope == Scope::Global => Kind::PassingFact,
                Label::Fact(_) => Kind::LocalFact,
                Label::Operator(operator) if operator.exit.is_some() => Kind::Exit,
                Label::Operator(_) => Kind::Operator,
            };
            let needs =
                if vertex.needs_all { vertex.inputs.len().min(u16::MAX.into()) as u16 } else { 0 };
            let (first_input, first_output) =
                (graph.inputs.len() as u32, graph.outputs.len() as u32);
            graph.heads.push(Head { kind, cost: vertex.cost, needs, first_input, first_output });
            graph.inputs.extend(&vertex.inputs);
            graph.outputs.extend(&vertex.outputs);
        }
        graph
    }

    #[inline]
    pub fn inputs(&self, at: usize) -> &[Id] {
        &self.inputs[self.heads[at].first_input as usize..self.heads[at + 1].first_input as usize]
    }

    #[inline]
    pub fn outputs(&self, at: usize) -> &[Id] {
        &self.outputs
            [self.heads[at].first_output as usize..self.heads[at + 1].first_output as usize]
    }
}

/// A priority queue for small keys, none of which is less than the last one taken.
pub(super) struct Buckets<T> {
    firsts: Vec<u32>,
    /// Each with the next in its bucket.
    entries: Vec<(T, u32)>,
    at: usize,
}

const END: u32 = u32::MAX;

impl<T: Copy> Buckets<T> {
    pub fn new(bound: u16, capacity: usize) -> Self {
        Self { firsts: vec![END; bound.into()], entries: Vec::with_capacity(capacity), at: 0 }
    }

    #[inline]
    pub fn push(&mut self, key: u16, value: T) {
        let next = std::mem::replace(&mut self.firsts[usize::from(key)], self.entries.len() as u32);
        self.entries.push((value, next));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u16, T)> {
        while *self.firsts.get(self.at)? == END {
            self.at += 1;
        }
        let value;
        (value, self.firsts[self.at]) = self.entries[self.firsts[self.at] as usize];
        Some((self.at as u16, value))
    }
}
