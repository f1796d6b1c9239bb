//! Playing a game: moves, undo and hints.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use gridturn::{
    Advice, Board, Budget, Cell, Colour, Direction, Effort, ErrorKind, Game, Goal, Instance, Move,
    Options, Puzzle, Quarters, Recipe, Referee, Solver, Tables, Target,
};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use crate::levels::{
    anticlockwise, four_neighbours, held_in_the_corner, recipe, three_colours, usual,
};
use crate::moves::{all_moves, likely_moves};

/// More hints than any of these games needs, unless it goes round in circles.
const MOST_HINTS: usize = 5000;

/// What the player does, before giving in and following hints.
#[derive(Clone, Copy, Debug)]
enum Whim {
    /// Most of these are illegal.
    AnyMove(Index),
    LikelyMove(Index),
    FollowHint,
    Undo,
}

fn whims() -> impl Strategy<Value = Vec<Whim>> {
    let whim = prop_oneof![
        2 => any::<Index>().prop_map(Whim::AnyMove),
        4 => any::<Index>().prop_map(Whim::LikelyMove),
        2 => Just(Whim::FollowHint),
        1 => Just(Whim::Undo),
    ];
    prop::collection::vec(whim, 0..12)
}

/// All that a game shows of itself.
#[derive(Debug, PartialEq)]
struct View {
    board: Vec<Colour>,
    orientation: Vec<Quarters>,
    held: Option<Cell>,
    moves: u64,
    history: Vec<Move>,
}

impl View {
    fn of(game: &Game) -> Self {
        Self {
            board: game.board().to_vec(),
            orientation: game.orientation().to_vec(),
            held: game.held(),
            moves: game.moves(),
            history: game.history().to_vec(),
        }
    }
}

/// Its clock ticks whenever it is read, so searches are cut short, and the same way in every run.
fn solver(effort: Effort) -> Solver {
    static TABLES: LazyLock<Tables> = LazyLock::new(Tables::in_memory);
    let mut options = Options::default();
    options.effort = effort;
    options.beam = 20.try_into().ok();
    options.time_limit = Some(Duration::from_secs(100));
    let ticks = AtomicU64::new(0);
    let clock = move || Duration::from_secs(ticks.fetch_add(1, Relaxed));
    Solver::new(options)
        .with_tables(TABLES.clone())
        .with_budget(Budget::default().with_clock(clock))
}

fn replayed(game: &Game) -> Referee<'_> {
    let mut referee = Referee::new(game.instance());
    referee.play_all(game.history().iter().copied()).unwrap();
    assert_eq!(referee.board(), game.board());
    assert_eq!(referee.orientation(), game.orientation());
    referee
}

/// Returns the advice that asks for no action, if that is what the hint was.
fn follow_hint(game: &mut Game) -> Option<Advice> {
    match game.hint().unwrap() {
        Advice::Play(next) => game.play(next).unwrap(),
        Advice::Undo => assert!(game.undo().is_some()),
        last => return Some(last),
    }
    None
}

fn follow_hints(game: &mut Game) -> Advice {
    (0..MOST_HINTS).find_map(|_| follow_hint(game)).expect("the hints go round in circles")
}

fn try_move(game: &mut Game, play: Move) {
    let before = View::of(game);
    let is_legal = replayed(game).play(play).is_ok();
    match game.play(play) {
        Ok(()) => assert!(is_legal && game.history().last() == Some(&play)),
        Err(error) => {
            assert!(!is_legal && error.kind() == ErrorKind::IllegalMove);
            assert_eq!(View::of(game), before);
        }
    }
}

fn indulge(game: &mut Game, whim: Whim) {
    match whim {
        Whim::AnyMove(index) => try_move(game, *index.get(&all_moves(game.instance().size()))),
        Whim::LikelyMove(index) => {
            let play = *index.get(&likely_moves(&replayed(game)));
            try_move(game, play);
        }
        Whim::FollowHint => _ = follow_hint(game),
        Whim::Undo => {
            let mut history = game.history().to_vec();
            assert_eq!(game.undo(), history.pop());
            assert_eq!(game.history(), history);
        }
    }
}

fn play_out(instance: &Instance, effort: Effort, whims: &[Whim]) {
    let mut game = Game::new(instance.clone(), solver(effort)).unwrap();
    for &whim in whims {
        indulge(&mut game, whim);
    }
    let last = follow_hints(&mut game);
    assert_eq!(last, instance.obstacle().map_or(Advice::Solved, Advice::Impossible));
    assert_eq!(game.is_solved(), last == Advice::Solved);
    assert_eq!(replayed(&game).is_solved(), game.is_solved());
    if let Some(par) = game.par() {
        assert!(gridturn::combos(instance.size(), game.board()).len() >= par as usize);
    }
}

fn check_hints(make: impl Fn(u64) -> Instance) {
    for effort in [Effort::Fast, Effort::Short, Effort::Optimal] {
        let mut runner = TestRunner::new(crate::seeded(6));
        let outcome = runner.run(&(any::<u64>(), whims()), |(index, whims)| {
            play_out(&make(index), effort, &whims);
            Ok(())
        });
        outcome.unwrap();
    }
}

fn check_recipes(recipes: &[Recipe]) {
    for recipe in recipes {
        check_hints(|index| recipe.instance(index).unwrap());
    }
}

#[test]
fn hints_drag_beads_to_the_target() {
    check_recipes(&[
        recipe(Puzzle::Beads, 4, 4, usual),
        recipe(Puzzle::Beads, 4, 5, three_colours),
        recipe(Puzzle::Beads, 3, 4, four_neighbours),
        recipe(Puzzle::Beads, 3, 3, held_in_the_corner),
        recipe(Puzzle::Beads, 2, 2, four_neighbours),
        recipe(Puzzle::Beads, 1, 6, |recipe| recipe.scramble = Some(3)),
    ]);
}

#[test]
fn hints_meet_a_pattern() {
    for mut recipe in
        [recipe(Puzzle::Beads, 4, 4, usual), recipe(Puzzle::Beads, 3, 4, held_in_the_corner)]
    {
        three_colours(&mut recipe);
        check_hints(|index| {
            let full = recipe.instance(index).unwrap();
            let start = Board::from_rows(&full.start().collect::<Vec<_>>()).unwrap();
            let top_row = |cell: Cell| full.wanted(cell).filter(|_| cell.row == 1);
            let pattern = Board::new(full.size(), full.size().cells().map(top_row).collect());
            Instance::new(full.rules(), start, Target::Pattern(pattern.unwrap())).unwrap()
        });
    }
}

#[test]
fn hints_make_par_in_combos() {
    let mut free = recipe(Puzzle::Beads, 4, 4, three_colours);
    free.goal = Goal::Combos;
    let mut limited = free;
    limited.max_moves = Some(7);
    four_neighbours(&mut limited);
    let mut held = limited;
    held_in_the_corner(&mut held);
    check_recipes(&[free, limited, held]);
}

#[test]
fn hints_solve_sliding_puzzles() {
    check_recipes(&[
        recipe(Puzzle::Sliding, 3, 3, usual),
        recipe(Puzzle::Sliding, 2, 5, three_colours),
        recipe(Puzzle::Sliding, 2, 3, |recipe| recipe.solvable = Some(false)),
    ]);
}

#[test]
fn hints_turn_blocks_to_the_target() {
    check_recipes(&[
        recipe(Puzzle::Rotation, 3, 3, usual),
        recipe(Puzzle::Rotation, 2, 3, usual),
        recipe(Puzzle::Rotation, 5, 5, three_colours),
        recipe(Puzzle::Rotation, 2, 4, anticlockwise),
        recipe(Puzzle::Rotation, 3, 3, |recipe| recipe.direction = Direction::Clockwise),
        recipe(Puzzle::Rotation, 3, 4, |recipe| recipe.block = 3),
        recipe(Puzzle::Rotation, 2, 3, |recipe| recipe.orientable = true),
    ]);
}

#[test]
fn a_bead_that_cannot_do_the_job_is_put_down() {
    let instance = Instance::beads(&[[1, 2, 3, 4]], &[[1, 3, 2, 4]]).unwrap();
    let mut game = Game::new(instance, Solver::default()).unwrap();
    game.play(Move::Visit(Cell::new(1, 1))).unwrap();
    assert_eq!(game.hint().unwrap(), Advice::Undo);
    assert_eq!(follow_hints(&mut game), Advice::Solved);
    assert_eq!(game.moves(), 1);
}

#[test]
fn hints_keep_to_one_solution_through_illegal_moves() {
    let instance = recipe(Puzzle::Beads, 5, 6, four_neighbours).instance(0).unwrap();
    let answer = Solver::default().solve(&instance).unwrap();
    let mut game = Game::new(instance, Solver::default()).unwrap();
    for play in answer.solution().unwrap().plays() {
        assert_eq!(game.hint().unwrap(), Advice::Play(play));
        assert!(game.play(Move::Visit(Cell::new(0, 0))).is_err());
        game.play(play).unwrap();
    }
    assert_eq!(game.hint().unwrap(), Advice::Solved);
}
