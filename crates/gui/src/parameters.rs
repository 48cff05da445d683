//! Named values, from a URL's query or a JSON object. Each is taken once, and any left over is refused.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use axum::{extract::Query, http::Uri};
use serde_json::{Map, Value};

use crate::error::{Result, invalid};

#[derive(Default)]
pub struct Parameters(BTreeMap<String, String>);

impl Parameters {
    pub fn of_query(uri: &Uri) -> Result<Self> {
        let Query::<Vec<(String, String)>>(pairs) = Query::try_from_uri(uri).map_err(invalid)?;
        let mut parameters = Self::default();
        for (name, value) in pairs {
            if parameters.0.insert(name.clone(), value).is_some() {
                return Err(invalid(format!("the parameter '{name}' is given twice")));
            }
        }
        Ok(parameters)
    }

    pub fn of_object(object: Map<String, Value>) -> Self {
        fn text(value: Value) -> String {
            match value {
                Value::String(text) => text,
                Value::Array(items) => items.into_iter().map(text).collect::<Vec<_>>().join(","),
                other => other.to_string(),
            }
        }
        let given = object.into_iter().filter(|(_, value)| !value.is_null());
        Self(given.map(|(name, value)| (name, text(value))).collect())
    }

    pub fn text(&mut self, name: &str) -> Option<String> {
        self.0.remove(name)
    }

    /// An empty value, as a form sends it, counts as none.
    pub fn take<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<Option<T>> {
        self.text(name).filter(|text| !text.is_empty()).map(|text| parse(name, &text)).transpose()
    }

    /// A list with commas between its items.
    pub fn list<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<Option<Vec<T>>> {
        let items = |text: String| text.split_terminator(',').map(|item| parse(name, item.trim())).collect();
        self.text(name).map(items).transpose()
    }

    pub fn finish(&self) -> Result<()> {
        self.0
            .keys()
            .next()
            .map_or(Ok(()), |name| Err(invalid(format!("there is no parameter '{name}' here"))))
    }
}

fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T> {
    text.parse().map_err(|cause| invalid(format!("'{text}' is not a value for {name}: {cause}")))
}
