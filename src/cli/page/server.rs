//! The page over HTTP.
//!
//! ```text
//! GET  /SECRET/                 the page
//! POST /SECRET/QUESTION?DESK    a line of JSON, and then the bytes of a text
//! ```
//!
//! The answer to a question is a line of JSON for each message. If its reader goes, the work ends.

use std::convert::Infallible;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode, header};
use hyper_util::rt::TokioIo;
use tokio::sync::mpsc;

use super::answers::{Asked, Desks};
use super::guard::{Admission, Guard};
use crate::judge::host::run::Cancellation;
use crate::web::{self, assembly};

/// The largest text, and room for the state beside it.
const MOST_BODY_BYTES: usize = web::MOST_BYTES + (4 << 20);

const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

type PageResponse = Response<Either<Full<Bytes>, MessageLines>>;

struct PageServer {
    guard: Guard,
    desks: Desks,
}

/// Returns only if it cannot start.
pub fn serve(listener: std::net::TcpListener, guard: Guard) -> io::Result<()> {
    let server = Arc::new(PageServer { guard, desks: Desks::default() });
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_io().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                // Ending other connections may make room for this one.
                tokio::task::yield_now().await;
                continue;
            };
            let (server, _) = (server.clone(), stream.set_nodelay(true));
            let service = service_fn(move |request| server.clone().respond(request));
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
    })
}

impl PageServer {
    async fn respond(
        self: Arc<Self>,
        request: Request<Incoming>,
    ) -> Result<PageResponse, Infallible> {
        let (head, body) = request.into_parts();
        let question = match self.guard.admit(head.uri.path(), &head.headers) {
            Admission::Owner(question) => question,
            Admission::Redirected => {
                let mut response = saying(StatusCode::SEE_OTHER, "");
                let address = self.guard.address().parse().expect("it is plain text");
                response.headers_mut().insert(header::LOCATION, address);
                return Ok(response);
            }
            Admission::Refused => {
                return Ok(saying(
                    StatusCode::FORBIDDEN,
                    "Open the address that `xoinc page` printed.",
                ));
            }
        };
        Ok(match (&head.method, question) {
            (&Method::GET, "") => {
                let page = Either::Left(assembly::page("served", "").into());
                response(StatusCode::OK, "text/html; charset=utf-8", page)
            }
            (&Method::POST, _) => self.ask(question, head.uri.query().unwrap_or(""), body).await,
            _ => saying(StatusCode::NOT_FOUND, "There is nothing here but the page."),
        })
    }

    async fn ask(&self, question: &str, desk: &str, body: Incoming) -> PageResponse {
        let too_large = || saying(StatusCode::PAYLOAD_TOO_LARGE, "That is too much text.");
        if body.size_hint().lower() > MOST_BODY_BYTES as u64 {
            return too_large();
        }
        let Ok(body) = Limited::new(body, MOST_BODY_BYTES).collect().await else {
            return too_large();
        };
        let Some(desk) = self.desks.find(desk, question) else {
            return saying(
                StatusCode::GONE,
                "The command has forgotten this game, to make room for others.",
            );
        };
        let (lines, received) = mpsc::unbounded_channel();
        let cancellation = Cancellation::default();
        let messages = MessageLines { received, cancellation: cancellation.clone() };
        let asked = Asked {
            question: question.to_owned(),
            body: body.to_bytes(),
            desk,
            lines,
            cancellation,
        };
        tokio::task::spawn_blocking(|| asked.answer());
        response(StatusCode::OK, "application/x-ndjson", Either::Right(messages))
    }
}

fn saying(status: StatusCode, text: &'static str) -> PageResponse {
    response(status, PLAIN_TEXT, Either::Left(text.into()))
}

fn response(
    status: StatusCode,
    kind: &str,
    body: Either<Full<Bytes>, MessageLines>,
) -> PageResponse {
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, kind)
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::REFERRER_POLICY, "same-origin")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::X_FRAME_OPTIONS, "DENY")
        .body(body)
        .expect("the headers are valid")
}

/// The body of an answer. It is dropped as soon as its connection closes.
struct MessageLines {
    received: mpsc::UnboundedReceiver<String>,
    cancellation: Cancellation,
}

impl Body for MessageLines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.received.poll_recv(context).map(|line| Some(Ok(Frame::data(line?.into()))))
    }
}

impl Drop for MessageLines {
    fn drop(&mut self) {
        self.cancellation.cancel();
    }
}
