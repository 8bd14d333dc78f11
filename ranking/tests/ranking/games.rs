//! The three games with their jobs, but no window, against a real server.

use std::process::Command;
use std::time::{Duration, Instant};

use futures::executor::ThreadPool;
use wirework::Setup;
use wirework::input::Event;
use wirework::menu::Nav;
use wirework::prelude::*;
use wirework::task::Tasks;
use wirework_host::prelude::*;
use wirework_host::ranking::Ranking;

use crate::postgres::free_port;
use crate::rig::Store;
use crate::runs;

struct Game<A> {
    runner: BoxRunner<Input<A>, Frame>,
    tasks: Tasks<ThreadPool>,
    frame: Frame,
}

fn ranking(store: &Store, address: &str, name: Option<&str>) -> Ranking {
    let mut ranking = Ranking::default();
    (ranking.server, ranking.name) = (Some(address.into()), name.map(String::from));
    ranking.file = Some(store.path("ranking.json"));
    ranking
}

impl<A: Copy + PartialEq + 'static> Game<A> {
    fn new(wire: BoxWire<Input<A>, Frame>) -> Self {
        Self {
            runner: Runner::with_setup(wire, Setup::new(7).with_step(STEP)),
            tasks: Tasks::new(ThreadPool::new().unwrap()),
            frame: Frame::new(BLACK),
        }
    }

    fn step(&mut self, keys: Input<A>) {
        let keys = keys.with_replies(self.tasks.finished());
        self.frame = self.runner.step(STEP, keys).unwrap();
        self.tasks.want(self.frame.requests());
    }

    fn tap(&mut self, actions: &[A]) {
        for action in actions {
            let down = Input::default().then_holding([*action]);
            self.step(down.clone());
            self.step(down.then_holding([]));
        }
    }

    fn text(&self) -> String {
        let texts = self.frame.shapes().iter().filter_map(|shape| match shape {
            Shape::Text { text, .. } => Some(&**text),
            _ => None,
        });
        texts.collect::<Vec<_>>().join(" ")
    }

    /// Steps with these keys until the screen has these words. Time passes quickly only while
    /// there are no jobs, so a slow machine misses nothing.
    #[track_caller]
    fn until(&mut self, words: &str, keys: impl IntoIterator<Item = Input<A>>) {
        let (start, mut keys) = (Instant::now(), keys.into_iter());
        while !self.text().contains(words) {
            assert!(
                start.elapsed().as_secs() < 60,
                "no {words:?} in {:?}",
                self.text()
            );
            while !self.tasks.are_done() {
                std::thread::sleep(Duration::from_millis(1));
            }
            self.step(keys.next().unwrap_or_default());
        }
    }
}

/// Gives the drill's board nine players, who all beat a play with two misses.
fn crowd(server: &crate::rig::Client) {
    for player in 0..9 {
        let token = server.join(&format!("Player {player}"));
        server
            .send(&token, &runs::drill(9 + player % 2, player))
            .with(201);
    }
}

mod asteroids {
    use demo_asteroids::rules::Action::{self, *};
    use demo_asteroids::rules::{Keys, arcade};

    use super::*;

    fn open(store: &Store, ranking: &Ranking) -> Game<Action> {
        Game::new(demo_asteroids::ranked_game(Some(store.path("scores.json")), ranking).boxed())
    }

    /// Flies into rocks until every ship is lost.
    fn reckless() -> impl Iterator<Item = Keys> {
        let start = Keys::default().then_holding([Start]);
        let thrust = start.then_holding([Thrust]);
        [start, thrust.clone()]
            .into_iter()
            .chain(std::iter::repeat(thrust.then_idle()))
    }

    #[test]
    fn a_run_made_offline_is_sent_by_a_later_launch_and_can_be_watched_and_raced() {
        let (store, port) = (Store::sqlite(), free_port());
        let address = format!("http://127.0.0.1:{port}/");
        let mut game = open(&store, &ranking(&store, &address, Some("Ada")));
        game.until("GAME OVER", reckless());
        let world = game.frame.state::<demo_asteroids::rules::World>();
        let score = world.unwrap().tally.score;
        game.until("kept, to be sent later", []);

        let mut game = open(&store, &ranking(&store, &address, None));
        game.until("cannot be reached", []);
        let server = store.serve_at(port, &[]);
        game.until("Ada is number 1", []);
        game.until(&format!("1. Ada {score}"), []);
        assert_eq!(server.board("asteroids"), [(1, "Ada".into(), score.into())]);
        let report = demo_asteroids::Report::verify(&server.get("/api/replays/1").bytes);
        assert!(
            report
                .unwrap()
                .to_string()
                .contains(&format!("score {score},"))
        );

        game.tap(&[Fire]);
        game.until("REPLAY", []);
        game.until(&format!("Ada  {score} of {score}"), []);
        game.until("ENTER play", []);
        game.tap(&[Right]);
        game.until("A RACE WITH Ada", []);
        game.tap(&[Start]);
        game.until(&format!("Ada  0 of {score}"), []);
    }

    #[test]
    fn the_player_is_told_why_a_run_is_not_sent() {
        let store = Store::sqlite();
        let server = store.serve(&[]);
        server.join("Ada");
        let rewind = Keys::default().then_holding([Rewind]);
        let resume = Keys::default().with_event(Event::Resumed);
        for (name, keys, told) in [
            (Some("Bo"), rewind, "this run used rewind"),
            (Some("Bo"), resume, "this run used resume"),
            (None, Keys::default(), "--name NAME"),
            (Some("ada"), Keys::default(), "is taken"),
        ] {
            std::fs::remove_file(store.path("ranking.json")).ok();
            let mut game = open(&store, &ranking(&store, &server.address, name));
            game.until(
                told,
                reckless().take(9).chain([keys]).chain(reckless().skip(1)),
            );
        }
        assert_eq!(server.board("asteroids"), []);
        open(&store, &ranking(&store, &server.address, Some("Bo"))).until("Bo is number 1", []);
    }

    #[test]
    fn the_game_is_the_same_with_a_server_that_never_answers() {
        let (store, silent) = (
            Store::sqlite(),
            std::net::TcpListener::bind("127.0.0.1:0").unwrap(),
        );
        let address = format!("http://{}", silent.local_addr().unwrap());
        let (mut game, mut plain) = (
            open(&store, &ranking(&store, &address, None)),
            Runner::seeded(arcade(), 7),
        );
        for keys in runs::flown(7, 10) {
            let scene = plain.step(STEP, keys.clone()).unwrap();
            game.step(keys);
            let world = game.frame.state::<demo_asteroids::rules::World>().unwrap();
            assert_eq!(format!("{world:?}"), format!("{:?}", scene.world));
        }
    }
}

mod rhythm {
    use demo_rhythm::{Keys, Places};

    use super::*;

    fn open(store: &Store, songs: &str, ranking: &Ranking) -> Game<&'static str> {
        let places = Places {
            songs: store.path(songs),
            settings: store.path("settings.json"),
            scores: store.path("scores.json"),
        };
        Game::new(demo_rhythm::ranked_game(places, ranking).boxed())
    }

    /// Hits the first eight of the drill's notes, from the play's first step.
    fn taps() -> impl Iterator<Item = Keys> {
        (0..840).scan(Keys::default(), |keys, step| {
            *keys = keys.then_holding((step >= 360 && step % 60 < 6).then_some("D"));
            Some(keys.clone())
        })
    }

    #[test]
    fn the_board_is_on_the_list_and_the_results_and_its_runs_can_be_raced() {
        let store = Store::sqlite();
        let server = store.serve(&[]);
        crowd(&server);
        let mut game = open(
            &store,
            "songs",
            &ranking(&store, &server.address, Some("Ada")),
        );
        game.until("4 of 4 songs", []);
        game.tap(&["Up"]);
        game.until("1. Player 1 1000000", []);
        game.tap(&["Enter"]);
        game.until("Esc pause", []);
        game.until("9. Player 8 900000 10. Ada 800000", taps());
        assert_eq!(server.drill("offset=9"), [(10, "Ada".into(), 800_000)]);

        game.tap(&["Enter"]);
        game.until("F7 watch or race 1. Player 1", []);
        game.tap(&["F7"]);
        game.until("Players: 10", []);
        game.tap(&["Down", "Space"]);
        game.until("Player 3 0200000 -200000", []);
    }

    #[test]
    fn a_replay_of_a_song_that_the_viewer_lacks_is_watched_without_its_music() {
        let store = Store::sqlite();
        let server = store.serve(&[]);
        server
            .send(&server.join("Ada"), &runs::drill(10, 0))
            .with(201);
        let mut ranking = ranking(&store, &server.address, None);
        ranking.watch = Some(1);
        let mut game = open(&store, "no songs", &ranking);
        game.until("Replay by Ada", []);
        assert!(game.text().contains("No music"));
        game.until("1000000", []);

        ranking.watch = Some(2);
        open(&store, "no songs", &ranking).until("there is no score 2", []);
    }
}

/// Wick saves in the user's folder, so this runs again in a process that has one of its own.
#[test]
fn wick_sends_a_level_and_shows_it_again() {
    use demo_platformer::rules::Action::Menu;

    let store = Store::sqlite();
    if std::env::var_os("OWN_FOLDER").is_none() {
        let variables = ["OWN_FOLDER", "XDG_DATA_HOME", "XDG_CONFIG_HOME"];
        let mut again = Command::new(std::env::current_exe().unwrap());
        again
            .arg("wick_sends")
            .envs(variables.map(|name| (name, store.folder.path())));
        let printed = String::from_utf8(again.output().unwrap().stdout).unwrap();
        return assert!(printed.contains("ok. 1 passed"), "{printed}");
    }
    let server = store.serve(&[]);
    let ranking = ranking(&store, &server.address, Some("Ada"));
    let mut game = Game::new(demo_platformer::ranked_game(None, &ranking).boxed());
    game.until("Ranking", []);
    game.step(Input::default().then_holding([Menu(Nav::Accept)]));
    game.until("Ada is number 1", demo_platformer::route::keys(1));
    let milliseconds = runs::wick(3600).1.unwrap() as i64 * 1000 / 120;
    assert_eq!(
        server.board("platformer-1"),
        [(1, "Ada".into(), milliseconds)]
    );

    let mut game = Game::new(demo_platformer::ranked_game(None, &ranking).boxed());
    game.until("Ranking", []);
    game.tap(&[Nav::Down, Nav::Left, Nav::Down, Nav::Accept].map(Menu));
    game.until(
        &format!(
            "1. Ada 0:{:02}.{:03}",
            milliseconds / 1000,
            milliseconds % 1000
        ),
        [],
    );
    game.tap(&[Nav::Down, Nav::Down, Nav::Accept].map(Menu));
    game.until("Replay by Ada", []);
    game.until("Watch again", []);

    game.tap(&[Menu(Nav::Accept)]);
    game.until("< > 1 Place", []);
    game.tap(&[Nav::Down, Nav::Down, Nav::Down, Nav::Accept].map(Menu));
    game.until("0:01.00", []);
    let sprites = |frame: &Frame| frame.shapes().len();
    let with_ghost = sprites(&game.frame);
    // Alone, the player has their own best run for a ghost. So a race must draw one too.
    let mut alone = Game::new(demo_platformer::ranked_game(None, &ranking).boxed());
    alone.until("Ranking", []);
    alone.tap(&[Nav::Down, Nav::Left, Nav::Up, Nav::Accept].map(Menu));
    alone.until("0:01.00", []);
    assert_eq!(with_ghost, sprites(&alone.frame));
}
