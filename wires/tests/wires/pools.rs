use wirework::prelude::*;

const DT: Time = Time::from_rate(1).unwrap();

#[test]
fn members_keep_their_order_and_a_stale_id_finds_nothing() {
    let mut letters = Pool::of(|letter: char| constant(letter));
    let [a, b, c] = ['a', 'b', 'c'].map(|letter| letters.spawn(letter));
    letters.step(DT, ());
    assert_eq!(
        (letters.remove(b), letters.remove(b), letters.len()),
        (Some('b'), None, 2)
    );
    let (d, unborn) = (letters.spawn('d'), letters.spawn('e'));
    assert_eq!(
        (
            letters.get(d).copied(),
            letters.remove(unborn),
            letters.len()
        ),
        (None, None, 3)
    );
    letters.step(DT, ());
    assert!(letters.iter().eq([(a, &'a'), (c, &'c'), (d, &'d')]));
    assert_eq!(letters.get(b), None);
}

#[test]
fn each_member_can_have_its_own_input() {
    let mut chasers = Pool::of(integral);
    let [first, _] = [0.0, 10.0].map(|at| chasers.spawn(at));
    for _ in 0..2 {
        chasers.step_each(DT, |id, last| {
            if id == first {
                1.0
            } else {
                last.map_or(2.0, |at| -at / 2.0)
            }
        });
    }
    assert_eq!(chasers.to_vec(), [2.0, 6.0]);
}

#[test]
fn a_members_shots_outlive_it() {
    let parts = (
        Pool::of(|()| lasting(1.0) >> constant(3.0)),
        Pool::of(|life: f64| lasting(life)),
        once(),
    );
    let sizes = circuit(parts, (), |(gunners, shots, first), (), dt, ()| {
        gunners.extend(first.step(dt, ()));
        gunners.step(dt, ());
        shots.extend(gunners.values().copied());
        shots.step(dt, ());
        Some((gunners.len(), shots.len()))
    });
    assert_eq!(
        sizes.trace(DT, [(); 4]),
        [(1, 1), (0, 1), (0, 1), (0, 0)].map(Some)
    );
}

#[test]
fn each_member_draws_once_and_for_itself() {
    let sizes = pool(|()| random(Random::bits)).trace(DT, [(vec![(); 2], ()), (vec![], ())]);
    assert_eq!(sizes[0], sizes[1]);
    let drawn = sizes[0].as_ref().unwrap();
    assert_ne!(drawn[0].1, drawn[1].1);
}

#[test]
fn a_steady_pool_allocates_nothing_even_while_its_last_output_is_held() {
    let spark = |at| constant(Vec2::X) >> integral(at) >> trail::<_, 4>() >> lasting(100.0);
    let (mut sparks, mut held) = (Runner::new(pool(spark)), None);
    let mut run = || (0..500).for_each(|_| held = sparks.step(DT, (Some(Vec2::ZERO), ())));
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
    assert_eq!(held.unwrap().len(), 100);
}
