//! No line makes the UCI parser panic. Commands are parsed, never run.

#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| {
    plumb_engine::uci::is_command(line);
});
