use futures::future::{BoxFuture, FutureExt, Shared};
use futures::stream::{BoxStream, Stream, StreamExt};

use crate::prelude::on;
use crate::{Description, Node, Time, Wire};

/// Produces a stream's items, one on each step where one is ready, and never waits.
///
/// A snapshot of this wire sees the same items again, which are kept until it has. When they
/// arrive is up to the stream, so keep it out of the part of a game that is recorded.
///
/// ```
/// # use wirework::prelude::*;
/// let (sender, chat) = futures::channel::mpsc::unbounded();
/// let mut wire = Runner::new(from_stream(chat));
/// assert_eq!(wire.step(Time::ZERO, ()), None);
/// sender.unbounded_send("hello").unwrap();
/// assert_eq!(wire.step(Time::ZERO, ()), Some("hello"));
/// ```
#[cfg_attr(feature = "inspect", track_caller)]
pub fn from_stream<A: 'static, S>(stream: S) -> Wire![A => S::Item]
where
    S: Stream<Item: Clone + Send + Sync> + Send + 'static,
{
    on(|_| ()) >> Wire::new(Reader(Link::new(stream.boxed())))
}

/// The next item and the rest of the stream, remembered for every reader.
#[derive(Clone)]
struct Link<T>(Shared<BoxFuture<'static, Next<T>>>);

type Next<T> = Option<(T, Link<T>)>;

impl<T: Clone + Send + Sync + 'static> Link<T> {
    fn new(stream: BoxStream<'static, T>) -> Self {
        Self(
            stream
                .into_future()
                .map(|(item, rest)| Some((item?, Self::new(rest))))
                .boxed()
                .shared(),
        )
    }
}

#[derive(Clone)]
struct Reader<T: Clone>(Link<T>);

impl<T: Clone> Node for Reader<T> {
    type In = ();
    type Out = T;

    fn step(&mut self, _: Time, (): ()) -> Option<T> {
        let item;
        (item, self.0) = self.0.0.clone().now_or_never()??;
        Some(item)
    }

    fn describe(&self) -> Description {
        Description::new("from_stream")
    }
}

/// Lets go of unread items one by one. Dropped as a chain, many would overflow the stack.
impl<T: Clone> Drop for Reader<T> {
    fn drop(&mut self) {
        while let (Some(Some((_, next))), Some(1)) = (self.0.0.peek(), self.0.0.strong_count()) {
            self.0 = next.clone();
        }
    }
}
