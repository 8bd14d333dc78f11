//! Two processes duel on loopback, through a link that delays, reorders and loses packets.

use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use wirework::Random;

const LOSS: f64 = 0.1;

fn loopback() -> (UdpSocket, SocketAddr) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = socket.local_addr().unwrap();
    (socket, address)
}

/// Each player sends to the end that stands for the other, and hears from that end too. It runs
/// for as long as anyone holds the count of packets.
fn link(ends: [UdpSocket; 2], players: [SocketAddr; 2]) -> Arc<AtomicUsize> {
    let count = Arc::new(AtomicUsize::new(0));
    let alive = Arc::downgrade(&count);
    ends.iter()
        .for_each(|end| end.set_nonblocking(true).unwrap());
    thread::spawn(move || {
        let (mut random, mut under_way, mut packet) = (Random::new(1), Vec::new(), [0; 4096]);
        while let Some(count) = alive.upgrade() {
            for (to, end) in ends.iter().enumerate() {
                while let Ok(len) = end.recv(&mut packet) {
                    count.fetch_add(1, Relaxed);
                    if random.unit() >= LOSS {
                        let delay = Duration::from_secs_f64(0.08 + 0.04 * random.unit());
                        under_way.push((Instant::now() + delay, to, packet[..len].to_vec()));
                    }
                }
            }
            for (_, to, packet) in under_way.extract_if(.., |(due, ..)| *due <= Instant::now()) {
                ends[1 - to].send_to(&packet, players[to]).ok();
            }
            drop(count);
            thread::sleep(Duration::from_millis(1));
        }
    });
    count
}

/// A player's process, which does not outlive its test.
struct Player(Option<Child>);

impl Player {
    /// What it printed, if it succeeded, or else its complaint.
    fn outcome(&mut self) -> Result<String, String> {
        let began = Instant::now();
        while self.0.as_mut().unwrap().try_wait().unwrap().is_none() {
            assert!(began.elapsed() < Duration::from_secs(120), "it hangs");
            thread::sleep(Duration::from_millis(20));
        }
        let output = self.0.take().unwrap().wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        output
            .status
            .success()
            .then(|| text(output.stdout))
            .ok_or(text(output.stderr))
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            child.kill().and_then(|()| child.wait()).ok();
        }
    }
}

fn duel(seconds: [u32; 2]) -> ([Player; 2], Arc<AtomicUsize>) {
    let [(first, first_at), (second, second_at)] = [loopback(), loopback()];
    let (ends, homes) = (
        [first_at, second_at],
        [loopback(), loopback()].map(|(_, address)| address),
    );
    let packets = link([first, second], homes);
    let start = |player: usize| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_duel"));
        command.args([
            (player + 1).to_string(),
            homes[player].to_string(),
            ends[1 - player].to_string(),
        ]);
        command.args(["--pilot", "--seconds", &seconds[player].to_string()]);
        Player(Some(
            command
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        ))
    };
    ([0, 1].map(start), packets)
}

#[test]
fn both_end_on_the_same_digest_after_many_wrong_guesses() {
    let (players, _link) = duel([6, 6]);
    let [first, second] = players.map(|mut player| player.outcome().unwrap());
    let words = [&first, &second].map(|report| report.split(' ').collect::<Vec<_>>());
    assert_eq!(words[0][1], words[1][1], "{first}{second}");
    assert!(
        words
            .iter()
            .all(|words| words[3].parse::<u32>().unwrap() > 100),
        "{first}{second}"
    );
}

#[test]
fn a_difference_is_reported_with_its_step() {
    // The time that is left is part of the very first output.
    let (players, _link) = duel([30, 31]);
    let complaints = players.map(|mut player| player.outcome().unwrap_err());
    assert!(
        complaints
            .iter()
            .any(|complaint| complaint.contains("differ from step 1,")),
        "{complaints:?}"
    );
}

#[test]
fn a_player_who_leaves_ends_the_game() {
    let ([mut first, second], packets) = duel([100, 100]);
    let began = Instant::now();
    while packets.load(Relaxed) < 500 {
        assert!(began.elapsed() < Duration::from_secs(60), "it never began");
        thread::sleep(Duration::from_millis(20));
    }
    drop(second);
    assert_eq!(
        first.outcome(),
        Err("error: player 2 has left the game\n".into())
    );
}
