//! `gridturn compare`.

use roxmltree::Document;
use serde_json::Value;

use crate::command::Sandbox;

/// Two files of 5×6 boards, one of a 12×12 board, and one that only a glob would choose.
fn sandbox_with_boards() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, recipe) in [
        ("set/a.in", "--count 2 --seed 1"),
        ("set/b.in", "--count 3 --seed 2"),
        ("set/c,&d.in", "--size 12x12"),
        ("set/e.board", "--size 4x4"),
    ] {
        sandbox.write(name, sandbox.run(&format!("generate beads {recipe}"), "").exits(0).stdout);
    }
    sandbox
}

fn compare(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let finished = sandbox.run(&format!("compare --format json {arguments}"), "").exits(0);
    serde_json::from_str(&finished.stdout).unwrap()
}

fn number(row: &Value, field: &str) -> f64 {
    row[field].as_f64().unwrap()
}

/// The case, rows and instances of each group.
fn groups(rows: &[Value]) -> Vec<String> {
    let describe = |row: &Value| format!("{} {} {}", row["case"], row["rows"], row["instances"]);
    rows.iter().step_by(3).map(describe).collect()
}

#[test]
fn it_counts_what_solve_does_on_a_board_that_is_not_mixed() {
    let sandbox = sandbox_with_boards();
    let rows = compare(&sandbox, "set/c,&d.in");
    assert_eq!(rows.len(), 3);
    for (row, search) in rows.iter().zip(["bfs", "astar", "auto"]) {
        let solved =
            sandbox.run(&format!("solve set/c,&d.in --format jsonl --search {search}"), "");
        assert_eq!(row["search"], search);
        assert_eq!(number(row, "moves"), number(&solved.records()[0], "moves"));
        assert!(0.0 < number(row, "min_us") && number(row, "min_us") <= number(row, "median_us"));
        assert!(number(row, "median_us") <= number(row, "max_us"));
        let speed = number(&rows[0], "median_us") / number(row, "median_us");
        assert!((number(row, "speed_vs_bfs") - speed).abs() < 0.01);
    }
    assert!(number(&rows[0], "expanded") > number(&rows[1], "expanded"));
    assert!(number(&rows[1], "searches") > number(&rows[2], "searches"));
}

#[test]
fn groups_pool_their_instances_and_end_in_a_total() {
    let sandbox = sandbox_with_boards();
    let files = [r#""a.in" 5 2"#, r#""b.in" 5 3"#, r#""c,&d.in" 12 1"#];
    assert_eq!(groups(&compare(&sandbox, "set")), files);

    let by_file = compare(&sandbox, "set --group-by file");
    let by_size = compare(&sandbox, "set --group-by size");
    assert_eq!(groups(&by_file), [files.as_slice(), &[r#""total" null 6"#]].concat());
    assert_eq!(groups(&by_size), [r#""all" 5 5"#, r#""all" 12 1"#, r#""total" null 6"#]);
    for field in ["moves", "searches", "expanded"] {
        let sum = |row: &Value| (number(row, field) * number(row, "instances")).round();
        assert_eq!(sum(&by_size[0]), sum(&by_file[0]) + sum(&by_file[3]));
        assert_eq!(sum(&by_size[6]), sum(&by_size[0]) + sum(&by_size[3]));
        assert_eq!(sum(&by_size[6]), sum(&by_file[9]));
    }
    let table = sandbox.run("compare set", "").exits(0).stdout;
    assert_eq!(table.lines().filter(|line| line.starts_with("total")).count(), 3);
}

#[test]
fn globs_choose_the_files() {
    let sandbox = sandbox_with_boards();
    let chosen = compare(&sandbox, "set --include *.board --include [ab].in --exclude a.*");
    assert_eq!(groups(&chosen), [r#""b.in" 5 3"#, r#""e.board" 4 1"#]);
    sandbox.run("compare set --include *.none", "").exits(1).says("looked for *.none");
}

#[test]
fn csv_has_its_columns_and_keeps_names_as_text() {
    let sandbox = sandbox_with_boards();
    sandbox.write("=1+1,&.in", sandbox.read("set/a.in"));
    let csv = sandbox.run("compare =1+1,&.in --format csv", "").exits(0).stdout;
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "case,rows,cols,instances,search,median_us,min_us,max_us,searches,expanded,moves,\
         speed_vs_bfs,expanded_vs_bfs,moves_vs_bfs"
    );
    assert!(lines.len() == 4 && lines[1].starts_with(r#""./=1+1,&.in",5,6,2,bfs,"#), "{csv}");
    assert_eq!(sandbox.run("compare set/a.in", "").exits(0).stdout.lines().count(), 4);
}

#[test]
fn the_plot_has_one_point_for_each_size_in_both_panels() {
    let sandbox = sandbox_with_boards();
    sandbox.run("compare set --rounds 3 --plot plot.svg", "").exits(0);
    let svg = sandbox.read("plot.svg");
    let plot = Document::parse(&svg).unwrap();
    let curves: Vec<_> = plot.descendants().filter_map(|node| node.attribute("points")).collect();
    assert_eq!(curves.len(), 6);
    assert!(curves.iter().all(|points| points.split_whitespace().count() == 2), "{curves:?}");
    for text in
        ["5 boards of 30 cells, bfs: 1×", "median of 3 rounds; its whiskers", "ratio to BFS"]
    {
        assert!(svg.contains(text), "{text}");
    }
}

#[test]
fn a_bad_file_is_told_of_and_the_rest_is_measured() {
    let sandbox = sandbox_with_boards();
    sandbox.write("set/bad.in", "1 2\n1 2\n2 1\n1 2\n1 oops\n");
    sandbox.write("set/turns.txt", "2x2n2:1,2,3,4\n");
    let finished = sandbox.run("compare set", "").exits(1).says("bad.in:5");
    let table = finished.says("passed over 1 rotation instance").stdout;
    assert!(table.contains("bad.in") && table.contains("c,&d.in"), "{table}");
    sandbox.run("compare set/turns.txt", "").exits(1).says("no bead instances");
}

#[test]
fn the_plot_never_replaces_an_input() {
    let sandbox = sandbox_with_boards();
    std::fs::hard_link(sandbox.path("set/b.in"), sandbox.path("link.svg")).unwrap();
    let before = sandbox.tree("set");
    for arguments in
        ["set/a.in --plot set/a.in", "set --plot set/../set/a.in", "set --plot link.svg"]
    {
        sandbox.run(&format!("compare {arguments}"), "").exits(2).says("also an input").prints("");
    }
    assert_eq!(sandbox.tree("set"), before);
}
