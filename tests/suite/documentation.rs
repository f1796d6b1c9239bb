//! Runs the examples of the README, the manual and the help texts, and follows the manual's links.
#![cfg(unix)]

use std::fs;
use std::path::PathBuf;

use crate::command::{Sandbox, project};

fn sandbox_with_data() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, bytes) in sandbox.tree(project().join("data")) {
        sandbox.write(format!("data/{name}"), bytes);
    }
    sandbox
}

fn pages() -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(project().join("docs")).into_iter();
    let mut pages: Vec<PathBuf> = files.map(|file| file.unwrap().into_path()).collect();
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push(project().join("README.md"));
    pages
}

/// `...` in the expected text stands for anything.
fn resembles(actual: &str, expected: &str) -> bool {
    let Some((head, tail)) = expected.split_once("...") else { return actual == expected };
    let Some(rest) = actual.strip_prefix(head) else { return false };
    (0..=rest.len()).filter_map(|skip| rest.get(skip..)).any(|rest| resembles(rest, tail))
}

/// Each command of a page, with all that it prints. In a `console` block, `$ ` starts a command.
fn examples(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    examples.map(|example| example.split_once('\n').unwrap_or((example, "")))
}

/// An example that is meant to fail ends in `; echo $?`, and so shows its exit code.
#[test]
fn console_examples_succeed_and_print_what_the_pages_say() {
    let mut faults = Vec::new();
    let mut count = 0;
    for page in pages() {
        let sandbox = sandbox_with_data();
        for (command, expected) in examples(&fs::read_to_string(&page).unwrap()) {
            let script = command.replace("cargo run --release --", "gridturn");
            let finished = sandbox.shell(&format!("exec 2>&1; set -o pipefail; {script}"));
            let lines: Vec<&str> = finished.stdout.lines().map(str::trim_end).collect();
            let printed = lines.join("\n");
            if finished.code != Some(0) || !resembles(&printed, expected) {
                let code = finished.code;
                faults.push(format!("{}: {command}\nexit {code:?}\n{printed}", page.display()));
            }
            count += 1;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(count >= 30);
}

#[test]
fn the_examples_in_the_help_succeed() {
    let commands = "solve verify validate generate table compare show completions";
    for command in commands.split(' ').chain([""]) {
        let sandbox = sandbox_with_data();
        let help = sandbox.run(&format!("{command} --help"), "").exits(0).stdout;
        let (_, examples) = help.split_once("Examples:\n").unwrap();
        for example in examples.lines().take_while(|line| !line.is_empty()) {
            let finished = sandbox.shell(&format!("set -o pipefail; {example}"));
            assert_eq!(finished.code, Some(0), "{example}\n{}", finished.stderr);
        }
    }
}

/// The name by which a link finds a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
}

#[test]
fn links_lead_to_files_and_headings_that_exist() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&file).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            if !file.exists() || !(heading.is_empty() || has_heading()) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
