//! Walking a mate proof, and its files.

use axum::response::Response;
use plumb_analysis::proof;
use plumb_board::Position;
use serde::Serialize;
use ts_rs::TS;

use super::call::{Call, download, reply};
use crate::{
    error::{Result, failed, invalid},
    wire::{LineJson, MoveJson},
};

#[derive(Serialize, TS)]
pub struct ProofStep {
    #[serde(flatten)]
    line: LineJson,
    fen: String,
    mate: u8,
    defences: Vec<Defence>,
}

#[derive(Serialize, TS)]
struct Defence {
    #[serde(flatten)]
    mv: MoveJson,
    mate: u8,
    answer: MoveJson,
}

pub fn walk(mut call: Call) -> Result<Response> {
    let defences: Vec<String> = call.query.list("defences")?.unwrap_or_default();
    let proof = &call.app.proof(call.id()?)?.proof;
    let attack = |position: &Position| {
        let mate = proof.answer(position).ok_or_else(|| failed("the proof has no answer here"))?;
        Result::<_>::Ok((mate, position.play(mate.first)))
    };
    let (mut mate, mut position) = attack(proof.root())?;
    let mut line = vec![mate.first];
    for text in &defences {
        let defence = position.parse_move(text).map_err(invalid)?;
        (mate, position) = attack(&position.play(defence))?;
        line.extend([defence, mate.first]);
    }
    let defences = proof.defences(&position).into_iter().map(|(defence, mate)| {
        let answer = MoveJson::new(&position.play(defence), mate.first);
        Defence { mv: MoveJson::new(&position, defence), mate: mate.moves, answer }
    });
    let line = LineJson::new(proof.root(), &line);
    reply(ProofStep { line, fen: position.fen(), mate: mate.moves, defences: defences.collect() })
}

pub fn epd(call: Call) -> Result<Response> {
    let mut text = Vec::new();
    proof::write_epd(&call.app.proof(call.id()?)?.proof, &mut text).map_err(failed)?;
    download("proof.epd", text)
}

pub fn pgn(call: Call) -> Result<Response> {
    let kept = call.app.proof(call.id()?)?;
    download("proof.pgn", proof::main_lines(&kept.proof, kept.variant).to_string())
}
