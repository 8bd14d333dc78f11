use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};

use ggrs::{Message, NonBlockingSocket};

/// GGRS's own socket listens on every IPv4 address. With this, the caller chooses.
pub struct Socket(pub UdpSocket);

impl NonBlockingSocket<SocketAddr> for Socket {
    /// A packet that cannot be sent is one more that is lost, which GGRS allows for.
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if let Ok(bytes) = postcard::to_allocvec(message) {
            self.0.send_to(&bytes, address).ok();
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        // With a limit, so that a flood cannot hold the game up.
        const MOST: usize = 1024;
        let (mut messages, mut packet) = (Vec::new(), [0; 4096]);
        for _ in 0..MOST {
            let (len, from) = match self.0.recv_from(&mut packet) {
                Ok(received) => received,
                // Windows says here that an earlier packet found nobody.
                Err(error) if error.kind() == ErrorKind::ConnectionReset => continue,
                Err(_) => break,
            };
            messages.extend(postcard::from_bytes(&packet[..len]).map(|message| (from, message)));
        }
        messages
    }
}
