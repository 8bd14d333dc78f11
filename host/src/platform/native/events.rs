//! The main thread. It only waits for events, stamps them and passes them on, since a thread
//! that also drew would stamp them late.

use std::panic;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{
    ElementState, KeyEvent, MouseScrollDelta, TouchPhase as WinitPhase, WindowEvent,
};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};
use wirework::glam::vec2;
use wirework::input::{Raw, TouchPhase};

use super::screen::Screen;
use super::{dropped, game_thread, warn};
use crate::game::Game;
use crate::window::Options;
use crate::{Button, DeviceReport, Key, MouseButton, WindowError};

pub enum Message {
    /// A pointer's position is in the window's pixels.
    Input(Instant, DeviceReport),
    Resized([u32; 2]),
    Hidden(bool),
    /// The monitor's refresh rate, in thousandths of a hertz.
    Refresh(Option<u32>),
    Closed,
    #[cfg(feature = "inspect")]
    Dev(super::dev::Order),
}

type Outcome = Result<(), WindowError>;
type Play = (Options, Box<dyn Game>);

pub fn run(options: Options, game: Box<dyn Game>) -> Outcome {
    // winit panics if it cannot load a library, having said which.
    let event_loop = panic::catch_unwind(EventLoop::new)
        .map_err(|_| WindowError::Display("a system library may be missing".into()))?
        .map_err(display_error)?;
    let mut app = App {
        proxy: event_loop.create_proxy(),
        play: Some((options, game)),
        open: None,
        outcome: Ok(()),
        is_destroyed: false,
    };
    event_loop
        .run_app(&mut app)
        .map_err(|_| WindowError::Disconnected)?;
    app.outcome
}

fn display_error(error: impl ToString) -> WindowError {
    // winit's errors begin with a place in its own source.
    let message = error.to_string();
    WindowError::Display(message.rsplit(": ").next().unwrap_or_default().into())
}

struct App {
    proxy: EventLoopProxy<()>,
    play: Option<Play>,
    open: Option<Open>,
    outcome: Outcome,
    /// Whether another program took the window away.
    is_destroyed: bool,
}

struct Open {
    window: Arc<Window>,
    messages: Sender<Message>,
    game: JoinHandle<Outcome>,
    /// Keys that were already down when the focus came, whose repeats look like presses on X11.
    stale: Vec<PhysicalKey>,
    has_had_focus: bool,
    /// The files of one drop come one by one, and are gathered here.
    dropped: Vec<PathBuf>,
    copier: Option<Sender<Vec<PathBuf>>>,
}

/// Ends the event loop when the game's thread ends, even by a panic.
struct WakeOnDrop(EventLoopProxy<()>);

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        self.0.send_event(()).ok();
    }
}

impl App {
    fn open(
        &self,
        event_loop: &ActiveEventLoop,
        (options, game): Play,
    ) -> Result<Open, WindowError> {
        let size = options.size * options.whole_pixels.unwrap_or(1) as f32;
        let attributes = Window::default_attributes()
            .with_title(&options.title)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        #[cfg(feature = "inspect")]
        let attributes = super::dev::in_last_place(attributes);
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(display_error)?,
        );
        // Windows and macOS need the surface to be made on this thread.
        let screen = Screen::new(window.clone(), &options)?;
        let ((sender, messages), wake_on_drop) = (mpsc::channel(), WakeOnDrop(self.proxy.clone()));
        let copier = options.inbox.clone().map(|inbox| {
            let (window, title, messages) = (
                Arc::downgrade(&window),
                options.title.clone(),
                sender.clone(),
            );
            dropped::copier(inbox, move |outcome| {
                let problem = outcome
                    .err()
                    .map(|error| format!("the files were not added: {error}"));
                problem.iter().for_each(warn);
                if let Some(window) = window.upgrade() {
                    window.set_title(
                        &problem.map_or(title.clone(), |problem| format!("{title}: {problem}")),
                    );
                }
                messages
                    .send(Message::Input(
                        Instant::now(),
                        DeviceReport::Raw(Raw::FilesChanged),
                    ))
                    .ok();
            })
        });
        #[cfg(feature = "inspect")]
        super::dev::listen(sender.clone());
        #[cfg(feature = "gamepad")]
        super::gamepads::watch(sender.clone());
        let game = thread::spawn(move || {
            let _wake_on_drop = wake_on_drop;
            game_thread::play(options, game, screen, messages)
        });
        let open = Open {
            window,
            messages: sender,
            game,
            stale: Vec::new(),
            has_had_focus: false,
            dropped: Vec::new(),
            copier,
        };
        open.tell_refresh_rate();
        Ok(open)
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.play.take().map(|play| self.open(event_loop, play)) {
            Some(Ok(open)) => self.open = Some(open),
            Some(Err(error)) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
            None => {}
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        event_loop.exit();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&mut self.open, event) {
            (_, WindowEvent::CloseRequested) => event_loop.exit(),
            (_, WindowEvent::Destroyed) => {
                self.is_destroyed = true;
                event_loop.exit();
            }
            (Some(open), event) => open.forward(event),
            (None, _) => {}
        }
    }

    fn about_to_wait(&mut self, _: &ActiveEventLoop) {
        if let Some(open) = self.open.as_mut().filter(|open| !open.dropped.is_empty()) {
            let paths = std::mem::take(&mut open.dropped);
            open.copier
                .as_ref()
                .and_then(|copier| copier.send(paths).ok());
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(Open {
            messages,
            game,
            window: _window,
            ..
        }) = self.open.take()
        {
            #[cfg(feature = "inspect")]
            if !self.is_destroyed && super::dev::folder().is_some() {
                super::dev::keep_place(&_window);
            }
            messages.send(Message::Closed).ok();
            self.outcome = match game.join() {
                // The frame that was being drawn had nowhere to go.
                Ok(Err(WindowError::Graphics(_))) if self.is_destroyed => Ok(()),
                Ok(outcome) => outcome,
                Err(cause) => panic::resume_unwind(cause),
            };
        }
    }
}

impl Open {
    fn forward(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => self.key(&event, is_synthetic),
            WindowEvent::MouseInput { state, button, .. } => {
                use winit::event::MouseButton::*;
                let button = match button {
                    Left => MouseButton::Left,
                    Middle => MouseButton::Middle,
                    Right => MouseButton::Right,
                    Back => MouseButton::Back,
                    Forward => MouseButton::Forward,
                    Other(_) => return,
                };
                self.button(button.into(), state);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.input(Raw::Moved(vec2(position.x as f32, position.y as f32)))
            }
            WindowEvent::MouseWheel { delta, .. } => {
                const PIXELS_PER_LINE: f32 = 40.0;
                self.input(Raw::Scrolled(match delta {
                    MouseScrollDelta::LineDelta(x, y) => vec2(-x, y),
                    MouseScrollDelta::PixelDelta(by) => {
                        vec2(-by.x as f32, by.y as f32) / PIXELS_PER_LINE
                    }
                }));
            }
            // X11 says this of a new window too, which would pause a game that has just been resumed.
            WindowEvent::Focused(false) if self.has_had_focus => {
                self.stale.clear();
                self.input(Raw::FocusLost);
            }
            WindowEvent::Focused(true) => {
                self.has_had_focus = true;
                self.report(DeviceReport::FocusGained);
            }
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    WinitPhase::Started => TouchPhase::Began,
                    WinitPhase::Moved => TouchPhase::Held,
                    WinitPhase::Ended => TouchPhase::Ended,
                    WinitPhase::Cancelled => TouchPhase::Cancelled,
                };
                let at = vec2(touch.location.x as f32, touch.location.y as f32);
                self.report(DeviceReport::Touch(touch.id, phase, at));
            }
            WindowEvent::DroppedFile(path) => self.dropped.push(path),
            WindowEvent::Occluded(hidden) => self.send(Message::Hidden(hidden)),
            WindowEvent::Resized(size) => {
                self.send(Message::Resized(size.into()));
                self.tell_refresh_rate();
            }
            WindowEvent::Moved(_) => self.tell_refresh_rate(),
            _ => {}
        }
    }

    fn key(&mut self, event: &KeyEvent, is_synthetic: bool) {
        let pressed = event.state.is_pressed();
        if !pressed {
            self.stale.retain(|stale| *stale != event.physical_key);
        } else if is_synthetic || self.stale.contains(&event.physical_key) {
            self.stale
                .extend(is_synthetic.then_some(event.physical_key));
            return;
        }
        if let (PhysicalKey::Code(code), false) = (event.physical_key, event.repeat)
            && let Some(key) = Key::of(code)
        {
            self.button(key.into(), event.state);
            if key == Key::F11 && pressed {
                let filling = self.window.fullscreen().is_some();
                self.window
                    .set_fullscreen((!filling).then_some(Fullscreen::Borderless(None)));
            }
        }
        for typed in event
            .text
            .iter()
            .filter(|_| pressed)
            .flat_map(|text| text.chars())
        {
            self.input(Raw::Typed(typed));
        }
    }

    fn button(&self, button: Button, state: ElementState) {
        self.input(if state.is_pressed() {
            Raw::Down(button)
        } else {
            Raw::Up(button)
        });
    }

    fn tell_refresh_rate(&self) {
        self.send(Message::Refresh(
            self.window
                .current_monitor()
                .and_then(|monitor| monitor.refresh_rate_millihertz()),
        ));
    }

    fn input(&self, event: Raw<Button>) {
        self.report(DeviceReport::Raw(event));
    }

    fn report(&self, report: DeviceReport) {
        self.send(Message::Input(Instant::now(), report));
    }

    /// It fails only when the game has ended, which the event loop is about to be told.
    fn send(&self, message: Message) {
        self.messages.send(message).ok();
    }
}
