//! The net that is part of the program.

use std::sync::{Arc, LazyLock};

use super::Network;

static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let bytes = include_bytes!(concat!(env!("OUT_DIR"), "/built-in.net"));
    Arc::new(Network::from_bytes(bytes).expect("the build script has checked the net"))
});

impl Network {
    pub fn built_in() -> Arc<Self> {
        Arc::clone(&BUILT_IN)
    }
}
