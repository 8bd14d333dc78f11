CREATE TABLE players (
    id BIGSERIAL PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name with all that looks alike made the same.
    plain_name TEXT NOT NULL UNIQUE,
    token_hash BYTEA NOT NULL UNIQUE
);

CREATE TABLE boards (
    id BIGSERIAL PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    -- How many players are on it.
    size BIGINT NOT NULL
);

CREATE TABLE scores (
    id BIGSERIAL PRIMARY KEY,
    board BIGINT NOT NULL REFERENCES boards (id),
    player BIGINT NOT NULL REFERENCES players (id),
    score BIGINT NOT NULL,
    -- The score, or its bits inverted, so that less is always better.
    merit BIGINT NOT NULL,
    fingerprint BYTEA NOT NULL UNIQUE
);
CREATE INDEX scores_by_player ON scores (player, board, merit, id);

CREATE TABLE replays (
    id BIGINT PRIMARY KEY REFERENCES scores (id) ON DELETE CASCADE,
    bytes BYTEA NOT NULL
);

-- Each player's best score on each board, in order of rank.
CREATE TABLE bests (
    board BIGINT NOT NULL,
    merit BIGINT NOT NULL,
    id BIGINT NOT NULL,
    PRIMARY KEY (board, merit, id)
);

-- A board's bests, cut into stretches. Each begins at a merit and an id, and ends at the next.
CREATE TABLE stretches (
    board BIGINT NOT NULL,
    merit BIGINT NOT NULL,
    id BIGINT NOT NULL,
    size BIGINT NOT NULL,
    PRIMARY KEY (board, merit, id)
);

-- The runs that the operator has removed, so that they cannot be sent again.
CREATE TABLE removed (
    fingerprint BYTEA PRIMARY KEY
);
