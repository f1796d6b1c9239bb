//! Pictures of an instance and its solution.
//!
//! A [`Scene`] holds what is to be shown, and `panel` cuts its moves into panels. [`terminal`]
//! writes those as text. `figure` draws them in SVG, for the one file of [`picture`] and for the
//! web page of [`page`].

mod arrows;
mod figure;
mod legend;
pub mod page;
mod painter;
mod panel;
pub mod picture;
mod replay;
mod scene;
mod snapshot;
mod step;
pub mod svg;
pub mod terminal;

pub use self::scene::Scene;

/// Joins `phrases` with spaces, into lines of at most `width` characters where they allow it.
fn wrap(phrases: impl IntoIterator<Item = String>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for phrase in phrases {
        match lines.last_mut() {
            Some(line) if line.chars().count() + phrase.chars().count() < width => {
                line.push(' ');
                line.push_str(&phrase);
            }
            _ => lines.push(phrase),
        }
    }
    lines
}
