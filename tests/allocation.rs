//! A worker reuses its memory. This needs its own allocator, and so its own program.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use gridturn::batch::{Batch, Input};
use gridturn::io::{InstanceFormat, InstanceWriter};
use gridturn::{Budget, Puzzle, Recipe, Search};

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller's promises are the ones that this call needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_to_solve(boards: u64, search: Search) -> usize {
    let mut recipe = Recipe::new(Puzzle::Beads);
    recipe.rows = 30;
    recipe.cols = 30;
    recipe.colours = None;
    let mut writer = InstanceWriter::new(Vec::new(), InstanceFormat::Text);
    for index in 0..boards {
        writer.write(&recipe.instance(index).unwrap()).unwrap();
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, writer.finish().unwrap()).unwrap();

    let mut batch = Batch::default();
    batch.options.search = search;
    batch.budget = Budget::default().with_threads(NonZeroUsize::MIN);
    let before = ALLOCATIONS.load(Relaxed);
    let summary = batch.write_to(&[Input::named(file.path())], &mut std::io::sink(), &()).unwrap();
    assert_eq!(summary.answers, boards);
    ALLOCATIONS.load(Relaxed) - before
}

#[test]
fn more_boards_take_next_to_no_more_allocations() {
    // What is made once in a process is not to count for the first run.
    allocations_to_solve(1, Search::Auto);
    for search in [Search::Auto, Search::Bfs, Search::AStar] {
        let few = allocations_to_solve(40, search);
        let many = allocations_to_solve(140, search);
        assert!(many < few + 10, "{search:?}: {few} allocations, then {many}");
    }
}
