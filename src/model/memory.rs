//! The memory that searches share, lent out in leases.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// A number of bytes that may be in use at once.
#[derive(Default)]
pub struct MemoryPool {
    /// Unless it is given, it is worked out by the first search that needs it.
    capacity: OnceLock<usize>,
    lent: Mutex<usize>,
}

/// The right to use some bytes, until it is dropped.
pub struct Lease {
    pool: Arc<MemoryPool>,
    bytes: usize,
}

impl MemoryPool {
    pub fn of(bytes: u64) -> Self {
        let capacity = usize::try_from(bytes).unwrap_or(usize::MAX);
        Self { capacity: capacity.into(), lent: Mutex::default() }
    }

    /// Lends what `share` picks out of the bytes that are free.
    pub fn lease(self: &Arc<Self>, share: impl FnOnce(usize) -> usize) -> Lease {
        let capacity = *self.capacity.get_or_init(default_capacity);
        let mut lent = self.lent();
        let free = capacity - *lent;
        let bytes = share(free);
        assert!(bytes <= free, "a lease takes only what is free");
        *lent += bytes;
        Lease { pool: Arc::clone(self), bytes }
    }

    fn lent(&self) -> MutexGuard<'_, usize> {
        self.lent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Lease {
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        *self.pool.lent() -= self.bytes;
    }
}

/// Half of the tightest limit. The other half is for boards, answers, mapped tables, and what the
/// allocator holds on to.
fn default_capacity() -> usize {
    /// For a system that does not tell.
    const MODEST_MACHINE: u64 = 4 << 30;
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    let tightest = [machine.or(Some(MODEST_MACHINE)), container, process_limit()];
    let bytes = tightest.into_iter().flatten().min().unwrap_or(MODEST_MACHINE);
    usize::try_from(bytes / 2).unwrap_or(usize::MAX / 4)
}

/// What `ulimit -v` and `ulimit -d` leave, once every thread has its stack and its heap.
#[cfg(unix)]
fn process_limit() -> Option<u64> {
    const PER_THREAD: u64 = 80 << 20;
    let resources = [rlimit::Resource::AS, rlimit::Resource::DATA];
    let limit = resources.into_iter().filter_map(|resource| resource.get_soft().ok()).min()?;
    let threads = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    Some(limit.saturating_sub(threads * PER_THREAD).max(limit / 4))
}

#[cfg(not(unix))]
fn process_limit() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leases_share_the_pool_and_give_their_bytes_back() {
        let pool = Arc::new(MemoryPool::of(100));
        let first = pool.lease(|free| free.min(70));
        assert_eq!(pool.lease(|free| free).bytes(), 30);
        drop(first);
        assert_eq!(pool.lease(|free| free).bytes(), 100);
    }
}
