//! A search of the library, from its parameters.

use plumb_library::Filter;
use serde_json::{Map, Value};

use super::parse_fen;
use crate::{error::Result, parameters::Parameters};

pub fn take_filter(parameters: &mut Parameters) -> Result<Filter> {
    let fen: Option<String> = parameters.take("fen")?;
    Ok(Filter {
        player: parameters.text("player").unwrap_or_default(),
        event: parameters.text("event").unwrap_or_default(),
        opening: parameters.text("opening").unwrap_or_default(),
        anywhere: parameters.text("q").unwrap_or_default(),
        side: parameters.take("color")?,
        result: parameters.take("result")?,
        from: parameters.take("from")?,
        to: parameters.take("to")?,
        min_elo: parameters.take("min_elo")?,
        max_elo: parameters.take("max_elo")?,
        reviewed: parameters.take("reviewed")?,
        position: fen.map(|fen| parse_fen(Some(&fen), None)).transpose()?.map(|(position, _)| position),
        ids: parameters.list("ids")?.map(FromIterator::from_iter),
    })
}

pub fn filter_of_object(object: Map<String, Value>) -> Result<Filter> {
    let mut parameters = Parameters::of_object(object);
    let filter = take_filter(&mut parameters)?;
    parameters.finish().map(|()| filter)
}
