use wirework::prelude::*;

use crate::notation::is_shooting;
use crate::tails::ringing;

#[test]
fn a_wire_prints_as_a_tree() {
    let tree = "\
rearm_after
  as_soon_as
  multicast
    after(duration: 0.05 s)
    as_soon_as";
    assert_eq!(format!("{:?}", is_shooting().boxed()), tree);
}

#[test]
fn values_are_shown_when_they_can_be() {
    #[derive(Clone)]
    struct Ship;
    assert_eq!(
        format!("{:?}", 2.0 * constant::<(), _>(Vec2::X)),
        "*(left: Vec2(2.0, 2.0))\n  constant(value: Vec2(1.0, 0.0))"
    );
    assert_eq!(format!("{:?}", delay(Ship)), "delay(value: <Ship>)");
    assert_eq!(ringing(1).describe().name(), "Ringing");
}

#[test]
fn places_cost_nothing_without_the_feature() {
    assert_eq!(
        size_of_val(&(identity::<f64>().label("a").shown() >> identity())),
        0
    );
    assert_eq!(identity::<f64>().describe().location(), None);
}

#[test]
fn text_stays_text_in_a_graph() {
    let dot = constant::<(), _>("\"]; a -> b &amp; \\N")
        .switch_on(once(), never())
        .describe()
        .to_dot();
    assert!(
        dot.contains(r#"n1 [label="constant(value: \"\\\"]; a -> b &amp;amp; \\\\N\")"];"#),
        "{dot}"
    );
    assert!(dot.contains("n0 -> n2 [style=dashed];"));
}
