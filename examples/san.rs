//! Reads a game in SAN, and prints each move in both notations: `cargo run --example san`.

use std::error::Error;

use plumb_board::{Color, Ending, Game};
use plumb_engine::san;

const LEGALS_MATE: &str = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#";

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::default();
    for text in LEGALS_MATE.split(' ') {
        let mv = san::parse(game.position(), text)?;
        println!("{:6} {mv}", san::write(game.position(), mv).ok_or("the move is not legal")?);
        game.play(mv)?;
    }
    assert_eq!(game.ending(), Some(Ending::Checkmate { winner: Color::White }));
    println!("{}", game.position().fen());
    Ok(())
}
