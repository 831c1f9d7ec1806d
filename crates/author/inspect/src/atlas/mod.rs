//! The whole game as one HTML page that needs nothing else.

mod cells;
mod chart;
mod data;
mod events;
mod journey;
mod layout;
mod listing;
mod map;
mod packing;
mod standing;
mod survey;
mod text;
mod wording;

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
pub use chart::Chart;
use daventry_analysis::Cell;
use daventry_engine::{Machine, PreparedGame};
use daventry_solver::{Findings, Naming, Puzzles};
pub use map::{MappedRoom, room_map};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use survey::Survey;
use wording::Wording;

const TEMPLATE: &str = include_str!("../../page/src/index.html");
/// `npm run build` makes these two.
const STYLE: &str = include_str!("../../assets/atlas.css");
const SCRIPT: &str = include_str!("../../assets/atlas.js");

/// What is known of a game besides its own files.
#[derive(Clone, Copy)]
pub struct Background<'a> {
    /// For a project's own names of flags and variables.
    pub naming: &'a dyn Naming,
    /// The ending that a project names.
    pub ending: Option<(Cell, u8)>,
    /// The explorer's, which become the first page and add dead ends and ways to rooms.
    pub findings: Option<&'a Findings>,
}

impl Default for Background<'_> {
    fn default() -> Self {
        Self { naming: &(), ending: None, findings: None }
    }
}

#[derive(Debug, Clone)]
pub struct Atlas {
    /// What the page shows, as `Game` in `page/src/types.d.ts` describes it.
    pub data: Value,
    pub chart: Chart,
    /// The damage that keeps parts of the game off the page.
    pub problems: Vec<String>,
}

impl Atlas {
    pub fn of(prepared: &Arc<PreparedGame>, background: Background<'_>) -> Self {
        let (game, Background { naming, ending, findings }) = (prepared.game(), background);
        let mut problems = game.problems();
        problems.extend(game.content_problems().iter().map(ToString::to_string));
        let survey = Survey::of(game);
        let wording = Wording::new(&survey, naming);
        let puzzles = Puzzles::of(&survey.analysis, &Machine::new(Arc::clone(prepared), 0), ending);
        let (chart, steps) =
            Chart::of(&wording, &puzzles, findings.map_or(&[], |it| &it.dead_ends));
        let mut data = data::collect(&wording);
        data["problems"] = json!(problems);
        data["steps"] = steps;
        data["chart"] = json!({"svg": chart.to_svg(), "essentials": chart.essentials_to_svg(), "dot": chart.to_dot()});
        data["exploration"] = findings.map_or(Value::Null, |findings| {
            let mut report = findings.to_json(naming);
            report["best"]["text"] = findings.best.text.as_str().into();
            report["journeys"] = journey::journeys(prepared, findings);
            report
        });
        Self { data, chart, problems }
    }

    pub fn to_html(&self) -> String {
        // With no `<` in it, nothing that the game says can end the element that holds it.
        let data = self.data.to_string().replace('<', "\\u003c");
        TEMPLATE
            .replace("{{hash}}", &BASE64.encode(Sha256::digest(SCRIPT)))
            .replace("/* {{style}} */", STYLE)
            .replace("{{script}}", SCRIPT)
            .replace("{{data}}", &data)
    }
}
