/// Where a wire or a pool was written, and its label. Without the `inspect` feature it is empty.
#[derive(Clone, Copy)]
pub struct Origin {
    #[cfg(feature = "inspect")]
    pub location: &'static std::panic::Location<'static>,
    #[cfg(feature = "inspect")]
    pub label: Option<&'static str>,
}

impl Origin {
    #[cfg_attr(feature = "inspect", track_caller)]
    #[inline]
    pub fn here() -> Self {
        Self {
            #[cfg(feature = "inspect")]
            location: std::panic::Location::caller(),
            #[cfg(feature = "inspect")]
            label: None,
        }
    }

    #[inline]
    pub fn labelled(self, _label: &'static str) -> Self {
        Self {
            #[cfg(feature = "inspect")]
            location: self.location,
            #[cfg(feature = "inspect")]
            label: Some(_label),
        }
    }

    #[inline]
    pub fn or_labelled(self, label: &'static str) -> Self {
        #[cfg(feature = "inspect")]
        let label = self.label.unwrap_or(label);
        self.labelled(label)
    }
}
