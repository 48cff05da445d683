//! Searches a position, and prints the best line as it deepens: `cargo run --example search`.

use std::error::Error;

use plumb_board::{Game, Move, Position};
use plumb_engine::{Engine, Event, Limits, Score, san};

/// The end of Morphy's game at the opera.
const FEN: &str = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16";

fn main() -> Result<(), Box<dyn Error>> {
    let position: Position = FEN.parse()?;
    let root = position.clone();
    let mut engine = Engine::with_listener(move |event| {
        if let Event::Progress(analysis) = event
            && let Some(line) = analysis.lines.first()
        {
            println!("depth {:2}  {:?}  {}", line.depth, line.score, in_san(&root, &line.moves));
        }
    });
    engine.configure(|options| options.hash_megabytes = 8)?;

    let analysis = engine.search(&Game::new(position), &Limits::default().depth(10));
    assert_eq!(analysis.lines[0].score, Score::Mate(2));
    println!("best move {}", analysis.best_move().ok_or("the game is over")?);
    Ok(())
}

fn in_san(root: &Position, moves: &[Move]) -> String {
    let words = moves.iter().scan(root.clone(), |position, &mv| {
        let word = san::write(position, mv)?;
        *position = position.play(mv);
        Some(word)
    });
    words.collect::<Vec<_>>().join(" ")
}
