//! Checking a proof with the rules alone: no search, no evaluation and no hash key is trusted.

use std::{collections::HashMap, io::Read};

use plumb_board::{Move, Position};
use plumb_formats::{epd, san};

/// A proof that holds.
#[derive(Debug)]
pub struct Verified {
    pub problem: Position,
    /// The mate takes at most this many moves.
    pub moves: u32,
    pub positions: usize,
}

struct Claim {
    line: u64,
    position: Position,
    mv: Move,
    moves: u32,
}

/// A proof holds when each move mates, or leaves replies that all lead to lines with a smaller bound.
/// The error names the first hole.
pub fn verify(input: impl Read) -> Result<Verified, String> {
    let (mut claims, mut bounds) = (Vec::new(), HashMap::new());
    for record in epd::Reader::new(input) {
        let record = record.map_err(|cause| cause.to_string())?.map_err(|cause| cause.to_string())?;
        let line = record.line;
        let claim = read_claim(record).map_err(|cause| format!("line {line}: {cause}"))?;
        if bounds.insert(identity(&claim.position), claim.moves).is_some() {
            return Err(format!("line {line}: the position has a line already"));
        }
        claims.push(claim);
    }
    for claim in &claims {
        check(claim, &bounds).map_err(|cause| format!("line {}: {cause}", claim.line))?;
    }
    let first = claims.first().ok_or("it is empty")?;
    Ok(Verified { problem: first.position.clone(), moves: first.moves, positions: claims.len() })
}

fn read_claim(record: epd::Record) -> Result<Claim, String> {
    let [mv] = record.moves("bm")?[..] else { return Err("it needs exactly one bm".to_owned()) };
    let moves = record.mate_in()?.ok_or("it needs a dm")?;
    Ok(Claim { line: record.line, position: record.position, mv, moves })
}

fn check(claim: &Claim, bounds: &HashMap<String, u32>) -> Result<(), String> {
    let (after, attack) = (claim.position.play(claim.mv), || san::write(&claim.position, claim.mv));
    let defences = after.legal_moves();
    if defences.is_empty() && !after.in_check() {
        return Err(format!("{} stalemates", attack()));
    }
    let is_answered = |defence: &Move| {
        bounds.get(&identity(&after.play(*defence))).is_some_and(|&moves| moves < claim.moves)
    };
    match defences.into_iter().find(|defence| !is_answered(defence)) {
        Some(defence) => {
            Err(format!("no line gives a shorter mate after {} {}", attack(), san::write(&after, defence)))
        }
        None => Ok(()),
    }
}

/// The FEN without its counters.
fn identity(position: &Position) -> String {
    position.shredder_fen().split(' ').take(4).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    const LADDER: &str =
        "7k/8/8/8/8/8/1R6/R3K3 w - - bm Rb7; dm 2;\n6k1/1R6/8/8/8/8/8/R3K3 w - - bm Ra8#; dm 1;\n";

    #[test]
    fn a_whole_proof_holds() {
        let verified = verify(LADDER.as_bytes()).unwrap();
        assert_eq!((verified.moves, verified.positions), (2, 2));
    }

    #[test]
    fn each_kind_of_hole_is_named() {
        for (proof, hole) in [
            (String::new(), "it is empty"),
            (LADDER.lines().next().unwrap().to_owned(), "line 1: no line gives a shorter mate after Rb7 Kg8"),
            (LADDER.replace("dm 1", "dm 2"), "line 1: no line gives a shorter mate"),
            (LADDER.replace("Ra8#", "Raa7"), "line 2: no line gives a shorter mate after Raa7"),
            (LADDER.replace("Ra8#", "Ra8 Rb8"), "line 2: it needs exactly one bm"),
            (LADDER.replace("Ra8#", "Qa8"), "line 2: bm:"),
            (LADDER.replace(" dm 1;", ""), "line 2: it needs a dm"),
            (LADDER.repeat(2), "line 3: the position has a line already"),
            ("7k/8/6K1/8/8/8/8/5Q2 w - - bm Qf7; dm 1;".to_owned(), "line 1: Qf7 stalemates"),
        ] {
            let message = verify(proof.as_bytes()).unwrap_err();
            assert!(message.starts_with(hole), "{message}");
        }
    }
}
