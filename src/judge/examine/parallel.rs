//! Does several jobs at once.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Does `work`, with `preparation` going on beside it if there is room for two.
pub fn with_preparation<R>(
    width: usize,
    preparation: impl FnOnce() + Send,
    work: impl FnOnce() -> R,
) -> R {
    std::thread::scope(|scope| {
        if width > 1 {
            scope.spawn(preparation);
        }
        work()
    })
}

/// Maps `items` on up to `width` threads, and keeps their order.
pub fn side_by_side<T: Sync, R: Send>(
    width: usize,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let mine = indices.take_while(|&index| index < items.len());
        mine.map(|index| (index, work(&items[index]))).collect::<Vec<_>>()
    };
    let mut done = std::thread::scope(|scope| {
        let others: Vec<_> = (1..width.min(items.len())).map(|_| scope.spawn(worker)).collect();
        let mut done = worker();
        done.extend(others.into_iter().flat_map(|other| other.join().expect("no worker panics")));
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}
