//! A trainer's whole state in a file. `docs/internals/formats.md` gives the bytes.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::{
    model::Model,
    settings::Settings,
    trainer::{Losses, Trainer},
};

const MAGIC: &[u8] = b"PLUMBCKP";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    settings: Settings,
    steps: u32,
    history: Vec<Losses>,
}

impl Trainer {
    pub fn checkpoint(&mut self) -> anyhow::Result<Vec<u8>> {
        let (settings, history) = (self.settings.clone(), self.history.clone());
        let header = serde_json::to_vec(&Header { settings, steps: self.optimiser.steps, history })?;
        let mut bytes = [MAGIC, &VERSION.to_le_bytes(), &header, b"\n"].concat();
        bytes.extend(self.floats().flat_map(|float| float.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    pub fn from_checkpoint(bytes: &[u8]) -> anyhow::Result<Self> {
        const DAMAGED: &str = "it is damaged or cut short";
        let rest = bytes.strip_prefix(MAGIC).context("it is not a Plumb checkpoint")?;
        let (&version, rest) = rest.split_first_chunk().context(DAMAGED)?;
        let version = u32::from_le_bytes(version);
        ensure!(
            version == VERSION,
            "it is in format version {version}, and this release reads version {VERSION}"
        );
        let (rest, &checksum) = rest.split_last_chunk().context(DAMAGED)?;
        ensure!(
            u32::from_le_bytes(checksum) == crc32fast::hash(&bytes[..bytes.len() - checksum.len()]),
            DAMAGED
        );

        let header_end = rest.iter().position(|&byte| byte == b'\n').context(DAMAGED)?;
        let Header { settings, steps, history } =
            serde_json::from_slice(&rest[..header_end]).context(DAMAGED)?;
        let model = Model::zero(settings.shape()?);
        let mut trainer = Self { history, ..Self::new(settings, model) };
        trainer.optimiser.steps = steps;

        let (stored, leftover) = rest[header_end + 1..].as_chunks();
        ensure!(leftover.is_empty() && stored.len() == trainer.floats().count(), DAMAGED);
        trainer.floats().zip(stored).for_each(|(float, &bytes)| *float = f32::from_le_bytes(bytes));
        Ok(trainer)
    }

    fn floats(&mut self) -> impl Iterator<Item = &mut f32> {
        self.model.vectors().chain(self.optimiser.vectors()).flat_map(|vector| &mut vector.0)
    }
}
