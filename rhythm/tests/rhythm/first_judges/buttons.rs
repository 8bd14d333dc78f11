use wirework_rhythm::Press;

pub fn bit(button: u8) -> u32 {
    1_u32.checked_shl(button.into()).unwrap_or(0)
}

/// The buttons that are down after a press, as bits.
pub fn applied(press: Press, down: u32) -> u32 {
    if press.down {
        down | bit(press.button)
    } else {
        down & !bit(press.button)
    }
}
