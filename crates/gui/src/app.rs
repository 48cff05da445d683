//! What all requests and sockets share.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use plumb_board::Variant;
use plumb_engine::{lock, prover::Proof};
use plumb_library::{Library, TreeFile};
use tokio::sync::Semaphore;

use crate::{
    error::{Result, no_such},
    limits,
};

const PROOFS_KEPT: usize = 8;

pub struct App {
    pub port: u16,
    pub store: Library,
    pub tree: TreeFile,
    pub searches: Semaphore,
    pub sockets: Arc<Semaphore>,
    /// Held by the one import, and the one batch review, whose turn it is.
    pub importing: Mutex<()>,
    pub reviewing: Mutex<()>,
    /// Oldest first.
    proofs: Mutex<VecDeque<Arc<KeptProof>>>,
}

pub struct KeptProof {
    pub id: i64,
    pub proof: Proof,
    pub variant: Variant,
}

impl App {
    pub fn new(port: u16, store: Library, tree: TreeFile) -> Self {
        let (searches, sockets) = (Semaphore::new(limits::SEARCHES), Semaphore::new(limits::SOCKETS));
        Self {
            port,
            store,
            tree,
            searches,
            sockets: Arc::new(sockets),
            importing: Mutex::default(),
            reviewing: Mutex::default(),
            proofs: Mutex::default(),
        }
    }

    /// Returns the proof's id.
    pub fn keep_proof(&self, proof: Proof, variant: Variant) -> Result<i64> {
        let id = self.store.next_proof_id()?;
        let mut proofs = lock(&self.proofs);
        if proofs.len() == PROOFS_KEPT {
            proofs.pop_front();
        }
        proofs.push_back(Arc::new(KeptProof { id, proof, variant }));
        Ok(id)
    }

    pub fn proof(&self, id: i64) -> Result<Arc<KeptProof>> {
        let found = lock(&self.proofs).iter().find(|kept| kept.id == id).cloned();
        found.ok_or_else(|| no_such("proof", format!("{id} any more; prove the mate again")))
    }
}
