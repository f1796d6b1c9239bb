//! `gridturn show`. Its web page is driven in a browser by `scripts/check-page.py`.

mod svg;
mod text;

use roxmltree::Document;

use crate::command::Sandbox;

/// An impossible instance, and then one that a single move solves.
const TWO_INSTANCES: &str = "1 1\n1\n2\n1 2\n1 2\n2 1\n";

#[test]
fn given_answers_are_shown_if_they_are_right() {
    let sandbox = Sandbox::new();
    sandbox.write("x.in", TWO_INSTANCES);
    let show = |answers: &str| sandbox.run("show x.in - --instance 2", answers);
    let shown = show("-1\n3\n1 2\n1 1\n1 2\n1 1\n").exits(0).stdout;
    assert!(shown.ends_with("1,2 → 1,1 → 1,2 → 1,1\n"), "{shown}");
    show("-1\n0\n1 1\n").exits(1).says("the target has").prints("");
    show("-1\n-1\n").exits(1).says("a solution exists").prints("");
}

#[test]
fn the_instance_asked_for_is_found_or_the_reason_is_given() {
    let sandbox = Sandbox::new();
    let impossible = sandbox.run("show -", TWO_INSTANCES).exits(0).stdout;
    assert!(impossible.contains("impossible (colour 1: 1 in start, 0 in target)"), "{impossible}");
    sandbox.run("show - --instance 3", TWO_INSTANCES).exits(1).says("only 2 instances");
    sandbox.run("show - --instance 3", "1 1\n1\n2\n1 2\n1 oops\n").exits(1).says("oops");

    let records = "{\"start\":7}\n{\"start\":[[1,2]],\"target\":[[2,1]]}\n";
    sandbox.run("show -", records).exits(1).says("instance 1");
    sandbox.run("show - --instance 2 --direction cw", records).exits(0).says("had no effect");
}

#[test]
fn ids_and_file_names_stay_text() {
    let sandbox = Sandbox::new();
    let id = r#""</text></title><script>&\u009b31m\u001b""#;
    sandbox.write("a&b.jsonl", format!(r#"{{"id":{id},"start":[[1,2]],"target":[[2,1]]}}"#));
    sandbox.run("show a&b.jsonl --svg x.svg --html x.html", "").exits(0).prints("");

    let svg = sandbox.read("x.svg");
    let picture = Document::parse(&svg).unwrap();
    assert!(!picture.descendants().any(|node| node.has_tag_name("script")));
    let title = picture.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert!(
        title.text().unwrap().starts_with("a&b.jsonl, instance 1, id \"</text></title><script>&")
    );

    let page = sandbox.read("x.html");
    assert!(page.contains("<h1>a&amp;b.jsonl, instance 1, id &quot;&lt;/text&gt;"));
    assert_eq!(page.matches("<script").count(), 2, "the player and its moves");
    assert!(!sandbox.run("show a&b.jsonl", "").exits(0).stdout.contains(['\u{9b}', '\u{1b}']));
}

#[test]
fn no_file_serves_twice() {
    let sandbox = Sandbox::new();
    sandbox.write("files/x.in", TWO_INSTANCES);
    sandbox.write("files/x.out", "-1\n");
    sandbox.write("files/table.bin", "a table");
    std::fs::hard_link(sandbox.path("files/x.in"), sandbox.path("files/link")).unwrap();
    let before = sandbox.tree("files");
    for flag in ["--svg", "--html"] {
        for name in ["x.in", "../files/x.in", "link", "x.out", "table.bin"] {
            let line =
                format!("show files/x.in files/x.out --table files/table.bin {flag} files/{name}");
            sandbox.run(&line, "").exits(2).says("also an input");
        }
    }
    sandbox
        .run("show files/x.in --svg files/a --html files/../files/a", "")
        .exits(2)
        .says("same file");
    sandbox.run("show files/x.in --svg - --html -", "").exits(2).prints("");
    sandbox.run("show - -", TWO_INSTANCES).exits(2).says("standard input");
    assert_eq!(sandbox.tree("files"), before);
}

#[test]
fn the_largest_board_stays_under_5_mb() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("generate beads --size 300x300 --colours 4294967295", "").stdout;
    sandbox.run("show - --steps 1 --svg x.svg --html x.html", board).exits(0);
    for name in ["x.svg", "x.html"] {
        let file = sandbox.read(name);
        assert!(file.len() < 5_000_000, "{name} has {} bytes", file.len());
        assert!(
            file.contains("Replay: the first 600 of") && file.contains("Step by step: the first")
        );
    }
    Document::parse(&sandbox.read("x.svg")).unwrap();
}
