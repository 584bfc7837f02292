//! The page runs programs, so only its owner may call it.

use std::net::SocketAddr;
use std::sync::{Mutex, PoisonError};

use hyper::HeaderMap;
use hyper::header::{HOST, ORIGIN};

use crate::failure::{Failure, Result};

pub struct Guard {
    /// As in `127.0.0.1:8000`.
    host: String,
    secret: String,
    /// Leads to the secret, once. Other users can read a browser's arguments, so it is given this.
    ticket: Mutex<Option<String>>,
}

pub enum Admission<'a> {
    /// With the rest of the path, after the secret and its slash.
    Owner(&'a str),
    /// The caller is to be sent to the page's address.
    Redirected,
    Refused,
}

impl Guard {
    pub fn new(socket: SocketAddr) -> Result<Self> {
        Ok(Self { host: socket.to_string(), secret: random_word()?, ticket: Mutex::default() })
    }

    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.host, self.secret)
    }

    /// An address that works once.
    pub fn issue_ticket(&self) -> Result<String> {
        let ticket = random_word()?;
        let address = format!("http://{}/{ticket}/", self.host);
        *self.ticket.lock().unwrap_or_else(PoisonError::into_inner) = Some(ticket);
        Ok(address)
    }

    /// Another site can make a browser call us, but then the Host or the Origin is that site's.
    pub fn admit<'a>(&self, path: &'a str, headers: &HeaderMap) -> Admission<'a> {
        let is_our_host = headers.get_all(HOST).iter().eq([&self.host]);
        let own_origin = format!("http://{}", self.host);
        if !is_our_host || headers.get_all(ORIGIN).iter().any(|origin| origin != &own_origin) {
            return Admission::Refused;
        }
        let path = path.strip_prefix('/').unwrap_or(path);
        let (word, rest) =
            path.split_once('/').map_or((path, None), |(word, rest)| (word, Some(rest)));
        if is_same(word, &self.secret) {
            return rest.map_or(Admission::Redirected, Admission::Owner);
        }
        let mut ticket = self.ticket.lock().unwrap_or_else(PoisonError::into_inner);
        ticket
            .take_if(|ticket| is_same(word, ticket))
            .map_or(Admission::Refused, |_| Admission::Redirected)
    }
}

fn random_word() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| Failure::new(format!("cannot make a secret: {error}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// Its time does not tell how much of a guess was right.
fn is_same(guess: &str, secret: &str) -> bool {
    let differences = guess.bytes().zip(secret.bytes()).map(|(one, other)| one ^ other);
    guess.len() == secret.len() && differences.fold(0, |all, next| all | next) == 0
}
