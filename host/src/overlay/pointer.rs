//! Works the timeline and the sliders with the mouse.

use wirework::glam::Vec2;
use wirework::input::Raw;
use wirework::tuning::Number;

use super::layout::Layout;
use super::sliders::{Slider, sliders};
use super::timeline::Bar;
use super::{Overlay, OverlayOrder};
use crate::{Button, MouseButton};

#[derive(Default)]
pub struct Pointer {
    /// In the overlay's units.
    pub at: Vec2,
    drag: Option<Drag>,
    /// What the drag has come to, and has not been done yet. Doing it for each move would be too slow.
    wish: Option<Wish>,
}

#[derive(Clone, Copy)]
enum Drag {
    Scrub(Bar),
    /// With the moment at which it began.
    Select(Bar, u64),
    Tune(Slider),
}

pub enum Wish {
    Order(OverlayOrder),
    Tune(&'static Number, f64),
}

impl<N, A> Overlay<N, A> {
    /// Gives whether the event was the overlay's alone. `size` is the game's.
    pub fn point(&mut self, event: Raw<Button>, size: Vec2) -> bool {
        let (layout, was_dragging) = (Layout::new(size), self.pointer.drag.is_some());
        match event {
            Raw::Moved(to) => self.pointer.at = to / layout.scale,
            Raw::Down(Button::Mouse(button)) if self.controls.is_open => {
                if let Some(slider) = self
                    .sliders(layout)
                    .find(|slider| slider.save_button().contains(self.pointer.at))
                {
                    self.to_save.push(slider.number);
                    return true;
                }
                self.pointer.drag = self.drag_from_here(layout, button);
            }
            Raw::Up(Button::Mouse(_)) | Raw::FocusLost => {
                self.pointer.drag = None;
                return false;
            }
            _ => return false,
        }
        let x = self.pointer.at.x;
        let wish = self.pointer.drag.and_then(|drag| match drag {
            Drag::Scrub(bar) => Some(Wish::Order(OverlayOrder::Seek(bar.moment_at(x)))),
            Drag::Select(bar, from) => {
                Some(Wish::Order(OverlayOrder::Select(from, bar.moment_at(x))))
            }
            Drag::Tune(slider) => Some(Wish::Tune(slider.number, slider.value_at(x)?)),
        });
        self.pointer.wish = wish.or(self.pointer.wish.take());
        was_dragging || self.pointer.drag.is_some()
    }

    pub fn take_wish(&mut self) -> Option<Wish> {
        self.pointer.wish.take()
    }

    fn sliders(&self, layout: Layout) -> impl Iterator<Item = Slider> + use<N, A> {
        let are_shown = self.controls.shows_numbers;
        sliders(layout, self.controls.scroll).filter(move |_| are_shown)
    }

    fn drag_from_here(&self, layout: Layout, button: MouseButton) -> Option<Drag> {
        let at = self.pointer.at;
        let bar = self
            .bars(layout)
            .into_iter()
            .find(|bar| bar.area.grown(2.0).contains(at));
        match (bar, button) {
            (Some(bar), MouseButton::Right) => Some(Drag::Select(bar, bar.moment_at(at.x))),
            (Some(bar), _) => Some(Drag::Scrub(bar)),
            (None, _) => self
                .sliders(layout)
                .find(|slider| slider.track().contains(at))
                .map(Drag::Tune),
        }
    }
}
