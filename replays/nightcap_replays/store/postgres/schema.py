"""The PostgreSQL schema, as migrations. A released migration is never edited: add one after it."""

# Bodies are text, since jsonb would reorder their keys and so change a log's bytes.
MIGRATIONS = (
    """
    CREATE TABLE records (
        night text COLLATE "C", seq integer, body text NOT NULL, PRIMARY KEY (night, seq)
    );
    CREATE TABLE imports (night text COLLATE "C" PRIMARY KEY);
    CREATE TABLE nights (
        night text COLLATE "C" PRIMARY KEY, opened_at bigint NOT NULL, code text, due bigint,
        rematch_of text COLLATE "C", summary text NOT NULL
    );
    CREATE INDEX nights_by_age ON nights (opened_at, night);
    CREATE UNIQUE INDEX nights_by_code ON nights (code) WHERE code IS NOT NULL;
    CREATE INDEX nights_due ON nights (due) WHERE due IS NOT NULL;
    CREATE UNIQUE INDEX rematches ON nights (rematch_of) WHERE rematch_of IS NOT NULL;
    CREATE TABLE guests_nights (
        night text COLLATE "C", guest text, opened_at bigint NOT NULL, PRIMARY KEY (night, guest)
    );
    CREATE INDEX guests_nights_by_age ON guests_nights (guest, opened_at, night);
    CREATE TABLE tokens (hash text PRIMARY KEY, guest text NOT NULL);
    CREATE TABLE receipts (
        hash text PRIMARY KEY, request text NOT NULL, guest text NOT NULL, night text NOT NULL,
        ticket integer
    );
    CREATE TABLE seat_passes (
        hash text PRIMARY KEY, night text NOT NULL, ticket integer NOT NULL,
        expires_at bigint NOT NULL
    );

    CREATE FUNCTION only_append() RETURNS trigger LANGUAGE plpgsql SET search_path = nightcap AS $$
    BEGIN
        IF NEW.seq - 1 <> coalesce((SELECT max(seq) FROM records WHERE night = NEW.night), 0) THEN
            RAISE check_violation USING MESSAGE = 'a record must follow the last one of its night';
        ELSIF EXISTS (SELECT FROM imports WHERE night = NEW.night) THEN
            RAISE check_violation USING MESSAGE = 'an imported night is read-only';
        END IF;
        RETURN NEW;
    END $$;
    CREATE TRIGGER records_only_append BEFORE INSERT ON records
        FOR EACH ROW EXECUTE FUNCTION only_append();

    CREATE FUNCTION never_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF TG_OP = 'DELETE' AND current_setting('nightcap.purging', true) = 'on' THEN
            RETURN NULL;
        END IF;
        RAISE check_violation USING MESSAGE = 'records cannot be changed or deleted';
    END $$;
    CREATE TRIGGER records_never_change BEFORE UPDATE OR DELETE OR TRUNCATE ON records
        FOR EACH STATEMENT EXECUTE FUNCTION never_change();
    """,
    """
    CREATE TABLE reviews (
        night text COLLATE "C", version integer, body text NOT NULL, PRIMARY KEY (night, version)
    );
    """,
    """
    CREATE TABLE marks (name text PRIMARY KEY, value bigint NOT NULL);
    CREATE TABLE links (night text COLLATE "C" PRIMARY KEY, rematch_of text COLLATE "C" NOT NULL);
    CREATE TABLE stale (night text COLLATE "C" PRIMARY KEY);
    CREATE TABLE endings (
        night text COLLATE "C" PRIMARY KEY, code text NOT NULL, ended_at bigint NOT NULL
    );
    CREATE INDEX endings_by_code ON endings (code, ended_at);
    """,
    """
    CREATE TABLE histories (
        hash text NOT NULL, guest text NOT NULL, PRIMARY KEY (hash, guest)
    );
    CREATE INDEX histories_by_guest ON histories (guest);
    CREATE TABLE groups (
        group_id text COLLATE "C" PRIMARY KEY, code text NOT NULL UNIQUE, name text NOT NULL,
        key_hash text NOT NULL UNIQUE, created_at bigint NOT NULL, hosts_only integer NOT NULL,
        closed_before bigint NOT NULL, turns integer NOT NULL, shape bigint NOT NULL
    );
    CREATE TABLE group_hosts (
        group_id text COLLATE "C" NOT NULL, guest text NOT NULL, PRIMARY KEY (group_id, guest)
    );
    CREATE INDEX group_hosts_by_guest ON group_hosts (guest);
    CREATE TABLE group_seasons (
        group_id text COLLATE "C" NOT NULL, season integer NOT NULL, name text NOT NULL,
        started_at bigint NOT NULL, PRIMARY KEY (group_id, season)
    );
    CREATE TABLE group_members (
        member text COLLATE "C" PRIMARY KEY, group_id text COLLATE "C" NOT NULL, name text
    );
    CREATE INDEX group_members_by_group ON group_members (group_id);
    CREATE TABLE group_names (
        group_id text COLLATE "C" NOT NULL, name text NOT NULL, member text COLLATE "C" NOT NULL
    );
    CREATE INDEX group_names_by_group ON group_names (group_id);
    CREATE TABLE group_nights (
        night text COLLATE "C" PRIMARY KEY, group_id text COLLATE "C" NOT NULL,
        evening text COLLATE "C" NOT NULL, opened_at bigint NOT NULL, ended_at bigint,
        season integer, turn integer
    );
    CREATE INDEX group_nights_by_age ON group_nights (group_id, opened_at);
    CREATE INDEX group_nights_by_evening ON group_nights (evening, turn);
    CREATE TABLE group_seats (
        night text COLLATE "C" NOT NULL, seat integer NOT NULL, member text COLLATE "C" NOT NULL,
        turn integer NOT NULL, PRIMARY KEY (night, seat)
    );
    CREATE INDEX group_seats_by_member ON group_seats (member, turn);
    CREATE TABLE group_packs (
        pack text COLLATE "C" PRIMARY KEY, group_id text COLLATE "C" NOT NULL, game text NOT NULL,
        name text NOT NULL, questions integer NOT NULL, shared integer NOT NULL,
        saved_at bigint NOT NULL, body text NOT NULL, source text NOT NULL
    );
    CREATE INDEX group_packs_by_group ON group_packs (group_id);
    CREATE TABLE group_results (
        night text COLLATE "C" PRIMARY KEY, group_id text COLLATE "C" NOT NULL, body text NOT NULL
    );
    CREATE INDEX group_results_by_group ON group_results (group_id);
    CREATE TABLE group_evenings (
        evening text COLLATE "C" PRIMARY KEY, group_id text COLLATE "C" NOT NULL,
        began_at bigint NOT NULL, body text NOT NULL
    );
    CREATE INDEX group_evenings_by_age ON group_evenings (group_id, began_at, evening);
    CREATE TABLE group_tables (
        group_id text COLLATE "C" NOT NULL, season integer NOT NULL, body text NOT NULL,
        PRIMARY KEY (group_id, season)
    );
    CREATE TABLE group_records (
        member text COLLATE "C" PRIMARY KEY, group_id text COLLATE "C" NOT NULL, body text NOT NULL,
        details text NOT NULL
    );
    CREATE INDEX group_records_by_group ON group_records (group_id);

    CREATE OR REPLACE FUNCTION never_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF TG_OP IN ('DELETE', 'UPDATE') AND current_setting('nightcap.purging', true) = 'on' THEN
            RETURN NULL;
        END IF;
        RAISE check_violation USING MESSAGE = 'records cannot be changed or deleted';
    END $$;
    """,
)
