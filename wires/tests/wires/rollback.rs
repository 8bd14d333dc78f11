use std::net::UdpSocket;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use wirework::Setup;
use wirework::prelude::*;
use wirework::rollback::*;

fn setup() -> Setup {
    Setup::new(0).with_step(Time::from_secs(0.01))
}

#[test]
fn the_sync_test_finds_a_wire_that_is_not_pure() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let impure = after_steps(50).map(|_: [u8; 1]| CALLS.fetch_add(1, Relaxed));
    let outcome = sync_test(impure.or(constant(0)), setup(), 8, [[0]; 100]);
    assert!(
        matches!(outcome, Err(MatchError::Differ { step: 51 })),
        "{outcome:?}"
    );
}

#[test]
fn a_difference_in_the_middle_of_a_match_is_reported_with_its_step() {
    let sockets = [0, 1].map(|_| UdpSocket::bind("127.0.0.1:0").unwrap());
    let addresses = sockets
        .each_ref()
        .map(|socket| socket.local_addr().unwrap());
    let mut games = [0, 1].map(|local| {
        let game = (after_steps(76).map(move |_: [u8; 2]| local)).or(constant(9));
        let mut players = addresses.map(Player::Remote);
        players[local] = Player::Local;
        Match::new(game, setup(), sockets[local].try_clone().unwrap(), players).unwrap()
    });
    let began = Instant::now();
    let error = loop {
        assert!(
            began.elapsed() < Duration::from_secs(60),
            "it was not found"
        );
        if let Some(error) = games.iter_mut().find_map(|game| game.step(0).err()) {
            break error;
        }
    };
    assert!(matches!(error, MatchError::Differ { step: 77 }), "{error}");
}

#[test]
fn a_sync_test_that_could_not_fail_is_refused() {
    let outcome = sync_test(identity(), setup(), 1, [[0]; 10]);
    assert!(matches!(outcome, Err(MatchError::Invalid(_))));
}
