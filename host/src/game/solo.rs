use std::ops::ControlFlow;

use wirework::glam::Vec2;
use wirework::input::{Input, Raw};
use wirework::{Node, Time};

use super::{Game, Services};
use crate::{Button, Frame, STEP, Session, WindowError};

impl<N, A> Game for Session<N, Button, A>
where
    N: Node<In = Input<A>, Out = Frame> + Clone + Send,
    A: Copy + PartialEq + Send,
{
    fn push(&mut self, at: Time, event: Raw<Button>) {
        #[cfg(feature = "inspect")]
        if let Raw::Down(button) = event
            && debugging(button).is_some_and(|order| self.debug(order))
        {
            return;
        }
        self.push(at, event);
    }

    fn advance(
        &mut self,
        now: Time,
        services: &mut dyn Services,
    ) -> ControlFlow<Result<(), WindowError>> {
        while self.is_due(now) {
            self.follow(services.playhead());
            let Some(frame) = self.step(services.replies()) else {
                return ControlFlow::Break(Ok(()));
            };
            services.perform(self.steps(), STEP * self.steps() as i64, &frame);
        }
        self.follow(services.playhead());
        #[cfg(feature = "inspect")]
        if self.is_paused() {
            services.hold();
        }
        ControlFlow::Continue(())
    }

    #[cfg(not(feature = "inspect"))]
    fn frame(&mut self, now: Time, _: Vec2) -> Option<Frame> {
        self.preview(now)
    }

    #[cfg(feature = "inspect")]
    fn frame(&mut self, now: Time, size: Vec2) -> Option<Frame> {
        let began = web_time::Instant::now();
        let mut frame = self.preview(now)?;
        self.draw_overlay(&mut frame, size, began.elapsed());
        Some(frame)
    }
}

#[cfg(feature = "inspect")]
fn debugging(button: Button) -> Option<crate::OverlayOrder> {
    use crate::{Key, OverlayOrder::*};
    let keys = [
        (Key::F12, Toggle),
        (Key::F9, Pause),
        (Key::F10, Step),
        (Key::F8, Back),
        (Key::PageUp, Scroll(-20)),
        (Key::PageDown, Scroll(20)),
    ];
    keys.into_iter()
        .find(|(key, _)| button == (*key).into())
        .map(|(_, order)| order)
}
