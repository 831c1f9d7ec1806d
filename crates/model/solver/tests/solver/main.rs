mod common;
mod corpus;
mod endings;
mod exploring;
mod skills;
