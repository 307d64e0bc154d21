SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA nightcap;
CREATE FUNCTION nightcap.never_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
        IF TG_OP = 'DELETE' AND current_setting('nightcap.purging', true) = 'on' THEN
            RETURN NULL;
        END IF;
        RAISE check_violation USING MESSAGE = 'records cannot be changed or deleted';
    END $$;
CREATE FUNCTION nightcap.only_append() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'nightcap'
    AS $$
    BEGIN
        IF NEW.seq - 1 <> coalesce((SELECT max(seq) FROM records WHERE night = NEW.night), 0) THEN
            RAISE check_violation USING MESSAGE = 'a record must follow the last one of its night';
        ELSIF EXISTS (SELECT FROM imports WHERE night = NEW.night) THEN
            RAISE check_violation USING MESSAGE = 'an imported night is read-only';
        END IF;
        RETURN NEW;
    END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE nightcap.endings (
    night text NOT NULL COLLATE pg_catalog."C",
    code text NOT NULL,
    ended_at bigint NOT NULL
);
CREATE TABLE nightcap.format (
    version integer
);
CREATE TABLE nightcap.guests_nights (
    night text NOT NULL COLLATE pg_catalog."C",
    guest text NOT NULL,
    opened_at bigint NOT NULL
);
CREATE TABLE nightcap.imports (
    night text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE nightcap.links (
    night text NOT NULL COLLATE pg_catalog."C",
    rematch_of text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE nightcap.marks (
    name text NOT NULL,
    value bigint NOT NULL
);
CREATE TABLE nightcap.nights (
    night text NOT NULL COLLATE pg_catalog."C",
    opened_at bigint NOT NULL,
    code text,
    due bigint,
    rematch_of text COLLATE pg_catalog."C",
    summary text NOT NULL
);
CREATE TABLE nightcap.receipts (
    hash text NOT NULL,
    request text NOT NULL,
    guest text NOT NULL,
    night text NOT NULL,
    ticket integer
);
CREATE TABLE nightcap.records (
    night text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    body text NOT NULL
);
CREATE TABLE nightcap.reviews (
    night text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    body text NOT NULL
);
CREATE TABLE nightcap.seat_passes (
    hash text NOT NULL,
    night text NOT NULL,
    ticket integer NOT NULL,
    expires_at bigint NOT NULL
);
CREATE TABLE nightcap.stale (
    night text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE nightcap.tokens (
    hash text NOT NULL,
    guest text NOT NULL
);
INSERT INTO nightcap.endings VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 'DWMSFS', 1799061032244);
INSERT INTO nightcap.endings VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', 'DWMSFS', 1799061032712);
INSERT INTO nightcap.format VALUES (3);
INSERT INTO nightcap.guests_nights VALUES ('01fb4bb5b00528120c5c0c0043dd968f', '6f4ed71ea988687191d8ace407b950ce', 1799061032008);
INSERT INTO nightcap.guests_nights VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', '6f4ed71ea988687191d8ace407b950ce', 1799061032572);
INSERT INTO nightcap.guests_nights VALUES ('f546a686869b9938dbc33b9b7fc08bbc', '6f4ed71ea988687191d8ace407b950ce', 1799061032727);
INSERT INTO nightcap.guests_nights VALUES ('01fb4bb5b00528120c5c0c0043dd968f', '7ef983b9783007f560d26ef7c93d6d49', 1799061032008);
INSERT INTO nightcap.guests_nights VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', '7ef983b9783007f560d26ef7c93d6d49', 1799061032572);
INSERT INTO nightcap.guests_nights VALUES ('f546a686869b9938dbc33b9b7fc08bbc', '7ef983b9783007f560d26ef7c93d6d49', 1799061032727);
INSERT INTO nightcap.guests_nights VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 'f51fe7742122691320df6cf4f5fb8960', 1799061032008);
INSERT INTO nightcap.guests_nights VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', 'f51fe7742122691320df6cf4f5fb8960', 1799061032572);
INSERT INTO nightcap.guests_nights VALUES ('f546a686869b9938dbc33b9b7fc08bbc', 'f51fe7742122691320df6cf4f5fb8960', 1799061032727);
INSERT INTO nightcap.links VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', '01fb4bb5b00528120c5c0c0043dd968f');
INSERT INTO nightcap.marks VALUES ('shape', 896289728);
INSERT INTO nightcap.marks VALUES ('copy_of', 1427411352);
INSERT INTO nightcap.nights VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 1799061032008, NULL, NULL, NULL, '{"night":"01fb4bb5b00528120c5c0c0043dd968f","game":"high-roll","phase":"over","seq":10,"opened_at":1799061032008,"updated_at":1799061032244,"seats":[{"name":"Ada","homie":null},{"name":"Bo","homie":null},{"name":"Cy","homie":null}],"holders":["6f4ed71ea988687191d8ace407b950ce","7ef983b9783007f560d26ef7c93d6d49","f51fe7742122691320df6cf4f5fb8960"],"winners":[1],"imported":false,"fork":false,"tallies":[],"places":[2,1,3],"faces":[],"code":"DWMSFS","chosen_seed":null,"vacated":[],"unplayed":false,"first_holders":{},"kept_out":{},"colours":[0,1,2]}');
INSERT INTO nightcap.nights VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', 1799061032572, NULL, NULL, '01fb4bb5b00528120c5c0c0043dd968f', '{"night":"2ecb1546a90c6aa7748ca8d3bba89bf6","game":"high-roll","phase":"over","seq":8,"opened_at":1799061032572,"updated_at":1799061032712,"seats":[{"name":"Bo","homie":null},{"name":"Cy","homie":null},{"name":"Ada","homie":null}],"holders":["7ef983b9783007f560d26ef7c93d6d49","f51fe7742122691320df6cf4f5fb8960","6f4ed71ea988687191d8ace407b950ce"],"winners":[0],"imported":false,"fork":false,"tallies":[],"places":[1,3,2],"faces":[],"code":"DWMSFS","chosen_seed":null,"vacated":[],"unplayed":false,"first_holders":{},"kept_out":{},"colours":[1,2,0]}');
INSERT INTO nightcap.nights VALUES ('f546a686869b9938dbc33b9b7fc08bbc', 1799061032727, 'DWMSFS', NULL, '2ecb1546a90c6aa7748ca8d3bba89bf6', '{"night":"f546a686869b9938dbc33b9b7fc08bbc","game":"high-roll","phase":"lobby","seq":1,"opened_at":1799061032727,"updated_at":1799061032727,"seats":[{"name":"Bo","homie":null},{"name":"Cy","homie":null},{"name":"Ada","homie":null}],"holders":["7ef983b9783007f560d26ef7c93d6d49","f51fe7742122691320df6cf4f5fb8960","6f4ed71ea988687191d8ace407b950ce"],"winners":null,"imported":false,"fork":false,"tallies":[],"places":[],"faces":[],"code":null,"chosen_seed":null,"vacated":[],"unplayed":false,"first_holders":{},"kept_out":{},"colours":[]}');
INSERT INTO nightcap.records VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 1, '{"seq":1,"at":1799061032008,"by":"host","guest":"6f4ed71ea988687191d8ace407b950ce","seat":null,"prompt":null,"command":{"type":"open","rules":"high-roll/1","seed":"789b346f81ad70c1d2cf21d6d2fdc954","seed_chosen":false,"options":{},"places":[{"name":"Ada","guest":"6f4ed71ea988687191d8ace407b950ce"}],"code":"DWMSFS","time_for_each":true,"time_to_watch":true,"rulebook":{"throws":"d4735e3a"}},"events":[{"type":"opened","rules":"high-roll/1","seed":"789b346f81ad70c1d2cf21d6d2fdc954","seed_hash":"ddd20b5021b529958164eb528da0c77d0be0358debaaf0488adc64268fae46e9","seed_chosen":false,"options":{"timer":30,"teams":"alone"},"host":"6f4ed71ea988687191d8ace407b950ce","code":"DWMSFS","time_for_each":true,"time_to_watch":true},{"type":"seat_taken","place":{"name":"Ada","guest":"6f4ed71ea988687191d8ace407b950ce"}}]}');
INSERT INTO nightcap.records VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 2, '{"seq":2,"at":1799061032025,"by":"guest","guest":"7ef983b9783007f560d26ef7c93d6d49","seat":null,"prompt":null,"command":{"type":"join","name":"Bo"},"events":[{"type":"seat_taken","place":{"name":"Bo","guest":"7ef983b9783007f560d26ef7c93d6d49"}}]}');
INSERT INTO nightcap.records VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 3, '{"seq":3,"at":1799061032052,"by":"guest","guest":"f51fe7742122691320df6cf4f5fb8960","seat":null,"prompt":null,"command":{"type":"join","name":"Cy"},"events":[{"type":"seat_taken","place":{"name":"Cy","guest":"f51fe7742122691320df6cf4f5fb8960"}}]}');
INSERT INTO nightcap.records VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 4, '{"seq":4,"at":1799061032067,"by":"host","guest":"6f4ed71ea988687191d8ace407b950ce","seat":0,"prompt":null,"command":{"type":"start"},"events":[{"type":"started"},{"type":"began","secret":"8f5a24a5703dc7d63e6a1915661248da","sides":[[0],[1],[2]],"questions":[],"round":1,"asked":0},{"type":"scored","points":[0,0,0]},{"type":"timed","deadlines":{"pick-0-0":1799061062067,"pick-0-1":1799061062067,"pick-0-2":1799061062067}}]}');
INSERT INTO nightcap.records VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 5, '{"seq":5,"at":1799061032101,"by":"autopilot","guest":"6f4ed71ea988687191d8ace407b950ce","seat":0,"prompt":"pick-0-0","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":0,"answer":0}]}');
INSERT INTO nightcap.records VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 6, '{"seq":6,"at":1799061032118,"by":"autopilot","guest":"7ef983b9783007f560d26ef7c93d6d49","seat":1,"prompt":"pick-0-1","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":1,"answer":1}]}');
INSERT INTO nightcap.records VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 7, '{"seq":7,"at":1799061032134,"by":"autopilot","guest":"f51fe7742122691320df6cf4f5fb8960","seat":2,"prompt":"pick-0-2","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":2,"answer":0,"round":2},{"type":"scored","points":[5,5,5]},{"type":"timed","deadlines":{"pick-1-0":1799061069134,"pick-1-1":1799061069134,"pick-1-2":1799061069134}}]}');
INSERT INTO nightcap.records VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 8, '{"seq":8,"at":1799061032166,"by":"autopilot","guest":"6f4ed71ea988687191d8ace407b950ce","seat":0,"prompt":"pick-1-0","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":0,"answer":1}]}');
INSERT INTO nightcap.records VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 9, '{"seq":9,"at":1799061032197,"by":"autopilot","guest":"7ef983b9783007f560d26ef7c93d6d49","seat":1,"prompt":"pick-1-1","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":1,"answer":0}]}');
INSERT INTO nightcap.records VALUES ('01fb4bb5b00528120c5c0c0043dd968f', 10, '{"seq":10,"at":1799061032244,"by":"autopilot","guest":"f51fe7742122691320df6cf4f5fb8960","seat":2,"prompt":"pick-1-2","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":2,"answer":0},{"type":"scored","points":[9,11,7]},{"type":"finished","places":[2,1,3]},{"type":"ended","winners":[1],"early":false}]}');
INSERT INTO nightcap.records VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', 1, '{"seq":1,"at":1799061032572,"by":"host","guest":"6f4ed71ea988687191d8ace407b950ce","seat":null,"prompt":null,"command":{"type":"open","rules":"high-roll/1","seed":"20346521ea8874a03212c9382c6a7823","seed_chosen":false,"options":{},"places":[{"name":"Bo","guest":"7ef983b9783007f560d26ef7c93d6d49","colour":1},{"name":"Cy","guest":"f51fe7742122691320df6cf4f5fb8960","colour":2},{"name":"Ada","guest":"6f4ed71ea988687191d8ace407b950ce","colour":0}],"code":"DWMSFS","rematch_of":"8fa45f0945aa53d23be1c085f8d33792","time_for_each":true,"time_to_watch":true,"rulebook":{"throws":"d4735e3a"}},"events":[{"type":"opened","rules":"high-roll/1","seed":"20346521ea8874a03212c9382c6a7823","seed_hash":"654938dda325098ed059e1d925ece9f77711d73b81c4dc4bceb195ce2a961ad0","seed_chosen":false,"options":{"timer":30,"teams":"alone"},"host":"6f4ed71ea988687191d8ace407b950ce","code":"DWMSFS","rematch_of":"8fa45f0945aa53d23be1c085f8d33792","time_for_each":true,"time_to_watch":true},{"type":"seat_taken","place":{"name":"Bo","guest":"7ef983b9783007f560d26ef7c93d6d49","colour":1}},{"type":"seat_taken","place":{"name":"Cy","guest":"f51fe7742122691320df6cf4f5fb8960","colour":2}},{"type":"seat_taken","place":{"name":"Ada","guest":"6f4ed71ea988687191d8ace407b950ce","colour":0}}]}');
INSERT INTO nightcap.records VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', 2, '{"seq":2,"at":1799061032598,"by":"host","guest":"6f4ed71ea988687191d8ace407b950ce","seat":2,"prompt":null,"command":{"type":"start"},"events":[{"type":"started"},{"type":"began","secret":"29265e3a4d6ee5f75bbef87c364afdd9","sides":[[0],[1],[2]],"questions":[],"round":1,"asked":0},{"type":"scored","points":[0,0,0]},{"type":"timed","deadlines":{"pick-0-0":1799061062598,"pick-0-1":1799061062598,"pick-0-2":1799061062598}}]}');
INSERT INTO nightcap.records VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', 3, '{"seq":3,"at":1799061032629,"by":"autopilot","guest":"6f4ed71ea988687191d8ace407b950ce","seat":2,"prompt":"pick-0-2","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":2,"answer":1}]}');
INSERT INTO nightcap.records VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', 4, '{"seq":4,"at":1799061032646,"by":"autopilot","guest":"7ef983b9783007f560d26ef7c93d6d49","seat":0,"prompt":"pick-0-0","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":0,"answer":0}]}');
INSERT INTO nightcap.records VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', 5, '{"seq":5,"at":1799061032661,"by":"autopilot","guest":"f51fe7742122691320df6cf4f5fb8960","seat":1,"prompt":"pick-0-1","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":1,"answer":0,"round":2},{"type":"scored","points":[4,6,5]},{"type":"timed","deadlines":{"pick-1-0":1799061069661,"pick-1-1":1799061069661,"pick-1-2":1799061069661}}]}');
INSERT INTO nightcap.records VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', 6, '{"seq":6,"at":1799061032682,"by":"autopilot","guest":"6f4ed71ea988687191d8ace407b950ce","seat":2,"prompt":"pick-1-2","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":2,"answer":1}]}');
INSERT INTO nightcap.records VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', 7, '{"seq":7,"at":1799061032700,"by":"autopilot","guest":"7ef983b9783007f560d26ef7c93d6d49","seat":0,"prompt":"pick-1-0","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":0,"answer":1}]}');
INSERT INTO nightcap.records VALUES ('2ecb1546a90c6aa7748ca8d3bba89bf6', 8, '{"seq":8,"at":1799061032712,"by":"autopilot","guest":"f51fe7742122691320df6cf4f5fb8960","seat":1,"prompt":"pick-1-1","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":1,"answer":0},{"type":"scored","points":[8,8,8]},{"type":"finished","places":[1,3,2]},{"type":"ended","winners":[0],"early":false}]}');
INSERT INTO nightcap.records VALUES ('f546a686869b9938dbc33b9b7fc08bbc', 1, '{"seq":1,"at":1799061032727,"by":"host","guest":"6f4ed71ea988687191d8ace407b950ce","seat":null,"prompt":null,"command":{"type":"open","rules":"high-roll/1","seed":"0cb1e018f87dcc890fe6c81c14aae612","seed_chosen":false,"options":{"timer":30,"teams":"alone"},"places":[{"name":"Bo","guest":"7ef983b9783007f560d26ef7c93d6d49","colour":1},{"name":"Cy","guest":"f51fe7742122691320df6cf4f5fb8960","colour":2},{"name":"Ada","guest":"6f4ed71ea988687191d8ace407b950ce","colour":0}],"code":"DWMSFS","rematch_of":"2ecb1546a90c6aa7748ca8d3bba89bf6","time_for_each":true,"time_to_watch":true,"rulebook":{"throws":"d4735e3a"}},"events":[{"type":"opened","rules":"high-roll/1","seed":"0cb1e018f87dcc890fe6c81c14aae612","seed_hash":"3cf67e0bd375a9627cd6a4a77690930c0c24cecc32e584f0998827128f72ca0d","seed_chosen":false,"options":{"timer":30,"teams":"alone"},"host":"6f4ed71ea988687191d8ace407b950ce","code":"DWMSFS","rematch_of":"2ecb1546a90c6aa7748ca8d3bba89bf6","time_for_each":true,"time_to_watch":true},{"type":"seat_taken","place":{"name":"Bo","guest":"7ef983b9783007f560d26ef7c93d6d49","colour":1}},{"type":"seat_taken","place":{"name":"Cy","guest":"f51fe7742122691320df6cf4f5fb8960","colour":2}},{"type":"seat_taken","place":{"name":"Ada","guest":"6f4ed71ea988687191d8ace407b950ce","colour":0}}]}');
INSERT INTO nightcap.tokens VALUES ('17db2d98cc89e30f6fae780b2b4e753aaaef394b52026ebfa60edd0acfe934ee', '7ef983b9783007f560d26ef7c93d6d49');
INSERT INTO nightcap.tokens VALUES ('3669e589af906d2fa0df98857e1d30a64781580b61a5ddf9b8ec3b3d0ffbd178', 'f51fe7742122691320df6cf4f5fb8960');
INSERT INTO nightcap.tokens VALUES ('a2dc0c5e28359c191a5f926a2e72b90cfe3aea8df3dc31ad80dc710cb13b68b0', '6f4ed71ea988687191d8ace407b950ce');
ALTER TABLE ONLY nightcap.endings
    ADD CONSTRAINT endings_pkey PRIMARY KEY (night);
ALTER TABLE ONLY nightcap.guests_nights
    ADD CONSTRAINT guests_nights_pkey PRIMARY KEY (night, guest);
ALTER TABLE ONLY nightcap.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (night);
ALTER TABLE ONLY nightcap.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (night);
ALTER TABLE ONLY nightcap.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (name);
ALTER TABLE ONLY nightcap.nights
    ADD CONSTRAINT nights_pkey PRIMARY KEY (night);
ALTER TABLE ONLY nightcap.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY nightcap.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (night, seq);
ALTER TABLE ONLY nightcap.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (night, version);
ALTER TABLE ONLY nightcap.seat_passes
    ADD CONSTRAINT seat_passes_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY nightcap.stale
    ADD CONSTRAINT stale_pkey PRIMARY KEY (night);
ALTER TABLE ONLY nightcap.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
CREATE INDEX endings_by_code ON nightcap.endings USING btree (code, ended_at);
CREATE INDEX guests_nights_by_age ON nightcap.guests_nights USING btree (guest, opened_at, night);
CREATE INDEX nights_by_age ON nightcap.nights USING btree (opened_at, night);
CREATE UNIQUE INDEX nights_by_code ON nightcap.nights USING btree (code) WHERE (code IS NOT NULL);
CREATE INDEX nights_due ON nightcap.nights USING btree (due) WHERE (due IS NOT NULL);
CREATE UNIQUE INDEX rematches ON nightcap.nights USING btree (rematch_of) WHERE (rematch_of IS NOT NULL);
CREATE TRIGGER records_never_change BEFORE DELETE OR UPDATE OR TRUNCATE ON nightcap.records FOR EACH STATEMENT EXECUTE FUNCTION nightcap.never_change();
CREATE TRIGGER records_only_append BEFORE INSERT ON nightcap.records FOR EACH ROW EXECUTE FUNCTION nightcap.only_append();
