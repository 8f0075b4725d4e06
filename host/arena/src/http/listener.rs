//! Accepts connections, and closes those that only take up room. `axum::serve` has no timeouts.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio_io_timeout::TimeoutStream;

use super::ration::{Bounds, Ration};
use super::{Arena, router};
use crate::visitor::{Address, Visitor};

/// It also closes a connection that is idle between requests.
const HEADER_TIME: Duration = Duration::from_secs(10);
/// For a client that has stopped reading its answer.
const WRITE_PATIENCE: Duration = Duration::from_secs(30);
const BUFFER_BYTES: usize = 64 << 10;
const MAX_CONNECTIONS: u64 = 4096;
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// Serves until `stopped`, and then until the requests in progress are answered.
pub async fn serve(listener: TcpListener, arena: Arc<Arena>, stopped: impl Future<Output = ()>) {
    let connections = connection_ration(arena.is_behind_proxy);
    let router = router(arena);
    let closing = watch::Sender::new(());
    let mut stopped = std::pin::pin!(stopped);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stopped => break,
        };
        let Ok((stream, peer)) = accepted else {
            tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            continue;
        };
        let visitor = Visitor { address: Address::of(peer.ip()), account: None };
        let mut share = connections.share_for(visitor);
        if share.grow_to(1) {
            let connection = converse(stream, peer, router.clone(), closing.subscribe());
            tokio::spawn(async move {
                connection.await;
                drop(share);
            });
        }
    }
    drop(listener);
    closing.send_replace(());
    closing.closed().await;
}

/// Connections never take the files that bots and the database need.
fn connection_ration(is_behind_proxy: bool) -> Arc<Ration> {
    let files = sutda_system::process::open_file_limit().unwrap_or(u64::MAX);
    let all = MAX_CONNECTIONS.min(files / 3) as usize;
    let address = if is_behind_proxy { all } else { all / 2 };
    Ration::new(Bounds { all, address, visitor: address })
}

async fn converse(
    stream: TcpStream,
    peer: SocketAddr,
    router: Router,
    mut closing: watch::Receiver<()>,
) {
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(WRITE_PATIENCE));
    let routes = TowerToHyperService::new(router);
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(ConnectInfo(peer));
        routes.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIME)
        .max_buf_size(BUFFER_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service);
    let mut connection = std::pin::pin!(connection);
    // A connection's error is its client's business.
    tokio::select! {
        _ = &mut connection => return,
        _ = closing.changed() => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}
