use crate::rig::{Store, on_both};
use crate::runs;

on_both!(pages_lead_to_one_another_and_names_stay_text);

fn pages_lead_to_one_another_and_names_stay_text(store: &Store) {
    let server = store.serve(&["--site=songs"]);
    let token = server.join("<script>alert(\"1\")</script>");
    server.send(&token, &runs::drill(7, 0)).with(201);
    let (name, title) = (
        "&lt;script&gt;alert(&quot;1&quot;)&lt;/script&gt;",
        "Drill &lt;b&gt;&amp; [Easy]",
    );
    let board = format!("/boards/{}", runs::drill_board());
    for (path, parts) in [
        ("/", &[title, &board][..]),
        (
            &board,
            &[title, name, "700000", "\"/players/1\"", "\"/replays/1\""],
        ),
        (
            &format!("{board}?around=%22%3E%3Cscript%3E"),
            &["&quot;&gt;&lt;script&gt;"],
        ),
        ("/players/1", &[title, name, &board, "700000"]),
        (
            "/replays/1",
            &[title, name, "/play/rhythm/?server=/&amp;watch=1"],
        ),
        (
            "/boards/%3Cscript%3E",
            &["there is no board", "&lt;script&gt;"],
        ),
    ] {
        let page = server.get(path).text();
        assert!(!page.contains("<script") && !page.contains("<b>"), "{page}");
        for part in parts {
            assert!(page.contains(part), "{path} lacks {part}");
        }
    }
    assert_eq!(server.get("/play/drill.toml").text(), runs::DRILL);
    assert_eq!(server.get("/play/%2e%2e/songs/drill.toml").status, 404);
    assert_eq!(server.get("/openapi.json").with(200)["openapi"], "3.0.3");
}
