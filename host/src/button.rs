macro_rules! keys {
    ($($name:ident)*) => {
        /// A key, by its place on the keyboard. The names are the W3C's, from a US layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the names are the keys")]
        pub enum Key {
            $($name),*
        }

        impl Key {
            /// The key with this name, in any letter case. `Key`, `Digit` and `Arrow` may be left out.
            ///
            /// ```
            /// # use wirework_host::Key;
            /// assert_eq!(["KeyA", "a", "left"].map(Key::named), [Key::KeyA, Key::KeyA, Key::ArrowLeft].map(Some));
            /// ```
            pub fn named(name: &str) -> Option<Self> {
                let is_it = |full: &str| {
                    let mut forms = ["", "Key", "Digit", "Arrow"].iter().filter_map(|kind| full.strip_prefix(kind));
                    forms.any(|form| form.eq_ignore_ascii_case(name))
                };
                let all = [$((stringify!($name), Self::$name)),*];
                all.into_iter().find(|(full, _)| is_it(full)).map(|(_, key)| key)
            }

            #[cfg(all(feature = "window", not(target_family = "wasm")))]
            pub(crate) fn of(code: winit::keyboard::KeyCode) -> Option<Self> {
                match code {
                    $(winit::keyboard::KeyCode::$name => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    Backquote Backslash BracketLeft BracketRight Comma Digit0 Digit1 Digit2 Digit3 Digit4 Digit5
    Digit6 Digit7 Digit8 Digit9 Equal IntlBackslash IntlRo IntlYen KeyA KeyB KeyC KeyD KeyE KeyF
    KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY
    KeyZ Minus Period Quote Semicolon Slash AltLeft AltRight Backspace CapsLock ContextMenu
    ControlLeft ControlRight Enter ShiftLeft ShiftRight Space Tab Delete End Home Insert PageDown
    PageUp ArrowDown ArrowLeft ArrowRight ArrowUp NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4
    Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd NumpadDecimal NumpadDivide NumpadEnter
    NumpadMultiply NumpadSubtract Escape Pause F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the buttons")]
pub enum MouseButton {
    Left,
    Middle,
    Right,
    Back,
    Forward,
}

macro_rules! pad {
    ($($name:ident)*) => {
        /// A button of a gamepad, or one way of a stick. As a [`Button`], it is that of any pad.
        ///
        /// `South` is the lowest of the four on the right: A on an Xbox pad. A thumb is a stick that
        /// is pressed in, and `Up` to `Right` are the cross.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the names are the buttons")]
        pub enum Pad {
            $($name),*
        }

        impl Pad {
            pub(crate) const ALL: [Self; 24] = [$(Self::$name),*];
        }
    };
}

// The first sixteen are in the order of the W3C's standard pad.
pad! {
    South East West North LeftBumper RightBumper LeftTrigger RightTrigger Select Start LeftThumb
    RightThumb Up Down Left Right LeftStickUp LeftStickDown LeftStickLeft LeftStickRight
    RightStickUp RightStickDown RightStickLeft RightStickRight
}

impl Pad {
    /// This button on one player's pad. A new pad takes the lowest number that is free, from 0 to 7.
    pub const fn of(self, player: u8) -> Button {
        Button::PlayerPad(player, self)
    }
}

/// A key, or a button of the mouse or a pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button of any pad.
    Pad(Pad),
    /// A button of one player's pad.
    PlayerPad(u8, Pad),
}

impl From<Pad> for Button {
    fn from(button: Pad) -> Self {
        Self::Pad(button)
    }
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}
