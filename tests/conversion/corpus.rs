//! Real shaders. What is recorded of them is ids, places and our own text, never their authors'.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use quiltify::{Clip, Options, convert};
use rayon::prelude::*;
use similar::{ChangeTag, TextDiff};

use crate::snapshots::{assert_snapshot, without_blocks};
use crate::support::{corpus, load, repository, stem, whole_corpus};

const SCOREBOARD: &str = "tests/conversion/scoreboard.tsv";

/// The line of each edit, and the names that we put there.
fn edits(path: &Path) -> String {
    let shader = load(path);
    let conversion = match convert(&shader, &Options::default()) {
        Ok(conversion) => conversion,
        Err(refusal) => return format!("refused: {}\n", refusal.diagnostic.code.name()),
    };
    let mut text = format!("converted through {:?}\n", conversion.report.entry);
    for site in &conversion.report.ray {
        writeln!(
            text,
            "{:?} in {}, line {}",
            site.role,
            shader[site.span.tab].kind,
            conversion.source_text.line(site.span)
        )
        .unwrap();
    }
    for (old, new) in shader.tabs.iter().zip(&conversion.quilt.tabs) {
        let new = without_blocks(&new.code);
        for change in TextDiff::from_lines(&old.code, &new)
            .iter_all_changes()
            .filter(|change| change.tag() == ChangeTag::Insert)
        {
            let words =
                change.value().split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let ours: Vec<&str> = words
                .filter(|word| word.starts_with("quilt") || ["_ro", "_rd"].contains(word))
                .collect();
            if !ours.is_empty() {
                writeln!(
                    text,
                    "+ {}, line {}: {}",
                    old.kind,
                    change.new_index().unwrap() + 1,
                    ours.join(" ")
                )
                .unwrap();
            }
        }
    }
    text
}

#[test]
fn famous_shaders() {
    let Some(paths) = corpus(&["famous", "tutorial"]) else { return };
    for (path, text) in
        paths.iter().zip(paths.par_iter().map(|path| edits(path)).collect::<Vec<_>>())
    {
        assert_snapshot("famous", &stem(path), &text);
    }
}

/// Another clip has other moments, at which some pair of vectors may pass for a ray by chance.
#[test]
fn flat_shaders_are_refused_in_any_clip() {
    let Some(paths) = corpus(&["flat"]) else { return };
    for start in [2.9, 6.1] {
        let options = Options { clip: Clip { start, duration: 30.0 }, ..Options::default() };
        let converted: Vec<_> =
            paths.par_iter().filter(|path| convert(&load(path), &options).is_ok()).collect();
        assert!(converted.is_empty(), "from {start}: {converted:?}");
    }
}

/// Set `QUILTIFY_UPDATE_SCOREBOARD` to accept the new outcomes.
#[test]
fn outcomes_match_the_scoreboard() {
    let Some(paths) = whole_corpus() else { return };
    let outcome = |path: &Path| {
        convert(&load(path), &Options::default())
            .map_or_else(|refusal| refusal.diagnostic.code.name(), |_| "converted")
    };
    let key = |path: &Path| format!("{}/{}", stem(path.parent().unwrap()), stem(path));
    let outcomes: BTreeMap<String, &str> =
        paths.par_iter().map(|path| (key(path), outcome(path))).collect();
    if std::env::var_os("QUILTIFY_UPDATE_SCOREBOARD").is_some() {
        let lines: String =
            outcomes.iter().map(|(id, outcome)| format!("{id}\t{outcome}\n")).collect();
        std::fs::write(repository(SCOREBOARD), lines).unwrap();
    }
    let recorded = std::fs::read_to_string(repository(SCOREBOARD)).unwrap();
    let changed = recorded.lines().filter_map(|line| {
        let (id, was) = line.split_once('\t')?;
        outcomes.get(id).filter(|now| **now != was).map(|now| format!("{id}: {was} -> {now}"))
    });
    assert_eq!(changed.collect::<Vec<_>>(), Vec::<String>::new());
}
