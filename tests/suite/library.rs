//! What a Rust program can do with a batch and a budget.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::Mutex;

use gridturn::batch::{Batch, Existing, Filter, Input, Notice, Observer, Summary, discover};
use gridturn::io::{InstanceFormat, InstanceWriter, OutputFormat, ReadOptions, Reader, Writer};
use gridturn::{
    Budget, Cell, Direction, Effort, ErrorKind, Hint, Instance, Move, Place, Progress, Puzzle,
    Recipe, Referee, Rule, Solution, Solver, Tables, Turn, verify,
};

use crate::command::Sandbox;

fn batch_on(threads: usize) -> Batch {
    let mut batch = Batch::default();
    batch.tables = Tables::in_memory();
    batch.budget = Budget::default().with_threads(NonZeroUsize::new(threads).unwrap());
    batch
}

fn boards(count: u64) -> Vec<u8> {
    let mut writer = InstanceWriter::new(Vec::new(), InstanceFormat::Text);
    for index in 0..count {
        writer.write(&Recipe::new(Puzzle::Beads).instance(index).unwrap()).unwrap();
    }
    writer.finish().unwrap()
}

fn input(sandbox: &Sandbox, name: &str, bytes: impl AsRef<[u8]>) -> Input {
    sandbox.write(name, bytes);
    Input::named(sandbox.path(name))
}

#[derive(Default)]
struct Diary {
    notices: Mutex<Vec<Notice>>,
    summaries: Mutex<Vec<Summary>>,
}

impl Observer for Diary {
    fn notice(&self, notice: &Notice) {
        self.notices.lock().unwrap().push(notice.clone());
    }

    fn progress(&self, summary: &Summary) {
        self.summaries.lock().unwrap().push(*summary);
    }
}

/// Does something once answers have begun to come.
struct OnAnswers<F>(F);

impl<F: Fn() + Sync> Observer for OnAnswers<F> {
    fn progress(&self, summary: &Summary) {
        if summary.answers > 0 {
            self.0();
        }
    }
}

#[test]
fn a_batch_writes_what_a_reader_a_solver_and_a_writer_do() {
    let sandbox = Sandbox::new();
    let inputs = [input(&sandbox, "long.in", boards(3000))];
    let mut solver = Solver::default();
    let mut writer = Writer::new(Vec::new(), OutputFormat::Text);
    for entry in Reader::open(inputs[0].path(), ReadOptions::default()).unwrap() {
        let entry = entry.unwrap();
        writer.write(&entry, &solver.solve(&entry.instance).unwrap()).unwrap();
    }
    let expected = writer.finish().unwrap();

    for threads in [1, 2] {
        let diary = Diary::default();
        let mut written = Vec::new();
        let summary = batch_on(threads).write_to(&inputs, &mut written, &diary).unwrap();
        assert!(written == expected);
        assert_eq!([summary.files, summary.answers, summary.failed], [1, 3000, 0]);
        let summaries = diary.summaries.into_inner().unwrap();
        assert!(summaries.len() > 2 && summaries.is_sorted_by_key(|summary| summary.answers));
        assert_eq!(summaries.last(), Some(&summary));
    }
}

#[test]
fn errors_have_kinds_and_places_and_name_no_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("set/a.in", "1 2\n1 2\n2 1\n1 2\n1 two\n2 1\n");
    sandbox.write("set/b.in", "1 1\n1\n1\n");
    sandbox.write("answers/b.out", "old");
    let inputs = discover(&[sandbox.path("set")], &Filter::default(), None).inputs;
    let diary = Diary::default();
    let outcome =
        batch_on(1).write_into(&inputs, &sandbox.path("answers"), Existing::Refuse, &diary);
    assert_eq!(outcome.unwrap().failed, 2);

    let notices = diary.notices.into_inner().unwrap();
    let [Notice::Error(malformed), Notice::Error(clash)] = &notices[..] else {
        panic!("{notices:?}")
    };
    assert_eq!(malformed.kind(), ErrorKind::Malformed);
    assert_eq!(malformed.place(), Some(Place { line: 5, column: 3 }));
    assert_eq!(malformed.instance(), Some(2));
    assert!(malformed.file().unwrap().ends_with("a.in"));
    assert_eq!(clash.kind(), ErrorKind::Clash);
    assert_eq!(clash.hint(), Some(Hint::ReplaceOrResume));
    assert!(!clash.cause().contains("--"));
}

#[test]
fn a_rule_is_idle_only_if_no_instance_of_the_run_has_it() {
    let sandbox = Sandbox::new();
    let inputs = [
        input(&sandbox, "beads.in", boards(500)),
        input(&sandbox, "rotation.txt", "2x2:2,4,1,3\n"),
    ];
    let idle_rules = |inputs: &[Input]| {
        let mut batch = batch_on(2);
        batch.reading.rules.direction = Some(Direction::Clockwise);
        let diary = Diary::default();
        batch.write_to(inputs, &mut io::sink(), &diary).unwrap();
        diary.notices.into_inner().unwrap()
    };
    assert!(idle_rules(&inputs).is_empty());
    assert!(matches!(
        idle_rules(&inputs[..1])[..],
        [Notice::IdleRule {
            rule: Rule::Direction,
            hint: Some(Hint::NamePuzzle(Puzzle::Rotation)),
            ..
        }]
    ));
}

#[test]
fn a_panic_on_a_worker_ends_the_batch_with_an_error() {
    struct Faulty;

    impl Write for Faulty {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            panic!("a faulty stream")
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let sandbox = Sandbox::new();
    let inputs = ["a.in", "b.in"].map(|name| input(&sandbox, name, boards(3000)));
    let faulty_observer = OnAnswers(|| panic!("a faulty observer"));
    for threads in [1, 2] {
        let batch = batch_on(threads);
        let error = batch.write_to(&inputs, &mut Faulty, &()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Thread);
        assert!(error.cause().contains("a faulty stream"));

        let answers = sandbox.path("answers");
        let outcome = batch.write_into(&inputs, &answers, Existing::Replace, &faulty_observer);
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Thread);
        assert!(sandbox.tree("answers").is_empty());
    }
}

#[test]
fn a_cancelled_batch_stops_and_leaves_no_partial_answer() {
    let sandbox = Sandbox::new();
    let inputs = [input(&sandbox, "long.in", boards(20_000))];
    for threads in [1, 2] {
        let batch = batch_on(threads);
        let canceller = OnAnswers(|| batch.budget.cancel());
        let outcome =
            batch.write_into(&inputs, &sandbox.path("answers"), Existing::Replace, &canceller);
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
        assert!(sandbox.tree("answers").is_empty());
    }
}

#[test]
fn a_cancelled_search_gives_the_answer_that_it_last_told_of() {
    static TOLD: Mutex<Vec<u64>> = Mutex::new(Vec::new());
    let mut recipe = Recipe::new(Puzzle::Beads);
    recipe.rows = 12;
    recipe.cols = 12;
    let instance = recipe.instance(0).unwrap();

    let budget = Budget::default();
    let canceller = budget.clone();
    let budget = budget.with_progress(move |progress| {
        let Progress::Search { moves, lower_bound, .. } = progress else { return };
        assert!(lower_bound <= moves);
        let mut told = TOLD.lock().unwrap();
        told.push(moves);
        if moves < told[0] {
            canceller.cancel();
        }
    });
    let mut solver = Solver::default().with_budget(budget);
    let mut options = solver.options();
    options.effort = Effort::Optimal;
    solver.set_options(options);

    let answer = solver.solve(&instance).unwrap();
    verify(&instance, &answer).unwrap();
    assert!(solver.statistics().timed_out);
    assert_eq!(answer.solution().map(Solution::moves), TOLD.lock().unwrap().last().copied());
}

#[test]
fn a_players_moves_are_judged() {
    let instance = Instance::rotation(&[[1, 2], [3, 4]], &[[3, 1], [4, 2]]).unwrap();
    let instance = instance.with_direction(Direction::Clockwise);
    assert_eq!(instance.rules().direction, Direction::Clockwise);
    let turn = Turn { cell: Cell::new(1, 1), clockwise: true };
    let judge = |turns: &[Turn]| verify(&instance, &Solution::from_turns(turns.to_vec()).into());
    assert_eq!(judge(&[turn]), Ok(()));
    assert_eq!(judge(&[turn; 5]), Ok(()));
    assert_eq!(judge(&[turn; 2]).unwrap_err().kind(), ErrorKind::WrongAnswer);

    let error =
        Referee::new(&instance).play_all([turn, turn.inverse()].map(Move::Turn)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::IllegalMove);
    assert_eq!(error.move_number(), Some(2));
    let jump = Solution::from_path([Cell::new(1, 1), Cell::new(1, 3)]);
    assert_eq!(jump.unwrap_err().move_number(), Some(1));
}
