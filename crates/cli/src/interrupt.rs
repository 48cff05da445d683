//! Ctrl-C and the other signals that end a program, turned into an orderly end.

use std::{
    io, process,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use plumb_engine::Control;

const POLL_PERIOD: Duration = Duration::from_millis(10);
/// One event often sends several signals, as a closed terminal and `timeout` do. Those this close count as one.
const ECHO: Duration = Duration::from_millis(300);
/// How long a command has to end by itself after the second signal.
const GRACE: Duration = Duration::from_secs(2);
/// What a shell reports of a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// The first signal asks a command to finish with what it has, and the second to give that up too.
#[derive(Default)]
pub struct Interrupts {
    pub first: Control,
    pub second: Control,
    is_idle: AtomicBool,
    writing: Mutex<()>,
}

impl Interrupts {
    pub fn catch() -> io::Result<Arc<Self>> {
        let (interrupts, is_raised) = (Arc::new(Self::default()), flag_of_signals()?);
        let watched = Arc::clone(&interrupts);
        thread::Builder::new().spawn(move || watched.watch(&is_raised))?;
        Ok(interrupts)
    }

    /// For a wait that no signal would end, with nothing left to save: the first one ends the program.
    pub fn while_idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.is_idle.store(true, Relaxed);
        let outcome = wait();
        self.is_idle.store(false, Relaxed);
        outcome
    }

    /// No signal ends the program meanwhile, so that no draft is left.
    pub fn while_writing<T>(&self, write: impl FnOnce() -> T) -> T {
        let _writing = self.writing.lock();
        write()
    }

    fn watch(&self, is_raised: &AtomicBool) {
        let wait_for_signal = || {
            while !is_raised.swap(false, Relaxed) {
                if self.first.is_stopped() && self.is_idle.load(Relaxed) {
                    self.exit(0);
                }
                thread::sleep(POLL_PERIOD);
            }
        };
        wait_for_signal();
        self.first.stop();
        thread::sleep(ECHO);
        is_raised.store(false, Relaxed);
        wait_for_signal();
        self.second.stop();
        // The command may be stuck, writing to a pipe that nobody empties.
        thread::sleep(GRACE);
        self.exit(INTERRUPTED);
    }

    fn exit(&self, status: i32) {
        self.while_writing(|| process::exit(status))
    }
}

/// Ctrl-C, SIGTERM, and the hang-up of a terminal unless `nohup` has asked the program to outlive that.
#[cfg(unix)]
#[allow(unsafe_code)]
fn flag_of_signals() -> io::Result<Arc<AtomicBool>> {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills in the current one.
    let on_hang_up = unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current);
        current.sa_sigaction
    };
    let (hang_up, is_raised) = ((on_hang_up != libc::SIG_IGN).then_some(libc::SIGHUP), Arc::default());
    for signal in [libc::SIGINT, libc::SIGTERM].into_iter().chain(hang_up) {
        signal_hook::flag::register(signal, Arc::clone(&is_raised))?;
    }
    Ok(is_raised)
}

/// Ctrl-C, Ctrl-Break and closing the console. C's signals would leave no time to save after the last.
#[cfg(windows)]
#[allow(unsafe_code)]
fn flag_of_signals() -> io::Result<Arc<AtomicBool>> {
    use std::sync::LazyLock;

    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

    static IS_RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

    extern "system" fn handle(event: u32) -> i32 {
        IS_RAISED.store(true, Relaxed);
        if !matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
            // Windows ends the program as soon as this returns, and otherwise after a few seconds.
            thread::sleep(Duration::MAX);
        }
        true.into()
    }

    // SAFETY: the handler lives as long as the program, and may run on any thread.
    match unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(Arc::clone(&IS_RAISED)),
    }
}
