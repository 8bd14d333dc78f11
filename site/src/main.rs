//! What the site's tools call, in a worker. An error is a message for the user.

mod playground;
mod verify;

fn main() {}
