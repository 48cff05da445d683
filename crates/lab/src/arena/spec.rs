//! How the command line names an engine: `./plumb;Hash=16;Threads=1`.

use std::{path::Path, str::FromStr};

/// A UCI option's name, and the value to give it.
pub type Setting = (String, String);

#[derive(Clone, Debug)]
pub struct EngineSpec {
    /// The spec as it was typed.
    pub text: String,
    pub program: String,
    pub arguments: Vec<String>,
    pub settings: Vec<Setting>,
}

impl EngineSpec {
    /// How many cores the engine keeps busy while it thinks.
    pub fn threads(&self) -> usize {
        let setting = self.settings.iter().rfind(|(name, _)| name.eq_ignore_ascii_case("Threads"));
        setting.and_then(|(_, value)| value.parse().ok()).unwrap_or(1).max(1)
    }
}

impl FromStr for EngineSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains(char::is_control) {
            return Err("it holds a control character".to_owned());
        }
        let mut parts = text.split(';').map(str::trim);
        let command = parts.next().unwrap_or_default();
        let words = if Path::new(command).is_file() { vec![command.to_owned()] } else { words(command)? };
        let (program, arguments) = words.split_first().ok_or("it names no program")?;
        let settings = parts.filter(|part| !part.is_empty()).map(|part| match part.split_once('=') {
            Some((name, value)) => Ok((name.trim().to_owned(), value.trim().to_owned())),
            None => Err(format!("'{part}' is not Option=value")),
        });
        Ok(Self {
            text: text.to_owned(),
            program: program.clone(),
            arguments: arguments.to_vec(),
            settings: settings.collect::<Result<_, _>>()?,
        })
    }
}

/// Splits at spaces outside quotes. A backslash is no escape, since Windows paths are full of them.
fn words(command: &str) -> Result<Vec<String>, String> {
    let mut words = Vec::new();
    let (mut word, mut open_quote) = (None::<String>, None);
    for letter in command.chars() {
        match (open_quote, letter) {
            (None, ' ') => words.extend(word.take()),
            (None, '"' | '\'') => {
                open_quote = Some(letter);
                word.get_or_insert_default();
            }
            (Some(quote), _) if quote == letter => open_quote = None,
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    open_quote.map_or(Ok(words), |quote| Err(format!("a {quote} is never closed")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spec_has_a_program_its_arguments_and_options() {
        let spec: EngineSpec =
            r#""C:\My Engines\a.exe" -x 'b c'; Book File = a=b.bin;threads=4;"#.parse().unwrap();
        assert_eq!(spec.program, r"C:\My Engines\a.exe");
        assert_eq!(spec.arguments, ["-x", "b c"]);
        assert_eq!(spec.settings[0], ("Book File".to_owned(), "a=b.bin".to_owned()));
        assert_eq!(spec.threads(), 4);
        for bad in ["", ";Hash=1", "a;Hash", "'a", "a;Hash=1\nquit"] {
            assert!(bad.parse::<EngineSpec>().is_err(), "{bad}");
        }
    }
}
