//! Doing tasks on several threads, and taking the results in order.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

/// How far the tasks handed out may run ahead of the results taken, for each worker. This bounds memory.
const TASKS_AHEAD: usize = 4;

/// Gives each worker a thread. `tasks` and `take` run on the caller's. Once `take` breaks, the flag that
/// `work` is given rises, so that it can give up.
pub fn run_in_order<Worker: Send, Task: Send, Done: Send, Reason>(
    workers: &mut [Worker],
    mut tasks: impl Iterator<Item = Task>,
    work: impl Fn(&mut Worker, Task, &AtomicBool) -> Done + Sync,
    mut take: impl FnMut(Done) -> ControlFlow<Reason>,
) -> ControlFlow<Reason> {
    let most_pending = TASKS_AHEAD * workers.len();
    let (queue, inbox) = mpsc::channel::<(Task, mpsc::Sender<Done>)>();
    let inbox = Mutex::new(inbox);
    let next_task = || inbox.lock().ok()?.recv().ok();
    let is_abandoned = AtomicBool::new(false);
    thread::scope(|scope| {
        // Moved in here so that leaving the scope closes the queue, which ends the workers.
        let queue = queue;
        for worker in workers {
            scope.spawn(|| {
                while let Some((task, reply)) = next_task() {
                    _ = reply.send(work(worker, task, &is_abandoned));
                }
            });
        }
        let mut pending = VecDeque::new();
        loop {
            for task in tasks.by_ref().take(most_pending - pending.len()) {
                let (reply, result) = mpsc::channel();
                _ = queue.send((task, reply));
                pending.push_back(result);
            }
            // A missing result means that its worker panicked, which the scope passes on.
            let done = pending.pop_front().and_then(|result| result.recv().ok());
            let flow = done.map(&mut take);
            if !matches!(flow, Some(ControlFlow::Continue(()))) {
                is_abandoned.store(true, Ordering::Relaxed);
                return flow.unwrap_or(ControlFlow::Continue(()));
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn results_come_in_order_and_endless_tasks_are_not_read_far_ahead() {
        let (handed_out, mut results) = (Cell::new(0), Vec::new());
        let tasks = (0..).inspect(|_| handed_out.set(handed_out.get() + 1));
        let square = |_: &mut (), task: usize, _: &AtomicBool| task * task;
        let flow = run_in_order(&mut [(); 3], tasks, square, |result| {
            results.push(result);
            if results.len() < 100 { ControlFlow::Continue(()) } else { ControlFlow::Break("enough") }
        });
        assert_eq!(flow, ControlFlow::Break("enough"));
        assert!(results.into_iter().eq((0..100).map(|task| task * task)));
        assert!(handed_out.get() <= 100 + 3 * TASKS_AHEAD);
    }
}
