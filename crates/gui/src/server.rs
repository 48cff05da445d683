//! Starting the server.

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
    path::Path,
    sync::Arc,
    thread,
};

use axum::serve::ListenerExt;
use plumb_analysis::openings;
use plumb_library::{Library, TreeFile};

use crate::{
    app::App,
    error::{Result, failed},
    jobs, routes,
};

pub const DEFAULT_PORT: u16 = 7586;
const TREE_FILE: &str = "analysis.tree";

/// A server that has its store and its port, and has yet to answer.
pub struct Server {
    listener: TcpListener,
    app: Arc<App>,
}

impl Server {
    /// Without a `port`, it takes the default one, or any other if that is in use.
    pub fn bind(port: Option<u16>, data_dir: &Path) -> Result<Self> {
        Self::bind_with_tree(port, data_dir, None)
    }

    /// Searches are remembered in `tree`, or else in the data folder's own.
    pub fn bind_with_tree(port: Option<u16>, data_dir: &Path, tree: Option<&Path>) -> Result<Self> {
        let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let refusal = |cause: io::Error| {
            failed(format!("cannot listen on port {}: {cause}", port.unwrap_or(DEFAULT_PORT)))
        };
        let listener = port.map_or_else(|| listen(DEFAULT_PORT).or_else(|_| listen(0)), listen);
        let listener = listener.map_err(refusal)?;
        let library = Library::open(data_dir)?;
        library.check_at_start()?;
        let tree_file = TreeFile::open(tree.unwrap_or(&data_dir.join(TREE_FILE)))?;
        // A wrong name is best told now. A fault of the folder's own tree need not keep anyone from their games.
        tree.map(|_| tree_file.root()).transpose()?;
        let app = App::new(listener.local_addr().map_err(refusal)?.port(), library, tree_file);
        Ok(Self { listener, app: Arc::new(app) })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.app.port)
    }

    /// Answers until the process ends. Each change is on disk before its answer, so any end is a clean one.
    pub fn run(self) -> io::Result<()> {
        let app = Arc::clone(&self.app);
        // Whatever fails here fails again for the request that needs it, which can tell the user.
        thread::Builder::new().spawn(move || {
            openings::load();
            _ = (jobs::resume(&app), app.store.sweep_job_files(), app.store.load_index());
        })?;
        let app = Arc::clone(&self.app);
        // A large tree is then in memory before the first search asks for it.
        thread::Builder::new().spawn(move || app.tree.root().is_ok())?;
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // Without this, a small message waits some 40 ms for the one before it to be acknowledged.
            let listener = tokio::net::TcpListener::from_std(self.listener)?
                .tap_io(|stream| _ = stream.set_nodelay(true));
            axum::serve(listener, routes::router(self.app)).await
        })
    }
}
