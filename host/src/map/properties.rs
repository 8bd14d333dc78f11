use std::collections::BTreeMap;

use tiled::PropertyValue;

use crate::Color;

/// The custom properties of a map, a layer, a tile or an object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(BTreeMap<String, Property>);

/// A custom property's value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A `bool`.
    Flag(bool),
    /// An `int` or a `float`.
    Number(f64),
    /// A `string` or a `file`.
    Text(String),
    /// A `color`.
    Color(Color),
    /// The id of an object.
    Object(u32),
    /// A list.
    List(Vec<Property>),
    /// The members of a class.
    Class(Properties),
}

impl Properties {
    /// The one with this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// Whether this one is there, and true.
    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(&Property::Flag(true))
    }

    /// This one, if it is a number.
    pub fn number(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Number(number) => Some(*number as f32),
            _ => None,
        }
    }

    /// This one, if it is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Property::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Each, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// These, and over them a thing's own.
    pub(super) fn with(&self, own: &tiled::Properties) -> Self {
        let mut all = self.clone();
        all.0.extend(
            own.iter()
                .map(|(name, value)| (name.clone(), property(value))),
        );
        all
    }
}

fn property(value: &PropertyValue) -> Property {
    match value {
        PropertyValue::BoolValue(flag) => Property::Flag(*flag),
        PropertyValue::FloatValue(number) => Property::Number((*number).into()),
        PropertyValue::IntValue(number) => Property::Number((*number).into()),
        PropertyValue::ColorValue(value) => Property::Color(color(*value)),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
            Property::Text(text.clone())
        }
        PropertyValue::ObjectValue(id) => Property::Object(*id),
        PropertyValue::ListValue(items) => Property::List(items.iter().map(property).collect()),
        PropertyValue::ClassValue { properties, .. } => {
            Property::Class(Properties::default().with(properties))
        }
    }
}

pub fn color(
    tiled::Color {
        red,
        green,
        blue,
        alpha,
    }: tiled::Color,
) -> Color {
    Color::from_array([red, green, blue, alpha].map(f32::from)) / 255.0
}
