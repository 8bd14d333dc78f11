use std::io::{Read, Write};
use std::net::TcpStream;

use demo_asteroids::rules::{Keys, RULES};
use wirework::input::Event;
use wirework::replay::Recorder;
use wirework_host::STEP;

use crate::rig::{Client, Store, on_both};
use crate::runs;

on_both!(bad_requests_are_refused_with_their_cause);

/// Sends only the head of a run of so many bytes.
fn begin_upload(server: &Client, token: &str, length: usize) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address["http://".len()..]).unwrap();
    let head = format!(
        "POST /api/scores HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n\
         Expect: 100-continue\r\nContent-Length: {length}\r\n\r\n"
    );
    stream.write_all(head.as_bytes()).unwrap();
    stream
}

fn status_on(stream: &mut TcpStream) -> String {
    let mut line = [0; 12];
    stream.read_exact(&mut line).unwrap();
    String::from_utf8_lossy(&line[9..]).into()
}

fn bad_requests_are_refused_with_their_cause(store: &Store) {
    let server = store.serve(&[]);
    let token = server.join("Ada");
    for (path, status, cause) in [
        ("/api/boards/pong", 404, "no board"),
        ("/api/boards/%ff", 404, "no such address"),
        ("/api/boards/asteroids/file", 404, "no file"),
        ("/api/boards/asteroids?limit=1001", 400, "limit"),
        ("/api/boards/asteroids?offset=-1", 400, "offset"),
        ("/api/boards/asteroids?offset=1&around=a", 400, "not both"),
        ("/api/boards/asteroids?limit=1&limit=2", 400, "limit"),
        ("/api/replays/1", 404, "no replay 1"),
        ("/api/replays/99999999999999999999", 404, "no such address"),
        ("/api/scores", 405, "method"),
        ("/api", 404, "no such address"),
    ] {
        server.get(path).assert_refusal(status, cause);
    }
    let post = |path, body: &[u8]| server.ask("POST", path, &[], body).unwrap();
    for body in ["", "[\"Ada\"]", "{\"name\": 7}", "{}"] {
        post("/api/players", body.as_bytes()).assert_refusal(400, "JSON with a name");
    }
    post("/api/players", &[b' '; 5000]).assert_refusal(413, "4096 bytes");
    post("/api/scores", &runs::drill(1, 0)).assert_refusal(401, "Bearer");
    server
        .send("guess", &runs::drill(1, 0))
        .assert_refusal(401, "token");
    assert_eq!(
        status_on(&mut begin_upload(&server, &token, (4 << 20) + 1)),
        "413"
    );

    let replay = |rules, steps, keys: Keys| {
        let mut recorder = Recorder::new(rules, 0, STEP);
        (0..steps).for_each(|_| recorder.record(&keys, Some(&())));
        recorder.finish().with_aids([]).to_bytes()
    };
    let whole = replay(RULES, 1, Keys::default());
    let crowded = (0..1000).fold(Keys::default(), |keys, _| {
        keys.with_event(Event::Typed('🎮'))
    });
    for (file, cause) in [
        (vec![], "not a Wirework replay"),
        (vec![0xff; 999], "not a Wirework replay"),
        (whole[..whole.len() - 9].into(), "cut short"),
        (runs::drill(5, 0)[..200].into(), "damaged"),
        (
            replay("pong 1", 1, Keys::default()),
            "does not rank runs of",
        ),
        (
            replay(RULES, 3600 * 120 + 1, Keys::default()),
            "3600 seconds",
        ),
        (replay(RULES, 10_000, crowded), "64 MiB"),
    ] {
        server.send(&token, &file).assert_refusal(422, cause);
    }
}

#[test]
fn each_rate_has_a_limit() {
    let store = Store::sqlite();
    let server = store.serve(&["--players-per-hour=2", "--scores-per-minute=1"]);
    let [first, second] = ["A", "B"].map(|name| server.join(name));
    let third = server.try_join("C");
    let wait: u64 = third.headers["retry-after"]
        .to_str()
        .unwrap()
        .parse()
        .unwrap();
    assert!((1700..=1801).contains(&wait), "half an hour, not {wait} s");
    third.assert_refusal(429, "2 new players an hour");
    server.send(&first, &runs::drill(1, 0)).with(201);
    server
        .send(&first, &runs::drill(2, 0))
        .assert_refusal(429, "1 runs a minute");
    server.send(&second, &runs::drill(2, 0)).with(201);

    for (flags, expected) in [
        (&["--requests-per-minute=1"][..], [200, 429, 429, 429, 429]),
        (
            &["--requests-per-minute=1", "--behind-proxy"],
            [200, 200, 429, 200, 429],
        ),
    ] {
        let server = store.serve(flags);
        let clients = [
            "192.0.2.1",
            "192.0.2.2",
            "192.0.2.3, 192.0.2.2",
            "2001:db8::1",
            "2001:db8::2",
        ];
        let ask = |client| server.ask("GET", "/health", &[("x-forwarded-for", client)], &[]);
        assert_eq!(clients.map(|client| ask(client).unwrap().status), expected);
    }
}

#[test]
fn a_full_queue_refuses_runs_and_holds_up_no_reading() {
    let store = Store::sqlite();
    let server = store.serve(&["--queue=1"]);
    let (token, run) = (server.join("Ada"), runs::drill(1, 0));
    let mut slow = begin_upload(&server, &token, run.len());
    assert_eq!(status_on(&mut slow), "100");
    server
        .send(&token, &runs::drill(2, 0))
        .assert_refusal(429, "queue");
    assert_eq!(server.drill(""), []);

    slow.read_exact(&mut [0; " Continue\r\n\r\n".len()])
        .unwrap();
    slow.write_all(&run).unwrap();
    assert_eq!(status_on(&mut slow), "201");
    server.send(&token, &runs::drill(2, 0)).with(201);
}
