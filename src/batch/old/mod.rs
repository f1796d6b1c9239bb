#![allow(missing_docs)]

pub mod discover;

pub fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, String> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|why| format!("cannot start {threads} threads: {why}; ask for fewer with --jobs"))
}
