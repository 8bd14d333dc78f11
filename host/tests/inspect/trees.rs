use wirework::prelude::*;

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

#[test]
fn labels_and_places_are_in_the_tree_and_the_graph() {
    let (line, wire) = (line!(), after::<()>(1.0).label("a \"fuse\""));
    assert_eq!(
        format!("{wire:?}"),
        format!(r#"after(duration: 1.0 s) "a \"fuse\"" at trees.rs:{line}"#)
    );
    assert!(wire.describe().to_dot().contains(&format!(
        r#"label="a \"fuse\"\nafter(duration: 1.0 s)\ntrees.rs:{line}""#
    )));
}
