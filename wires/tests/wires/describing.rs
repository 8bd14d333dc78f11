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

#[cfg(feature = "inspect")]
#[test]
fn each_node_knows_where_it_was_written() {
    let first = line!() + 1;
    let timer = after::<f64>(1.0).boxed();
    let doubled = timer * 2.0;
    let gated = doubled.when(|x| *x > 0.0);
    let tree = gated.forever().describe();

    let nodes = std::iter::successors(Some(&tree), |node| node.children().first());
    let places: Vec<_> = nodes.map(|node| node.location().unwrap()).collect();
    assert!(places.iter().all(|place| place.file() == file!()));
    assert!(
        places
            .iter()
            .map(|place| place.line() - first)
            .eq([3, 2, 1, 0])
    );
}

#[cfg(not(feature = "inspect"))]
#[test]
fn places_cost_nothing_without_the_feature() {
    assert_eq!(size_of_val(&(identity::<f64>() >> identity())), 0);
    assert_eq!(identity::<f64>().describe().location(), None);
}
