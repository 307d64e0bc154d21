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
        IF TG_OP IN ('DELETE', 'UPDATE') AND current_setting('nightcap.purging', true) = 'on' THEN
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
CREATE TABLE nightcap.group_evenings (
    evening text NOT NULL COLLATE pg_catalog."C",
    group_id text NOT NULL COLLATE pg_catalog."C",
    began_at bigint NOT NULL,
    body text NOT NULL
);
CREATE TABLE nightcap.group_hosts (
    group_id text NOT NULL COLLATE pg_catalog."C",
    guest text NOT NULL
);
CREATE TABLE nightcap.group_members (
    member text NOT NULL COLLATE pg_catalog."C",
    group_id text NOT NULL COLLATE pg_catalog."C",
    name text
);
CREATE TABLE nightcap.group_names (
    group_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    member text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE nightcap.group_nights (
    night text NOT NULL COLLATE pg_catalog."C",
    group_id text NOT NULL COLLATE pg_catalog."C",
    evening text NOT NULL COLLATE pg_catalog."C",
    opened_at bigint NOT NULL,
    ended_at bigint,
    season integer,
    turn integer
);
CREATE TABLE nightcap.group_packs (
    pack text NOT NULL COLLATE pg_catalog."C",
    group_id text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL,
    name text NOT NULL,
    questions integer NOT NULL,
    shared integer NOT NULL,
    saved_at bigint NOT NULL,
    body text NOT NULL,
    source text NOT NULL
);
CREATE TABLE nightcap.group_records (
    member text NOT NULL COLLATE pg_catalog."C",
    group_id text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL,
    details text NOT NULL
);
CREATE TABLE nightcap.group_results (
    night text NOT NULL COLLATE pg_catalog."C",
    group_id text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL
);
CREATE TABLE nightcap.group_seasons (
    group_id text NOT NULL COLLATE pg_catalog."C",
    season integer NOT NULL,
    name text NOT NULL,
    started_at bigint NOT NULL
);
CREATE TABLE nightcap.group_seats (
    night text NOT NULL COLLATE pg_catalog."C",
    seat integer NOT NULL,
    member text NOT NULL COLLATE pg_catalog."C",
    turn integer NOT NULL
);
CREATE TABLE nightcap.group_tables (
    group_id text NOT NULL COLLATE pg_catalog."C",
    season integer NOT NULL,
    body text NOT NULL
);
CREATE TABLE nightcap.groups (
    group_id text NOT NULL COLLATE pg_catalog."C",
    code text NOT NULL,
    name text NOT NULL,
    key_hash text NOT NULL,
    created_at bigint NOT NULL,
    hosts_only integer NOT NULL,
    closed_before bigint NOT NULL,
    turns integer NOT NULL,
    shape bigint NOT NULL
);
CREATE TABLE nightcap.guests_nights (
    night text NOT NULL COLLATE pg_catalog."C",
    guest text NOT NULL,
    opened_at bigint NOT NULL
);
CREATE TABLE nightcap.histories (
    hash text NOT NULL,
    guest text NOT NULL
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
INSERT INTO nightcap.endings VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 'JZQPLR', 1799061230654);
INSERT INTO nightcap.endings VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 'JZQPLR', 1799061230744);
INSERT INTO nightcap.endings VALUES ('b335ede4bb33969584433b0dfba497d3', 'JZQPLR', 1799061230879);
INSERT INTO nightcap.endings VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 'DVFGVM', 1799061231187);
INSERT INTO nightcap.format VALUES (4);
INSERT INTO nightcap.group_evenings VALUES ('e97a3f530f22cf8de5cfec2e39bf40f7', 'a040b49acc6b4437f0d3ec05943e8396', 1799061230654, '{"began_at":1799061230654,"games":3,"members":{"22afbb21c96674d5ec8119806a99451c":[5,1,3],"9e38dcee72b81e5ceca440b1f3616e62":[5,1,3],"3b18c47ed4dfc9f6d859586f04d5fde8":[6,2,3]}}');
INSERT INTO nightcap.group_evenings VALUES ('2d2a24f98467568ec1f0474cce97f3b5', 'a040b49acc6b4437f0d3ec05943e8396', 1799061231186, '{"began_at":1799061231186,"games":1,"members":{"9e38dcee72b81e5ceca440b1f3616e62":[3,1,1],"2c599b511a29b9535d5f605fa4fd0902":[2,0,1],"0cd2b0df3ee5a3ffc265100c494281a3":[1,0,1],"3b18c47ed4dfc9f6d859586f04d5fde8":[0,0,1]}}');
INSERT INTO nightcap.group_hosts VALUES ('a040b49acc6b4437f0d3ec05943e8396', '24193417094c83d6aa16e9f0de23ceab');
INSERT INTO nightcap.group_members VALUES ('9e38dcee72b81e5ceca440b1f3616e62', 'a040b49acc6b4437f0d3ec05943e8396', 'Ada');
INSERT INTO nightcap.group_members VALUES ('3b18c47ed4dfc9f6d859586f04d5fde8', 'a040b49acc6b4437f0d3ec05943e8396', 'Bo');
INSERT INTO nightcap.group_members VALUES ('22afbb21c96674d5ec8119806a99451c', 'a040b49acc6b4437f0d3ec05943e8396', 'Cyrus');
INSERT INTO nightcap.group_members VALUES ('0cd2b0df3ee5a3ffc265100c494281a3', 'a040b49acc6b4437f0d3ec05943e8396', NULL);
INSERT INTO nightcap.group_members VALUES ('2c599b511a29b9535d5f605fa4fd0902', 'a040b49acc6b4437f0d3ec05943e8396', 'Di');
INSERT INTO nightcap.group_names VALUES ('a040b49acc6b4437f0d3ec05943e8396', 'Ada', '9e38dcee72b81e5ceca440b1f3616e62');
INSERT INTO nightcap.group_names VALUES ('a040b49acc6b4437f0d3ec05943e8396', 'Bo', '3b18c47ed4dfc9f6d859586f04d5fde8');
INSERT INTO nightcap.group_names VALUES ('a040b49acc6b4437f0d3ec05943e8396', 'Cy', '22afbb21c96674d5ec8119806a99451c');
INSERT INTO nightcap.group_names VALUES ('a040b49acc6b4437f0d3ec05943e8396', 'Bobby', '3b18c47ed4dfc9f6d859586f04d5fde8');
INSERT INTO nightcap.group_names VALUES ('a040b49acc6b4437f0d3ec05943e8396', 'Di', '2c599b511a29b9535d5f605fa4fd0902');
INSERT INTO nightcap.group_names VALUES ('a040b49acc6b4437f0d3ec05943e8396', 'Cyrus', '22afbb21c96674d5ec8119806a99451c');
INSERT INTO nightcap.group_nights VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 'a040b49acc6b4437f0d3ec05943e8396', 'e97a3f530f22cf8de5cfec2e39bf40f7', 1799061230469, 1799061230654, 1, 1);
INSERT INTO nightcap.group_nights VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 'a040b49acc6b4437f0d3ec05943e8396', 'e97a3f530f22cf8de5cfec2e39bf40f7', 1799061230673, 1799061230744, 1, 2);
INSERT INTO nightcap.group_nights VALUES ('b335ede4bb33969584433b0dfba497d3', 'a040b49acc6b4437f0d3ec05943e8396', 'e97a3f530f22cf8de5cfec2e39bf40f7', 1799061230773, 1799061230879, 1, 3);
INSERT INTO nightcap.group_nights VALUES ('e23bfa9b19cb783f4f0d0b98b4bb8bd4', 'a040b49acc6b4437f0d3ec05943e8396', 'e97a3f530f22cf8de5cfec2e39bf40f7', 1799061230893, NULL, NULL, NULL);
INSERT INTO nightcap.group_nights VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 'a040b49acc6b4437f0d3ec05943e8396', '2d2a24f98467568ec1f0474cce97f3b5', 1799061230982, 1799061231186, 2, 4);
INSERT INTO nightcap.group_packs VALUES ('b4f78eb0a84e15620d1140aca98d7edd', 'a040b49acc6b4437f0d3ec05943e8396', 'pub-quiz', 'Our quiz', 1, 0, 1799061233343, '{"name":"House pack","question":[{"text":"Which street is this pub in?","answer":"Mill Lane","wrong":["High Street"]}]}', 'Which street is this pub in?	Mill Lane	High Street');
INSERT INTO nightcap.group_records VALUES ('22afbb21c96674d5ec8119806a99451c', 'a040b49acc6b4437f0d3ec05943e8396', '{"form":{"rating":{"mu":1492.5081180828583,"sigma":162.92665049095572},"games":3,"wins":1},"evenings":1,"titles":0,"played_at":1799061230879,"face":null,"colour":2}', '{"games":{"high-roll":{"rating":{"mu":1573.0624318772955,"sigma":174.08153318729288},"games":2,"wins":1},"coin-toss":{"rating":{"mu":1409.5836661967398,"sigma":185.94333649721978},"games":1,"wins":0}},"rivals":{"9e38dcee72b81e5ceca440b1f3616e62":[2,1,0],"3b18c47ed4dfc9f6d859586f04d5fde8":[1,2,0]}}');
INSERT INTO nightcap.group_records VALUES ('9e38dcee72b81e5ceca440b1f3616e62', 'a040b49acc6b4437f0d3ec05943e8396', '{"form":{"rating":{"mu":1544.6905690084402,"sigma":151.96324243904633},"games":4,"wins":2},"evenings":2,"titles":1,"played_at":1799061231186,"face":null,"colour":0}', '{"games":{"high-roll":{"rating":{"mu":1516.8724578498982,"sigma":161.38701966230053},"games":3,"wins":1},"coin-toss":{"rating":{"mu":1545.20816690163,"sigma":185.94333649721978},"games":1,"wins":1}},"rivals":{"22afbb21c96674d5ec8119806a99451c":[1,2,0],"3b18c47ed4dfc9f6d859586f04d5fde8":[2,1,1],"2c599b511a29b9535d5f605fa4fd0902":[1,0,0],"0cd2b0df3ee5a3ffc265100c494281a3":[1,0,0]}}');
INSERT INTO nightcap.group_records VALUES ('3b18c47ed4dfc9f6d859586f04d5fde8', 'a040b49acc6b4437f0d3ec05943e8396', '{"form":{"rating":{"mu":1462.2485141616617,"sigma":152.2032962845251},"games":4,"wins":2},"evenings":2,"titles":1,"played_at":1799061231186,"face":null,"colour":1}', '{"games":{"high-roll":{"rating":{"mu":1416.2551797755857,"sigma":161.550004634566},"games":3,"wins":1},"coin-toss":{"rating":{"mu":1545.20816690163,"sigma":185.94333649721978},"games":1,"wins":1}},"rivals":{"22afbb21c96674d5ec8119806a99451c":[2,1,0],"9e38dcee72b81e5ceca440b1f3616e62":[1,2,1],"2c599b511a29b9535d5f605fa4fd0902":[0,1,0],"0cd2b0df3ee5a3ffc265100c494281a3":[0,1,0]}}');
INSERT INTO nightcap.group_records VALUES ('2c599b511a29b9535d5f605fa4fd0902', 'a040b49acc6b4437f0d3ec05943e8396', '{"form":{"rating":{"mu":1536.6304197419806,"sigma":181.3945285640942},"games":1,"wins":0},"evenings":1,"titles":0,"played_at":1799061231186,"face":null,"colour":3}', '{"games":{"high-roll":{"rating":{"mu":1531.799796492987,"sigma":181.9388721028679},"games":1,"wins":0}},"rivals":{"9e38dcee72b81e5ceca440b1f3616e62":[0,1,0],"0cd2b0df3ee5a3ffc265100c494281a3":[1,0,0],"3b18c47ed4dfc9f6d859586f04d5fde8":[1,0,0]}}');
INSERT INTO nightcap.group_records VALUES ('0cd2b0df3ee5a3ffc265100c494281a3', 'a040b49acc6b4437f0d3ec05943e8396', '{"form":{"rating":{"mu":1464.2973526993726,"sigma":181.3945285640942},"games":1,"wins":0},"evenings":1,"titles":0,"played_at":1799061231186,"face":null,"colour":2}', '{"games":{"high-roll":{"rating":{"mu":1459.4667294503788,"sigma":181.9388721028679},"games":1,"wins":0}},"rivals":{"9e38dcee72b81e5ceca440b1f3616e62":[0,1,0],"2c599b511a29b9535d5f605fa4fd0902":[0,1,0],"3b18c47ed4dfc9f6d859586f04d5fde8":[1,0,0]}}');
INSERT INTO nightcap.group_results VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 'a040b49acc6b4437f0d3ec05943e8396', '{"game":"high-roll","ended_at":1799061230654,"season":1,"players":3,"scores":[["22afbb21c96674d5ec8119806a99451c",2,1,true,3,1590,90],["9e38dcee72b81e5ceca440b1f3616e62",0,2,false,2,1500,0],["3b18c47ed4dfc9f6d859586f04d5fde8",1,3,false,0,1410,-90]]}');
INSERT INTO nightcap.group_results VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 'a040b49acc6b4437f0d3ec05943e8396', '{"game":"coin-toss","ended_at":1799061230744,"season":1,"players":3,"scores":[["3b18c47ed4dfc9f6d859586f04d5fde8",0,1,true,3,1468,58],["9e38dcee72b81e5ceca440b1f3616e62",2,1,true,3,1541,41],["22afbb21c96674d5ec8119806a99451c",1,3,false,0,1491,-99]]}');
INSERT INTO nightcap.group_results VALUES ('b335ede4bb33969584433b0dfba497d3', 'a040b49acc6b4437f0d3ec05943e8396', '{"game":"high-roll","ended_at":1799061230879,"season":1,"players":3,"scores":[["3b18c47ed4dfc9f6d859586f04d5fde8",0,1,true,3,1550,82],["22afbb21c96674d5ec8119806a99451c",1,2,false,2,1493,2],["9e38dcee72b81e5ceca440b1f3616e62",2,3,false,0,1458,-83]]}');
INSERT INTO nightcap.group_results VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 'a040b49acc6b4437f0d3ec05943e8396', '{"game":"high-roll","ended_at":1799061231186,"season":2,"players":4,"scores":[["9e38dcee72b81e5ceca440b1f3616e62",0,1,true,3,1545,87],["2c599b511a29b9535d5f605fa4fd0902",3,2,false,2,1537,37],["0cd2b0df3ee5a3ffc265100c494281a3",2,3,false,1,1464,-36],["3b18c47ed4dfc9f6d859586f04d5fde8",1,4,false,0,1462,-88]]}');
INSERT INTO nightcap.group_seasons VALUES ('a040b49acc6b4437f0d3ec05943e8396', 1, 'Season 1', 1799061230950);
INSERT INTO nightcap.group_seasons VALUES ('a040b49acc6b4437f0d3ec05943e8396', 2, 'Winter', 1799061230969);
INSERT INTO nightcap.group_seats VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 0, '9e38dcee72b81e5ceca440b1f3616e62', 1);
INSERT INTO nightcap.group_seats VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 1, '3b18c47ed4dfc9f6d859586f04d5fde8', 1);
INSERT INTO nightcap.group_seats VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 2, '22afbb21c96674d5ec8119806a99451c', 1);
INSERT INTO nightcap.group_seats VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 0, '3b18c47ed4dfc9f6d859586f04d5fde8', 2);
INSERT INTO nightcap.group_seats VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 1, '22afbb21c96674d5ec8119806a99451c', 2);
INSERT INTO nightcap.group_seats VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 2, '9e38dcee72b81e5ceca440b1f3616e62', 2);
INSERT INTO nightcap.group_seats VALUES ('b335ede4bb33969584433b0dfba497d3', 0, '3b18c47ed4dfc9f6d859586f04d5fde8', 3);
INSERT INTO nightcap.group_seats VALUES ('b335ede4bb33969584433b0dfba497d3', 1, '22afbb21c96674d5ec8119806a99451c', 3);
INSERT INTO nightcap.group_seats VALUES ('b335ede4bb33969584433b0dfba497d3', 2, '9e38dcee72b81e5ceca440b1f3616e62', 3);
INSERT INTO nightcap.group_seats VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 0, '9e38dcee72b81e5ceca440b1f3616e62', 4);
INSERT INTO nightcap.group_seats VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 1, '3b18c47ed4dfc9f6d859586f04d5fde8', 4);
INSERT INTO nightcap.group_seats VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 2, '0cd2b0df3ee5a3ffc265100c494281a3', 4);
INSERT INTO nightcap.group_seats VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 3, '2c599b511a29b9535d5f605fa4fd0902', 4);
INSERT INTO nightcap.group_tables VALUES ('a040b49acc6b4437f0d3ec05943e8396', 1, '{"began_at":1799061230654,"games":3,"members":{"22afbb21c96674d5ec8119806a99451c":[5,1,3],"9e38dcee72b81e5ceca440b1f3616e62":[5,1,3],"3b18c47ed4dfc9f6d859586f04d5fde8":[6,2,3]}}');
INSERT INTO nightcap.group_tables VALUES ('a040b49acc6b4437f0d3ec05943e8396', 2, '{"began_at":1799061231186,"games":1,"members":{"9e38dcee72b81e5ceca440b1f3616e62":[3,1,1],"2c599b511a29b9535d5f605fa4fd0902":[2,0,1],"0cd2b0df3ee5a3ffc265100c494281a3":[1,0,1],"3b18c47ed4dfc9f6d859586f04d5fde8":[0,0,1]}}');
INSERT INTO nightcap.groups VALUES ('a040b49acc6b4437f0d3ec05943e8396', 'XPNPVLMJ', 'Tuesdays', '2c46445a134a59d062254f370a49d802706033536ca1a80b670d7cbc4c3c3e97', 1799061230950, 0, 0, 4, 3461614552);
INSERT INTO nightcap.guests_nights VALUES ('e3482b725ce084aa3ae95af3cd3917c8', '172d0dd96e9ae2456ef23df16da37c33', 1799061230982);
INSERT INTO nightcap.guests_nights VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', '24193417094c83d6aa16e9f0de23ceab', 1799061230469);
INSERT INTO nightcap.guests_nights VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', '24193417094c83d6aa16e9f0de23ceab', 1799061230673);
INSERT INTO nightcap.guests_nights VALUES ('b335ede4bb33969584433b0dfba497d3', '24193417094c83d6aa16e9f0de23ceab', 1799061230773);
INSERT INTO nightcap.guests_nights VALUES ('e23bfa9b19cb783f4f0d0b98b4bb8bd4', '24193417094c83d6aa16e9f0de23ceab', 1799061230893);
INSERT INTO nightcap.guests_nights VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', '53166d3c6ff30656588bfcefe0660255', 1799061230469);
INSERT INTO nightcap.guests_nights VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', '53166d3c6ff30656588bfcefe0660255', 1799061230673);
INSERT INTO nightcap.guests_nights VALUES ('b335ede4bb33969584433b0dfba497d3', '53166d3c6ff30656588bfcefe0660255', 1799061230773);
INSERT INTO nightcap.guests_nights VALUES ('e23bfa9b19cb783f4f0d0b98b4bb8bd4', '53166d3c6ff30656588bfcefe0660255', 1799061230893);
INSERT INTO nightcap.guests_nights VALUES ('e3482b725ce084aa3ae95af3cd3917c8', '58a342b19629bd57a290d8b38bdae2d0', 1799061230982);
INSERT INTO nightcap.guests_nights VALUES ('e3482b725ce084aa3ae95af3cd3917c8', '7b166857d8a070a1d2cc7129d019bf8b', 1799061230982);
INSERT INTO nightcap.guests_nights VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 'd2952869efa4780689e6d4f1a35dac7c', 1799061230982);
INSERT INTO nightcap.guests_nights VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 'e21690ea9e8ffa1d3906169ab2feac2c', 1799061230469);
INSERT INTO nightcap.guests_nights VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 'e21690ea9e8ffa1d3906169ab2feac2c', 1799061230673);
INSERT INTO nightcap.guests_nights VALUES ('b335ede4bb33969584433b0dfba497d3', 'e21690ea9e8ffa1d3906169ab2feac2c', 1799061230773);
INSERT INTO nightcap.guests_nights VALUES ('e23bfa9b19cb783f4f0d0b98b4bb8bd4', 'e21690ea9e8ffa1d3906169ab2feac2c', 1799061230893);
INSERT INTO nightcap.marks VALUES ('shape', 3291623058);
INSERT INTO nightcap.marks VALUES ('copy_of', 1277221928);
INSERT INTO nightcap.nights VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 1799061230469, NULL, NULL, NULL, '{"night":"14ebc41189fef1d976eb5274b5b4f2e9","game":"high-roll","phase":"over","seq":10,"opened_at":1799061230469,"updated_at":1799061230654,"seats":[{"name":"Ada","homie":null},{"name":"Bo","homie":null},{"name":"Cy","homie":null}],"holders":["24193417094c83d6aa16e9f0de23ceab","e21690ea9e8ffa1d3906169ab2feac2c","53166d3c6ff30656588bfcefe0660255"],"winners":[2],"imported":false,"fork":false,"tallies":[],"places":[2,3,1],"faces":[],"code":"JZQPLR","chosen_seed":null,"vacated":[],"unplayed":false,"first_holders":{},"kept_out":{},"colours":[0,1,2],"bots":[],"result":{"game":"high-roll","players":[["guest","24193417094c83d6aa16e9f0de23ceab Ada","Ada"],["guest","e21690ea9e8ffa1d3906169ab2feac2c Bo","Bo"],["guest","53166d3c6ff30656588bfcefe0660255 Cy","Cy"]],"places":[2,3,1]}}');
INSERT INTO nightcap.nights VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 1799061230673, NULL, NULL, '14ebc41189fef1d976eb5274b5b4f2e9', '{"night":"3bc1ce42961fa6c4ba78ecf9361258f5","game":"coin-toss","phase":"over","seq":5,"opened_at":1799061230673,"updated_at":1799061230744,"seats":[{"name":"Bo","homie":null},{"name":"Cy","homie":null},{"name":"Ada","homie":null}],"holders":["e21690ea9e8ffa1d3906169ab2feac2c","53166d3c6ff30656588bfcefe0660255","24193417094c83d6aa16e9f0de23ceab"],"winners":[0,2],"imported":false,"fork":false,"tallies":[],"places":[1,3,1],"faces":[],"code":"JZQPLR","chosen_seed":null,"vacated":[],"unplayed":false,"first_holders":{},"kept_out":{},"colours":[1,2,0],"bots":[],"result":{"game":"coin-toss","players":[["guest","e21690ea9e8ffa1d3906169ab2feac2c Bo","Bo"],["guest","53166d3c6ff30656588bfcefe0660255 Cy","Cy"],["guest","24193417094c83d6aa16e9f0de23ceab Ada","Ada"]],"places":[1,3,1]}}');
INSERT INTO nightcap.nights VALUES ('b335ede4bb33969584433b0dfba497d3', 1799061230773, NULL, NULL, '3bc1ce42961fa6c4ba78ecf9361258f5', '{"night":"b335ede4bb33969584433b0dfba497d3","game":"high-roll","phase":"over","seq":8,"opened_at":1799061230773,"updated_at":1799061230879,"seats":[{"name":"Bo","homie":null},{"name":"Cy","homie":null},{"name":"Ada","homie":null}],"holders":["e21690ea9e8ffa1d3906169ab2feac2c","53166d3c6ff30656588bfcefe0660255","24193417094c83d6aa16e9f0de23ceab"],"winners":[0],"imported":false,"fork":false,"tallies":[],"places":[1,2,3],"faces":[],"code":"JZQPLR","chosen_seed":null,"vacated":[],"unplayed":false,"first_holders":{},"kept_out":{},"colours":[1,2,0],"bots":[],"result":{"game":"high-roll","players":[["guest","e21690ea9e8ffa1d3906169ab2feac2c Bo","Bo"],["guest","53166d3c6ff30656588bfcefe0660255 Cy","Cy"],["guest","24193417094c83d6aa16e9f0de23ceab Ada","Ada"]],"places":[1,2,3]}}');
INSERT INTO nightcap.nights VALUES ('e23bfa9b19cb783f4f0d0b98b4bb8bd4', 1799061230893, 'JZQPLR', NULL, 'b335ede4bb33969584433b0dfba497d3', '{"night":"e23bfa9b19cb783f4f0d0b98b4bb8bd4","game":"high-roll","phase":"lobby","seq":1,"opened_at":1799061230893,"updated_at":1799061230893,"seats":[{"name":"Bo","homie":null},{"name":"Cy","homie":null},{"name":"Ada","homie":null}],"holders":["e21690ea9e8ffa1d3906169ab2feac2c","53166d3c6ff30656588bfcefe0660255","24193417094c83d6aa16e9f0de23ceab"],"winners":null,"imported":false,"fork":false,"tallies":[],"places":[],"faces":[],"code":null,"chosen_seed":null,"vacated":[],"unplayed":false,"first_holders":{},"kept_out":{},"colours":[],"bots":[],"result":null}');
INSERT INTO nightcap.nights VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 1799061230982, NULL, NULL, NULL, '{"night":"e3482b725ce084aa3ae95af3cd3917c8","game":"high-roll","phase":"over","seq":14,"opened_at":1799061230982,"updated_at":1799061231187,"seats":[{"name":"ada","homie":null},{"name":"Bobby","homie":null},{"name":"Former member","homie":null},{"name":"Di","homie":null}],"holders":["172d0dd96e9ae2456ef23df16da37c33","58a342b19629bd57a290d8b38bdae2d0","7b166857d8a070a1d2cc7129d019bf8b","d2952869efa4780689e6d4f1a35dac7c"],"winners":[0],"imported":false,"fork":false,"tallies":[],"places":[1,4,3,2],"faces":[],"code":"DVFGVM","chosen_seed":null,"vacated":[],"unplayed":false,"first_holders":{},"kept_out":{},"colours":[0,1,2,3],"bots":[],"result":{"game":"high-roll","players":[["guest","172d0dd96e9ae2456ef23df16da37c33 ada","ada"],["guest","58a342b19629bd57a290d8b38bdae2d0 Bobby","Bobby"],["guest","7b166857d8a070a1d2cc7129d019bf8b Former member","Former member"],["guest","d2952869efa4780689e6d4f1a35dac7c Di","Di"]],"places":[1,4,3,2]}}');
INSERT INTO nightcap.records VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 1, '{"seq":1,"at":1799061230469,"by":"host","guest":"24193417094c83d6aa16e9f0de23ceab","seat":null,"prompt":null,"command":{"type":"open","rules":"high-roll/1","seed":"fa4c853a7a20ee476c33c22ceda04c35","seed_chosen":false,"options":{},"places":[{"name":"Ada","guest":"24193417094c83d6aa16e9f0de23ceab"}],"code":"JZQPLR","time_for_each":true,"time_to_watch":true,"rulebook":{"throws":"d4735e3a"}},"events":[{"type":"opened","rules":"high-roll/1","seed":"fa4c853a7a20ee476c33c22ceda04c35","seed_hash":"7f98dd9168648584d0a9cd05b02e1a1200b647b6391d3f754b4cbc60b241487b","seed_chosen":false,"options":{"timer":30,"teams":"alone"},"host":"24193417094c83d6aa16e9f0de23ceab","code":"JZQPLR","time_for_each":true,"time_to_watch":true},{"type":"seat_taken","place":{"name":"Ada","guest":"24193417094c83d6aa16e9f0de23ceab"}}]}');
INSERT INTO nightcap.records VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 2, '{"seq":2,"at":1799061230491,"by":"guest","guest":"e21690ea9e8ffa1d3906169ab2feac2c","seat":null,"prompt":null,"command":{"type":"join","name":"Bo"},"events":[{"type":"seat_taken","place":{"name":"Bo","guest":"e21690ea9e8ffa1d3906169ab2feac2c"}}]}');
INSERT INTO nightcap.records VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 3, '{"seq":3,"at":1799061230508,"by":"guest","guest":"53166d3c6ff30656588bfcefe0660255","seat":null,"prompt":null,"command":{"type":"join","name":"Cy"},"events":[{"type":"seat_taken","place":{"name":"Cy","guest":"53166d3c6ff30656588bfcefe0660255"}}]}');
INSERT INTO nightcap.records VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 4, '{"seq":4,"at":1799061230542,"by":"host","guest":"24193417094c83d6aa16e9f0de23ceab","seat":0,"prompt":null,"command":{"type":"start"},"events":[{"type":"started"},{"type":"began","secret":"ab0c43b013a6b750ef8127ce9d16da1f","sides":[[0],[1],[2]],"questions":[],"round":1,"asked":0},{"type":"scored","points":[0,0,0]},{"type":"timed","deadlines":{"pick-0-0":1799061260542,"pick-0-1":1799061260542,"pick-0-2":1799061260542}}]}');
INSERT INTO nightcap.records VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 5, '{"seq":5,"at":1799061230566,"by":"autopilot","guest":"24193417094c83d6aa16e9f0de23ceab","seat":0,"prompt":"pick-0-0","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":0,"answer":0}]}');
INSERT INTO nightcap.records VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 6, '{"seq":6,"at":1799061230590,"by":"autopilot","guest":"e21690ea9e8ffa1d3906169ab2feac2c","seat":1,"prompt":"pick-0-1","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":1,"answer":1}]}');
INSERT INTO nightcap.records VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 7, '{"seq":7,"at":1799061230604,"by":"autopilot","guest":"53166d3c6ff30656588bfcefe0660255","seat":2,"prompt":"pick-0-2","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":2,"answer":0,"round":2},{"type":"scored","points":[6,4,5]},{"type":"timed","deadlines":{"pick-1-0":1799061267604,"pick-1-1":1799061267604,"pick-1-2":1799061267604}}]}');
INSERT INTO nightcap.records VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 8, '{"seq":8,"at":1799061230627,"by":"autopilot","guest":"24193417094c83d6aa16e9f0de23ceab","seat":0,"prompt":"pick-1-0","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":0,"answer":1}]}');
INSERT INTO nightcap.records VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 9, '{"seq":9,"at":1799061230637,"by":"autopilot","guest":"e21690ea9e8ffa1d3906169ab2feac2c","seat":1,"prompt":"pick-1-1","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":1,"answer":1}]}');
INSERT INTO nightcap.records VALUES ('14ebc41189fef1d976eb5274b5b4f2e9', 10, '{"seq":10,"at":1799061230654,"by":"autopilot","guest":"53166d3c6ff30656588bfcefe0660255","seat":2,"prompt":"pick-1-2","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":2,"answer":1},{"type":"scored","points":[11,8,11]},{"type":"finished","places":[2,3,1]},{"type":"ended","winners":[2],"early":false}]}');
INSERT INTO nightcap.records VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 1, '{"seq":1,"at":1799061230673,"by":"host","guest":"24193417094c83d6aa16e9f0de23ceab","seat":null,"prompt":null,"command":{"type":"open","rules":"coin-toss/1","seed":"8688a3eed7f36b13a236d7843320c4c7","seed_chosen":false,"options":{},"places":[{"name":"Bo","guest":"e21690ea9e8ffa1d3906169ab2feac2c","colour":1},{"name":"Cy","guest":"53166d3c6ff30656588bfcefe0660255","colour":2},{"name":"Ada","guest":"24193417094c83d6aa16e9f0de23ceab","colour":0}],"code":"JZQPLR","rematch_of":"14ebc41189fef1d976eb5274b5b4f2e9","time_for_each":true,"time_to_watch":true,"rulebook":{"coins":"4a44dc15","lanes":"ef2d127d"}},"events":[{"type":"opened","rules":"coin-toss/1","seed":"8688a3eed7f36b13a236d7843320c4c7","seed_hash":"f06bc3c1a1a3ac0942ccc979fc07255e3afd65913d6f57e4e2934ca6bc9ca2e0","seed_chosen":false,"options":{"timer":30},"host":"24193417094c83d6aa16e9f0de23ceab","code":"JZQPLR","rematch_of":"14ebc41189fef1d976eb5274b5b4f2e9","time_for_each":true,"time_to_watch":true},{"type":"seat_taken","place":{"name":"Bo","guest":"e21690ea9e8ffa1d3906169ab2feac2c","colour":1}},{"type":"seat_taken","place":{"name":"Cy","guest":"53166d3c6ff30656588bfcefe0660255","colour":2}},{"type":"seat_taken","place":{"name":"Ada","guest":"24193417094c83d6aa16e9f0de23ceab","colour":0}}]}');
INSERT INTO nightcap.records VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 2, '{"seq":2,"at":1799061230684,"by":"host","guest":"24193417094c83d6aa16e9f0de23ceab","seat":2,"prompt":null,"command":{"type":"start"},"events":[{"type":"started"},{"type":"began","secret":"14b6cbcc70c28dcfc86d1f37f39c9ba6","sides":[[0],[1],[2]],"questions":[],"round":null,"asked":0},{"type":"scored","points":[0,0,0]},{"type":"timed","deadlines":{"pick-0-0":1799061260684}}]}');
INSERT INTO nightcap.records VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 3, '{"seq":3,"at":1799061230709,"by":"autopilot","guest":"e21690ea9e8ffa1d3906169ab2feac2c","seat":0,"prompt":"pick-0-0","command":{"type":"pick","option":3},"events":[{"type":"answered","seat":0,"answer":3},{"type":"timed","deadlines":{"pick-1-1":1799061261709}}]}');
INSERT INTO nightcap.records VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 4, '{"seq":4,"at":1799061230727,"by":"autopilot","guest":"53166d3c6ff30656588bfcefe0660255","seat":1,"prompt":"pick-1-1","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":1,"answer":0},{"type":"timed","deadlines":{"pick-2-2":1799061261727}}]}');
INSERT INTO nightcap.records VALUES ('3bc1ce42961fa6c4ba78ecf9361258f5', 5, '{"seq":5,"at":1799061230744,"by":"autopilot","guest":"24193417094c83d6aa16e9f0de23ceab","seat":2,"prompt":"pick-2-2","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":2,"answer":0},{"type":"finished","places":[1,3,1]},{"type":"ended","winners":[0,2],"early":false}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 8, '{"seq":8,"at":1799061231071,"by":"autopilot","guest":"58a342b19629bd57a290d8b38bdae2d0","seat":1,"prompt":"pick-0-1","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":1,"answer":0}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 9, '{"seq":9,"at":1799061231092,"by":"autopilot","guest":"7b166857d8a070a1d2cc7129d019bf8b","seat":2,"prompt":"pick-0-2","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":2,"answer":0}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 10, '{"seq":10,"at":1799061231119,"by":"autopilot","guest":"d2952869efa4780689e6d4f1a35dac7c","seat":3,"prompt":"pick-0-3","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":3,"answer":1,"round":2},{"type":"scored","points":[6,1,5,3]},{"type":"timed","deadlines":{"pick-1-0":1799061269119,"pick-1-1":1799061269119,"pick-1-2":1799061269119,"pick-1-3":1799061269119}}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 11, '{"seq":11,"at":1799061231143,"by":"autopilot","guest":"172d0dd96e9ae2456ef23df16da37c33","seat":0,"prompt":"pick-1-0","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":0,"answer":1}]}');
INSERT INTO nightcap.records VALUES ('b335ede4bb33969584433b0dfba497d3', 1, '{"seq":1,"at":1799061230773,"by":"host","guest":"24193417094c83d6aa16e9f0de23ceab","seat":null,"prompt":null,"command":{"type":"open","rules":"high-roll/1","seed":"67bf0ed46385dcce6faf890382a61b08","seed_chosen":false,"options":{},"places":[{"name":"Bo","guest":"e21690ea9e8ffa1d3906169ab2feac2c","colour":1},{"name":"Cy","guest":"53166d3c6ff30656588bfcefe0660255","colour":2},{"name":"Ada","guest":"24193417094c83d6aa16e9f0de23ceab","colour":0}],"code":"JZQPLR","rematch_of":"3bc1ce42961fa6c4ba78ecf9361258f5","time_for_each":true,"time_to_watch":true,"rulebook":{"throws":"d4735e3a"}},"events":[{"type":"opened","rules":"high-roll/1","seed":"67bf0ed46385dcce6faf890382a61b08","seed_hash":"d91d830066e586c255fbbfab492300ba415b5cca982ca0b422295ed3d40556bf","seed_chosen":false,"options":{"timer":30,"teams":"alone"},"host":"24193417094c83d6aa16e9f0de23ceab","code":"JZQPLR","rematch_of":"3bc1ce42961fa6c4ba78ecf9361258f5","time_for_each":true,"time_to_watch":true},{"type":"seat_taken","place":{"name":"Bo","guest":"e21690ea9e8ffa1d3906169ab2feac2c","colour":1}},{"type":"seat_taken","place":{"name":"Cy","guest":"53166d3c6ff30656588bfcefe0660255","colour":2}},{"type":"seat_taken","place":{"name":"Ada","guest":"24193417094c83d6aa16e9f0de23ceab","colour":0}}]}');
INSERT INTO nightcap.records VALUES ('b335ede4bb33969584433b0dfba497d3', 2, '{"seq":2,"at":1799061230782,"by":"host","guest":"24193417094c83d6aa16e9f0de23ceab","seat":2,"prompt":null,"command":{"type":"start"},"events":[{"type":"started"},{"type":"began","secret":"f1b19d15c2f85581ba98f2a406ed8918","sides":[[0],[1],[2]],"questions":[],"round":1,"asked":0},{"type":"scored","points":[0,0,0]},{"type":"timed","deadlines":{"pick-0-0":1799061260782,"pick-0-1":1799061260782,"pick-0-2":1799061260782}}]}');
INSERT INTO nightcap.records VALUES ('b335ede4bb33969584433b0dfba497d3', 3, '{"seq":3,"at":1799061230803,"by":"autopilot","guest":"24193417094c83d6aa16e9f0de23ceab","seat":2,"prompt":"pick-0-2","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":2,"answer":0}]}');
INSERT INTO nightcap.records VALUES ('b335ede4bb33969584433b0dfba497d3', 4, '{"seq":4,"at":1799061230818,"by":"autopilot","guest":"e21690ea9e8ffa1d3906169ab2feac2c","seat":0,"prompt":"pick-0-0","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":0,"answer":1}]}');
INSERT INTO nightcap.records VALUES ('b335ede4bb33969584433b0dfba497d3', 5, '{"seq":5,"at":1799061230829,"by":"autopilot","guest":"53166d3c6ff30656588bfcefe0660255","seat":1,"prompt":"pick-0-1","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":1,"answer":0,"round":2},{"type":"scored","points":[6,6,4]},{"type":"timed","deadlines":{"pick-1-0":1799061267829,"pick-1-1":1799061267829,"pick-1-2":1799061267829}}]}');
INSERT INTO nightcap.records VALUES ('b335ede4bb33969584433b0dfba497d3', 6, '{"seq":6,"at":1799061230850,"by":"autopilot","guest":"24193417094c83d6aa16e9f0de23ceab","seat":2,"prompt":"pick-1-2","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":2,"answer":1}]}');
INSERT INTO nightcap.records VALUES ('b335ede4bb33969584433b0dfba497d3', 7, '{"seq":7,"at":1799061230867,"by":"autopilot","guest":"e21690ea9e8ffa1d3906169ab2feac2c","seat":0,"prompt":"pick-1-0","command":{"type":"pick","option":1},"events":[{"type":"answered","seat":0,"answer":1}]}');
INSERT INTO nightcap.records VALUES ('b335ede4bb33969584433b0dfba497d3', 8, '{"seq":8,"at":1799061230879,"by":"autopilot","guest":"53166d3c6ff30656588bfcefe0660255","seat":1,"prompt":"pick-1-1","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":1,"answer":0},{"type":"scored","points":[11,7,6]},{"type":"finished","places":[1,2,3]},{"type":"ended","winners":[0],"early":false}]}');
INSERT INTO nightcap.records VALUES ('e23bfa9b19cb783f4f0d0b98b4bb8bd4', 1, '{"seq":1,"at":1799061230893,"by":"host","guest":"24193417094c83d6aa16e9f0de23ceab","seat":null,"prompt":null,"command":{"type":"open","rules":"high-roll/1","seed":"0c95e01a43b0a3c212fffbb136be241f","seed_chosen":false,"options":{"timer":30,"teams":"alone"},"places":[{"name":"Bo","guest":"e21690ea9e8ffa1d3906169ab2feac2c","colour":1},{"name":"Cy","guest":"53166d3c6ff30656588bfcefe0660255","colour":2},{"name":"Ada","guest":"24193417094c83d6aa16e9f0de23ceab","colour":0}],"code":"JZQPLR","rematch_of":"b335ede4bb33969584433b0dfba497d3","time_for_each":true,"time_to_watch":true,"rulebook":{"throws":"d4735e3a"}},"events":[{"type":"opened","rules":"high-roll/1","seed":"0c95e01a43b0a3c212fffbb136be241f","seed_hash":"c7ed39f7c293ce195b70bd0d94ce9e39650f60f3d2d045cf26467acc78f86277","seed_chosen":false,"options":{"timer":30,"teams":"alone"},"host":"24193417094c83d6aa16e9f0de23ceab","code":"JZQPLR","rematch_of":"b335ede4bb33969584433b0dfba497d3","time_for_each":true,"time_to_watch":true},{"type":"seat_taken","place":{"name":"Bo","guest":"e21690ea9e8ffa1d3906169ab2feac2c","colour":1}},{"type":"seat_taken","place":{"name":"Cy","guest":"53166d3c6ff30656588bfcefe0660255","colour":2}},{"type":"seat_taken","place":{"name":"Ada","guest":"24193417094c83d6aa16e9f0de23ceab","colour":0}}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 1, '{"seq":1,"at":1799061230982,"by":"host","guest":"no:host","seat":null,"prompt":null,"command":{"type":"open","rules":"high-roll/1","seed":"fb968e2537db20689e058d820875e457","seed_chosen":false,"options":{},"places":[],"code":"DVFGVM","time_for_each":true,"time_to_watch":true,"rulebook":{"throws":"d4735e3a"}},"events":[{"type":"opened","rules":"high-roll/1","seed":"fb968e2537db20689e058d820875e457","seed_hash":"e589c2ff9679c3caba4ec32b26c769e4ecf69635cf73dd41974ca9b0c8f78c0a","seed_chosen":false,"options":{"timer":30,"teams":"alone"},"host":"no:host","code":"DVFGVM","time_for_each":true,"time_to_watch":true}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 2, '{"seq":2,"at":1799061230991,"by":"guest","guest":"172d0dd96e9ae2456ef23df16da37c33","seat":null,"prompt":null,"command":{"type":"join","name":"ada"},"events":[{"type":"seat_taken","place":{"name":"ada","guest":"172d0dd96e9ae2456ef23df16da37c33"}},{"type":"host_changed","host":"172d0dd96e9ae2456ef23df16da37c33"}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 3, '{"seq":3,"at":1799061231003,"by":"guest","guest":"58a342b19629bd57a290d8b38bdae2d0","seat":null,"prompt":null,"command":{"type":"join","name":"Bobby"},"events":[{"type":"seat_taken","place":{"name":"Bobby","guest":"58a342b19629bd57a290d8b38bdae2d0"}}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 4, '{"seq":4,"at":1799061231010,"by":"guest","guest":"7b166857d8a070a1d2cc7129d019bf8b","seat":null,"prompt":null,"command":{"type":"join","name":"Former member"},"events":[{"type":"seat_taken","place":{"name":"Former member","guest":"7b166857d8a070a1d2cc7129d019bf8b"}}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 5, '{"seq":5,"at":1799061231021,"by":"guest","guest":"d2952869efa4780689e6d4f1a35dac7c","seat":null,"prompt":null,"command":{"type":"join","name":"Di"},"events":[{"type":"seat_taken","place":{"name":"Di","guest":"d2952869efa4780689e6d4f1a35dac7c"}}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 6, '{"seq":6,"at":1799061231036,"by":"host","guest":"172d0dd96e9ae2456ef23df16da37c33","seat":0,"prompt":null,"command":{"type":"start"},"events":[{"type":"started"},{"type":"began","secret":"62dc549609cd67ecda6e312eb1b0ccab","sides":[[0],[1],[2],[3]],"questions":[],"round":1,"asked":0},{"type":"scored","points":[0,0,0,0]},{"type":"timed","deadlines":{"pick-0-0":1799061261036,"pick-0-1":1799061261036,"pick-0-2":1799061261036,"pick-0-3":1799061261036}}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 7, '{"seq":7,"at":1799061231055,"by":"autopilot","guest":"172d0dd96e9ae2456ef23df16da37c33","seat":0,"prompt":"pick-0-0","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":0,"answer":0}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 12, '{"seq":12,"at":1799061231159,"by":"autopilot","guest":"58a342b19629bd57a290d8b38bdae2d0","seat":1,"prompt":"pick-1-1","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":1,"answer":0}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 13, '{"seq":13,"at":1799061231171,"by":"autopilot","guest":"7b166857d8a070a1d2cc7129d019bf8b","seat":2,"prompt":"pick-1-2","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":2,"answer":0}]}');
INSERT INTO nightcap.records VALUES ('e3482b725ce084aa3ae95af3cd3917c8', 14, '{"seq":14,"at":1799061231187,"by":"autopilot","guest":"d2952869efa4780689e6d4f1a35dac7c","seat":3,"prompt":"pick-1-3","command":{"type":"pick","option":0},"events":[{"type":"answered","seat":3,"answer":0},{"type":"scored","points":[11,6,7,9]},{"type":"finished","places":[1,4,3,2]},{"type":"ended","winners":[0],"early":false}]}');
INSERT INTO nightcap.tokens VALUES ('1a1d2482a455f095fd783ea9552e2c6d343b1fc9fc1166297eb7652045d0e9e6', '24193417094c83d6aa16e9f0de23ceab');
INSERT INTO nightcap.tokens VALUES ('2b288dcf171c8be62c0cfcac4731aecb90a7893e34afd75065c3bf59bb3fc099', '53166d3c6ff30656588bfcefe0660255');
INSERT INTO nightcap.tokens VALUES ('97e7bae24b7cf289416e3b3872c02b3e8232b306b32cacdaba862ffe701fc6e2', '7b166857d8a070a1d2cc7129d019bf8b');
INSERT INTO nightcap.tokens VALUES ('af9fd8a4952d921e22b86b6e42afb62155403bab62e36b3e0da3db116d38c54b', 'e21690ea9e8ffa1d3906169ab2feac2c');
INSERT INTO nightcap.tokens VALUES ('c1e8264dc505469ef74db2293496a91a021791149d235c2e26369c2097757dba', 'd2952869efa4780689e6d4f1a35dac7c');
INSERT INTO nightcap.tokens VALUES ('c488e3d4bd24744c5b016f37a59287cd271bb3bfdfbb7aed838b63116b5d6299', '58a342b19629bd57a290d8b38bdae2d0');
INSERT INTO nightcap.tokens VALUES ('f0ccfeb5db154cbb62bf2caca4b76e92c9680544ad95493f5d5faa04e18374d4', '172d0dd96e9ae2456ef23df16da37c33');
ALTER TABLE ONLY nightcap.endings
    ADD CONSTRAINT endings_pkey PRIMARY KEY (night);
ALTER TABLE ONLY nightcap.group_evenings
    ADD CONSTRAINT group_evenings_pkey PRIMARY KEY (evening);
ALTER TABLE ONLY nightcap.group_hosts
    ADD CONSTRAINT group_hosts_pkey PRIMARY KEY (group_id, guest);
ALTER TABLE ONLY nightcap.group_members
    ADD CONSTRAINT group_members_pkey PRIMARY KEY (member);
ALTER TABLE ONLY nightcap.group_nights
    ADD CONSTRAINT group_nights_pkey PRIMARY KEY (night);
ALTER TABLE ONLY nightcap.group_packs
    ADD CONSTRAINT group_packs_pkey PRIMARY KEY (pack);
ALTER TABLE ONLY nightcap.group_records
    ADD CONSTRAINT group_records_pkey PRIMARY KEY (member);
ALTER TABLE ONLY nightcap.group_results
    ADD CONSTRAINT group_results_pkey PRIMARY KEY (night);
ALTER TABLE ONLY nightcap.group_seasons
    ADD CONSTRAINT group_seasons_pkey PRIMARY KEY (group_id, season);
ALTER TABLE ONLY nightcap.group_seats
    ADD CONSTRAINT group_seats_pkey PRIMARY KEY (night, seat);
ALTER TABLE ONLY nightcap.group_tables
    ADD CONSTRAINT group_tables_pkey PRIMARY KEY (group_id, season);
ALTER TABLE ONLY nightcap.groups
    ADD CONSTRAINT groups_code_key UNIQUE (code);
ALTER TABLE ONLY nightcap.groups
    ADD CONSTRAINT groups_key_hash_key UNIQUE (key_hash);
ALTER TABLE ONLY nightcap.groups
    ADD CONSTRAINT groups_pkey PRIMARY KEY (group_id);
ALTER TABLE ONLY nightcap.guests_nights
    ADD CONSTRAINT guests_nights_pkey PRIMARY KEY (night, guest);
ALTER TABLE ONLY nightcap.histories
    ADD CONSTRAINT histories_pkey PRIMARY KEY (hash, guest);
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
CREATE INDEX group_evenings_by_age ON nightcap.group_evenings USING btree (group_id, began_at, evening);
CREATE INDEX group_hosts_by_guest ON nightcap.group_hosts USING btree (guest);
CREATE INDEX group_members_by_group ON nightcap.group_members USING btree (group_id);
CREATE INDEX group_names_by_group ON nightcap.group_names USING btree (group_id);
CREATE INDEX group_nights_by_age ON nightcap.group_nights USING btree (group_id, opened_at);
CREATE INDEX group_nights_by_evening ON nightcap.group_nights USING btree (evening, turn);
CREATE INDEX group_packs_by_group ON nightcap.group_packs USING btree (group_id);
CREATE INDEX group_records_by_group ON nightcap.group_records USING btree (group_id);
CREATE INDEX group_results_by_group ON nightcap.group_results USING btree (group_id);
CREATE INDEX group_seats_by_member ON nightcap.group_seats USING btree (member, turn);
CREATE INDEX guests_nights_by_age ON nightcap.guests_nights USING btree (guest, opened_at, night);
CREATE INDEX histories_by_guest ON nightcap.histories USING btree (guest);
CREATE INDEX nights_by_age ON nightcap.nights USING btree (opened_at, night);
CREATE UNIQUE INDEX nights_by_code ON nightcap.nights USING btree (code) WHERE (code IS NOT NULL);
CREATE INDEX nights_due ON nightcap.nights USING btree (due) WHERE (due IS NOT NULL);
CREATE UNIQUE INDEX rematches ON nightcap.nights USING btree (rematch_of) WHERE (rematch_of IS NOT NULL);
CREATE TRIGGER records_never_change BEFORE DELETE OR UPDATE OR TRUNCATE ON nightcap.records FOR EACH STATEMENT EXECUTE FUNCTION nightcap.never_change();
CREATE TRIGGER records_only_append BEFORE INSERT ON nightcap.records FOR EACH ROW EXECUTE FUNCTION nightcap.only_append();
