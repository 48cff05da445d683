//! Working through a queue, with one engine or with several side by side.

use std::{
    io::{self, Write},
    iter,
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::Receiver,
    },
    time::Duration,
};

use plumb_analysis::pool::run_in_order;
use plumb_engine::{Engine, Event, Limits};

use super::{
    json,
    printer::{Printer, Style},
    queue::{Item, Queue, Task},
    state::State,
};
use crate::interrupt::Interrupts;

/// How long a signal or a due save may wait.
const POLL_PERIOD: Duration = Duration::from_millis(20);

pub struct Session {
    pub engine: Engine,
    pub events: Receiver<Event>,
    pub limits: Limits,
    pub style: Style,
    pub state: Option<State>,
    pub interrupts: Arc<Interrupts>,
}

impl Session {
    pub fn work(&mut self, queue: &mut Queue) -> anyhow::Result<()> {
        while let Some(item) = self.interrupts.while_idle(|| queue.take())? {
            self.handle(&item, &mut io::stdout(), &AtomicBool::new(false))?;
            if self.interrupts.first.is_stopped() {
                break;
            }
        }
        Ok(())
    }

    fn handle(&mut self, item: &Item, out: &mut impl Write, is_unwanted: &AtomicBool) -> anyhow::Result<()> {
        match item {
            Item::Open(task) => self.analyse(task, out, is_unwanted),
            Item::Over(task) => Ok(show(out, self.style.is_json.then(|| json::finished_game(task)))?),
            Item::Bad(bad) => Ok(show(out, self.style.is_json.then(|| json::bad_line(bad)))?),
        }
    }

    /// Whatever ends the search, a reader that has gone away included, the state is saved.
    fn analyse(&mut self, task: &Task, out: &mut impl Write, is_unwanted: &AtomicBool) -> anyhow::Result<()> {
        // A result must not depend on the positions before it. This keeps analysis that was just loaded.
        self.engine.new_game();
        let mut printer = Printer::new(task, self.style);
        let mut shown = show(out, printer.heading());
        self.engine.start(&task.game, &self.limits.clone().among(task.allowed()));
        loop {
            if shown.is_err() || self.interrupts.first.is_stopped() || is_unwanted.load(Relaxed) {
                self.engine.stop();
            }
            let event = self.events.recv_timeout(POLL_PERIOD).ok();
            shown = shown.and_then(|()| show(out, event.as_ref().and_then(|event| printer.event(event))));
            if matches!(event, Some(Event::Finished(_))) {
                break;
            }
            // A disk that is full now may not be in a minute, so the analysis goes on.
            if self.state.as_ref().is_some_and(State::is_due)
                && let Err(cause) = self.save(task)
            {
                _ = writeln!(io::stderr(), "warning: {cause}");
            }
        }
        self.save(task)?;
        Ok(shown?)
    }

    fn save(&mut self, task: &Task) -> anyhow::Result<()> {
        let save = |state: &mut State| self.interrupts.while_writing(|| state.save(&self.engine, task));
        self.state.as_mut().map_or(Ok(()), save)
    }
}

/// Each position's output is held back until those before it are done, so it reads as with one engine.
pub fn work_side_by_side(sessions: &mut [Session], queue: &mut Queue) -> anyhow::Result<()> {
    let Some(interrupts) = sessions.first().map(|session| Arc::clone(&session.interrupts)) else {
        return Ok(());
    };
    let mut has_failed = false;
    let items = iter::from_fn(|| {
        let item =
            (!has_failed && !interrupts.first.is_stopped()).then(|| queue.take().transpose()).flatten();
        item.inspect(|item| has_failed = item.is_err())
    });
    let work = |session: &mut Session, item: anyhow::Result<Item>, is_unwanted: &AtomicBool| {
        let mut text = Vec::new();
        if !session.interrupts.first.is_stopped() && !is_unwanted.load(Relaxed) {
            session.handle(&item?, &mut text, is_unwanted)?;
        }
        Ok(text)
    };
    let print = |text: anyhow::Result<Vec<u8>>| match text.and_then(|text| Ok(io::stdout().write_all(&text)?))
    {
        Ok(()) => ControlFlow::Continue(()),
        Err(cause) => ControlFlow::Break(cause),
    };
    run_in_order(sessions, items, work, print).break_value().map_or(Ok(()), Err)
}

fn show(out: &mut impl Write, text: Option<String>) -> io::Result<()> {
    text.map_or(Ok(()), |text| writeln!(out, "{text}"))
}
