//! The whole loop on a tiny scale, through the real binary: play, learn, load, play.

use std::{fs, path::Path, process::Command};

use plumb_board::Game;
use plumb_engine::{Engine, Limits};

fn lab(folder: &Path, arguments: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_plumb-lab"))
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{arguments}: {text}");
    text
}

#[test]
fn a_net_trained_on_self_play_beats_an_untrained_one() {
    let folder = tempfile::tempdir().unwrap();
    let lab = |arguments: &str| lab(folder.path(), arguments);
    lab("selfplay -o a.games --classical --nodes 30 --games 600 --seed 1 --threads 1");
    let train = "train a.games --width 32 --buckets 1 --batch 256 --threads 1";
    lab(&format!("{train} -o trained.net --epochs 8 --learning-rate 0.01"));
    lab(&format!("{train} -o untrained.net --epochs 1 --learning-rate 0"));
    assert!(lab("tune a.games -o weights.rs --epochs 1").contains("held-out"));
    assert!(lab("wdl a.games").contains("even: ["));

    let mut engines = ["trained.net", "untrained.net"].map(|net| {
        let mut engine = Engine::new();
        engine.set_option("EvalFile", folder.path().join(net).to_str().unwrap()).unwrap();
        engine
    });
    let mut wins = [0, 0];
    for round in 0..10 {
        let mut game = Game::new(plumb_board::Position::chess960(round * 97).unwrap());
        while game.ending().is_none() {
            let analysis =
                engines[(round + game.moves().len()) % 2].search(&game, &Limits::default().depth(3));
            game.play(analysis.best_move().unwrap()).unwrap();
        }
        wins[(round + game.moves().len() + 1) % 2] += usize::from(game.position().is_checkmate());
    }
    assert!(wins[0] >= 7 && wins[1] == 0, "{wins:?}");
}

#[test]
fn shards_play_the_same_games_as_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let play = |file: &str, rest: &str| {
        lab(folder.path(), &format!("selfplay -o {file} --nodes 50 --games 3 --seed 9 {rest}"));
        fs::read(folder.path().join(file)).unwrap()
    };
    let shards: Vec<_> =
        (1..=3).map(|shard| play(&format!("{shard}.games"), &format!("--shard {shard}/3"))).collect();
    assert_eq!(play("whole.games", "--threads 1"), shards.concat());
}
