use std::fmt;
use std::net::{SocketAddr, UdpSocket};

use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState,
};
use serde::Serialize;

use super::socket::Socket;
use super::timeline::{Rules, Timeline, Turn, first_difference};
use super::{MatchError, NetInput, invalid};
use crate::replay::Digest;
use crate::{Node, Setup, Time, Wire};

/// GGRS keeps 128 steps of input, which must hold the guesses of both sides.
pub const MOST_GUESSED: usize = 48;
/// A game that is ahead of the others waits for one step in so many, which is not seen.
const WAIT_EVERY: u64 = 8;

/// Where a player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Player {
    /// At this machine.
    Local,
    /// At this address.
    Remote(SocketAddr),
}

/// A game that several machines play together, over UDP.
///
/// It guesses for up to a quarter of a second, and then waits. The local player's input takes
/// effect a sixtieth of a second late, so that fewer guesses are needed. It ends when the game
/// inhibits. Packets are not signed or encrypted, so play only with those you trust.
pub struct Match<N: Node + Clone + Send + Sync + 'static, I: NetInput> {
    session: P2PSession<Rules<N, I>>,
    timeline: Timeline<N>,
    local: usize,
    /// How many steps it is ahead of the others.
    ahead: u32,
    turns: u64,
    /// The steps whose inputs have all come.
    certain: u64,
    /// Once a player has sent input this long after a step, they have had ours for that step.
    echo: u64,
    over: bool,
}

impl<N, I: NetInput, const PLAYERS: usize> Match<N, I>
where
    N: Node<In = [I; PLAYERS], Out: Serialize> + Clone + Send + Sync + 'static,
{
    /// Begins to look for the others. Everyone must give the same setup, which must have a step,
    /// and the players in the same order, of whom one is local.
    ///
    /// # Errors
    ///
    /// If the setup has no step, the players are not as described, or the socket cannot be used.
    pub fn new(
        game: Wire<N>,
        setup: Setup,
        socket: UdpSocket,
        players: [Player; PLAYERS],
    ) -> Result<Self, MatchError> {
        let mut locals = (0..PLAYERS).filter(|&place| players[place] == Player::Local);
        let (Some(local), None) = (locals.next(), locals.next()) else {
            return Err(MatchError::Invalid("one player must be local".into()));
        };
        let timeline = Timeline::new(game, setup)?;
        let rate = (1.0 / timeline.dt.as_secs()).round() as usize;
        let (guessed, delay) = ((rate / 4).clamp(2, MOST_GUESSED), (rate / 60).min(8));
        let mut builder = SessionBuilder::new()
            .with_num_players(PLAYERS)
            .and_then(|builder| builder.with_fps(rate))
            .map_err(invalid)?
            .with_max_prediction_window(guessed)
            .with_input_delay(delay)
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 });
        for (place, player) in players.into_iter().enumerate() {
            let player = match player {
                Player::Local => PlayerType::Local,
                Player::Remote(address) => PlayerType::Remote(address),
            };
            builder = builder.add_player(player, place).map_err(invalid)?;
        }
        socket.set_nonblocking(true)?;
        Ok(Self {
            session: builder.start_p2p_session(Socket(socket)).map_err(invalid)?,
            timeline,
            local,
            ahead: 0,
            turns: 0,
            certain: 0,
            echo: (guessed + delay + 1) as u64,
            over: false,
        })
    }

    /// Takes the local player's input. Call it once in each step's time, from the start, until the
    /// match [is over](Self::is_over) or it gives an error. It never waits.
    ///
    /// # Errors
    ///
    /// If a peer is lost, or the games have come to differ.
    pub fn step(&mut self, input: I) -> Result<Turn<N::Out>, MatchError> {
        self.session.poll_remote_clients();
        self.heed_events()?;
        self.turns += 1;
        let waits = self.ahead > 0 && self.turns.is_multiple_of(WAIT_EVERY);
        self.ahead -= u32::from(waits);
        if waits || self.over || self.session.current_state() != SessionState::Running {
            return Ok(Turn::default());
        }
        self.session
            .add_local_input(self.local, input)
            .map_err(invalid)?;
        let requests = match self.session.advance_frame() {
            Err(GgrsError::PredictionThreshold) => Vec::new(),
            other => other.map_err(invalid)?,
        };
        // Before the steps, in which GGRS makes up input for a player who has left.
        self.heed_events()?;
        if self.over {
            return Ok(Turn::default());
        }
        let turn = self.timeline.obey(requests);
        self.certain = (self.session.confirmed_frame() + 1) as u64;
        self.over = self.ended_by(self.certain.saturating_sub(self.echo));
        Ok(turn)
    }

    /// Whether the game has inhibited, on inputs that are certain and that everyone has.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// The length of a step.
    pub fn dt(&self) -> Time {
        self.timeline.dt
    }

    /// The digest of every output so far, guesses included. Once the match is over, everyone has
    /// the same.
    pub fn digest(&self) -> Digest {
        self.timeline.digest
    }

    fn ended_by(&self, step: u64) -> bool {
        self.timeline.end.is_some_and(|end| end <= step)
    }

    fn heed_events(&mut self) -> Result<(), MatchError> {
        let (mut differs, mut left) = (Vec::new(), None);
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.ahead = skip_frames,
                GgrsEvent::Disconnected { addr } => left = Some(addr),
                GgrsEvent::DesyncDetected {
                    frame,
                    local_checksum: ours,
                    remote_checksum: theirs,
                    ..
                } => differs.push(first_difference(frame as u64, ours, theirs)),
                _ => {}
            }
        }
        match (differs.into_iter().min(), left) {
            (Some(step), _) => return Err(MatchError::Differ { step }),
            // Someone has to leave first.
            (_, Some(_)) if self.ended_by(self.certain) => self.over = true,
            (_, Some(address)) => {
                let player = self.session.handles_by_address(address)[0];
                return Err(MatchError::Left { player });
            }
            (None, None) => {}
        }
        Ok(())
    }
}

impl<N: Node + Clone + Send + Sync + 'static, I: NetInput> fmt::Debug for Match<N, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match")
            .field("local", &self.local)
            .field("steps", &self.timeline.steps)
            .finish_non_exhaustive()
    }
}
