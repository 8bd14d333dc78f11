//! The main thread. It only waits for events, stamps them and passes them on, since a thread
//! that also drew would stamp them late.

use std::panic;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};
use wirework::glam::{Vec2, vec2};
use wirework::input::Raw;

use super::screen::Screen;
use super::{Button, Key, WindowError};

pub enum Message {
    /// A pointer's position is in the window's pixels.
    Input(Instant, Raw<Button>),
    Resized([u32; 2]),
    Hidden(bool),
    /// The monitor's refresh rate, in thousandths of a hertz.
    Refresh(Option<u32>),
}

/// What the game's thread gets. When the messages end, it should too.
pub struct Link {
    pub screen: Screen,
    pub messages: Receiver<Message>,
}

type Outcome = Result<(), WindowError>;
type Play = Box<dyn FnOnce(Link) -> Outcome + Send>;

pub fn run(title: &str, size: Vec2, play: Play) -> Outcome {
    let event_loop = EventLoop::new().map_err(display_error)?;
    let mut app = App {
        title,
        size,
        proxy: event_loop.create_proxy(),
        play: Some(play),
        open: None,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut app).map_err(display_error)?;
    app.outcome
}

fn display_error(error: impl ToString) -> WindowError {
    // winit's errors begin with a place in its own source.
    let message = error.to_string();
    WindowError::Display(message.rsplit(": ").next().unwrap_or_default().into())
}

struct App<'a> {
    title: &'a str,
    size: Vec2,
    proxy: EventLoopProxy<()>,
    play: Option<Play>,
    open: Option<Open>,
    outcome: Outcome,
}

struct Open {
    window: Arc<Window>,
    messages: Sender<Message>,
    game: JoinHandle<Outcome>,
    /// Keys that were already down when the focus came, whose repeats look like presses on X11.
    stale: Vec<PhysicalKey>,
}

/// Ends the event loop when the game's thread ends, even by a panic.
struct Farewell(EventLoopProxy<()>);

impl Drop for Farewell {
    fn drop(&mut self) {
        self.0.send_event(()).ok();
    }
}

impl App<'_> {
    fn open(&self, event_loop: &ActiveEventLoop, play: Play) -> Result<Open, WindowError> {
        let attributes = Window::default_attributes()
            .with_title(self.title)
            .with_inner_size(LogicalSize::new(self.size.x, self.size.y));
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(display_error)?,
        );
        // Windows and macOS need the surface to be made on this thread.
        let screen = Screen::new(window.clone(), self.size)?;
        let ((sender, messages), farewell) = (mpsc::channel(), Farewell(self.proxy.clone()));
        let game = thread::spawn(move || {
            let _farewell = farewell;
            play(Link { screen, messages })
        });
        let open = Open {
            window,
            messages: sender,
            game,
            stale: Vec::new(),
        };
        open.tell_refresh_rate();
        Ok(open)
    }
}

impl ApplicationHandler for App<'_> {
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
            (_, WindowEvent::CloseRequested | WindowEvent::Destroyed) => event_loop.exit(),
            (Some(open), event) => open.forward(event),
            (None, _) => {}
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
            drop(messages);
            self.outcome = game
                .join()
                .unwrap_or_else(|cause| panic::resume_unwind(cause));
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
            WindowEvent::MouseInput { state, button, .. } => self.button(button.into(), state),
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
            WindowEvent::Focused(false) => {
                self.stale.clear();
                self.input(Raw::FocusLost);
            }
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
        if let (PhysicalKey::Code(key), false) = (event.physical_key, event.repeat) {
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
        self.send(Message::Input(Instant::now(), event));
    }

    /// It fails only when the game has ended, which its farewell is about to report.
    fn send(&self, message: Message) {
        self.messages.send(message).ok();
    }
}
