//! Walking a mate proof, and its files.

use axum::response::Response;
use plumb_analysis::proof;
use plumb_board::Position;
use serde_json::{Value, json};

use super::call::{Call, download, reply};
use crate::{
    error::{Result, failed, invalid},
    wire::{self, LineJson},
};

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
        let answer = wire::move_json(&position.play(defence), mate.first);
        wire::merge(wire::move_json(&position, defence), json!({ "mate": mate.moves, "answer": answer }))
    });
    let here = json!({ "fen": position.fen(), "mate": mate.moves, "defences": defences.collect::<Value>() });
    reply(wire::merge(json!(LineJson::new(proof.root(), &line)), here))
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
