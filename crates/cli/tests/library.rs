#![cfg(feature = "play")]

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use plumb_library::{Job, JobState, Library};
use tempfile::TempDir;

fn plumb(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plumb"));
    command.args(arguments).args(["--data-dir", "data"]).current_dir(folder);
    command
}

/// The exit status, and all that was printed.
fn run(folder: &Path, arguments: &str) -> (i32, String) {
    let arguments: Vec<&str> = ["library"].into_iter().chain(arguments.split(' ')).collect();
    let output = plumb(folder, &arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn rounds(count: usize) -> String {
    let comment = "z".repeat(2000);
    (0..count).map(|round| format!("[Round \"{round}\"]\n\n1. d4\n{{{comment}}}\n1-0\n\n")).collect()
}

fn wait_for_job(library: &Library, is_reached: impl Fn(&Job) -> bool) -> Job {
    for _ in 0..60_000 {
        if let Some(job) = library.jobs().unwrap().into_iter().find(&is_reached) {
            return job;
        }
        thread::sleep(Duration::from_millis(2));
    }
    panic!("{:?}", library.jobs());
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

fn serve(folder: &Path) -> (Running, String) {
    let mut command = plumb(folder, &["play", "--no-open", "--port", "0"]);
    let mut server = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let url = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, url.replace("http://", "").replace('/', ""))
}

#[test]
fn games_are_imported_searched_checked_and_exported() {
    let folder = TempDir::new().unwrap();
    let (folder, sound) = (folder.path(), "[White \"Réti\"]\n\n1. Nf3 {marker} 1-0\n\n");
    assert_eq!(run(folder, "search"), (1, "error: there is no library in data\n".to_owned()));
    fs::write(folder.join("a.pgn"), format!("{sound}{sound}[Variant \"Atomic\"] *\n\n1. e4 *")).unwrap();
    let (status, told) = run(folder, "import a.pgn");
    assert!(
        status == 3 && told.contains("imported 2 games, 1 already in the library, 1 unreadable"),
        "{told}"
    );
    assert!(told.contains("game 3, line 9: the variant"), "{told}");
    let (_, found) = run(folder, "search --player reti --color white --result win");
    assert!(found.contains("Réti") && found.ends_with("1 game found\n"), "{found}");
    assert_eq!(run(folder, "export reti -o out.pgn").0, 0);
    assert_eq!(fs::read_to_string(folder.join("out.pgn")).unwrap(), sound);

    let file = folder.join("data/library.sqlite");
    let mut bytes = fs::read(&file).unwrap();
    let place = bytes.windows(6).position(|word| word == b"marker").unwrap();
    bytes[place] ^= 1;
    fs::write(&file, bytes).unwrap();
    let (status, told) = run(folder, "export");
    assert!(status == 3 && told.contains("game 1 is damaged") && told.contains("1. e4 *"), "{told}");
    let (status, told) = run(folder, "check");
    assert!(status == 1 && told.starts_with("game 1 (Réti - ) is damaged"), "{told}");
    assert_eq!(run(folder, "check --repair").0, 0);
    assert_eq!(run(folder, "check"), (0, "The library has 1 game, and is sound.\n".to_owned()));
}

#[test]
fn a_killed_import_is_named_and_running_it_again_adds_the_rest() {
    let (folder, file) = (TempDir::new().unwrap(), rounds(6000));
    let (folder, library) = (folder.path(), Library::open(&folder.path().join("data")).unwrap());
    let start = || {
        Running(
            plumb(folder, &["library", "import", "-"])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .spawn()
                .unwrap(),
        )
    };
    let mut killed = start();
    killed.0.stdin.as_mut().unwrap().write_all(file.as_bytes()).unwrap();
    wait_for_job(&library, |job| job.progress.import.imported > 0);
    drop(killed);
    let (kept, (_, told)) = (library.count().unwrap(), run(folder, "check"));
    assert!(kept < 6000 && told.contains(&format!("was cut short after {kept} games")), "{told}");

    let mut again = start();
    again.0.stdin.take().unwrap().write_all(file.as_bytes()).unwrap();
    assert!(again.0.wait().unwrap().success());
    assert_eq!(run(folder, "check").1, "The library has 6000 games, and is sound.\n");
}

#[test]
fn the_next_server_goes_on_with_the_import_of_a_killed_one() {
    let (folder, file) = (TempDir::new().unwrap(), rounds(8000));
    let (folder, library) = (folder.path(), Library::open(&folder.path().join("data")).unwrap());
    let (server, host) = serve(folder);
    let mut client = TcpStream::connect(&host).unwrap();
    let length = file.len();
    write!(
        client,
        "POST /api/v1/jobs/import HTTP/1.0\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{file}"
    )
    .unwrap();
    client.read_to_end(&mut Vec::new()).unwrap();
    wait_for_job(&library, |job| job.progress.import.imported > 0);
    drop(server);
    assert!(library.count().unwrap() < 8000);

    let _next = serve(folder);
    let tally = wait_for_job(&library, |job| job.state == JobState::Done).progress.import;
    assert_eq!((tally.imported, tally.duplicates, library.count().unwrap()), (8000, 0, 8000));
}
